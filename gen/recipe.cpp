#include "scarp/gen/recipe.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "scarp/core/geo/place.hpp"
#include "scarp/core/hash.hpp"
#include "scarp/core/height_file.hpp"
#include "scarp/core/heights/placement.hpp"
#include "scarp/core/limits.hpp"
#include "scarp/core/paths.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/core/raster_array.hpp"
#include "scarp/core/rasters/height_record.hpp"
#include "scarp/core/settings/combinators.hpp"
#include "scarp/gen/cutting.hpp"
#include "scarp/gen/filter_list.hpp"
#include "scarp/gen/maths/resample.hpp"
#include "scarp/gen/maths/tile.hpp"
#include "scarp/gen/nested_terrain.hpp"
#include "scarp/gen/planet_region.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

constexpr int min_sphere_width = 4;

/// With no height, it is the terrain's own.
struct SeaLevel {
  std::optional<double> height;
};

Codec<SeaLevel> sea_level_codec() {
  const Codec<double> number = takes::any_number();
  return {{.text = number.allowed.text + ", or own", .names = {"own"}},
          [number](const Value& value) -> std::optional<SeaLevel> {
            if (value != Value("own") && !number.decode(value)) return std::nullopt;
            return SeaLevel{number.decode(value)};
          },
          [](SeaLevel level) { return level.height ? Value(*level.height) : Value("own"); }};
}

struct Common {
  std::uint64_t seed = 1;
  std::optional<Size> size;
  std::optional<Extent> crop;
  std::optional<double> sea_coverage;
  std::optional<SeaLevel> sea_level;
  std::optional<FilterList> filters;
  std::optional<fs::path> clip;

  std::optional<double> coast() const { return sea_level ? sea_level->height : std::nullopt; }

  void declare_raster(Parameters& p) {
    p.add("seed", seed, takes::seed(), "Picks one terrain of the many. The same seed gives the same bits.");
    p.add("size", size, takes::size(2, max_raster_side, Unit::samples),
          "The raster; for a sphere, its width, and for a crop of one, its longer side. Unset, it suits the "
          "picture "
          "or is 513 (a sphere, 1024).");
    p.add("crop", crop, extent_codec(),
          "The part to take. Of a sphere it is in degrees, may cross the dateline, and gives a plane with "
          "fresh "
          "detail. A plane's longer side runs from -1 to 1.");
    p.add(
        "sea-coverage", sea_coverage, takes::number(0, 1),
        fmt::format(
            "For a crop of a sphere, the share of the whole planet under the sea. Unset, its own sea or {}.",
            planet_sea_coverage));
  }

  void declare_filters(Parameters& p) {
    p.add("sea-level", sea_level, sea_level_codec(),
          "The height of the coast, which erosion keeps. Unset, a file takes its scene's `water.level`; "
          "otherwise it is the terrain's own, if it has one.");
    p.add("filters", filters, filter_list_codec(), "Applied in order to the finished terrain.");
    p.add("clip", clip, takes::path(), "A vector file. After the filters, all but its areas becomes holes.");
  }
};

/// A folder stands for the ArcInfo grid that it is.
Codec<std::vector<fs::path>> files_codec() {
  const auto grid_file = [](const fs::path& file) {
    std::error_code absent;
    return fs::exists(file / "hdr.adf", absent) ? file / "hdr.adf" : file;
  };
  return takes::one_or_more({"a file's path, or a list of tiles to join"},
                            takes::converted<fs::path>({}, takes::path(), grid_file, std::identity()));
}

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

}  // namespace

std::vector<ParameterInfo> common_parameters() {
  Common common;
  Parameters parameters;
  common.declare_raster(parameters);
  common.declare_filters(parameters);
  return parameters.describe();
}

void declare_tile(Parameters& p, std::optional<bool>& tile) {
  p.add("tile", tile, takes::on_off(),
        "Make a file's opposite edges match, by bending it as smoothly as can be.");
}

struct Recipe::Parts {
  std::string name;
  std::unique_ptr<Algorithm> algorithm;
  Size raster;  ///< That the algorithm makes.
  std::optional<Extent> region;
  std::vector<fs::path> files;
  std::optional<HeldArray> array;
  HeightFileOptions file_options;
  HeightWindow window;
  std::optional<bool> tile_file;
  RecipeDefaults defaults;
  Common common;
  Value resolved;

  /// What it last made, and from which bytes of its files.
  mutable struct {
    std::mutex mutex;
    std::string inputs;
    std::string terrain;
  } digests;

  void read_file_keys(const Value& table) {
    Parameters parameters;
    if (table.find("array")) {
      parameters.add("array", array, array_codec("terrain"), "Heights in memory.");
    } else {
      parameters.add("file", files, files_codec(), "A height file.");
    }
    file_options.declare(parameters);
    window.declare(parameters);
    declare_tile(parameters, tile_file);
    common.declare_filters(parameters);
    parameters.read(table, "terrain");
    file_options.takes_luma = defaults.takes_luma;
    // Only a header knows the size, and any will do to check the filters.
    resolve(parameters,
            {common.seed, planet_survey, file_options.domain.value_or(Domain::plane), false, true});
  }

