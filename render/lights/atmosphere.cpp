#include "scarp/render/lights/atmosphere.hpp"

#include "scarp/core/parallel.hpp"
#include "scarp/render/maths/lookup.hpp"
#include "scarp/render/maths/sampler.hpp"

namespace scarp {
namespace {

constexpr float aerosol_albedo = 0.9f;

// Most dust lies low. The rest is thin but deep, and reddens a low sun's light before it reaches the far air.
constexpr float lofted_share = 0.3f;

// Metres.
constexpr float gas_scale_height = 8000;
constexpr float aerosol_scale_height = 1200;
constexpr float ozone_peak = 25e3f;
constexpr float ozone_reach = 15e3f;
constexpr float air_depth = 64e3f;
constexpr float deepest_ray = 12e3f;  // Below ground the air goes on thickening, which softens the shadow.

constexpr Size sunlight_table = {128, 32};
constexpr int diffuse_passes = 3;
constexpr Size diffuse_table = {40, 8};

/// Calls `visit(point, length)` for steps that grow either way from the ray's lowest point.
template <class Visit>
void step_along(const Ray& ray, Span span, int steps, const Visit& visit) {
  if (span.empty()) return;
  const float lowest = std::clamp(-ray.origin.dot(ray.direction), span.enter, span.leave);
  const float first = -std::sqrt(lowest - span.enter);
  const float stride = (std::sqrt(span.leave - lowest) - first) / static_cast<float>(steps);
  float from = span.enter;
  for (int step = 1; step <= steps; ++step) {
    const float root = first + stride * static_cast<float>(step);
    const float to = lowest + root * std::abs(root);
    visit(ray.at((from + to) / 2), to - from);
    from = to;
  }
}

}  // namespace

Atmosphere::Atmosphere(const Recipe& recipe)
    : metres_per_altitude_(earth_radius / recipe.stretch),
      depth_(air_depth / metres_per_altitude_),
      density_(metres_per_altitude_ * recipe.mass),
      haze_(recipe.haze),
      coefficients_(recipe.coefficients),
      widest_shadow_(-1.6f * std::sqrt(1 - 1 / squared(top()))),
      sunlight_(sunlight_table, Rgb(0)),
      diffuse_(diffuse_table, Rgb(0)) {
  // The inverse of `table_place`.
  const auto fill = [&](Grid<Rgb>& table, const auto& value) {
    parallel_for(table.height(), [&](int row) {
      for (int column = 0; column < table.width(); ++column) {
        const Vec2 place = Vec2(Imath::V2i(column, row)) / (to_vec2(table.size()) - Vec2(1));
        const float root = 2 * place.x - 1;
        const float cosine = squared(root) * (root < 0 ? widest_shadow_ : 1);
        const Vec3 sun(std::sqrt(std::max(0.f, 1 - cosine * cosine)), 0, cosine);
        table(column, row) = value(depth_ * squared(place.y), sun);
      }
    });
  };
  fill(sunlight_, [&](float altitude, const Vec3& sun) {
    return sunlight_along({zenith * (1 + altitude), sun});
  });
  for (int pass = 0; pass < diffuse_passes; ++pass) {
    Grid<Rgb> next = diffuse_;
    fill(next, [&](float altitude, const Vec3& sun) { return diffuse_light_at(altitude, sun); });
    diffuse_ = std::move(next);
  }
}

Atmosphere::Mixture Atmosphere::mixture_at(float altitude) const {
  const float metres = std::max(altitude * metres_per_altitude_, -deepest_ray);
  const float thinning = std::exp(-metres / gas_scale_height);
  const Rgb gas = coefficients_.gas * (density_ * thinning);
  const Rgb dust =
      coefficients_.dust *
      (haze_ * density_ * blend(std::exp(-metres / aerosol_scale_height), thinning, lofted_share));
  const float high = density_ * std::max(1 - std::abs(metres - ozone_peak) / ozone_reach, 0.f);
  return {gas, dust * aerosol_albedo, gas + dust + coefficients_.ozone * high};
}

Vec2 Atmosphere::table_place(float altitude, float sun_cosine) const {
  // Finest where the sun is on the horizon, and near the ground.
  const float root = sun_cosine < 0 ? -std::sqrt(sun_cosine / widest_shadow_) : std::sqrt(sun_cosine);
  return {0.5f + root / 2, std::sqrt(saturated(altitude / depth_))};
}

Rgb Atmosphere::sunlight_along(const Ray& to_sun) const {
  constexpr int steps = 64;
  constexpr float shadow_edge = 300;  // Metres.
  Rgb optical_depth(0);
  step_along(to_sun, clip_to_ball(to_sun, top()), steps, [&](const Vec3& point, float length) {
    optical_depth += mixture_at(point.length() - 1).extinction * length;
  });
  const float lowest = to_sun.at(std::max(-to_sun.origin.dot(to_sun.direction), 0.f)).length() - 1;
  return transmitted(optical_depth) * smoothstep(-shadow_edge, 0, lowest * metres_per_altitude_);
}

// The light that arrives is worked out from the table so far. What that leaves out is taken to be the same
// all around, and summed as a geometric series.
Rgb Atmosphere::diffuse_light_at(float altitude, const Vec3& sun) const {
  constexpr int directions = 40;
  constexpr int steps = 10;
  const auto known = [&](float height, float sun_cosine) {
    const Vec2 place = table_place(height, sun_cosine);
    return lookup(diffuse_, place.x, place.y);
  };
  Rgb once(0);   // The mean radiance, after one more scattering than the table has.
  Rgb again(0);  // The share of any even light that is scattered back to here.
  for (int index = 0; index < directions; ++index) {
    const Ray ray{zenith * (1 + std::max(altitude, depth_ / 1000)), evenly_spread(index, directions)};
    const Span ground = clip_to_ball(ray, 1);
    Rgb left(1.f / directions);
    step_along(ray, {0, ground.empty() ? clip_to_ball(ray, top()).leave : ground.enter}, steps,
               [&](const Vec3& point, float length) {
                 const float radius = point.length();
                 const Mixture air = mixture_at(radius - 1);
                 const Rgb through = transmitted(air.extinction * length);
                 const Rgb scattered = left * (air.gas + air.dust) * (Rgb(1) - through) / air.extinction;
                 const float cosine = point.dot(sun) / radius;
                 once += scattered * (sunlight(radius - 1, cosine) / (4 * pi) + known(radius - 1, cosine));
                 again += scattered;
                 left *= through;
               });
    if (ground.empty()) continue;
    const float cosine = ray.at(ground.enter).dot(sun);
    // Half of the mean on the ground is the sky's, and half the ground's own.
    const Rgb beam = sunlight(0, cosine) * (saturated(cosine) / pi);
    const Rgb sky = (known(0, cosine) * 2 - beam * earth_albedo) / (1 + earth_albedo);
    once +=
        left * (beam + Rgb(std::max(sky.x, 0.f), std::max(sky.y, 0.f), std::max(sky.z, 0.f))) * earth_albedo;
  }
  const Rgb last = known(altitude, sun.z);
  return last + (once - last) / (Rgb(1) - again);
}

Rgb Atmosphere::sunlight(float altitude, float sun_cosine) const {
  const Vec2 place = table_place(altitude, sun_cosine);
  return lookup(sunlight_, place.x, place.y);
}

Atmosphere::MediumSample Atmosphere::medium_sample(float altitude, float sun_cosine) const {
  const Mixture air = mixture_at(altitude);
  const Vec2 place = table_place(altitude, sun_cosine);
  const Rgb sun = lookup(sunlight_, place.x, place.y);
  return {air.extinction,
          {air.gas * sun, sun * air.dust, (air.gas + air.dust) * lookup(diffuse_, place.x, place.y)}};
}

Atmosphere::Passage Atmosphere::along(const Ray& ray, Span span, const Vec3& sun, int steps) const {
  Passage passage;
  step_along(ray, span, steps, [&](const Vec3& point, float length) {
    const float radius = std::sqrt(point.length2());
    const MediumSample air = medium_sample(std::max(radius - 1, 0.f), point.dot(sun) / radius);
    const Rgb through = transmitted(air.extinction * length);
    passage.light = passage.light + air.light * (passage.transmittance * (Rgb(1) - through) / air.extinction);
    passage.transmittance *= through;
  });
  return passage;
}

}  // namespace scarp
