#include "scarp/render/media/envelope.hpp"

#include "scarp/render/lights/daylight.hpp"

namespace scarp {
namespace {

// The Earth's air is too thin to see at this size, and its relief would stand out of it.
constexpr Atmosphere::Recipe visible_air{.haze = 0.5f, .stretch = 9, .mass = 0.42f};
constexpr int steps_to_ground = 5;
constexpr int steps_through_limb = 10;

// The sky's radiance, as shares of the sunlight half way up the air.
constexpr Rgb sky_tint(0.5f, 0.75f, 1.3f);
constexpr float twilight_sky = 0.008f;
constexpr float noon_sky = 0.024f;

constexpr float cloud_radius = 1.012f;
constexpr Rgb cloud_albedo(0.9f);
constexpr float cloud_shadow = 0.7f;      // The rest of the light is scattered on through.
constexpr float cloud_fade_chord = 0.3f;  // Along a shorter path through its shell, cloud thins to the limb.
constexpr float cloud_wrap = 0.1f;        // A cloud's sides are lit a little past the terminator.

}  // namespace

Envelope::Envelope(const SkySettings& sky, std::shared_ptr<const Clouds> clouds, const Vec3& sun,
                   float irradiance)
    : clouds_(std::move(clouds)),
      sun_(sun),
      sunlight_(irradiance),
      uniform_sky_(static_cast<float>(sky.radiance)) {
  if (sky.model != SkyModel::physical) return;
  Atmosphere::Recipe recipe = visible_air;
  recipe.haze *= static_cast<float>(sky.haze);
  sunlight_ *= white_balance(air_.emplace(recipe));
}

float Envelope::outer_radius() const { return std::max(air_ ? air_->top() : 0, clouds_ ? cloud_radius : 0); }

Rgb Envelope::sunlight_through_air(const Vec3& point) const {
  const float radius = std::sqrt(point.length2());
  return air_ ? sunlight_ * air_->sunlight(radius - 1, point.dot(sun_) / radius) : sunlight_;
}

Rgb Envelope::sunlight(const Vec3& point) const {
  const Ray to_sun{point, sun_};
  const Span below_clouds = clip_to_ball(to_sun, cloud_radius);
  const float shade =
      clouds_ && !below_clouds.empty() ? clouds_->opacity(unit(to_sun.at(below_clouds.leave))) : 0;
  return sunlight_through_air(point) * (1 - cloud_shadow * shade);
}

Rgb Envelope::skylight(const Vec3& point) const {
  if (!air_) return uniform_sky_;
  return sunlight_ * air_->sunlight((air_->top() - 1) / 2, unit(point).dot(sun_)) * sky_tint *
         blend(twilight_sky, noon_sky, saturated(point.dot(sun_) * 2));
}

Veil Envelope::cloud_along(const Ray& ray) const {
  const Span layer = clip_to_ball(ray, cloud_radius);
  if (!clouds_ || layer.empty()) return {};
  // Drawn over the peaks too: relief is exaggerated, and cloud should not stop at its foothills.
  const Vec3 point = ray.at(layer.enter);
  const float opacity =
      clouds_->opacity(unit(point)) * smoothstep(0, cloud_fade_chord, layer.leave - layer.enter);
  const float lit = saturated((1 - cloud_wrap) * unit(point).dot(sun_) + cloud_wrap);
  const Rgb radiance = cloud_albedo * (sunlight_through_air(point) * (lit / pi) + skylight(point));
  return {Rgb(1 - opacity), radiance * opacity, opacity};
}

Veil Envelope::along(const Ray& ray, float distance) const {
  Veil cloud = cloud_along(ray);
  if (!air_) return cloud;
  Span span = clip_to_ball(ray, air_->top());
  span.leave = std::min(span.leave, distance);
  const Atmosphere::Passage passage = air_->along(ray, span, sun_, distance < infinity ? steps_to_ground : steps_through_limb);
  const Veil air{passage.transmittance, passage.light.seen_at(ray.direction.dot(sun_)) * sunlight_};
  // The limb must be opaque enough to carry its own light onto any background.
  const float cover = std::max(1 - luminance(air.transmittance), std::min(brightest(air.glow), 1.f));
  return {air.transmittance * cloud.transmittance, air.over(cloud.glow), blend(cloud.cover, 1.f, cover)};
}

}  // namespace scarp
