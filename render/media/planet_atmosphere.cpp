#include "scarp/render/media/planet_atmosphere.hpp"

#include "scarp/render/lights/daylight.hpp"

namespace scarp {
namespace {

constexpr int steps_to_ground = 8;
constexpr int steps_through_limb = 16;

// The sky's radiance, as shares of the sunlight a third of the way up the air.
constexpr Rgb sky_tint(0.5f, 0.75f, 1.3f);
constexpr float twilight_sky = 0.006f;
constexpr float noon_sky = 0.024f;

constexpr float cloud_lit_height = 0.5f;  // Of the shell's: most cloud is lower, and reddens sooner.
constexpr float air_below_cloud = 0.55f;
constexpr float cloud_shadow = 0.85f;  // The rest of the light is scattered on through.

}  // namespace

PlanetAtmosphere::PlanetAtmosphere(const SkySettings& sky, float relief,
                                   std::shared_ptr<const CloudShell> clouds, const Vec3& sun,
                                   float irradiance)
    : clouds_(std::move(clouds)),
      sun_(sun),
      sunlight_(irradiance),
      uniform_sky_(static_cast<float>(sky.radiance)) {
  if (sky.model != SkyModel::physical) return;
  constexpr float held_relief = 0.003f;
  constexpr float most_stretch = 9;
  constexpr float air_mass = 0.55f;  // Pictures from orbit are printed with some of the haze taken out.
  const Atmosphere::Recipe recipe{.haze = 0.4f * static_cast<float>(sky.haze),
                                  .stretch = std::clamp(relief / held_relief, 1.f, most_stretch),
                                  .mass = air_mass};
  sunlight_ *= white_balance(air_.emplace(recipe));
}

float PlanetAtmosphere::outer_radius() const {
  return std::max(air_ ? air_->top() : 0, clouds_ ? clouds_->radius() : 0);
}

Rgb PlanetAtmosphere::sunlight_through_air(const Vec3& point) const {
  const float radius = std::sqrt(point.length2());
  return air_ ? sunlight_ * air_->sunlight(radius - 1, point.dot(sun_) / radius) : sunlight_;
}

Rgb PlanetAtmosphere::sunlight(const Vec3& point) const {
  const Ray to_sun{point, sun_};
  const Span below_clouds = clouds_ ? clip_to_ball(to_sun, clouds_->radius()) : Span();
  const float shade = below_clouds.empty() ? 0 : clouds_->opacity(unit(to_sun.at(below_clouds.leave)));
  return sunlight_through_air(point) * (1 - cloud_shadow * shade);
}

Rgb PlanetAtmosphere::skylight(const Vec3& point) const {
  if (!air_) return uniform_sky_;
  return sunlight_ * air_->sunlight((air_->top() - 1) / 3, unit(point).dot(sun_)) * sky_tint *
         blend(twilight_sky, noon_sky, saturated(point.dot(sun_) * 2));
}

PlanetAtmosphere::Cloud PlanetAtmosphere::cloud_along(const Ray& ray) const {
  const Span layer = clouds_ ? clip_to_ball(ray, clouds_->radius()) : Span();
  if (layer.empty()) return {};
  // Drawn over the peaks too: relief may be exaggerated, and cloud should not stop at its foothills.
  const Vec3 point = ray.at(layer.enter);
  const CloudShell::Sight sight = clouds_->seen(unit(point), sun_);
  // Beyond the ground's own limb, it thins to nothing.
  const float limb_chord = 2 * std::sqrt(squared(clouds_->radius()) - 1) + 1e-6f;
  const float presence = smoothstep(0, limb_chord, layer.leave - layer.enter);
  const float opacity = sight.opacity * presence;
  const Rgb radiance =
      sunlight_through_air(blend(unit(point), point, cloud_lit_height)) * (sight.on_top / pi) +
      skylight(point);
  return {{Rgb(1 - opacity), radiance * opacity, opacity}, blend(1.f, sight.on_air_below, presence)};
}

MediumSegment PlanetAtmosphere::along(const PrimaryRay& primary, float distance) const {
  const Ray& ray = primary.ray;
  const auto [cloud, on_air_below] = cloud_along(ray);
  if (!air_) return cloud;
  Span span = clip_to_ball(ray, air_->top());
  // The distance is a sample's, and not this ray's own. Where that could put the ground at the sea's level,
  // it is taken to be there, since the air is thinner than a pixel.
  const float nearest = -ray.origin.dot(ray.direction);
  const bool is_low =
      distance < infinity && ray.at(distance).length() - 1 < 2 * primary.cone.footprint(distance);
  span.leave = is_low ? std::min(clip_to_ball(ray, 1).enter, nearest) : std::min(span.leave, distance);
  const Atmosphere::Passage passage =
      air_->along(ray, span, sun_, distance < infinity ? steps_to_ground : steps_through_limb);
  const MediumSegment air{passage.transmittance, passage.light.seen_at(ray.direction.dot(sun_)) * sunlight_};
  // The limb must be opaque enough to carry its own light onto any background.
  const float cover = std::max(1 - luminance(air.transmittance), std::min(brightest(air.glow), 1.f));
  return {air.transmittance * cloud.transmittance,
          blend(air.over(cloud.glow), cloud.glow + air.glow * cloud.transmittance * on_air_below,
                air_below_cloud),
          blend(cloud.cover, 1.f, cover)};
}

}  // namespace scarp
