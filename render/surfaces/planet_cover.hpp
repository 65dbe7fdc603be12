// The ground of a planet: plants by the climate that its terrain makes, or on a dry world, a look's layers.
#pragma once

#include "scarp/render/maths/solid_noise.hpp"
#include "scarp/render/surfaces/layer_table.hpp"
#include "scarp/render/surfaces/looks.hpp"
#include "scarp/render/surfaces/style.hpp"

namespace scarp {

class PlanetCover final : public Surface {
 public:
  PlanetCover(const SurfaceSettings& settings, const Substrate& substrate);

  Rgb from_afar(float altitude, const Vec3& normal) const override;
  Rgb cut_face(const Vec3& position, float depth) const override;
  Rgb on_planet(const PlanetShadingPoint& point) const override;
  Underlay underlay(const Vec3& direction) const override;
  Rgb sea_from_above(const Water& water, float depth) const override;

 private:
  Rgb living(const PlanetShadingPoint& point, const Vec2& mottle) const;
  Rgb barren(const PlanetShadingPoint& point, const Vec2& mottle) const;

  PlanetLook look_;
  Grid<float> altitudes_;  ///< Coarse. Both are empty if it is dry.
  Grid<float> rain_;
  std::vector<GroundLayer> layers_;  ///< Empty unless it is dry.
  const SolidNoise& noise_ = SolidNoise::shared();
};

}  // namespace scarp
