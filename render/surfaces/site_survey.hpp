// Finds the conditions at any point of a plane's ground.
#pragma once

#include "scarp/render/maths/solid_noise.hpp"
#include "scarp/render/surfaces/site.hpp"
#include "scarp/render/surfaces/style.hpp"

namespace scarp {

class SiteSurvey {
 public:
  /// A fallen stone runs for `talus_reach` metres.
  SiteSurvey(const Substrate& substrate, const RockEntry& rock, float talus_reach);

  Site at(const ShadingPoint& point, float altitude) const;

  const RockEntry& rock() const { return rock_; }
  float metres_per_unit() const { return substrate_.metres_per_unit; }
  std::optional<float> sea() const { return substrate_.sea; }

  /// What the relief's slopes are divided by before they are judged.
  float slope_excess() const { return slope_excess_; }

 private:
  /// `bar` is a noise.
  float metres_above_water(const ShadingPoint& point, float bar) const;

  Substrate substrate_;
  RockEntry rock_;
  float bareness_;  ///< Of debris: 1 in a temperate climate, and less where it is soon overgrown.
  const SolidNoise& noise_ = SolidNoise::shared();
  float slope_excess_;
  Grid<Imath::V4f> topography_;  ///< `valley`, `gully`, `broad_slope` and `talus`.
  Grid<Vec2> slides_;            ///< `chute` and `lane`.
};

}  // namespace scarp
