#include "scarp/render/world/terrain_material.hpp"

#include "scarp/render/surfaces/value_colours.hpp"

namespace scarp {
namespace {

constexpr int stops_with_sea = 256;  // Enough for the step at the shore to look sharp.

}  // namespace

Rgb TerrainMaterial::bare_sea(double depth) const {
  if (!sea_shows_depth()) {
    return surface->sea_from_above(water, static_cast<float>(depth / std::max(levels.range.span(), 1e-30)));
  }
  if (const std::optional<Rgb> own = surface->under_sea(*levels.sea - depth)) return *own;
  // Square roots are nearly even steps to the eye, so every depth can be read from the bar.
  const float share = saturated(static_cast<float>(depth / (*levels.sea - levels.range.min)));
  const auto root = [](const Rgb& light) {
    return Rgb(std::sqrt(light.x), std::sqrt(light.y), std::sqrt(light.z));
  };
  const Rgb mixed = blend(root(Surface::chart_shallows), root(water.colour()), share);
  return mixed * mixed;
}

Rgb TerrainMaterial::sea_from_above(double depth, const Vec2& share, float width) const {
  Rgb sea = bare_sea(depth);
  for (const auto& [drape, opacity] : drapes) {
    if (drape->covers_sea()) sea = drape->over(sea, share, width, opacity);
  }
  return sea;
}

std::optional<ColourBar> TerrainMaterial::height_bar() const {
  const auto hides = [](const DrapeLayer& layer) { return layer.opacity == 1 && layer.drape->covers_most(); };
  std::optional<ColourBar> bar = surface->bar();
  if (!bar || std::ranges::any_of(drapes, hides)) return std::nullopt;
  bar->unit = unit;
  bar->title = "Height";
  if (!sea_shows_depth()) return levels.sea >= levels.range.max ? std::nullopt : bar;
  if (surface->under_sea(*levels.sea)) return bar;
  const ColourScale land(*bar);
  ColourBar whole{
      .low = levels.range.min, .high = bar->high, .unit = unit, .title = bar->title, .above = bar->above};
  for (int stop = 0; stop < stops_with_sea; ++stop) {
    const double height = std::lerp(whole.low, whole.high, stop / (stops_with_sea - 1.0));
    whole.colours.push_back(encoded(height < *levels.sea ? bare_sea(*levels.sea - height) : land(height)));
  }
  return whole;
}

std::vector<ColourBar> TerrainMaterial::bars() const {
  std::vector<ColourBar> all;
  if (const std::optional<ColourBar> heights = height_bar()) all.push_back(*heights);
  for (const auto& [drape, opacity] : drapes) {
    if (drape->bar()) all.push_back(*drape->bar());
  }
  return all;
}

float TerrainMaterial::inland_water(const Vec2& share, double height, float width) const {
  if (!waterways) return 0;
  return height < waterways->lake_level(share) ? 1 : waterways->drawn_river(share, width);
}

Rgb TerrainMaterial::inland_albedo() const {
  constexpr double depth = 0.03;  // Of the whole range of heights: that of a shelf.
  return bare_sea(depth * levels.range.span());
}

}  // namespace scarp
