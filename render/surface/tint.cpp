#include "scarp/render/surface/tint.hpp"

namespace scarp {

HeightRange land_range(HeightRange all, std::optional<float> sea_level) {
  if (sea_level && *sea_level > all.min && *sea_level < all.max) all.min = *sea_level;
  return all;
}

std::optional<Ramp> ramp_of(const SurfaceSettings& surface) {
  if (surface.style == Style::hypsometric) return surface.ramp;
  if (surface.style == Style::grey) return named_ramp("grey");
  return std::nullopt;
}

double round_interval(double span, int count) {
  const double exact = span / count;
  const double decade = std::pow(10, std::floor(std::log10(exact)));
  for (const auto& [step, next] : {std::pair{1, 2}, {2, 5}, {5, 10}}) {
    if (exact < decade * std::sqrt(step * next)) return decade * step;
  }
  return decade * 10;
}

float line_width(Size picture) {
  return std::max(0.8f, std::sqrt(static_cast<float>(picture.area())) / 1100);
}

Tint::Tint(const SurfaceSettings& surface, HeightRange land)
    : plain_(surface.style == Style::mask ? 1 : static_cast<float>(surface.albedo)) {
  if (const auto ramp = ramp_of(surface)) ramp_.emplace(*ramp);
  if (surface.contours == 0 || land.span() == 0 || surface.style == Style::mask) return;
  const double interval = round_interval(land.span(), surface.contours);
  contours_per_altitude_ = land.span() / interval;
  contour_at_zero_ = land.min / interval;
}

Rgb Tint::contoured(const Rgb& ground, float altitude, float rise) const {
  if (contours_per_altitude_ == 0 || altitude < 0 || !(rise > 0)) return ground;
  const double place = contour_at_zero_ + altitude * contours_per_altitude_;
  const double nearest = std::round(place);
  const auto distance = static_cast<float>(std::abs(place - nearest) / (contours_per_altitude_ * rise));
  // Every fifth line is heavier, as on a survey map.
  const float width = std::fmod(nearest, 5) == 0 ? 1.7f : 0.9f;
  return blend(ground, ground * Rgb(0.16f, 0.11f, 0.08f), line_cover(distance, width));
}

}  // namespace scarp
