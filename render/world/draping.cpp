#include "scarp/render/world/draping.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "scarp/gen/layers.hpp"
#include "scarp/render/surfaces/value_colours.hpp"

namespace scarp {
namespace {

LaidRaster from_raster(const Terrain& terrain, const DrapeSource& source, int side) {
  const auto levels =
      source.range ? std::optional(Bounds{source.range->low, source.range->high}) : std::nullopt;
  const Laying laying{side, source.band, source.is_categorical(), levels};
  return source.array ? lay_raster(*source.array->samples, terrain, laying)
                      : lay_raster(*source.file, terrain, laying);
}

/// How a derived layer is best shown.
struct LayerLook {
  std::string_view layer;
  const char* title;
  const char* ramp;
  std::optional<Interval> range;
  bool is_logarithmic = false;
  bool starts_pale = true;  ///< So that ordinary ground shows its shading, and the extremes stand out.
};

constexpr std::array<LayerLook, 4> layer_looks = {
    {{"slope", "Slope", "ember"},
     {"aspect", "Aspect", "twilight", Interval{0, 360}, false, false},
     {"drainage", "Drainage area", "indigo", std::nullopt, true},
     {"water", "Water depth", "indigo"}}};

const LayerLook* look_of(const DrapeSource& source) {
  const auto* look = std::ranges::find(layer_looks, source.layer.value_or(""), &LayerLook::layer);
  return look == layer_looks.end() ? nullptr : look;
}

LaidRaster from_layer(Terrain terrain, std::optional<float> sea, const DrapeSource& source) {
  terrain.sea_level = sea;
  TerrainLayer layer = derive_layer(terrain, *source.layer);
  LaidRaster raster{.values = std::move(layer.values),
                    .name = look_of(source) ? look_of(source)->title : *source.layer,
                    .unit = layer.unit};
  for (const float value : raster.values.values()) raster.range.add(value);
  return raster;
}

/// With what suits its values, where the scene is silent.
DrapeSource suited(DrapeSource source) {
  if (const LayerLook* look = look_of(source)) {
    if (!source.ramp) {
      source.ramp = named_ramp(look->ramp);
      source.reversed ^= look->starts_pale;
    }
    if (!source.logarithmic) source.logarithmic = look->is_logarithmic && source.ramp->file.empty();
    if (!source.range && !*source.logarithmic && source.ramp->file.empty()) source.range = look->range;
  }
  if (!source.ramp && !source.categories) source.ramp = named_ramp("viridis");
  if (source.ramp && source.reversed) source.ramp = reversed(*source.ramp);
  return source;
}

/// Of the ground that has heights.
double covered_share(const Image& picture, const Grid<float>& heights) {
  constexpr int probes = 128;  // Each way.
  double covered = 0;
  int ground = 0;
  for (int i = 0; i < probes * probes; ++i) {
    const auto probed = [&](const auto& grid) {
      return grid((2 * (i % probes) + 1) * grid.width() / (2 * probes),
                  (2 * (i / probes) + 1) * grid.height() / (2 * probes));
    };
    if (std::isnan(probed(heights))) continue;
    covered += probed(picture).alpha;
    ++ground;
  }
  return covered / std::max(ground, 1);
}

}  // namespace

LaidRaster lay_source(const Terrain& terrain, const DrapeSource& source, std::optional<float> sea, int side) {
  LaidRaster raster = source.layer ? from_layer(terrain, sea, source) : from_raster(terrain, source, side);
  raster.name = source.title.value_or(raster.name);
  raster.unit = source.unit.value_or(raster.unit);
  for (std::string& note : raster.notes)
    note = fmt::format("{}: {}", source.file ? source.file->filename().string() : "the drape's array", note);
  return raster;
}

std::shared_ptr<const Drape> make_drape(const std::shared_ptr<const Terrain>& terrain,
                                        const DrapeSource& source, const std::optional<float>& sea,
                                        const int& side) {
  constexpr double most = 0.9;
  LaidRaster raster = lay_source(*terrain, source, sea, side);
  Drape::Texture texture{.picture = std::move(raster.picture),
                         .is_blocky = source.is_categorical(),
                         .covers_sea = !source.layer || source.layer == "water",
                         .wraps = terrain->domain == Domain::sphere,
                         .notes = raster.notes};
  if (!raster.values.empty()) {
    ColourBar& bar = texture.bar.emplace(bar_for(raster, suited(source)));
    bar.title = raster.name;
    bar.unit = raster.unit;
    texture.picture = coloured(raster.values, bar);
    if (bar.misses(raster.range.low, raster.range.high)) {
      texture.notes.push_back(fmt::format(
          "A drape's values run from {:.4g} to {:.4g}, and its colours from {:.4g} to {:.4g}. Set its range.",
          raster.range.low, raster.range.high, bar.low, bar.high));
    }
  }
  texture.covers_most = covered_share(texture.picture, terrain->heights) > most;
  return std::make_shared<Drape>(std::move(texture));
}

}  // namespace scarp
