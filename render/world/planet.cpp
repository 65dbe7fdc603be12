#include "scarp/render/world/planet.hpp"

#include "scarp/render/lights/atmosphere.hpp"
#include "scarp/render/surfaces/biomes.hpp"

namespace scarp {
namespace {

constexpr float thread_share = 0.6f;
constexpr float desert_flow = 0.7f;
constexpr Span drying_aridities{0.35f, 0.6f};
constexpr Span drying_depths{0.02f, 0.04f};  // As altitudes.
constexpr Span range_altitudes{-0.1f, 0.4f};
constexpr Span shading_shares{0.28f, 0.8f};  // Of the steepening, on a plain and in a high range.
constexpr float floodplain_samples = 1.8f;   // From a great river.
constexpr float floodplain_crease = 1.4f;
constexpr float wander_samples = 2.6f;
constexpr int wander_octaves = 4;
constexpr float wander_ratio = 3.5f;
constexpr float wander_reach = 0.35f;  // Of that size.
constexpr float bank_size = 0.035f;    // Radians.
constexpr float deepest_bank = 0.05f;  // As an altitude.
constexpr float deepest_shelf = 0.2f;
constexpr float unfilled_share = 0.35f;  // Of its depth, at the shore. Waves and rivers have filled the rest.
constexpr float plume_size = 0.012f;     // Radians.
constexpr float deepest_plume = 0.13f;   // As an altitude.
constexpr Rgb peaty_water(1, 0.8f, 0.3f);  // A lake beside a shelf sea.
constexpr Rgb muddy_water(0.075f, 0.07f, 0.04f);
constexpr Rgb coarse_silt(0.127f, 0.119f, 0.06f);  // It settles first.
constexpr Rgb fine_silt(0.042f, 0.089f, 0.065f);
constexpr Rgb unmapped(0.56f, 0.58f, 0.6f);  // The globe beyond a region.

/// Plumes of silt curl out from some of the shore.
float silt_at(const Vec3& direction, float altitude, float footprint) {
  constexpr float thickest = 0.85f;
  if (altitude < -deepest_plume) return 0;
  const SolidNoise& noise = SolidNoise::shared();
  const SolidNoise::Value source = noise.at(direction, plume_size);
  const float curl =
      noise.seen_at(direction + source.slope * (plume_size / 2), plume_size / 4, footprint).level;
  const float reach = deepest_plume * saturated(0.1f + 0.35f * source.level + 0.2f * curl);
  if (reach <= -altitude || reach == 0) return 0;
  return thickest * squared(saturated(1 + altitude / reach)) *
         saturated(0.66f + 0.25f * curl + 0.17f * source.slope.x);
}

}  // namespace

Planet::Planet(DisplacedSphere sphere, TerrainMaterial material, std::shared_ptr<const Grid<float>> ice,
               Relief relief)
    : sphere_(std::move(sphere)),
      material_(std::move(material)),
      ice_(std::move(ice)),
      relief_(std::move(relief)),
      highest_radius_(sphere_.radius_at(relief_.summit)),
      land_(material_.levels.land()),
      altitude_per_height_(land_.span() > 0 ? 1 / land_.span() : 0) {}

std::optional<Planet::Ground> Planet::ground(const Vec3& direction, const PixelSteps& steps) const {
  const SphericalUv uv(direction);
  const std::optional<Vec2> share = sphere_.share(uv);
  if (!share) return Ground{unmapped, direction, false};
  const float surveyed = sphere_.height(uv);
  if (std::isnan(surveyed)) return std::nullopt;
  // A ray that has bounced has no pixel, and sees only the broadest forms.
  const float footprint =
      steps.right == Vec3(0) ? 1 : std::sqrt(std::sqrt(steps.right.cross(steps.down).length2()));
  const float width = steps.right == Vec3(0) ? 0 : footprint / sphere_.width();
  auto altitude = static_cast<float>((surveyed - static_cast<double>(land_.min)) * altitude_per_height_);
  const PlanetDetail* detail = relief_.detail.get();
  PlanetDetail::Offset invented =
      detail ? detail->roughness(direction, altitude, footprint) : PlanetDetail::Offset();
  const auto height = static_cast<float>(surveyed + invented.rise * land_.span());
  const float cold = ice_ ? uv.on(*ice_) : -infinity;
  if (const std::optional<float> sea = material_.levels.sea; sea && height <= *sea) {
    const Rgb water = detail && -altitude < deepest_shelf
                          ? shelf_water(direction, *share, -altitude, footprint, width)
                          : material_.sea_from_above(*sea - height, *share, width);
    const bool is_modelled = material_.shows_sea_floor && material_.style->shows_height;
    const Vec3 tilt =
        is_modelled ? sphere_.gradient(direction, uv, -infinity, sphere_.radii_per_height()) : Vec3(0);
    const Ice ice = pack_ice(cold, direction, footprint);
    return Ground{blend(water, sea_ice * ice.tone, ice.cover), unit(direction - tilt * sea_floor_tilt),
                  ice.cover < 0.5f};
  }
  invented.gradient += sphere_.gradient(direction, uv, land_.min, altitude_per_height_);
  if (detail) detail->add_ranges(direction, uv, altitude, footprint, invented);
  altitude += invented.rise;
  const Vec3& gradient = invented.gradient;
  const auto [wet, silt, floodplain, salt] = detail ? wandering_water(direction, footprint, width)
                                                    : Inland{material_.inland_water(*share, height, width)};
  invented.crease += floodplain_crease * floodplain;
  Rgb albedo = material_.surface->on_planet(
      {direction, uv, altitude, footprint, std::sqrt(gradient.length2()), invented.crease, invented.massif});
  albedo = blend(blend(albedo, muddy_water, silt), salt_flat, salt);
  if (wet > 0) albedo = blend(albedo, material_.inland_albedo() * (detail ? peaty_water : Rgb(1)), wet);
  const Ice ice = land_ice(cold, direction, invented.crease, footprint);
  albedo = blend(albedo, ice_sheet * ice.tone, ice.cover);
  albedo = material_.draped(albedo, *share, width);
  // Only ranges are shaded more steeply than they are: plains look flat from orbit.
  const float height_of_range = invented.massif * smoothstep(range_altitudes, altitude);
  const float shading =
      detail ? blend(1.f, relief_.shading, blend(shading_shares, height_of_range)) : relief_.shading;
  const auto radii_per_altitude = static_cast<float>(shading * sphere_.radii_per_height() * land_.span());
  return Ground{
      albedo,
      unit(direction - gradient * (radii_per_altitude * (1 - wet)) + ice.tilt * (detail ? ice.cover : 0)),
      wet == 1 && ice.cover < 0.5f};
}

Rgb Planet::shelf_water(const Vec3& direction, const Vec2& share, float depth, float footprint,
                        float width) const {
  const Underlay shore = material_.surface->underlay(direction);
  // Only here and there is the water clear enough for a bank to show, and mostly off deserts.
  const float murk = deepest_bank * (1 - shore.aridity) *
                     smoothstep(-1.2f, 0, SolidNoise::shared().at(direction, bank_size).level);
  const float apparent = blend(unfilled_share * depth + murk, depth, smoothstep(0, deepest_shelf, depth));
  const Rgb water = material_.sea_from_above(apparent * land_.span(), share, width);
  // An islet has no river to carry any silt.
  const float supply = (1 - shore.aridity) * saturated(4 * shore.land);
  const float silt = supply > 0 ? silt_at(direction, -depth, footprint) : 0;
  return blend(water, blend(fine_silt, coarse_silt, squared(silt)), supply * silt);
}

/// Lakes and rivers are known only sample by sample, so their shores and courses are warped.
Planet::Inland Planet::wandering_water(const Vec3& direction, float footprint, float width) const {
  if (!material_.waterways) return {};
  Vec3 place = direction;
  float size = wander_samples * sphere_.spacing();
  for (int octave = 0; octave < wander_octaves; ++octave) {
    place += SolidNoise::shared().seen_at(place, size, footprint).slope * (wander_reach * size);
    size /= wander_ratio;
  }
  const SphericalUv uv(unit(place));
  const std::optional<Vec2> share = sphere_.share(uv);
  if (!share) return {};
  const float height = sphere_.height(uv);
  const float wet = material_.inland_water(*share, height, width);
  const std::optional<Riverside> river = material_.waterways->river_near(*share);
  const float level = wet == 1 ? material_.waterways->lake_level(*share) : -infinity;
  // In a desert, a lake's shallows dry to salt, and even a great river dwindles.
  const auto aridity = [&] { return material_.surface->underlay(direction).aridity; };
  if (level > -infinity) {
    const double depth = (1. * level - height) * altitude_per_height_;
    const float salt = smoothstep(drying_aridities, aridity()) *
                       smoothstep(drying_depths.reversed(), static_cast<float>(depth));
    return {.water = 1 - salt, .salt = salt};
  }
  if (!river) return {};
  const float reach = floodplain_samples * sphere_.spacing() * Atmosphere::earth_radius;
  const float flow = 1 - aridity() * (1 - desert_flow * squared(river->size));
  // From orbit, a river is far narrower than the line that stands for it.
  return {.silt = flow * wet * thread_share,
          .floodplain = flow * smoothstep(reach * blend(0.3f, 1.f, river->size), 0, river->gap) *
                        std::sqrt(river->size)};
}

}  // namespace scarp
