#include "scarp/gen/nested_terrain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "scarp/core/features/spot_heights.hpp"
#include "scarp/core/geo/reprojection.hpp"
#include "scarp/core/height_file.hpp"
#include "scarp/core/heights/height_formats.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/gen/maths/resample.hpp"
#include "scarp/gen/maths/tile.hpp"

namespace scarp {
namespace {

constexpr int max_depth = 32;

void check_nesting(const Value& value, int depth) {
  if (const auto* list = value.as<Value::Array>()) {
    for (const Value& filter : *list) check_nesting(filter, depth);
  }
  if (const Value* filters = value.find("filters")) check_nesting(*filters, depth);
  for (const char* key : {"input", "with", "mask", "shape"}) {
    const Value* nested = value.find(key);
    if (nested && depth == max_depth) {
      refuse(fmt::format("{}the terrain in `{}` is nested more than {} deep, which is the limit",
                         nested->origin.prefix(), key, max_depth));
    }
    if (nested) check_nesting(*nested, depth + 1);
  }
}

/// The keys that an algorithm's table takes from its host.
Value inherited(const Value& table, const Host& host) {
  const Value* name = table.find("algorithm");
  const AlgorithmInfo* info =
      name && name->as<std::string>() ? find_algorithm(*name->as<std::string>()) : nullptr;
  const Value* given = table.find("domain");
  const Domain wished = given ? domain_codec().decode(*given).value_or(host.domain) : host.domain;
  const Domain domain = !info || info->works_on(wished) ? wished : info->domains.front();
  // A sphere takes the width that has as much detail.
  Value keys =
      Value::Table{{"seed", takes::seed().encode(host.seed)},
                   {"size", domain == Domain::sphere ? Value(std::max(host.size.width, 4))
                                                     : takes::size(0, 0, Unit::samples).encode(host.size)}};
  if (host.tile && domain == Domain::plane && info && info->tiles != Tiles::never) keys.set("tile", true);
  return keys;
}

/// Empty unless each has a place, and the two differ.
std::function<std::optional<Point>(Point)> map_between(const Terrain& host, const Terrain& nested,
                                                       Size size) {
  const auto has_place = [](const Terrain& terrain) {
    return terrain.georeference || terrain.domain == Domain::sphere;
  };
  if (!has_place(host) || !has_place(nested) ||
      (host.domain == Domain::sphere && nested.domain == Domain::sphere))
    return {};
  const MapFrame from(host);
  const MapFrame to(nested);
  if (from.georeference() == to.georeference() && from.size() == to.size()) return {};
  std::optional<Reprojection> carry;
  if (from.is_on_planet() && to.is_on_planet()) carry.emplace(from, to);
  return [=, domain = host.domain](Point coarse) {
    const Point sample = corresponding(coarse, size, from.size(), domain);
    const std::optional<Point> there = carry ? (*carry)(sample) : to.sample_at(from.coordinates_of(sample));
    return there && to.covers(*there) ? there : std::nullopt;
  };
}

}  // namespace

void check_nesting(const Value& table) { check_nesting(table, 0); }

Codec<NestedTerrain> NestedTerrain::codec() {
  return {{.text = "an algorithm's name, a height file or a terrain's table"},
          [](const Value& value) -> std::optional<NestedTerrain> {
            if (value.as<Value::Table>()) return NestedTerrain(value);
            const auto* text = value.as<std::string>();
            if (!text && !value.as<std::filesystem::path>()) return std::nullopt;
            Value table;
            table.set(text && text->find_first_of("./") == std::string::npos ? "algorithm" : "file", value);
            return NestedTerrain(table);
          },
          [](const NestedTerrain& nested) { return nested.table_; }};
}

Recipe NestedTerrain::recipe(const Host& host, Colours colours) const {
  if (is_file()) return Recipe(table_, {.takes_luma = colours == Colours::luma});
  Value table = table_;
  if (!table.find("algorithm")) table.set("algorithm", "simplex");
  const Value keys = inherited(table, host);
  for (const auto& [key, value] : *keys.as<Value::Table>()) {
    if (!table.find(key)) table.set(key, value);
  }
  return Recipe(table, {.domain = host.domain});
}

Recipe NestedTerrain::settle(const Host& host) {
  Recipe checked = recipe(host);
  Value resolved = checked.resolved();
  for (const char* key : {"seed", "size", "domain", "tile"}) {
    if (!is_file() && !table_.find(key)) resolved.erase(key);
  }
  table_ = std::move(resolved);
  return checked;
}

NestedTerrain::Laid NestedTerrain::laid_on(const Terrain& host, const Request& request, Size size,
                                           Colours colours) const {
  Terrain nested =
      recipe({request.recipe_seed, size, host.domain, request.tile}, colours).generate(request.progress);
  if (const double factor = nested.metres_per_unit / host.metres_per_unit; factor != 1) {
    for (float& height : nested.heights.values()) height = static_cast<float>(factor * height);
  }
  Laid laid{.range = height_range(nested.heights)};
  if (const auto place_of = map_between(host, nested, size)) {
    laid.heights = Grid<float>(size);
    parallel_for(size.height, [&](int y) {
      for (int x = 0; x < size.width; ++x) {
        const std::optional<Point> there = place_of({1. * x, 1. * y});
        laid.heights(x, y) = there ? interpolated(nested.heights, nested.domain, *there) : NAN;
      }
    });
    if (std::ranges::all_of(laid.heights.values(), [](float height) { return std::isnan(height); })) {
      refuse(fmt::format(
          "{}a filter's terrain does not overlap the one that it filters. Its {}, and the other's {}",
          table_.origin.prefix(), MapFrame(nested).span_in_words(), MapFrame(host).span_in_words()));
    }
  } else if (nested.heights.size() == size) {
    laid.heights = std::move(nested.heights);
  } else {
    const bool is_globe = nested.domain == Domain::sphere && host.domain == Domain::sphere;
    laid.heights =
        windowed({std::move(nested.heights), is_globe ? Domain::sphere : Domain::plane}, {.size = size})
            .heights;
  }
  return laid;
}

Grid<float> NestedTerrain::weights_on(const Terrain& host, const Request& request, Size size) const {
  Laid laid = laid_on(host, request, size, Colours::luma);
  const double span = laid.range.span();
  if (span == 0 && !has_holes({laid.heights})) return {};
  parallel_for(size.height, [&](int y) {
    for (float& value : laid.heights.row(y)) {
      const double weight = span > 0 ? std::clamp((1. * value - laid.range.min) / span, 0.0, 1.0) : 1;
      value = std::isnan(value) ? 0 : static_cast<float>(weight);
    }
  });
  return std::move(laid.heights);
}

Codec<Stencil> Stencil::codec() {
  return {{"a picture, a file of areas, or any terrain"},
          [](const Value& value) -> std::optional<Stencil> {
            if (const auto file = takes::path().decode(value); file && has_vector_extension(*file))
              return Stencil{*file};
            const auto terrain = NestedTerrain::codec().decode(value);
            return terrain ? std::optional(Stencil{*terrain}) : std::nullopt;
          },
          [](const Stencil& stencil) {
            const auto* file = std::get_if<std::filesystem::path>(&stencil.source);
            return file ? Value(*file)
                        : NestedTerrain::codec().encode(std::get<NestedTerrain>(stencil.source));
          }};
}

void Stencil::settle(const Host& host) {
  if (auto* terrain = std::get_if<NestedTerrain>(&source)) terrain->settle(host);
}

Grid<float> Stencil::weights_on(const Terrain& host, const Request& request, Size size) const {
  if (const auto* terrain = std::get_if<NestedTerrain>(&source))
    return terrain->weights_on(host, request, size);
  const OverlayFeatures found = read_features(std::get<std::filesystem::path>(source), {}, MapFrame(host));
  Grid<float> weights(size);
  for_each_row(size.height, {}, [&](int y) {
    std::vector<Point> samples;
    for (int x = 0; x < size.width; ++x)
      samples.push_back(corresponding({1. * x, 1. * y}, size, request.size, host.domain));
    std::ranges::transform(found.holders_of(samples), weights.row(y).begin(),
                           [](int holder) { return holder >= 0; });
  });
  return height_range(weights).max > 0 ? weights : Grid<float>();
}

}  // namespace scarp
