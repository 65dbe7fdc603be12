// A planet's cloud: belts where air rises, wound into spirals by storms, and broken into heaps close up.
#pragma once

#include "scarp/render/maths/solid_noise.hpp"
#include "scarp/render/maths/sphere.hpp"
#include "scarp/render/media/billows.hpp"
#include "scarp/render/media/cloud_shell.hpp"
#include "scarp/render/settings.hpp"

namespace scarp {

class WeatherSystems final : public CloudShell {
 public:
  /// A pixel spans `footprint` radians at the middle of the globe.
  WeatherSystems(const CloudSettings& settings, float footprint);

  float radius() const override { return radius_; }
  float opacity(const Vec3& direction) const override;
  float lit(const Vec3& direction, const Vec3& sun) const override;

 private:
  struct Habit {
    float height;  ///< Metres.
    float depth;   ///< Optical, one deviation inside its edge.
    float heaps;   ///< How far they break it up, in deviations.
  };

  static Habit habit_of(CloudKind kind);
  /// In deviations, and 0 at the edge of the cloud.
  float inside(const Vec3& direction) const;

  /// What those with sizes in a range add to that.
  float heaps(const Vec3& direction, Span sizes) const;

  Habit habit_;
  float radius_;
  float footprint_;
  float baked_heap_ = 0;  ///< Those that are larger are in `weather_`.
  Grid<float> weather_;
  float level_ = 0;  ///< Of the weather, at the edge of the cloud.
  const Billows& billows_ = Billows::shared();
  const SolidNoise& noise_ = SolidNoise::shared();
};

}  // namespace scarp
