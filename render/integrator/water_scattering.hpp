// How water looks where a ray enters it, on a plane and on a planet.
#pragma once

#include "scarp/render/lights/daylight.hpp"
#include "scarp/render/surfaces/water.hpp"
#include "scarp/render/world/interaction.hpp"

namespace scarp {

/// The light that falls on water.
struct WaterLight {
  const SunDisc& sun;
  Rgb beam;     ///< The sun's irradiance across it; 0 in shadow.
  Rgb diffuse;  ///< What white and matte would reflect there, from sun and sky.
};

/// The radiance is `glint + reflectance × (what is along mirrored) + (1 - reflectance) × (what is along
/// below)`.
struct WaterScattering {
  Vec3 normal;
  Rgb glint{0};
  float reflectance = 0;
  Vec3 mirrored = zenith;
  Ray below{Vec3(0), zenith};
  float reach = 0;  ///< Along `below`: no bed shows beyond this.
  Rgb glow;         ///< What shows there instead.
};

/// `interaction` is of water. `pick` is a uniform point, which chooses a wave's facet.
WaterScattering scatter_at_water(const Water& water, const Ray& ray, const SurfaceInteraction& interaction,
                                 const WaterLight& light, const Vec2& pick);

/// The share of a bed's light that shows through the water, at a distance along `below`.
Rgb bed_visibility(const Water& water, float distance, float depth);

}  // namespace scarp
