#include "scarp/render/surfaces/natural_cover.hpp"

#include "scarp/render/shapes/lie.hpp"

namespace scarp {
namespace {

// Albedos in linear light.
constexpr Rgb sand(0.52f, 0.44f, 0.29f);
constexpr Rgb meadow(0.125f, 0.185f, 0.045f);
constexpr Rgb dry_grass(0.245f, 0.230f, 0.080f);
constexpr Rgb tundra(0.225f, 0.195f, 0.095f);
constexpr Rgb conifer(0.030f, 0.064f, 0.030f);
constexpr Rgb broadleaf(0.062f, 0.112f, 0.030f);
constexpr Rgb scree(0.300f, 0.295f, 0.265f);
constexpr Rgb dark_rock(0.090f, 0.095f, 0.092f);
constexpr Rgb warm_rock(0.290f, 0.270f, 0.215f);
constexpr Rgb snow(0.86f, 0.88f, 0.91f);

Vec2 turned(const Vec2& place) { return {0.8f * place.x - 0.6f * place.y, 0.6f * place.x + 0.8f * place.y}; }

}  // namespace

NaturalCover::NaturalCover(const HeightField& relief, const SurfaceSettings& surface, bool has_shore)
    : relief_(relief),
      shelter_(shelter_of(relief.coarse_heights(1025))),
      // Slopes are judged against the terrain's own, so that smooth and rough ground both get crags and
      // fields.
      typical_slope_(std::max(0.2f + 0.72f * mean_slope(relief), 0.35f)),
      treeline_(static_cast<float>(surface.treeline)),
      snowline_(static_cast<float>(surface.snowline)),
      has_shore_(has_shore) {}

float NaturalCover::steepness(const Vec3& normal) const { return slope_of(normal) / typical_slope_; }

NaturalCover::Cover NaturalCover::cover(const Conditions& at) const {
  const float above_trees =
      at.altitude - treeline_ + 0.035f * at.broad + 0.025f * at.patchy - 0.03f * at.valley;
  const float dryness = 0.4f + 0.17f * at.broad + 0.12f * at.patchy - 0.16f * at.valley - 0.1f * at.gully -
                        0.25f * at.northness;
  Cover ground{blend(meadow, dry_grass, saturated(dryness)), 0.07f};
  const auto lay = [&](CoverKind kind, const Rgb& albedo, float roughness, float share) {
    ground = {blend(ground.albedo, albedo, share), blend(ground.roughness, roughness, share),
              share > 0.5f ? kind : ground.kind};
  };
  lay(CoverKind::tundra, tundra, 0.1f, smoothstep(-0.05f, 0.2f, above_trees));
  ground.albedo *= 1 + 0.08f * at.fine;

  const float wooded = 0.25f + 0.35f * at.patchy - 0.3f * at.broad + 0.25f * at.fine + 0.2f * at.gully +
                       0.5f * at.northness + 0.9f * (std::min(at.steepness, 1.f) - 0.6f) -
                       2.5f * smoothstep(-0.15f, 0.1f, above_trees);
  const Rgb canopy = blend(broadleaf, conifer, saturated(1.1f + 2.f * above_trees + 0.2f * at.patchy));
  lay(CoverKind::forest, canopy * std::max(1 + 0.25f * at.fine, 0.3f), 0.42f,
      smoothstep(-0.1f, 0.15f, wooded));

  const float barren = smoothstep(-0.25f, 0.3f, above_trees);
  const float loose = barren + 0.16f * at.gully + 0.3f * (at.steepness - 1) + 0.08f * at.patchy;
  lay(CoverKind::scree, scree * (1 + 0.07f * at.fine + 0.05f * at.patchy), 0.1f,
      smoothstep(0.7f, 1.f, loose));

  if (has_shore_) {
    const float shore = at.altitude + 0.003f * at.patchy + 0.008f * at.steepness;
    const float wetness = smoothstep(0.004f, 0, at.altitude);
    lay(CoverKind::sand, sand * (1 - 0.25f * wetness + 0.04f * at.fine), 0.03f,
        smoothstep(0.016f, 0.010f, shore));
  }

  const float exposed = at.steepness + 0.85f * barren - 0.13f * at.gully + 0.1f * at.patchy + 0.1f * at.fine;
  const Rgb rock =
      blend(dark_rock, warm_rock,
            saturated(0.55f + 0.24f * at.strata + 0.12f * at.broad + 0.1f * at.patchy - 0.1f * at.gully));
  lay(CoverKind::rock, rock * std::max(1 + 0.12f * at.fine, 0.4f), 0.3f, smoothstep(1.72f, 1.95f, exposed));

  // Snow lingers in gullies and on north faces, and slides off cliffs.
  const float cold = at.altitude - snowline_ + 0.03f * at.gully + 0.025f * at.valley + 0.08f * at.northness +
                     0.02f * at.broad + 0.012f * at.patchy + 0.006f * at.fine;
  const float holds = 1.6f + 3.f * std::min(cold, 0.3f) + 0.3f * at.gully + 0.08f * at.patchy +
                      0.04f * at.fine - at.steepness;
  lay(CoverKind::snow, snow, 0.035f, smoothstep(0, 0.018f, cold) * smoothstep(-0.08f, 0.08f, holds));
  return ground;
}

inline NaturalCover::Survey NaturalCover::surveyed(const Site& site, float altitude) const {
  const Vec3& position = site.position;
  // Sliding with height keeps the pattern from streaking down cliffs.
  const Vec2 place(position.x + 0.45f * position.z, position.y - 0.35f * position.z);
  const Grain::Value patchy = grain_.at(turned(place), 2.3f);
  const Grain::Value fine = grain_.at(place, 8.9f);
  const float broad = grain_.at(turned(turned(place)), 0.41f).height;
  const Vec2 share = relief_.share_at(site.source.x, site.source.y);
  const Vec2 shelter = lookup(shelter_, share.x, share.y);
  // Bumps smaller than a pixel would only add noise.
  const float resolved = smoothstep(0.004f, 0.001f, site.footprint);
  const Grain::Value strata =
      grain_.at({position.z + 0.12f * position.x + 0.006f * broad, 0.06f * position.y}, 2.7f);
  const Conditions conditions{.altitude = altitude,
                              .steepness = steepness(site.normal),
                              .northness = site.normal.y,
                              .valley = shelter.x,
                              .gully = shelter.y,
                              .broad = broad,
                              .patchy = patchy.height,
                              .fine = (fine.height * 0.6f + fine.slope.x * 0.7f) * (0.5f + 0.5f * resolved),
                              .strata = strata.height};
  const Vec2 bump = (patchy.slope * 0.5f + fine.slope * (0.8f * resolved));
  // The beds stand out of cliffs as ledges.
  const float ledge = 0.3f * resolved * strata.slope.x * smoothstep(0.6f, 0.25f, site.normal.z);
  return {conditions, bump, ledge};
}

Material NaturalCover::at(const Site& site, float altitude) const {
  const auto [conditions, bump, ledge] = surveyed(site, altitude);
  const Cover ground = cover(conditions);
  return {ground.albedo,
          unit(site.normal + Vec3(bump.x * ground.roughness, bump.y * ground.roughness, ledge))};
}

CoverKind NaturalCover::kind_at(const Site& site, float altitude) const {
  return cover(surveyed(site, altitude).conditions).kind;
}

Rgb NaturalCover::roughly(float altitude, const Vec3& normal) const {
  return cover({.altitude = altitude, .steepness = steepness(normal), .northness = normal.y}).albedo;
}

}  // namespace scarp
