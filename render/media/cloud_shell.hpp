// A planet's cloud: fronts that storms wind into spirals, fields of cells behind them, and clusters in the
// tropics.
#pragma once

#include <functional>

#include "scarp/render/maths/solid_noise.hpp"
#include "scarp/render/maths/sphere.hpp"
#include "scarp/render/media/billows.hpp"
#include "scarp/render/media/cloud_layer.hpp"

namespace scarp {

/// It is so thin beside the planet that it is drawn as a shell.
class CloudShell {
 public:
  /// From 0 to 1 in a desert, over which the sky is clear.
  using Aridity = std::function<float(const Vec3& direction)>;

  /// A pixel spans `footprint` radians at the middle of the globe.
  CloudShell(const CloudSettings& settings, float footprint, const Aridity& aridity);

  float radius() const { return radius_; }

  /// From 0 to 1. It is above a quarter on `clouds.coverage` of the globe.
  float opacity(const Vec3& direction) const;

  /// The sunlight on its top, as a share of the beam's. `sun` is the direction toward that.
  float lit(const Vec3& direction, const Vec3& sun) const;

 private:
  /// In deviations, and 0 at the edge of the cloud.
  float inside(const Vec3& direction, const SphericalUv& uv) const;

  /// What those with sizes in a range add to that.
  float heaps(const Vec3& direction, const SphericalUv& uv, Span sizes, float openness) const;

  ShellShape shape_;
  float radius_;
  float footprint_;
  float fringe_;
  float baked_heap_ = 0;  ///< Those that are larger are in `weather_`.
  Grid<float> weather_;
  Grid<float> veil_;   ///< The optical depth of thin, high cloud, which alone is under that of the edge.
  Grid<float> cells_;  ///< About 1 where cloud breaks into heaps, −1 where it is in rings round clear cells,
                       ///< and 0 in a sheet.
  float level_ = 0;  ///< Of the weather, at the edge of the cloud.
  const Billows& billows_ = Billows::shared();
  const SolidNoise& noise_ = SolidNoise::shared();
};

}  // namespace scarp
