#include "scarp/render/surfaces/tinted.hpp"

namespace scarp {
namespace {

bool colours_sea(const Ramp& ramp, const SurfaceHeights& heights) {
  if (!heights.sea) return false;
  if (ramp.hinge != Ramp::Hinge::none) return ramp.hinge == Ramp::Hinge::hard || heights.sea == 0;
  const std::optional<Interval> own = own_range(ramp, heights.all);
  return own && own->low < *heights.sea;
}

ColourBar height_colours(const Ramp& ramp, const SurfaceHeights& heights) {
  if (ramp.is_categorical) refuse("surface.ramp is a table of categories, which cannot colour heights");
  const bool has_sea = colours_sea(ramp, heights);
  const Interval spanned = has_sea ? heights.given.value_or(heights.all) : heights.land;
  const std::optional<Interval> own = heights.given ? std::nullopt : own_range(ramp, heights.all);
  ColourBar bar = stretched(ramp, own.value_or(spanned), has_sea && !own ? *heights.sea : 0);
  const double lowest =
      has_sea ? heights.all.low : std::max<double>(heights.all.low, heights.sea.value_or(-infinity));
  add_arrows(bar, ramp, {lowest, heights.all.high});
  return bar;
}

}  // namespace

TintedSurface::TintedSurface(const Ramp& ramp, const SurfaceHeights& heights, double wall_albedo)
    : land_(heights.land),
      sea_(colours_sea(ramp, heights) ? heights.sea : std::nullopt),
      scale_(height_colours(ramp, heights)),
      wall_(static_cast<float>(wall_albedo)) {}

std::optional<Rgb> TintedSurface::under_sea(double height) const {
  if (!sea_) return std::nullopt;
  // A floor that is level with the sea is wet, and must not take the colour of the shore.
  constexpr double film = 1e-6;  // Of the bar.
  return scale_(std::min(height, *sea_ - film * (scale_.bar().high - scale_.bar().low)));
}

}  // namespace scarp
