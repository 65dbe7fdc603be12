#include "scarp/gen/recipe.hpp"

#include <fmt/core.h>

#include <sstream>

#include "scarp/core/hash.hpp"
#include "scarp/core/height_file.hpp"
#include "scarp/core/limits.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/gen/algorithm.hpp"

namespace scarp {
namespace {

constexpr int max_filters = 64;
constexpr int min_sphere_width = 4;

struct ChosenFilter {
  std::shared_ptr<const Filter> filter;
  Value resolved;
};

using Filters = std::vector<ChosenFilter>;

std::vector<std::string> filter_names() {
  std::vector<std::string> names;
  for (const FilterInfo& info : filter_catalogue()) names.push_back(info.name);
  return names;
}

/// A filter is a table with a `kind`, or the bare name of a kind.
ChosenFilter read_filter(const Value& given) {
  const bool is_table = given.as<Value::Table>() != nullptr;
  const Value* kind = is_table ? given.find("kind") : &given;
  const std::vector<std::string> names = filter_names();
  if (!kind) refuse(given.origin.prefix() + "a filter needs a kind: " + list_alternatives(names));
  const std::string& name = names[decode_or_refuse("terrain.filters.kind", *kind, takes::name_index(names))];

  std::shared_ptr<Filter> filter = make_filter(name);
  const Parameters parameters = parameters_of(*filter);
  if (is_table) parameters.read(given, name, {"kind"});
  Value resolved(Value::Table{{"kind", name}});
  resolved.merge(parameters.write());
  return {filter, resolved};
}

/// One filter stands for a list of one, and "island,erosion" for a list of two.
Value::Array as_list(const Value& value) {
  if (const auto* list = value.as<Value::Array>()) return *list;
  if (!value.as<std::string>()) return Value::Array(1, value);
  Value::Array list;
  std::istringstream names(*value.as<std::string>());
  for (std::string name; std::getline(names >> std::ws, name, ',');)
    list.emplace_back(name).origin = value.origin;
  return list;
}

Codec<Filters> filters_codec() {
  return {{fmt::format("at most {} of {}: names between commas, or a list of tables with a kind", max_filters,
                       list_alternatives(filter_names()))},
          [](const Value& value) -> std::optional<Filters> {
            const Value::Array list = as_list(value);
            if (list.size() > max_filters) return std::nullopt;
            Filters filters;
            for (const Value& given : list) filters.push_back(read_filter(given));
            return filters;
          },
          [](const Filters& filters) {
            Value::Array list;
            for (const ChosenFilter& filter : filters) list.push_back(filter.resolved);
            return Value(list);
          }};
}

struct Common {
  std::uint64_t seed = 1;
  std::optional<Size> size;
  std::optional<Filters> filters;

  void declare_raster(Parameters& p) {
    p.add("seed", seed, takes::seed(), "Picks one terrain of the many. The same seed gives the same bits.");
    p.add("size", size, takes::size(2, max_raster_side, Unit::samples),
          "The raster; for a sphere, its width. Unset, it suits the picture or is 513 (a sphere, 1024).");
  }

  void declare_filters(Parameters& p) {
    p.add("filters", filters, filters_codec(), "Applied in order to the finished terrain.");
  }
};

/// A sphere's size is written as its width alone, which reads as a square.
Size sphere_raster(const Value& table, Size given) {
  const Size raster{given.width, given.width / 2};
  if (given.width < min_sphere_width || (given.height != given.width && given != raster)) {
    refuse_key(table, "size",
               fmt::format("a sphere is twice as wide as it is high, so terrain.size takes its width alone, "
                           "at least {}, and not {}x{}",
                           min_sphere_width, given.width, given.height));
  }
  return raster;
}

void check_pipe_depth(const Value& table) {
  int depth = 0;
  for (const Value* input = table.find("input"); input; input = input->find("input")) {
    if (++depth > max_pipe_depth) {
      refuse(fmt::format("{}terrain.input is nested more than {} deep, which is the limit",
                         input->origin.prefix(), max_pipe_depth));
    }
  }
}

}  // namespace

std::vector<ParameterInfo> common_parameters() {
  Common common;
  Parameters parameters;
  common.declare_raster(parameters);
  common.declare_filters(parameters);
  return parameters.describe();
}

struct Recipe::Parts {
  std::string name;
  std::unique_ptr<Algorithm> algorithm;
  Size raster;
  std::filesystem::path file;
  HeightFileOptions file_options;
  Common common;
  Value resolved;

