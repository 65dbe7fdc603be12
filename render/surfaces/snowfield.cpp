#include "scarp/render/surfaces/snowfield.hpp"

#include "scarp/render/surfaces/fall_line.hpp"

namespace scarp {
namespace {

constexpr Rgb fallen_dirt(0.47f, 0.44f, 0.39f);

/// From 0 to 1: in a couloir, below a cliff, and down a chute.
float dirt_on_snow(const Site& at) {
  constexpr float in_couloir = 0.7f;
  constexpr float in_chute = 0.8f;
  constexpr Site::Weights stonefall{.gully = 1, .patchy = 0.5f, .fine = 0.4f};
  return saturated(in_couloir * smoothstep(0.6f, 2.2f, at.weighed(stonefall)) +
                   saturated(at.talus + 0.25f) * smoothstep(0.2f, 1.3f, at.runnel.z + 0.3f * at.fine) +
                   in_chute *
                       smoothstep(0.2f, 1.6f, at.chute * (1 + 0.4f * at.slopes[1].x + 0.3f * at.patchy)));
}

}  // namespace

float snow_tongue(const Site& at) {
  constexpr Span tongues{-0.5f, 2.2f};
  constexpr float ledge_thaw = 3;
  constexpr Site::Weights drifts{.gully = 0.2f, .patchy = 0.9f, .clumpy = 0.9f};
  return at.weighed(drifts) -
         ledge_thaw * smoothstep(0.8f, 1.3f, at.broad_slope) * smoothstep(0.9f, 0, at.burial) +
         blend(tongues, smoothstep(0.3f, 1.6f, at.gully + at.valley / 2 + 0.8f * std::min(at.chute, 2.f)) *
                            smoothstep(-0.8f, 0.6f, at.broad) *
                            smoothstep(0, 4 * altitude_step, at.altitude));
}

float couloir_hold(const Site& at) {
  constexpr float firmest = 5.5f;
  constexpr float in_runnel = 0.9f;
  return firmest * smoothstep(0.5f, 1.4f, at.gully + 0.3f * at.broad) + in_runnel * at.runnel.z;
}

Rgb thaw_tone(const Site& at, float inside, float snow, float turf) {
  constexpr float edge_dirt = 0.25f;
  constexpr float dirty_margin = 1.6f;
  constexpr float thawed_margin = -2.5f;
  constexpr Rgb thawed_turf(0.7f, 0.68f, 0.74f);
  constexpr float wet_margin = -1.5f;
  constexpr float wet_darkening = 0.35f;
  const float ragged = inside + 0.4f * at.slopes[1].z;
  return blend(Rgb(1), fallen_dirt, edge_dirt * snow * smoothstep(dirty_margin, 0, ragged)) *
         blend(Rgb(1), thawed_turf, turf * smoothstep(thawed_margin, 0, ragged)) *
         (1 - wet_darkening * (1 - snow) * (1 - turf) * smoothstep(wet_margin, 0, ragged));
}

SnowMarks snow_marks(const Site& at, const Footfall& ground, float snow, float inside) {
  constexpr Site::Weights icefalls{.valley = 0.4f, .broad = 1, .patchy = 0.5f};
  constexpr Span cracked_levels{1.3f, 2.4f};
  constexpr Span ice_margins{2, 4.5f};
  constexpr Span steepening{12, 20};  // Degrees.
  constexpr Span headwall{38, 30};
  constexpr Vec3 crack_bends(4, 0.6f, 0);  // Metres.
  constexpr Rgb crevasse_tone(0.22f, 0.31f, 0.39f);
  constexpr float thickest_dirt = 0.75f;
  constexpr float streaks = 0.035f;
  constexpr Rgb firn_tone(0.89f, 0.88f, 0.86f);  // Last year's snow shows where the new has melted.
  constexpr Site::Weights firn{
      .gully = -0.3f, .broad = 0.7f, .patchy = 0.45f, .clumpy = 0.25f, .fine = 0.15f};
  if (snow == 0) return {};
  const float field = snow * smoothstep(ice_margins, inside) *
                      smoothstep(cracked_levels, at.weighed(icefalls)) * smoothstep(steepening, at.slope) *
                      smoothstep(headwall, at.slope);
  const Crevassed ice =
      crevasses(ground.place + warp_of(at.slopes, crack_bends), ground.normal, ground.footprint, field);
  return {blend(Rgb(1), crevasse_tone, ice.crack) *
              blend(Rgb(1), fallen_dirt, thickest_dirt * snow * dirt_on_snow(at)) *
              blend(Rgb(1), firn_tone, snow * smoothstep(0.2f, 0.9f, at.weighed(firn) + 0.4f * at.runnel.z)) *
              (1 + streaks * snow * at.runnel.z),
          ice.tilt};
}

}  // namespace scarp
