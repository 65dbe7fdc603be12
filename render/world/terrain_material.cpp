#include "scarp/render/world/terrain_material.hpp"

#include "scarp/render/surfaces/ramp.hpp"

namespace scarp {
namespace {

constexpr int stops_with_sea = 256;  // Enough for the step at the shore to look sharp.

}  // namespace

Rgb TerrainMaterial::bare_sea(double depth) const {
  if (!sea_shows_depth()) {
    return surface->sea_from_above(water, static_cast<float>(depth / std::max(levels.range.span(), 1e-30)));
  }
  // Square roots are nearly even steps to the eye, so every depth can be read from the bar.
  const float share = saturated(static_cast<float>(depth / (*levels.sea - levels.range.min)));
  const auto root = [](const Rgb& light) {
    return Rgb(std::sqrt(light.x), std::sqrt(light.y), std::sqrt(light.z));
  };
  const Rgb mixed = blend(root(Surface::chart_shallows), root(water.colour()), share);
  return mixed * mixed;
}

Rgb TerrainMaterial::sea_from_above(double depth, const Vec2& share, float width) const {
  return drape && drape->covers_sea() ? draped(bare_sea(depth), share, width) : bare_sea(depth);
}

std::optional<ColourBar> TerrainMaterial::height_bar() const {
  const std::optional<Ramp> ramp = surface->ramp();
  if (!ramp || (drape && drape_opacity == 1)) return std::nullopt;
  const HeightRange land = levels.land();
  ColourBar bar{ramp->colours, land.min, land.max, unit, "Height"};
  if (!sea_shows_depth()) return levels.sea >= levels.range.max ? std::nullopt : std::optional(bar);
  const RampTable table(*ramp);
  bar.low = levels.range.min;
  bar.colours.clear();
  for (int stop = 0; stop < stops_with_sea; ++stop) {
    const double height = bar.low + levels.range.span() * stop / (stops_with_sea - 1);
    bar.colours.push_back(encoded(height < *levels.sea
                                      ? bare_sea(*levels.sea - height)
                                      : table(static_cast<float>((height - land.min) / land.span()))));
  }
  return bar;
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
