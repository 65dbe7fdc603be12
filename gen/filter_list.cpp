#include "scarp/gen/filter_list.hpp"

#include <fmt/core.h>

#include <sstream>

#include "scarp/core/parallel.hpp"
#include "scarp/gen/maths/tile.hpp"
#include "scarp/gen/nested_terrain.hpp"

namespace scarp {
namespace {

constexpr int max_filters = 64;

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
  if (is_table) parameters_of(*filter).read(given, name, {"kind"});
  return {name, filter, given};
}

Value resolved(const ChosenFilter& chosen) {
  Value table(Value::Table{{"kind", chosen.kind}});
  table.merge(parameters_of(*chosen.filter).write());
  return table;
}

class Masked final : public Filter {
 public:
  explicit Masked(std::unique_ptr<Filter> filter) : filter_(std::move(filter)) {}

  void declare(Parameters& p) override {
    filter_->declare(p);
    p.add("mask", mask_, Stencil::codec(),
          "Where it acts: not at all where this terrain is lowest, and fully where it is highest or inside "
          "these areas. Unset, "
          "everywhere.");
  }

  void settle(const Value& table, const Host& host) override {
    filter_->settle(table, host);
    if (mask_) mask_->settle(host);
    if (const Value* given = table.find("mask")) origin_ = given->origin;
  }

  void apply(Terrain& terrain, const Request& request) const override {
    if (!mask_) return filter_->apply(terrain, request);
    require_memory_per_sample(request.size, 3 * sizeof(float));
    Grid<float> weights = mask_->weights_on(terrain, request, request.size);
    if (weights.empty())
      refuse(origin_.prefix() + "the mask has no range: it is one level everywhere, so it marks nothing");
    if (request.tile) make_periodic(weights);
    const Grid<float> before = terrain.heights;
    filter_->apply(terrain, request);
    parallel_for(request.size.height, [&](int y) {
      for (int x = 0; x < request.size.width; ++x) {
        float& height = terrain.heights(x, y);
        if (weights(x, y) < 1)
          height = before(x, y) + std::max(weights(x, y), 0.0F) * (height - before(x, y));
      }
    });
  }

 private:
  std::unique_ptr<Filter> filter_;
  std::optional<Stencil> mask_;
  Origin origin_;
};

}  // namespace

Value::Array listed_filters(const Value& value) {
  if (const auto* list = value.as<Value::Array>()) return *list;
  if (!value.as<std::string>()) return Value::Array(1, value);
  Value::Array list;
  std::istringstream names(*value.as<std::string>());
  for (std::string name; std::getline(names >> std::ws, name, ',');)
    list.emplace_back(name).origin = value.origin;
  return list;
}

Codec<FilterList> filter_list_codec() {
  return {{fmt::format("at most {} of {}: names between commas, or a list of tables with a kind", max_filters,
                       list_alternatives(filter_names()))},
          [](const Value& value) -> std::optional<FilterList> {
            const Value::Array list = listed_filters(value);
            if (list.size() > max_filters) return std::nullopt;
            FilterList filters;
            for (const Value& given : list) filters.push_back(read_filter(given));
            return filters;
          },
          [](const FilterList& filters) {
            Value::Array list;
            for (const ChosenFilter& filter : filters) list.push_back(resolved(filter));
            return Value(list);
          }};
}

std::unique_ptr<Filter> with_mask(std::unique_ptr<Filter> filter) {
  return std::make_unique<Masked>(std::move(filter));
}

}  // namespace scarp
