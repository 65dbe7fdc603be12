// The colouring that depends on height alone, for planes and spheres alike: the plain styles and contours.
#pragma once

#include "scarp/core/terrain.hpp"
#include "scarp/render/surface/ramp.hpp"

namespace scarp {

/// The heights that a ramp runs over, in the terrain's own units: from the sea, or the lowest point, up.
HeightRange land_range(HeightRange all, std::optional<float> sea_level);

/// The ramp that a style colours by, if it does.
std::optional<Ramp> ramp_of(const SurfaceSettings& surface);

/// The step of 1, 2 or 5 times a power of ten that cuts `span` into nearest to `count` parts.
double round_interval(double span, int count);

/// The width of a contour, graticule or outline, in pixels. It grows with the picture.
float line_width(Size picture);

/// The share of a pixel that a line covers, from the pixel's distance to it. Both are in pixels.
inline float line_cover(float distance, float width) {
  return std::min(saturated(width / 2 + 0.5f - distance), width);
}

/// An altitude here runs from 0 at the bottom of `land_range` to 1 at its top.
class Tint {
 public:
  Tint(const SurfaceSettings& surface, HeightRange land);

  /// For every style but the natural one.
  Rgb colour(float altitude) const { return ramp_ ? (*ramp_)(altitude) : plain_; }

  /// `ground` with the contour lines drawn on it. `rise` is the change of altitude across one line width.
  Rgb contoured(const Rgb& ground, float altitude, float rise) const;

 private:
  std::optional<RampTable> ramp_;
  Rgb plain_;
  double contours_per_altitude_ = 0;
  double contour_at_zero_ = 0;
};

}  // namespace scarp
