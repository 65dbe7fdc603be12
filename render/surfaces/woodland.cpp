#include "scarp/render/surfaces/woodland.hpp"

#include "scarp/render/surfaces/looks.hpp"

namespace scarp {
namespace {

// Trees thin and shrink over this much altitude below the tree line.
constexpr float treeline_belt = 0.24f;
constexpr float stunted_stature = 0.4f;
constexpr float upland_stunting = 0.4f;  // Long before that, cold and wind keep them low.
constexpr float crest_stunting = 0.58f;
constexpr float shore_stunting = 0.68f;
constexpr float edge_stature = 0.62f;
constexpr float cliff_stature = 0.5f;
constexpr Span cliff_slopes{1, 1.9f};     // Rise over run: trees dwindle to that between these.
constexpr float tree_free_height = 1.7f;  // Metres above water.
constexpr float bleak_setback = 7;        // More, where wind and waves scour a shore.
constexpr float pruned_height = 40;       // Wind off the water clips them there, up to this.
constexpr float riparian_height = 14;     // They crowd the ground up to this.

// A wood stands where the sum of these is above 0. It leaves valley floors to meadow.
constexpr float meadow_slope = 0.38f;
constexpr float slope_liking = 2.6f;
constexpr float thicket_slope_liking = 1.8f;
constexpr float water_liking = 1.5f;
constexpr float density_liking = 4;
constexpr float half_wooded = 0.55f;   // The `forest.density` at which half the slopes are.
constexpr float copse_density = 3.5f;  // These two are beside the mean of open ground.
constexpr float lone_density = 0.3f;
constexpr float wood_edge = 0.5f;
constexpr float exposure_dislike = 3;
constexpr float stray_bushes = 0.55f;  // Beside stray trees.

// Fire, wind and avalanches fell a whole stand at once, which grows back as one cohort.
constexpr float youngest_stature = 0.48f;
constexpr float swept_stocking = 0.08f;
constexpr float spared_copses = 0.35f;
constexpr float young_tone = 0.18f;
constexpr float cohort_tone = 0.7f;

constexpr Site::Weights woodland{
    .northness = 0.3f, .gully = 0.2f, .broad = -0.58f, .patchy = 0.42f, .clumpy = 0.15f};
// Trees climb sunny ribs, and avalanches and cold air keep them out of gullies.
constexpr Site::Weights treeline_wander{
    .northness = -0.6f, .valley = -0.6f, .gully = -1.4f, .broad = 1.1f, .patchy = 0.45f, .clumpy = 0.6f};
constexpr float highest_wander = 2.5f;
constexpr Site::Weights age{.valley = 0.04f, .broad = -0.1f, .patchy = -0.14f, .clumpy = 0.18f};
constexpr Site::Weights groves{.valley = -0.08f, .broad = 0.25f, .patchy = 0.3f};
constexpr Site::Weights chutes{.valley = 0.25f, .gully = 0.7f, .broad = 0.3f};
constexpr Site::Weights thickets{.gully = 0.3f, .broad = 0.1f, .patchy = -0.2f, .clumpy = 0.6f, .fine = 0.6f};
constexpr Site::Weights gaps{.patchy = 0.8f, .clumpy = 0.6f};
constexpr Site::Weights moisture{.northness = 0.16f, .valley = 0.12f, .gully = 0.13f, .broad = 0.07f};
constexpr Site::Weights bleak_shores{.valley = -0.5f, .gully = -0.5f, .broad = 0.5f, .patchy = 0.4f};
constexpr Site::Weights leaf_tone{.gully = -0.07f, .broad = 0.11f, .patchy = 0.1f};

}  // namespace

Woodland::Woodland(const SurfaceSettings& surface, const ForestSettings& forest)
    : density_(static_cast<float>(forest.density)),
      conifers_(static_cast<float>(forest.conifers)),
      treeline_(static_cast<float>(surface.treeline)),
      stray_trees_(look_entry(surface.look).stray_trees),
      closure_(look_entry(surface.look).closure),
      steepest_(look_entry(surface.look).steepest_wooded) {}

float Woodland::thicket_on(const Site& at, float soil) const {
  if (density_ == 0 || at.above_water < tree_free_height / 2) return 0;
  const float exposure = smoothstep(treeline_ - altitude_step, highest(), at.altitude);
  const float liking =
      at.weighed(thickets) + thicket_slope_liking * std::min(at.broad_slope - meadow_slope, meadow_slope) +
      smoothstep(riparian_height / 2, 0, at.above_water) + density_liking / 2 * (density_ - half_wooded) -
      exposure_dislike * exposure + 0.4f * std::min(at.lane, 1.f);
  return soil * (1 - exposure) *
         blend(stray_bushes * stray_trees_, closure_, smoothstep(0, 2 * wood_edge, liking));
}

Stand Woodland::stand_on(const Site& at, float soil) const {
  const float bleakness = at.weighed(bleak_shores);
  const float setback = tree_free_height + bleak_setback * smoothstep(0, 1.6f, bleakness);
  if (density_ == 0 || at.above_water < setback) return {};
  const float exposure = smoothstep(0.4f, 1.8f, at.exposure());
  const float line = treeline_ + altitude_step * std::min(at.weighed(treeline_wander), highest_wander);
  const float vigour = saturated((line - at.altitude) / treeline_belt);
  if (vigour == 0) return {};
  const float liking = at.weighed(woodland) +
                       slope_liking * std::min(at.broad_slope - meadow_slope, meadow_slope / 5) +
                       water_liking * smoothstep(riparian_height, 0, at.above_water) +
                       density_liking * (density_ - half_wooded);
  const float wooded = closure_ * smoothstep(-wood_edge, wood_edge, liking);
  // Trees are smaller at a wood's edge, on a shore and on poor ground.
  const float shelter =
      blend(edge_stature, 1.f, wooded * soil * smoothstep(0, riparian_height / 2, at.above_water - setback));
  const float pruning = 1 - shore_stunting * smoothstep(-1, 0.8f, bleakness) *
                                smoothstep(pruned_height, setback, at.above_water);
  const float upland = at.altitude / std::max(treeline_, treeline_belt) - 0.5f;
  // Out in the open, trees keep together in copses.
  const float copse = smoothstep(0.3f, 1.3f, at.slopes[0].y + at.gully / 3);
  const float strays = stray_trees_ * blend(1.f, blend(lone_density, copse_density, copse), closure_);
  // Avalanches and landslides keep lanes open down steep gullies.
  const float swept =
      smoothstep(0.6f, 1, at.lane * (1 + at.weighed(chutes) / 4)) * (1 - spared_copses * copse);
  const float youth = std::max(smoothstep(0.3f, 0, at.cohort.x), swept);
  // Old stands thin themselves, and have gaps where trees have fallen.
  const float standing = wooded * smoothstep(-1.8f, -1.45f + 0.6f * at.cohort.x, at.weighed(gaps));
  const float stocking =
      blend(1.15f, 0.8f, at.cohort.x) * blend(1.f, swept_stocking, swept) * blend(strays, 1.f, standing);
  const float mixing = upland / 2 + at.weighed(groves) + 1.1f * (at.cohort.y - 0.5f) - 0.35f * youth;
  return {.density = std::min(std::sqrt(density_ * saturated(2 * vigour)) * soil * stocking *
                                  smoothstep(steepest_, steepest_ * 2 / 3, at.broad_slope),
                              1.f),
          .stature = blend(stunted_stature, 1.f, vigour) * shelter * pruning *
                     blend(1.f, cliff_stature, smoothstep(cliff_slopes, at.broad_slope)) *
                     (1 - upland_stunting * saturated(upland + 0.4f)) * (1 - crest_stunting * exposure) *
                     std::exp(at.weighed(age)) * blend(0.92f + 0.22f * at.cohort.x, youngest_stature, youth),
          .conifers = saturated(conifers_ + 4 * conifers_ * (1 - conifers_) * mixing),
          .tone = 1 + at.weighed(leaf_tone) + young_tone * youth + cohort_tone * (0.5f - at.cohort.y),
          .age = at.cohort.x,
          .wetness = saturated(0.5f + at.weighed(moisture)),
          .shore = smoothstep(riparian_height, tree_free_height, at.above_water),
          .exposure = exposure};
}

}  // namespace scarp
