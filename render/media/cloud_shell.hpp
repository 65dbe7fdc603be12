// A planet's cloud: fronts that storms wind into spirals, fields of cells behind them, and clusters in the
// tropics.
#pragma once

#include <functional>

#include "scarp/render/maths/sphere.hpp"
#include "scarp/render/media/cloud_column.hpp"
#include "scarp/render/media/underlay.hpp"

namespace scarp {

/// It is so thin beside the planet that it is drawn as a shell.
class CloudShell {
 public:
  using Ground = std::function<Underlay(const Vec3& direction)>;

  static constexpr float visible_opacity = 0.15f;  ///< Any more shows as cloud, and not as haze.

  /// A pixel spans `footprint` radians at the middle of the globe.
  CloudShell(const CloudSettings& settings, float footprint, const Ground& ground);

  float radius() const { return radius_; }

  /// From 0 to 1. It is above `visible_opacity` on `clouds.coverage` of the globe.
  float opacity(const Vec3& direction) const;

  /// Shares of the sun's beam, and the `opacity`.
  struct Sight {
    float opacity;
    float on_top;
    float on_air_below;
  };

  /// `sun` is the direction toward it.
  Sight seen(const Vec3& direction, const Vec3& sun) const;

 private:
  CloudColumn column(const Vec3& direction) const;

  ShellShape shape_;
  float radius_;
  float footprint_;
  Grid<AirMass> air_;
  float dryness_ = 0;  ///< That which gives the coverage.
};

}  // namespace scarp
