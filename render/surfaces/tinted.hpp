#pragma once

#include "scarp/render/surfaces/ramp.hpp"
#include "scarp/render/surfaces/surface.hpp"

namespace scarp {

/// Ground that is coloured by its height alone.
class TintedSurface : public Surface {
 public:
  TintedSurface(const Ramp& ramp, double wall_albedo)
      : ramp_(ramp), table_(ramp), wall_(static_cast<float>(wall_albedo)) {}

  Rgb from_afar(float altitude, const Vec3& /*normal*/) const override { return table_(altitude); }
  Rgb cut_face(const Vec3& /*position*/, float /*depth*/) const override { return wall_; }
  std::optional<Ramp> ramp() const override { return ramp_; }

 private:
  Ramp ramp_;
  RampTable table_;
  Rgb wall_;
};

}  // namespace scarp