  void read_file_keys(const Value& table) {
    Parameters parameters;
    parameters.add("file", file, takes::path(), "A height file.");
    file_options.declare(parameters);
    common.declare_filters(parameters);
    parameters.read(table, "terrain");
    resolved = parameters.write();
  }

  void read_algorithm_keys(const Value& table, const RecipeDefaults& defaults) {
    const std::vector<std::string> names = algorithm_names();
    name = names[decode_or_refuse("terrain.algorithm", *table.find("algorithm"), takes::name_index(names))];
    algorithm = make_algorithm(name);
    algorithm->choose_defaults(table, defaults.domain);

    Parameters parameters;
    parameters.add("algorithm", name, takes::text(), "The method.");
    common.declare_raster(parameters);
    algorithm->declare(parameters);
    common.declare_filters(parameters);
    parameters.read(table, "terrain");

    const bool sphere = algorithm->domain() == Domain::sphere;
    const int side = sphere ? defaults.sphere_width : defaults.plane_side;
    const Size given = common.size.value_or(Size{side, side});
    raster = sphere ? sphere_raster(table, given) : given;
    common.size = sphere ? Size{raster.width, raster.width} : raster;
    algorithm->settle(table, {common.seed, raster});
    resolved = parameters.write();
  }
};

Recipe::Recipe(const Value& table, const RecipeDefaults& defaults) {
  if (!table.as<Value::Table>()) refuse(not_allowed("terrain", table, {"a table of keys"}));
  check_pipe_depth(table);
  auto parts = std::make_shared<Parts>();
  if (table.find("algorithm") && table.find("file")) {
    refuse_key(table, "file", "a terrain takes an algorithm or a file, and not both");
  } else if (table.find("algorithm")) {
    parts->read_algorithm_keys(table, defaults);
  } else if (table.find("file")) {
    parts->read_file_keys(table);
  } else {
    const std::vector<std::string> sources = {"algorithm", "file"};
    std::string hint;
    for (const Value::Entry& entry : *table.as<Value::Table>()) {
      const std::string suggestion = suggest_name(entry.key, sources);
      if (!suggestion.empty()) hint = fmt::format(" It has '{}'.{}", entry.key, suggestion);
    }
    refuse(fmt::format("{}a terrain needs a file or an algorithm.{} Algorithms: {}.", table.origin.prefix(),
                       hint, list_alternatives(algorithm_names())));
  }
  check_pipe_depth(parts->resolved);  // A default input is one deeper than was written.
  parts_ = std::move(parts);
}

Value Recipe::resolved() const { return parts_->resolved; }

TerrainSource Recipe::source() const {
  return parts_->algorithm ? TerrainSource::algorithm : TerrainSource::file;
}

std::vector<std::filesystem::path> Recipe::inputs() const { return input_files(parts_->resolved); }

std::string_view Recipe::algorithm() const { return parts_->name; }

Domain Recipe::domain() const {
  return parts_->algorithm ? parts_->algorithm->domain()
                           : probe_height_file(parts_->file, parts_->file_options).domain;
}

Size Recipe::size() const {
  return parts_->algorithm ? parts_->raster : probe_height_file(parts_->file, parts_->file_options).size;
}

double Recipe::aspect() const { return 1.0 * size().width / size().height; }

Terrain Recipe::generate(const Progress& progress) const {
  const Common& common = parts_->common;
  Terrain terrain = parts_->algorithm ? parts_->algorithm->generate({common.seed, parts_->raster, progress})
                                      : read_height_file(parts_->file, parts_->file_options);
  const Value* tile = parts_->resolved.find("tile");
  const bool tiles = tile && *tile == Value(true);
  int position = 0;
  for (const ChosenFilter& chosen : common.filters.value_or(Filters{})) {
    chosen.filter->apply(terrain, {hash(common.seed, ++position), terrain.heights.size(), progress, tiles});
  }
  return terrain;
}

}  // namespace scarp
