// How the sea of a mountain view looks where a ray enters it.
#pragma once

#include "scarp/render/views/landform.hpp"

namespace scarp {

/// The radiance is `glint + reflectance × (what is along mirrored) + (1 - reflectance) × (what is along
/// below)`.
struct SeaLook {
  Vec3 normal;
  Rgb glint{0};
  float reflectance = 0;
  Vec3 mirrored = zenith;
  Ray below;
  float reach;  ///< Along `below`: no bed shows beyond this.
  Rgb glow;     ///< What shows there instead.
};

/// `span` is the ray's stretch in the water, and `sunlight` what `sunlit` gives at its start.
SeaLook look_at_sea(const Landform& landform, const Ray& ray, Span span, const Rgb& sunlight, float footprint,
                    const Sampler& sampler);

/// The share of a bed's light that shows through the water, at a distance along `below`.
Rgb bed_visibility(const Landform& landform, const Patch& bed, float distance);

}  // namespace scarp
