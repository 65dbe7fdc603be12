#include "scarp/render/media/planar_atmosphere.hpp"

#include <mutex>

namespace scarp {
namespace {

constexpr int stratum_count = 96;
constexpr float shore_altitude = 200;  // Metres.
constexpr float highest_stratum = 24e3f;
constexpr float highest_sky_view = 9e3f;  // A wide survey's air is thinned to show it, and keeps a day's sky.
constexpr Rgb ground_albedo(0.15f, 0.16f, 0.135f);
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

/// It is finest ahead of the camera, and at the horizon. Water shows little of it, so each column waits until
/// it is asked for.
struct PlanarAtmosphere::Panorama {
  Grid<Rgb> texels;
  Vec2 heading;
  Vec3 image;  ///< The camera's, in the mirror. Every ray that level water reflects comes from there.
  float level;
  float spread;
  std::vector<std::once_flag> columns = std::vector<std::once_flag>(texels.width());

  void draw(int column, const PlanarAtmosphere& air) {
    Sightline line(air);
    for (int row = 0; row < texels.height(); ++row) {
      const Vec2 place = Vec2(Imath::V2i(column, row)) / (to_vec2(texels.size()) - Vec2(1));
      const float turn = pi * (2 * place.x - 1) * std::abs(2 * place.x - 1);
      const float up = std::max(squared(place.y), 1e-3f);
      const Vec2 aside = turned_in_plan({std::cos(turn), std::sin(turn)}, heading) * std::sqrt(1 - up * up);
      const Vec3 direction(aside.x, aside.y, up);
      line.aim(
          {.ray = {image + direction * ((level - image.z) / up), direction}, .cone = {.spread = spread}});
      texels(column, row) = line.before(infinity).over(air.daylight().sky(direction));
    }
  }
};

void PlanarAtmosphere::reflect_clouds(const Camera& camera, float level) {
  if (!contents_.cloud) return;
  const Vec3 sight = camera.target() - camera.eye();
  const float side = std::clamp(std::sqrt(camera.pixel_count()), 64.f, 2000.f);
  const Size size{static_cast<int>(panorama_across * side), static_cast<int>(panorama_up * side)};
  panorama_ = std::make_shared<Panorama>(
      Panorama{Grid<Rgb>(size, Rgb(0)),
               Vec2(sight.x, sight.y + 1e-6f).normalized(),
               {camera.eye().x, camera.eye().y, 2 * level - std::max(camera.eye().z, level)},
               level,
               1 / side});
}

Rgb PlanarAtmosphere::mirrored_sky(const Vec3& direction) const {
  if (!panorama_) return daylight().sky(direction);
  const Vec2 aside(direction.x, direction.y);
  const float turn = std::atan2(panorama_->heading.cross(aside), panorama_->heading.dot(aside)) / pi;
  const Size size = panorama_->texels.size();
  const Vec2 place =
      Vec2(0.5f + std::copysign(std::sqrt(std::abs(turn)), turn) / 2, std::sqrt(saturated(direction.z))) *
      (to_vec2(size) - Vec2(1));
  const GridCell cell(size, place.x, place.y);
  for (const int column : {cell.column, cell.column + 1})
    std::call_once(panorama_->columns[column], [&] { panorama_->draw(column, *this); });
  return cell.blend_of(panorama_->texels);
}

}  // namespace scarp
