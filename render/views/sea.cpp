#include "scarp/render/views/sea.hpp"

namespace scarp {

SeaLook look_at_sea(const Landform& landform, const Ray& ray, Span span, const Rgb& sunlight, float footprint,
                    const Sampler& sampler) {
  const Daylight& daylight = landform.daylight();
  const Water& water = landform.water();
  const Vec3 point = ray.at(span.enter);
  const float depth = *landform.land().sea() - point.z;
  const Rgb glow = water.colour() * (sunlight + daylight.sky_irradiance() / pi);
  const float reach = water.opaque_length() / 2;

  // A block's side is a section through the water, with no surface to reflect or bend the ray.
  if (depth > ray_offset(span.enter)) {
    return {.normal = -ray.direction,
            .below = {point, ray.direction},
            .reach = std::min(reach, span.leave - span.enter),
            .glow = glow * (0.35f + 0.65f * water.transmittance(depth).z)};
  }

  // Waves that a pixel can resolve tilt the surface; the rest roughen it.
  const float resolved = smoothstep(0.005f, 0.0005f, footprint);
  const Vec2 ripple =
      Grain::shared().at({point.x * 0.6f, point.y}, 5).slope * (0.4f * water.waves() * resolved);
  const float waves = water.waves() * (1 + 0.16f * Grain::shared().at({point.x, point.y}, 0.23f).height);
  const Vec2 pick = sampler.stratified(Choice::ripple);
  const Vec2 slope = ripple + on_circle(pick.x) * (waves * std::sqrt(-std::log(1 - pick.y)));
  Vec3 facet = unit({slope.x, slope.y, 1});
  // A facet that would send the ray into the next wave is mostly hidden by it; take its opposite.
  if (reflected(ray.direction, facet).z < 0) facet = {-facet.x, -facet.y, facet.z};

  const Vec3 swell = unit({ripple.x, ripple.y, 1});
  SeaLook look{.normal = swell,
               .reflectance = fresnel_reflectance(-ray.direction.dot(facet)),
               .mirrored = reflected(ray.direction, facet),
               .below = {point + zenith * ray_offset(span.enter), refracted(ray.direction, swell)},
               .reach = reach,
               .glow = glow};
  if (sunlight != Rgb(0)) {
    const float roughness = std::sqrt(squared(waves) + squared(daylight.sun().radius() / 2 + 0.002f));
    look.glint = daylight.sun_irradiance() * glint(-ray.direction, daylight.sun().centre(), swell, roughness);
  }
  return look;
}

Rgb bed_visibility(const Landform& landform, const Patch& bed, float distance) {
  const Water& water = landform.water();
  // The light comes down to the bed as well as up from it.
  const float depth = std::max(*landform.land().sea() - bed.origin.z, 0.f);
  return water.transmittance(distance + depth) *
         smoothstep(water.opaque_length() / 2, water.opaque_length() / 4, distance);
}

}  // namespace scarp
