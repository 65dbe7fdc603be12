// Finds the conditions at any point of a plane's ground.
#pragma once

#include "scarp/render/maths/solid_noise.hpp"
#include "scarp/render/surfaces/looks.hpp"
#include "scarp/render/surfaces/site.hpp"
#include "scarp/render/surfaces/style.hpp"

namespace scarp {

class SiteSurvey {
 public:
  SiteSurvey(const Substrate& substrate, const RockEntry& rock, const LookEntry& look);

  Site at(const ShadingPoint& point, float altitude) const;

  const RockEntry& rock() const { return rock_; }
  float metres_per_unit() const { return substrate_.metres_per_unit; }
  std::optional<float> sea() const { return substrate_.sea; }

  bool has_surf() const { return substrate_.surf > 0; }
  /// What the relief's slopes are divided by before they are judged.
  float slope_excess() const { return slope_excess_; }

 private:
  /// `bar` narrows a beach, and `overgrowth` the gravel beside a river. Both are logarithms.
  float metres_above_water(const ShadingPoint& point, float bar, float overgrowth) const;

  Substrate substrate_;
  RockEntry rock_;
  float bareness_;  ///< Of debris: 1 in a temperate climate, and less where it is soon overgrown.
  float tidemark_;
  const SolidNoise& noise_ = SolidNoise::shared();
  float slope_excess_;
  Grid<Imath::V4f> topography_;  ///< `valley`, `gully`, `broad_slope` and `talus`.
  Grid<Vec2> slides_;            ///< `chute` and `lane`.
};

}  // namespace scarp
