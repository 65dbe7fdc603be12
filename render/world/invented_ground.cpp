#include "scarp/render/world/invented_ground.hpp"

#include "scarp/render/maths/lookup.hpp"
#include "scarp/render/maths/sampler.hpp"
#include "scarp/render/shapes/rimrock.hpp"
#include "scarp/render/shapes/topography.hpp"
#include "scarp/render/world/coast.hpp"

namespace scarp {
namespace {

constexpr float usual_gully_spacing = 105;  // Metres.
constexpr float least_gully_cells = 3;      // Of the raster, which says nothing of what is finer.
constexpr float least_gullies_across = 40;
constexpr float slope_reach = 2;  // Cells of the raster.
constexpr float sheer_slope = 1.8f;
// In massive rock and in bedded, in metres: the thinnest spire that stands whole, and the height from which
// a thinner one has lost much of its own, at a `detail` of 1.
constexpr Span thinnest_spires{40, 70};
constexpr Span spire_tips{26, 12};
constexpr float bluntest_horn = 18;  // Metres above the smoothed ground.
constexpr float horn_wear = 0.55f;   // The share that it loses of the rest.
constexpr float horn_easing = 10;
constexpr float knoll_reach = 0.35f;  // In gully spacings.
constexpr float knoll_depth = 0.2f;
constexpr float pit_share = 0.3f;      // Of that, by which a pit is filled.
constexpr float widest_spire = 0.01f;  // Its radius, as a share of the terrain.
constexpr float scree_repose = 0.78f;
constexpr float thickest_cone = 0.33f;  // In gully spacings.
constexpr float longest_cone = 5;
constexpr int weathering_side = 1025;
constexpr float shore_calm = 12;         // Metres above water over which relief grows to its full size.
constexpr float shore_boldness = 0.25f;  // The share of that which it has at the water.
constexpr float channel_widths = 1.2f;   // From a river's edge, over which the ground comes to its level.
constexpr Span scoured_heights{5, 14};   // Metres from the water's level, over which soil returns.

/// A height of the terrain at `source`, as it stands at the `place` that shows it.
float carried_to(const Solid& solid, const Vec2& place, const Vec2& source, float height) {
  return source == place ? height : solid.surround()->height_from(height, place.x, place.y);
}

float for_rock(Span massive_and_bedded, const RockEntry& rock) {
  return blend(massive_and_bedded, squared(rock.bedding));
}

ReliefRecipe recipe_for(const Land& land, const InventedGround::Plan& plan) {
  const float metres = land.metres_per_unit();
  const float raster_cell = metres / land.field().samples_per_unit().x;
  const float spacing = std::min(std::max(usual_gully_spacing, least_gully_cells * raster_cell),
                                 2 * metres / least_gullies_across);
  return {plan.detail, rock_entry(plan.rock), spacing, slope_excess(land.field())};
}

}  // namespace

InventedGround::InventedGround(std::shared_ptr<const Land> land, std::shared_ptr<const Solid> solid,
                               const Plan& plan)
    : land_(std::move(land)),
      solid_(std::move(solid)),
      relief_(recipe_for(*land_, plan)),
      headroom_(relief_.reach() / land_->metres_per_unit()) {
  const HeightField& field = land_->field();
  const ReliefRecipe& recipe = relief_.recipe();
  const float metres = land_->metres_per_unit();
  const float cell = std::max(metres / field.samples_per_unit().x, 2 * metres / weathering_side);
  Grid<float> heights = field.coarse_heights(weathering_side);
  smoothed_ = smoothed_with_slopes(heights, static_cast<int>(std::lround(relief_.mantle_reach() / cell)),
                                   field.transform().half_extent);
  if (!plan.is_generated) return;
  wear_down(heights, cell);
  // Cones lie on what is left, or they would build each spire up again in scree.
  for (std::size_t n = 0; n < heights.values().size(); ++n) {
    float& height = heights.values()[n];
    if (!wear_.empty()) height += wear_.values()[n];
    if (!unspired_.empty()) height = blunted(height, unspired_.values()[n], smoothed_.values()[n].x);
  }
  const float spacing = recipe.gully_spacing / metres;
  cones_.emplace(heights, DebrisCones::Recipe{.cell = cell / metres,
                                              .repose = scree_repose * recipe.slope_excess,
                                              .thickest = thickest_cone * spacing * recipe.wholeness(),
                                              .reach = longest_cone * spacing,
                                              .water = land_->sea().value_or(-infinity)});
}

void InventedGround::wear_down(const Grid<float>& heights, float cell) {
  const ReliefRecipe& recipe = relief_.recipe();
  const float metres = land_->metres_per_unit();
  const auto radius = static_cast<int>(
      std::min(for_rock(thinnest_spires, recipe.rock) / 2 / cell, widest_spire * weathering_side) + 0.25f);
  if (radius > 0) unspired_ = without_spires(heights, radius);

  const auto reach = static_cast<int>(std::lround(knoll_reach * recipe.gully_spacing / cell));
  if (reach == 0) return;
  // Hard beds cap the knolls of bedded rock.
  const float wear =
      knoll_depth * recipe.gully_spacing * recipe.wholeness() * (1 - recipe.rock.bedding / 2) / metres;
  wear_ = knoll_wear(heights, reach, wear);
  headroom_ += pit_share * wear;
  for (float& change : wear_.values()) change = std::min(change, pit_share * wear);
  if (radius == 0) return;
  // Erosion leaves a needle on many a summit, where no water gathers.
  const Grid<float> opened = radius == 1 ? unspired_ : without_spires(heights, 1);
  for (std::size_t n = 0; n < heights.values().size(); ++n)
    wear_.values()[n] += recipe.wholeness() * std::min(opened.values()[n] - heights.values()[n], 0.f);
}

float InventedGround::worn_height(const Vec2& place) const {
  const HeightField& field = land_->field();
  const Vec2 source = solid_->source_of({place.x, place.y, 0});
  float height = field.facet_height(source.x, source.y);
  if (!wear_.empty()) {
    const Vec2 share = field.share_at(source.x, source.y);
    height += lookup(wear_, share.x, share.y);
  }
  return carried_to(*solid_, place, source, height);
}

Slope InventedGround::slope_at(const Vec3& worn, float step) const {
  const auto height = [&](float east, float north) { return worn_height({worn.x + east, worn.y + north}); };
  const auto around = {height(step, 0), height(-step, 0), height(0, step), height(0, -step)};
  const float* side = around.begin();
  const Vec2 falls = (Vec2(2 * worn.z) - Vec2(side[0] + side[1], side[2] + side[3])) / (2 * step);
  return {Vec2(side[0] - side[1], side[2] - side[3]) / (2 * step),
          (std::max(around) - std::min(around)) / (2 * step), std::max({falls.x, falls.y, 0.f}),
          (falls.x + falls.y) / 2};
}

float InventedGround::softened_height(const Vec2& place) const {
  constexpr int taps = 16;
  const float reach = slope_reach / land_->field().samples_per_unit().x;
  float sum = 0;
  for (int tap = 0; tap < taps; ++tap) {
    const float turns = golden_turn * static_cast<float>(tap);
    const Vec2 at = place + wound(turns) * (reach * std::sqrt((static_cast<float>(tap) + 0.5f) / taps));
    sum += solid_->ground_height(at.x, at.y);
  }
  return sum / taps;
}

void InventedGround::bury(PatchPoint& point, float share) const {
  constexpr float hiding_depth = 1;  // Metres.
  const Vec2 source = solid_->source_of(point.position);
  const auto cone = cones_->at(land_->field().share_at(source.x, source.y));
  if (!cone) return;
  const float top = carried_to(*solid_, {point.position.x, point.position.y}, source, cone->height);
  const float depth = std::max(top - point.position.z, 0.f) * share;
  const float hidden = saturated(depth * land_->metres_per_unit() / hiding_depth);
  point.position.z += depth;
  point.lie = {point.lie.crease * (1 - hidden), point.lie.stone * (1 - hidden),
               blend(point.lie.burial, 1.f, hidden), hidden * cone->freshness};
}

InventedGround::Weathered InventedGround::weathered(const Vec2& place, const Vec2& source, float steepest,
                                                    float water) const {
  const auto in_place = [&](float height) { return carried_to(*solid_, place, source, height); };
  float ground = in_place(land_->field().spline_height(source.x, source.y));
  // A cliff narrower than a cell is a staircase in plan, which would show as streaks down its face.
  if (const float sheerness = smoothstep(sheer_slope, 2 * sheer_slope, steepest); sheerness > 0)
    ground = blend(ground, softened_height(place), sheerness);
  const GridCell cell = cell_at_share(smoothed_.size(), land_->field().share_at(source.x, source.y));
  Vec2 smoothed = cell.spline_of(smoothed_.size(), smoothed_);
  smoothed.x = in_place(smoothed.x);
  // Wear moves no shore.
  const float freeboard = std::max(ground - water, 0.f) / 2;
  if (!wear_.empty()) ground += std::clamp(cell.spline_of(wear_.size(), wear_), -freeboard, freeboard);
  if (unspired_.empty()) return {ground, smoothed};
  const float core = in_place(cell.blend_of(unspired_));
  return {blunted(ground, core, smoothed.x), smoothed, core};
}

float InventedGround::blunted(float ground, float unspired, float smoothed) const {
  const float metres = land_->metres_per_unit();
  const float spire = std::max(ground - unspired, 0.f);
  const float tip = for_rock(spire_tips, recipe().rock) / recipe().strength / metres;
  const float capped = ground - spire + tip * std::log1p(spire / tip);
  // Frost wears a horn of massive rock down, where hard beds would cap it.
  const float excess = std::max((capped - smoothed) * metres - bluntest_horn, 0.f);
  const float wear = for_rock({horn_wear, 0}, recipe().rock) * recipe().wholeness();
  return capped - wear * squared(excess) / (excess + horn_easing) / metres;
}

void InventedGround::cap(PatchPoint& point, float core) const {
  constexpr Span baring_losses{3, 8};  // Metres. A hummock on a plain loses less.
  const float metres = land_->metres_per_unit();
  const float loss = loss_over_caprock(recipe(), point.position.z * metres, core * metres);
  const float bared = smoothstep(baring_losses, loss);
  point.position.z -= loss / metres;
  point.lie.stone = std::max(point.lie.stone, bared);
  point.lie.burial = blend(point.lie.burial, -1.f, bared);
}

PatchPoint InventedGround::at(const Vec2& place, float mesh_cell) const {
  const HeightField& field = land_->field();
  const float metres = land_->metres_per_unit();
  const Vec2 source = solid_->source_of({place.x, place.y, 0});
  const Vec3 worn(place.x, place.y, worn_height(place));
  const float water = std::max(land_->sea().value_or(-infinity), land_->lake_at(place.x, place.y));
  const Slope slope = slope_at(worn, slope_reach / field.samples_per_unit().x);
  const auto [ground, smoothed, core] = weathered(place, source, slope.steepest, water);
  PatchPoint point{{place.x, place.y, coastal_height(*land_, {place.x, place.y, ground}, recipe())}};

  float boldness =
      blend(shore_boldness, 1.f, smoothstep(0, shore_calm, std::abs(point.position.z - water) * metres));
  if (const std::optional<Riverside> river = land_->river_near(source); river && point.position.z > water) {
    const float bank = smoothstep(0, channel_widths * river->width + 1e-3f, river->gap);
    point.position.z =
        blend(carried_to(*solid_, place, source, field.transform().z(river->height)), point.position.z, bank);
    boldness *= smoothstep(0, Waterways::bank_widths * river->width + 1e-3f, river->gap);
  }

  const FineRelief::Slopes slopes{
      slope,
      slope_at(worn, relief_.broad_reach() / metres),
      slope_at(worn, relief_.hillside_reach() / metres).gradient,
      {(smoothed.x - ground) * metres * smoothstep(0, shore_calm, (ground - water) * metres), smoothed.y}};
  const ReliefOffset relief = relief_.at(point.position * metres, slopes, mesh_cell * metres);
  point.position += relief.shift * (boldness / metres);
  point.lie = {relief.lie.crease * boldness, relief.lie.stone * saturated(4 * boldness),
               relief.lie.burial * boldness};
  const float scoured = smoothstep(scoured_heights.reversed(), std::abs(point.position.z - water) * metres) *
                        saturated(boldness / shore_boldness);  // None in a river.
  if (scoured > 0)
    point.position +=
        relief_.scour(point.position * metres, slope.gradient, mesh_cell * metres) * (scoured / metres);
  if (core) cap(point, std::max(*core, water));
  // Under a lake, a cone would come up as an island.
  if (cones_ && point.position.z > water) bury(point, smoothstep(shore_boldness, 1, boldness));
  return point;
}

}  // namespace scarp
