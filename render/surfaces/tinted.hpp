#pragma once

#include "scarp/render/surfaces/style.hpp"
#include "scarp/render/surfaces/value_colours.hpp"

namespace scarp {

/// Ground that is coloured by its height alone.
class TintedSurface : public Surface {
 public:
  TintedSurface(const Ramp& ramp, const SurfaceHeights& heights, double wall_albedo);

  Rgb from_afar(float altitude, const Vec3& /*normal*/) const override {
    return scale_(land_.low + altitude * (land_.high - land_.low));
  }
  Rgb cut_face(const Vec3& /*position*/, float /*depth*/) const override { return wall_; }
  std::optional<ColourBar> bar() const override { return scale_.bar(); }
  std::optional<Rgb> under_sea(double height) const override;

 private:
  Interval land_;
  std::optional<float> sea_;  ///< If the ramp has colours for it.
  ColourScale scale_;
  Rgb wall_;
};

}  // namespace scarp
