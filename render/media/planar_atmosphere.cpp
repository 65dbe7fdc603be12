#include "scarp/render/media/planar_atmosphere.hpp"

#include "scarp/core/parallel.hpp"

namespace scarp {
namespace {

constexpr int stratum_count = 96;
constexpr float shore_altitude = 200;  // Metres.
constexpr float highest_stratum = 24e3f;
constexpr float highest_sky_view = 9e3f;  // A wide survey's air is thinned to show it, and keeps a day's sky.
constexpr Rgb ground_albedo(0.075f, 0.1f, 0.09f);
constexpr float haze_below = 0.3f;  // The share of the view down from a cloud that is air, and not ground.
constexpr float cloud_view = 0.3f;  // The same for its other billows, which are not blue.
constexpr float neighbours_light = 0.05f;  // The share of the sunlight that other clouds pass on, at most.
constexpr float cloud_top_view = 0.3f;     // The share of a slope's view that lies below the horizon.

// Texels of the panorama, for each pixel along the side of a square picture.
constexpr float panorama_across = 0.5f;
constexpr float panorama_up = 0.13f;

}  // namespace

PlanarAtmosphere::PlanarAtmosphere(Contents contents, Scale scale)
    : contents_(std::move(contents)),
      scale_(scale),
      has_haze_(daylight().has_air() && scale.metres_per_unit > 0),
      is_plain_((scale.metres_per_z == 0 || !daylight().has_air()) && !contents_.cloud && !contents_.mist),
      from_below_(daylight().sky_irradiance() / pi),
      among_clouds_(from_below_) {
  if (daylight().has_air())
    from_below_ = blend(daylight().level_radiance() * ground_albedo, among_clouds_, haze_below);
  for (int index = 0; index < stratum_count; ++index) {
    const float altitude =
        scale.metres_per_z == 0
            ? Daylight::usual_altitude
            : shore_altitude + highest_stratum * squared(static_cast<float>(index) / stratum_count);
    const Atmosphere::MediumSample metre =
        has_haze_ ? daylight().air_at(altitude) : Atmosphere::MediumSample{Rgb(0)};
    strata_.push_back({daylight().sun_irradiance(altitude),
                       {metre.extinction * scale.metres_per_unit, metre.light * scale.metres_per_unit}});
  }
  if (!contents_.cloud) return;
  const Box bounds = contents_.cloud->bounds();
  const Volume::Canopy canopy = contents_.cloud->canopy();
  const float through = droplets::diffused(canopy.depth);
  const Rgb sun_on_top = clear_sunlight(bounds.max.z) * (saturated(daylight().sun().centre().z) / pi);
  cloud_heights_ = {bounds.min.z, bounds.max.z};
  cloud_cover_ = canopy.cover;
  cloud_underside_ = blend(from_below_, sun_on_top + daylight().sky_irradiance() / pi, through);
  from_cloud_tops_ = sun_on_top * (canopy.cover * (1 - through) * cloud_top_view);
  among_clouds_ = blend(among_clouds_, Rgb(luminance(among_clouds_)), cloud_view) +
                  sun_on_top * (neighbours_light * 4 * canopy.cover * (1 - canopy.cover));
}

std::pair<const PlanarAtmosphere::Stratum*, float> PlanarAtmosphere::stratum_at(float z) const {
  const float share = saturated((z - scale_.shore) * scale_.metres_per_z * (1 / highest_stratum));
  const float place = std::min(std::sqrt(share) * stratum_count, stratum_count - 1.001f);
  return {&strata_[static_cast<int>(place)], place - std::floor(place)};
}

Rgb PlanarAtmosphere::clear_sunlight(float z) const {
  const auto [below, share] = stratum_at(z);
  return blend(below[0].sunlight, below[1].sunlight, share);
}

void PlanarAtmosphere::stand_at(const Camera& camera) {
  if (!daylight().has_air() || scale_.metres_per_z == 0) return;
  const float altitude = shore_altitude + std::max(camera.eye().z - scale_.shore, 0.f) * scale_.metres_per_z;
  own_sky_ = std::make_shared<SkyView>(
      daylight().sky_from(std::min(altitude, highest_sky_view), camera.curvature().dip()));
}

// The panorama is finest ahead of the camera, and at the horizon.

void PlanarAtmosphere::reflect_clouds(const Camera& camera, float level) {
  if (!contents_.cloud) return;
  const Vec3 sight = camera.target() - camera.eye();
  panorama_heading_ = Vec2(sight.x, sight.y + 1e-6f).normalized();
  const float side = std::clamp(std::sqrt(camera.pixel_count()), 64.f, 2000.f);
  Grid<Rgb> panorama({static_cast<int>(panorama_across * side), static_cast<int>(panorama_up * side)},
                     Rgb(0));
  // Every ray that level water reflects comes from the camera's mirror image.
  const Vec3 image(camera.eye().x, camera.eye().y, 2 * level - std::max(camera.eye().z, level));
  parallel_for(panorama.height(), [&](int row) {
    Sightline line(*this);
    for (int column = 0; column < panorama.width(); ++column) {
      const Vec2 place = Vec2(Imath::V2i(column, row)) / (to_vec2(panorama.size()) - Vec2(1));
      const float turn = pi * (2 * place.x - 1) * std::abs(2 * place.x - 1);
      const float up = std::max(squared(place.y), 1e-3f);
      const Vec2 aside = (panorama_heading_ * std::cos(turn) +
                          Vec2(-panorama_heading_.y, panorama_heading_.x) * std::sin(turn)) *
                         std::sqrt(1 - up * up);
      const Vec3 direction(aside.x, aside.y, up);
      const float to_water = (level - image.z) / up;
      line.aim({.ray = {image + direction * to_water, direction}, .cone = {.spread = 1 / side}});
      panorama(column, row) = line.before(infinity).over(daylight().sky(direction));
    }
  });
  panorama_ = std::make_shared<Grid<Rgb>>(std::move(panorama));
}

Rgb PlanarAtmosphere::mirrored_sky(const Vec3& direction) const {
  if (!panorama_) return daylight().sky(direction);
  const Vec2 aside(direction.x, direction.y);
  const float turn = std::atan2(panorama_heading_.cross(aside), panorama_heading_.dot(aside)) / pi;
  return lookup(*panorama_, 0.5f + std::copysign(std::sqrt(std::abs(turn)), turn) / 2,
                std::sqrt(saturated(direction.z)));
}

}  // namespace scarp
