#include "scarp/render/surfaces/planet_cover.hpp"

#include "scarp/render/shapes/planet_detail.hpp"
#include "scarp/render/surfaces/bedrock.hpp"
#include "scarp/render/surfaces/biomes.hpp"

namespace scarp {
namespace {

constexpr Rgb rainforest(0.018f, 0.04f, 0.008f);
constexpr Rgb wooded(0.045f, 0.065f, 0.018f);
constexpr Rgb savanna(0.152f, 0.122f, 0.057f);
constexpr Rgb pale_sand(0.43f, 0.34f, 0.18f);
constexpr Rgb red_sand(0.3f, 0.2f, 0.083f);
constexpr Rgb dune_sand(0.47f, 0.325f, 0.145f);
constexpr Rgb desert_pavement(0.131f, 0.096f, 0.054f);
constexpr Rgb desert_gravel(0.26f, 0.21f, 0.125f);
constexpr Rgb taiga(0.03f, 0.046f, 0.016f);
constexpr Rgb tundra(0.13f, 0.115f, 0.075f);
constexpr Rgb bare_rock(0.15f, 0.115f, 0.06f);

// Radians.
constexpr float broadest_mottle = 0.045f;
constexpr float mosaic_size = 0.0016f;
constexpr float province_size = 0.018f;

constexpr float most_useful_rain = 0.66f;  // Past it, soil and relief decide what grows.
constexpr float range_rain = 0.27f;
constexpr float foothill_rain = 0.4f;  // Beside that of a high crest.
constexpr float lowest_snow = 0.97f;   // An altitude, on a dry crest at the equator.
constexpr float highest_salt = 0.045f;
constexpr float wadi_contrast = 0.2f;
constexpr float degrees_per_slope = 3;  // Of altitude over a radian, which is how a look's slopes are judged.

}  // namespace

PlanetCover::PlanetCover(const SurfaceSettings& settings, const Substrate& substrate)
    : look_(look_entry(settings.look).planet) {
  if (look_entry(settings.look).is_dry) {
    layers_ = ground_layers(settings);
    return;
  }
  const HeightRange land{static_cast<float>(substrate.heights.land.low),
                         static_cast<float>(substrate.heights.land.high)};
  altitudes_ = coarse_altitudes(substrate.planet->heights, land);
  rain_ = rainfall(altitudes_);
}

Rgb PlanetCover::living(const PlanetShadingPoint& point, const Vec2& mottle) const {
  const float poleward = squared(point.direction.z);
  const float rain = point.uv.on(rain_);
  // Air from the sea keeps high latitudes mild.
  const float cold =
      poleward * (1.16f - 0.3f * std::min(rain, 1.f)) + 0.42f * point.altitude + 0.022f * mottle.y;
  const SolidNoise::Value mosaic = drifts(point.direction, mosaic_size, point.footprint);
  // Cold ground needs less rain, ranges catch it, and valleys gather it.
  const float wet = std::min(std::max(rain, look_.least_rain) * (1 + 0.9f * poleward), most_useful_rain) +
                    0.05f * mottle.x + 0.02f * mosaic.level + 0.09f * point.crease +
                    range_rain * point.massif *
                        blend(foothill_rain, 1.f, saturated(1.6f * point.altitude - 0.35f * point.crease));
  Rgb albedo = blend(red_sand, pale_sand, saturated(0.65f + 0.25f * mottle.y - 0.3f * point.altitude));
  // Seas of dunes lie in the basins, between plateaus of dark, varnished stone.
  const SolidNoise::Value province = noise_.at(point.direction, province_size);
  albedo = blend(albedo, dune_sand,
                 smoothstep(0.2f, 0.5f, province.slope.x + 0.25f * mottle.x - 3 * point.altitude));
  albedo =
      blend(albedo, desert_pavement,
            point.massif * saturated(0.55f + 0.25f * province.level - 0.8f * point.crease) +
                0.3f * smoothstep(0.3f, 1.5f, 0.7f * province.level + 0.55f * mottle.y) * (1 - point.massif));
  // Gravel washes out of the ranges, and lies between the seas of dunes.
  const float outwash =
      0.6f * mottle.x - 0.7f * province.slope.x + 0.25f * mosaic.level - 0.8f * point.crease;
  albedo = blend(albedo, desert_gravel, 0.7f * smoothstep(-0.8f, 0.5f, outwash) * (1 - point.massif));
  // Floods leave pale silt down every dry valley, between dark ribs of stone.
  albedo *= 1 + wadi_contrast * std::tanh(3 * point.crease) + 0.025f * mosaic.slope.z;
  albedo = blend(albedo, salt_flat,
                 smoothstep(highest_salt, 0, point.altitude * std::exp(0.3f * mosaic.level)) *
                     smoothstep(0.4f, 1.2f, province.slope.z));
  albedo = blend(albedo, savanna, smoothstep(0.2f, 0.42f, wet));
  albedo = blend(albedo, wooded, smoothstep(0.38f, 0.6f, wet));
  albedo =
      blend(albedo, blend(rainforest, taiga, smoothstep(0.3f, 0.6f, cold)), smoothstep(0.57f, 0.72f, wet));
  // Fire and flood leave clearings, most of all along valleys.
  const float clearing = smoothstep(0.1f, 1.1f, 0.6f * mottle.y - 0.45f * mosaic.level + 1.2f * point.crease);
  albedo = blend(albedo, blend(wooded, savanna, saturated(0.6f + 0.25f * province.slope.y)),
                 0.8f * clearing * smoothstep(0.4f, 0.55f, wet) * (1 - 0.6f * point.massif));
  albedo = blend(albedo, tundra, smoothstep(0.78f, 0.94f, cold));
  const float crag = point.altitude + 0.012f * point.slope - 0.1f * point.crease + 0.03f * mottle.y;
  albedo = blend(albedo, bare_rock, blend(0.35f, 0.85f, point.massif) * smoothstep(0.5f, 0.85f, crag)) *
           (1 + 0.05f * mottle.y + 0.025f * mosaic.slope.y);
  const float snow =
      point.altitude + 0.62f * poleward + 0.1f * std::min(wet, 1.f) - 0.2f * point.crease + 0.02f * mottle.x;
  return blend(albedo, ice_sheet, 0.8f * smoothstep(lowest_snow, lowest_snow + 0.15f, snow));
}

Rgb PlanetCover::barren(const PlanetShadingPoint& point, const Vec2& mottle) const {
  constexpr float altitude_step = 0.07f;
  constexpr float slope_step = 8;
  constexpr float patch_steps = 4.2f;
  constexpr float steepest = 80;  // Degrees.
  constexpr float mottle_contrast = 0.25f;
  const auto own_noise = [&](int index) { return index % 2 == 0 ? mottle : -mottle; };
  const auto margin_of = [&](int index) {
    const GroundLayer& layer = layers_[index];
    return own_noise(index).x +
           std::min({depth_in(layer.altitude, point.altitude) / altitude_step,
                     depth_in(layer.slope, std::min(degrees_per_slope * point.slope, steepest)) / slope_step,
                     patch_steps * layer.patch_bias});
  };
  Rgb albedo(0);
  for_each_showing(layers_, margin_of, [&](int index, float share) {
    albedo += blend(layers_[index].colour, layers_[index].mottle,
                    saturated(0.5f + mottle_contrast * own_noise(index).y)) *
              share;
  });
  return albedo;
}

Rgb PlanetCover::on_planet(const PlanetShadingPoint& point) const {
  const SolidNoise::Value noise = drifts(point.direction, broadest_mottle, point.footprint);
  const Vec2 mottle(noise.level, noise.slope.x);
  return layers_.empty() ? living(point, mottle) : barren(point, mottle);
}

Underlay PlanetCover::underlay(const Vec3& direction) const {
  constexpr float coastal_altitude = 0.02f;
  if (rain_.empty()) return {};
  const SphericalUv uv(direction);
  return {smoothstep(0.42f, 0.15f, uv.on(rain_)) * (1 - squared(direction.z)),
          smoothstep(-coastal_altitude, coastal_altitude, uv.on(altitudes_))};
}

Rgb PlanetCover::from_afar(float altitude, const Vec3& normal) const {
  return on_planet({normal, SphericalUv(normal), altitude, infinity});
}

Rgb PlanetCover::cut_face(const Vec3& position, float depth) const { return bedrock(position, depth); }

Rgb PlanetCover::sea_from_above(const Water& water, float depth) const {
  return ocean_albedo(water, look_.shelf_steepness * depth) * look_.sea_gain;
}

}  // namespace scarp
