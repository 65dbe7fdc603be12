#include "scarp/render/world/planet.hpp"

#include "scarp/render/surfaces/biomes.hpp"

namespace scarp {
namespace {

constexpr float thread_share = 0.55f;
constexpr Rgb unmapped(0.56f, 0.58f, 0.6f);  // The globe beyond a region.

}  // namespace

float Graticule::cover(const Vec3& direction, const PixelSteps& steps) const {
  if (step == 0) return 0;
  const auto line = [&](float offset, const Vec3& across) {
    return line_cover(std::abs(offset) / (steps.change_of(across) + 1e-12f), width);
  };
  const auto nearest = [&](float angle) { return std::round(angle / step) * step; };
  const float latitude = std::asin(std::clamp(direction.z, -1.f, 1.f));
  const float meridian = nearest(std::atan2(direction.y, direction.x));
  const Vec3 off_meridian(-std::sin(meridian), std::cos(meridian), 0);
  const bool is_pole = std::abs(nearest(latitude)) > pi / 2 - 1e-3f;
  return std::max(line(direction.dot(off_meridian), off_meridian),
                  is_pole ? 0 : line(direction.z - std::sin(nearest(latitude)), zenith));
}

Planet::Planet(Ball ball, Coat coat, std::shared_ptr<const Grid<float>> ice, Graticule graticule,
               Relief relief)
    : ball_(std::move(ball)),
      coat_(std::move(coat)),
      ice_(std::move(ice)),
      graticule_(graticule),
      relief_(std::move(relief)),
      highest_radius_(ball_.radius_at(relief_.summit)),
      land_(coat_.levels.land()),
      altitude_per_height_(land_.span() > 0 ? 1 / land_.span() : 0) {}

std::optional<Planet::Ground> Planet::ground(const Vec3& direction, const PixelSteps& steps) const {
  const Spot spot(direction);
  const std::optional<Vec2> share = ball_.share(spot);
  if (!share) return Ground{unmapped, direction, false};
  const float surveyed = ball_.height(spot);
  if (std::isnan(surveyed)) return std::nullopt;
  // A ray that has bounced has no pixel, and sees only the broadest forms.
  const float footprint =
      steps.right == Vec3(0) ? 1 : std::sqrt(std::sqrt(steps.right.cross(steps.down).length2()));
  const float width = steps.right == Vec3(0) ? 0 : footprint / ball_.width();
  auto altitude = static_cast<float>((surveyed - static_cast<double>(land_.min)) * altitude_per_height_);
  const PlanetDetail* detail = relief_.detail.get();
  PlanetDetail::Offset invented =
      detail ? detail->roughness(direction, altitude, footprint) : PlanetDetail::Offset();
  const auto height = static_cast<float>(surveyed + invented.rise * land_.span());
  const float frozen = ice_ ? ice_cover(spot.on(*ice_), direction) : 0;
  if (const std::optional<float> sea = coat_.levels.sea; sea && height <= *sea) {
    const Rgb water = coat_.sea_from_above(*sea - height, *share, width);
    const bool is_modelled = coat_.shows_sea_floor && coat_.style->shows_height;
    const Vec3 tilt =
        is_modelled ? ball_.gradient(direction, spot, -infinity, ball_.radii_per_height()) : Vec3(0);
    return Ground{blend(water, sea_ice, frozen), unit(direction - tilt * sea_floor_tilt), frozen < 0.5f};
  }
  invented.gradient += ball_.gradient(direction, spot, land_.min, altitude_per_height_);
  if (detail) detail->add_ranges(direction, spot, altitude, footprint, invented);
  altitude += invented.rise;
  const Vec3& gradient = invented.gradient;
  float wet = coat_.inland_water(*share, height, width);
  Rgb albedo = coat_.surface->on_planet(
      {direction, spot, altitude, footprint, std::sqrt(gradient.length2()), invented.crease});
  // From orbit, a river is far narrower than the line that stands for it.
  if (detail && wet < 1) wet *= thread_share;
  if (wet > 0) albedo = blend(albedo, coat_.inland_albedo(), wet);
  albedo = blend(albedo, ice_sheet, frozen);
  albedo = coat_.draped(albedo, *share, width);
  if (coat_.contours.interval() > 0)
    albedo = coat_.contours.over(albedo, altitude, steps.change_of(gradient));
  const auto radii_per_altitude =
      static_cast<float>(relief_.shading * ball_.radii_per_height() * land_.span());
  return Ground{albedo, unit(direction - gradient * (radii_per_altitude * (1 - wet))),
                wet == 1 && frozen < 0.5f};
}

}  // namespace scarp
