#pragma once

#include <fmt/core.h>

#include "scarp/core/terrain.hpp"
#include "scarp/render/maths/lines.hpp"
#include "scarp/render/settings.hpp"

namespace scarp {

inline constexpr int most_contours = 1000;

/// The height between contour lines, in the terrain's own unit; 0 for none.
inline double contour_interval(const SurfaceSettings& surface, HeightRange land) {
  if (!surface.has_contours() || land.span() == 0) return 0;
  if (!surface.contour_interval) return round_interval(land.span(), surface.contours);
  if (land.span() > most_contours * *surface.contour_interval) {
    refuse(
        fmt::format("surface.contour-interval = {} gives more than {} lines, since the heights span {:.4g}",
                    *surface.contour_interval, most_contours, land.span()));
  }
  return *surface.contour_interval;
}

/// Lines at round heights, painted on the ground. An altitude runs from 0 to 1 over `land`.
class Contours {
 public:
  /// Each is `width` pixels wide.
  Contours(double interval, HeightRange land, float width) : width_(width), interval_(interval) {
    if (interval == 0) return;
    per_altitude_ = land.span() / interval_;
    at_zero_ = land.min / interval_;
  }

  /// In the terrain's own units; 0 where there are none.
  double interval() const { return interval_; }

  /// `ground` with the lines drawn on it. `rise` is the change of altitude across one pixel.
  Rgb over(const Rgb& ground, float altitude, float rise) const {
    if (per_altitude_ == 0 || altitude < 0 || !(rise > 0)) return ground;
    const double place = at_zero_ + altitude * per_altitude_;
    const double nearest = std::round(place);
    const auto distance = static_cast<float>(std::abs(place - nearest) / (per_altitude_ * rise * width_));
    // Every fifth line is heavier, as on a survey map.
    const float width = std::fmod(nearest, 5) == 0 ? 1.7f : 0.9f;
    return blend(ground, ground * sepia, line_cover(distance, width));
  }

  bool operator==(const Contours&) const = default;

 private:
  static constexpr Rgb sepia{0.16f, 0.11f, 0.08f};

  float width_;
  double interval_;
  double per_altitude_ = 0;
  double at_zero_ = 0;
};

}  // namespace scarp
