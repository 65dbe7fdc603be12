#include <algorithm>
#include <array>

#include "scarp/core/rasters/laid_raster.hpp"
#include "scarp/gen/layers.hpp"
#include "scarp/render/surfaces/value_colours.hpp"
#include "scarp/render/world/terrain_material.hpp"

namespace scarp {
namespace {

LaidRaster from_raster(const Terrain& terrain, const DrapeSource& source, int side) {
  const auto levels =
      source.range ? std::optional(Bounds{source.range->low, source.range->high}) : std::nullopt;
  const Laying laying{side, source.band, source.categories.has_value(), levels};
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

/// Fills in what suits the layer, where the scene is silent.
LaidRaster from_layer(Terrain terrain, std::optional<float> sea, DrapeSource& source) {
  terrain.sea_level = sea;
  TerrainLayer layer = derive_layer(terrain, *source.layer);
  LaidRaster raster{.values = std::move(layer.values), .name = *source.layer, .unit = layer.unit};
  for (const float value : raster.values.values()) raster.range.add(value);
  const auto* look = std::ranges::find(layer_looks, *source.layer, &LayerLook::layer);
  if (look == layer_looks.end()) return raster;
  raster.name = look->title;
  if (!source.ramp) {
    source.ramp = named_ramp(look->ramp);
    source.reversed ^= look->starts_pale;
  }
  if (!source.logarithmic) source.logarithmic = look->is_logarithmic;
  if (!source.range && !*source.logarithmic) source.range = look->range;
  return raster;
}

}  // namespace

std::shared_ptr<const Drape> make_drape(const std::shared_ptr<const Terrain>& terrain,
                                        const DrapeSource& source, const std::optional<float>& sea,
                                        const int& side) {
  if (!source.is_set()) return nullptr;
  DrapeSource suited = source;
  LaidRaster raster = source.layer ? from_layer(*terrain, sea, suited) : from_raster(*terrain, source, side);
  Drape::Texture texture{.picture = std::move(raster.picture),
                         .is_blocky = source.categories.has_value(),
                         .covers_sea = !source.layer || source.layer == "water",
                         .wraps = terrain->domain == Domain::sphere};
  for (const std::string& note : raster.notes)
    texture.notes.push_back((source.file ? source.file->filename().string() : "the drape's array") + ": " +
                            note);
  if (!raster.values.empty()) {
    if (!suited.ramp && !suited.categories) suited.ramp = named_ramp("viridis");
    if (suited.ramp && suited.reversed) std::ranges::reverse(suited.ramp->colours);
    ColourBar& bar = texture.bar.emplace(bar_for(raster, suited));
    bar.title = source.title.value_or(raster.name);
    bar.unit = source.unit.value_or(raster.unit);
    texture.picture = coloured(raster.values, bar);
  }
  return std::make_shared<Drape>(std::move(texture));
}

}  // namespace scarp