  void resolve(const Parameters& parameters, const Host& host) {
    for (const ChosenFilter& chosen : common.filters.value_or(FilterList{}))
      chosen.filter->settle(chosen.given, host);
    resolved = parameters.write();
  }

  void read_algorithm_keys(const Value& table) {
    const std::vector<std::string> names = algorithm_names();
    name = names[decode_or_refuse("terrain.algorithm", *table.find("algorithm"), takes::name_index(names))];
    algorithm = make_algorithm(name);
    algorithm->choose_defaults(table, defaults.domain);
    if (const Value* tile = table.find("tile"); tile && algorithm_info(name).tiles == Tiles::never &&
                                                decode_or_refuse("terrain.tile", *tile, takes::on_off()))
      refuse_key(table, "tile", name + " cannot tile. Save it, and give the file `tile`.");

    Parameters parameters;
    parameters.add("algorithm", name, takes::text(), "The method.");
    common.declare_raster(parameters);
    algorithm->declare(parameters);
    common.declare_filters(parameters);
    parameters.read(table, "terrain");

    const bool sphere = algorithm->domain() == Domain::sphere;
    if (sphere && common.crop) return settle_region(table, parameters, *common.crop, defaults.plane_side);
    if (common.sea_coverage)
      refuse_key(table, "sea-coverage", "terrain.sea-coverage is for a crop of a sphere; use water.coverage");
    const int side = sphere ? defaults.sphere_width : defaults.plane_side;
    const Size given = common.size.value_or(Size{side, side});
    raster = sphere ? sphere_raster(table, given) : given;
    common.size = sphere ? Size{raster.width, raster.width} : raster;
    window.crop = common.crop;
    if (common.crop) check_plane_crop(table);
    algorithm->settle(table, {common.seed, raster});
    resolve(parameters, {common.seed, raster, algorithm->domain()});
  }

  void settle_region(const Value& table, const Parameters& parameters, const Extent& crop, int default_side) {
    const Value* given = table.find("size");
    const TerrainSize size =
        given ? decode_or_refuse("terrain.size", *given, terrain_size_codec()) : default_side;
    region = checked_region(table, crop);
    raster = fitted_size(size, region_aspect(*region), 1);
    common.size = raster;
    algorithm->settle(table, {common.seed, planet_survey});
    resolve(parameters, {common.seed, raster});
    resolved.set("size", terrain_size_codec().encode(size));
  }

  void check_plane_crop(const Value& table) const {
    try {
      windowed_size(raster, window);
    } catch (const Error& error) {
      const bool has_sphere = algorithm_info(name).works_on(Domain::sphere);
      refuse_key(table, "crop",
                 fmt::format("{}{}", error.what(),
                             has_sphere ? ". For a region of a planet, set terrain.domain to sphere." : ""));
    }
  }

  HeightFileInfo probe(const HeightWindow& part) const {
    return array ? probe_height_array(*array->samples, file_options, part)
                 : probe_height_files(files, file_options, part);
  }
  HeightFileInfo probe() const { return probe(window); }

  Terrain read_files() const {
    Terrain terrain = array ? read_height_array(*array->samples, file_options, window)
                            : read_height_files(files, file_options, window);
    // A surveyed planet gives its heights from the sea.
    if (window.crop && !terrain.sea_level && height_range(terrain.heights).min < 0 &&
        probe({.size = min_sphere_width}).domain == Domain::sphere) {
      terrain.sea_level = 0;
    }
    if (tile_file == true) {
      if (terrain.domain == Domain::sphere) refuse("a sphere has no edges, so it cannot tile");
      require_memory_per_sample(terrain.heights.size(), sizeof(float) + sizeof(double));
      make_periodic(terrain.heights);
    }
    return terrain;
  }

  Terrain unfiltered(const Progress& progress) const {
    if (!algorithm) return read_files();
    const Request request{.seed = common.seed, .size = raster, .progress = progress, .region = region};
    if (region) return planet_region(*algorithm, request, common.coast() ? 0 : common.sea_coverage);
    return window.crop ? cropped_plane(algorithm->generate(request), *window.crop)
                       : algorithm->generate(request);
  }

  /// The terrain as its first `count` filters leave it, made afresh with another longer side.
  Terrain remade(const Terrain& terrain, int count, int side) const {
    Value table = resolved;
    const Value::Array& filters = *resolved.find("filters")->as<Value::Array>();
    table.set("filters", Value::Array(filters.begin(), filters.begin() + count));
    const Size size = with_longer_side(terrain.heights.size(), terrain.domain, side);
    const bool is_stretched =
        common.size && terrain_size_codec().decode(*table.find("size")) == TerrainSize(*common.size);
    table.set("size",
              region && !is_stretched ? Value(side) : Value(fmt::format("{}x{}", size.width, size.height)));
    return Recipe(table, defaults).parts_->filtered({}, false);
  }

  /// A terrain that is itself remade remakes no other, or each filter would double the work.
  Terrain filtered(const Progress& progress, bool may_remake) const {
    Terrain terrain = unfiltered(progress);
    if (common.coast()) terrain.sea_level = static_cast<float>(*common.coast());
    const Value* tile = resolved.find("tile");
    terrain.is_periodic = tile && *tile == Value(true) && !common.crop;
    for (int done = 0; const ChosenFilter& chosen : common.filters.value_or(FilterList{})) {
      Request request{.seed = hash(common.seed, done + 1),
                      .size = terrain.heights.size(),
                      .progress = progress,
                      .tile = terrain.is_periodic,
                      .recipe_seed = common.seed};
      // A crop of a generated plane covers other ground at another size.
      if (may_remake && !(algorithm && window.crop))
        request.remake = [&, done](int side) { return remade(terrain, done, side); };
      chosen.filter->apply(terrain, request);
      if (terrain.is_periodic) close_seams(terrain.heights);
      ++done;
    }
    return terrain;
  }
};

Recipe::Recipe(const Value& table, const RecipeDefaults& defaults) {
  if (!table.as<Value::Table>()) refuse(not_allowed("terrain", table, {"a table of keys"}));
  check_nesting(table);
  auto parts = std::make_shared<Parts>();
  parts->defaults = defaults;
  if (table.find("algorithm") && table.find("file")) {
    refuse_key(table, "file", "a terrain takes an algorithm or a file, and not both");
  } else if (table.find("array") && (table.find("algorithm") || table.find("file"))) {
    refuse_key(table, "array", "a terrain that is an array takes no algorithm or file");
  } else if (table.find("algorithm")) {
    parts->read_algorithm_keys(table);
  } else if (table.find("file") || table.find("array")) {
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
  check_nesting(parts->resolved);  // A default input is one deeper than was written.
  parts_ = std::move(parts);
}

Value Recipe::resolved() const { return parts_->resolved; }

TerrainSource Recipe::source() const {
  return parts_->algorithm ? TerrainSource::algorithm : TerrainSource::file;
}

std::vector<fs::path> Recipe::inputs() const { return input_files(parts_->resolved); }

std::string_view Recipe::algorithm() const { return parts_->name; }

bool Recipe::is_planet_region() const { return parts_->region.has_value(); }

Domain Recipe::domain() const {
  if (parts_->region) return Domain::plane;
  return parts_->algorithm ? parts_->algorithm->domain() : parts_->probe().domain;
}

Size Recipe::size() const {
  if (!parts_->algorithm) return parts_->probe().size;
  return parts_->window.crop ? windowed_size(parts_->raster, parts_->window) : parts_->raster;
}

double Recipe::aspect() const {
  return parts_->algorithm ? static_cast<double>(size().width) / size().height : parts_->probe().aspect;
}

std::optional<Georeference> Recipe::place() const {
  if (!parts_->algorithm) return parts_->probe().place;
  if (parts_->region) return region_place(*parts_->region, size());
  return domain() == Domain::sphere ? std::optional(whole_globe(size())) : std::nullopt;
}

Terrain Recipe::generate(const Progress& progress) const {
  if (result_) return *result_;
  Terrain terrain = parts_->filtered(progress, true);
  if (parts_->common.clip) clip(terrain, *parts_->common.clip);
  return terrain;
}

Recipe Recipe::with_result(std::shared_ptr<const Terrain> result) const {
  Recipe recipe = *this;
  recipe.result_ = std::move(result);
  return recipe;
}

bool Recipe::makes(const Terrain& terrain) const try {
  if (size() != terrain.heights.size()) return false;
  auto& known = parts_->digests;
  const std::scoped_lock lock(known.mutex);
  if (const std::string inputs = inputs_digest(parts_->resolved); inputs != known.inputs) {
    known.terrain = terrain_digest(generate());
    known.inputs = inputs;
  }
  return known.terrain == terrain_digest(terrain);
} catch (const Error&) {
  return false;  // Its file has gone, say.
}

Value array_record(const Terrain& terrain) {
  Value table =
      Value::Table{{"array", array_digest({&terrain.heights, 1}, written_place(terrain).has_value())},
                   {"domain", domain_codec().encode(terrain.domain)}};
  if (const auto cell = terrain.cell_size) {
    table.set("cell-size", cell_size_codec().encode({cell->east * terrain.metres_per_unit,
                                                     cell->north * terrain.metres_per_unit}));
  }
  if (terrain.sea_level) table.set("sea-level", static_cast<double>(*terrain.sea_level));
  return table;
}

}  // namespace scarp
