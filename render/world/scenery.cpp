#include "scarp/render/world/scenery.hpp"

#include <malloc.h>

#include "scarp/render/maths/lookup.hpp"
#include "scarp/render/maths/sampler.hpp"
#include "scarp/render/shapes/topography.hpp"
#include "scarp/render/world/coast.hpp"

namespace scarp {
namespace {

constexpr float usual_gully_spacing = 105;  // Metres.
constexpr float least_gully_cells = 3;      // Of the raster, which says nothing of what is finer.
constexpr float least_gullies_across = 40;
constexpr float slope_reach = 2;  // Cells of the raster.
constexpr float sheer_slope = 1.8f;
constexpr float thinnest_spire = 40;  // Metres.
constexpr float bedded_tip = 12;      // How much of what is thinner stands, at a `detail` of 1.
constexpr float massive_tip = 42;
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
constexpr int ceiling_side = 1025;
constexpr float finest_cell = 0.06f;        // Metres.
constexpr float finest_float_cell = 2e-7f;  // Of the world: what single precision can tell apart.
constexpr float tallest_tree = 1.9f;        // In well-grown heights.
constexpr float shift_toward_eye = 0.3f;  // No ground moves by more than this share of its way to the camera.
constexpr float likely_shift = 0.22f;     // Of the most.
constexpr float shore_calm = 12;          // Metres above water over which relief grows to its full size.
constexpr float shore_boldness = 0.25f;   // The share of that which it has at the water.
constexpr float channel_widths = 1.2f;    // From a river's edge, over which the ground comes to its level.
constexpr float ledge_bareness = 0.7f;    // Snow and turf may lie on a block's top.
constexpr float facet_share = 0.85f;      // Of a normal on bare rock.
constexpr Span facet_pixels{5, 9};        // The length over which it loses that.
constexpr float facet_clearance = 0.4f;   // Of a cell: shadow rays start above facets that the normal hides.
constexpr float surround_coarseness =
    0.006f;  // How far its mesh may be from its true height, a unit outside.

/// A height of the terrain at `source`, as it stands at the `place` that shows it.
float carried_to(const Solid& solid, const Vec2& place, const Vec2& source, float height) {
  return source == place ? height : solid.surround()->height_from(height, place.x, place.y);
}

}  // namespace

Scenery::Scenery(std::shared_ptr<const Land> land, std::shared_ptr<const Solid> solid,
                 const SceneryPlan& plan, const DetailCamera& viewer, const BuildProgress& progress)
    : land_(std::move(land)), solid_(std::move(solid)), viewer_(viewer) {
  const float metres = land_->metres_per_unit();
  const HeightField& field = land_->field();
  // A patch cannot follow the rim of a hole.
  if (plan.detail > 0 && !solid_->has_holes()) {
    const float raster_cell = metres / field.samples_per_unit().x;
    const float spacing = std::min(std::max(usual_gully_spacing, least_gully_cells * raster_cell),
                                   2 * metres / least_gullies_across);
    detail_.emplace(ReliefRecipe{plan.detail, rock_entry(plan.rock), spacing, slope_excess(field)});
    const float ceiling_cell = std::max(raster_cell, 2 * metres / ceiling_side);
    const auto radius =
        static_cast<int>(std::min(thinnest_spire / 2 / ceiling_cell, widest_spire * ceiling_side) + 0.25f);
    const Grid<float> heights = field.coarse_heights(ceiling_side);
    if (plan.is_generated && radius > 0) ceiling_ = without_spires(heights, radius);
    // Hard beds cap the knolls of bedded rock.
    const float wear = knoll_depth * spacing * detail_->recipe().wholeness() *
                       (1 - rock_entry(plan.rock).bedding / 2) / metres;
    if (const auto reach = static_cast<int>(std::lround(knoll_reach * spacing / ceiling_cell));
        plan.is_generated && reach > 0)
      wear_ = knoll_wear(heights, reach, wear);
    for (float& rise : wear_.values()) rise = std::min(rise, pit_share * wear);
    smoothed_ =
        smoothed_with_slopes(heights, static_cast<int>(std::lround(detail_->mantle_reach() / ceiling_cell)),
                             field.transform().half_extent);
    if (plan.is_generated)
      cones_.emplace(heights,
                     DebrisCones::Recipe{ceiling_cell / metres, scree_repose * detail_->recipe().slope_excess,
                                         thickest_cone * spacing * detail_->recipe().wholeness() / metres,
                                         longest_cone * spacing / metres, land_->sea().value_or(-infinity)});
    const float tip = blend(massive_tip, bedded_tip, squared(rock_entry(plan.rock).bedding)) / plan.detail;
    for (float& height : ceiling_.values()) height += tip / metres;
    headroom_ = (detail_->reach() + Boulders::reach()) / metres + pit_share * wear;
  }
  const bool has_trees = plan.forest.density > 0;
  if (has_trees) headroom_ += tallest_tree * static_cast<float>(plan.forest.height) / metres;
  const PatchMargins margins{headroom_, likely_shift * headroom_,
                             land_->sea().value_or(-infinity) - land_->material().water.opaque_length() / 2,
                             std::max(finest_cell / metres, finest_float_cell)};
  const float floor = solid_->surround() ? -infinity : solid_->bounds().min.z;
  ground_.emplace(patches_for(*solid_, viewer, margins), half_extent(), floor,
                  [&](const Vec2& place, const GroundPatch& patch) { return shaped(place, patch); });
  if (detail_) {
    ground_->add_to(mesh_);
    if (solid_->is_block()) mesh_.add(ground_->walls(), Part::wall);
    boulders_.emplace(Boulders::Recipe{plan.rock, plan.detail, metres, half_extent()}, *ground_, viewer,
                      [&](const PatchPoint& point, float footprint) {
                        return land_->stoniness(shading_point_at(point, footprint));
                      });
    boulders_->add_to(mesh_);
  } else {
    solid_->add_to(mesh_);
  }
  progress.reach(BuildStage::ground);
  if (has_trees) {
    forest_.emplace(plan.forest, plan.abundances, metres, *ground_, half_extent(), viewer,
                    [&](const PatchPoint& point) {
                      return land_->stand(shading_point_at(point, Forest::stand_grain / metres));
                    });
    forest_->add_to(mesh_);
  }
  progress.reach(BuildStage::trees);
  malloc_trim(0);  // Embree's build is the peak of memory, and cannot use what the planting has freed.
  mesh_.build();
}

Vec2 Scenery::half_extent() const {
  return solid_->surround() ? Vec2(solid_->surround()->reach()) : land_->field().transform().half_extent;
}

float Scenery::worn_height(const Vec2& place) const {
  const HeightField& field = land_->field();
  const Vec2 source = solid_->source_of({place.x, place.y, 0});
  float height = field.facet_height(source.x, source.y);
  if (!wear_.empty()) {
    const Vec2 share = field.share_at(source.x, source.y);
    height += lookup(wear_, share.x, share.y);
  }
  return carried_to(*solid_, place, source, height);
}

Slope Scenery::slope_at(const Vec3& worn, float step) const {
  const auto height = [&](float east, float north) { return worn_height({worn.x + east, worn.y + north}); };
  const auto around = {height(step, 0), height(-step, 0), height(0, step), height(0, -step)};
  const float* side = around.begin();
  const Vec2 falls = (Vec2(2 * worn.z) - Vec2(side[0] + side[1], side[2] + side[3])) / (2 * step);
  return {Vec2(side[0] - side[1], side[2] - side[3]) / (2 * step),
          (std::max(around) - std::min(around)) / (2 * step), std::max({falls.x, falls.y, 0.f}),
          (falls.x + falls.y) / 2};
}

float Scenery::softened_height(const Vec2& place) const {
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

float Scenery::bed_height(float z) const {
  return detail_ ? shelved(*land_, z, detail_->recipe().strength) : z;
}

void Scenery::bury(PatchPoint& point, float share) const {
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

PatchPoint Scenery::shaped(const Vec2& place, const GroundPatch& patch) const {
  // Shifts are measured from the terrain's own facets, on which a camera stands.
  const Vec3 facet(place.x, place.y, solid_->ground_height(place.x, place.y));
  if (!detail_) return {facet};
  const HeightField& field = land_->field();
  const float metres = land_->metres_per_unit();
  const Vec2 source = solid_->source_of({place.x, place.y, 0});
  const auto in_place = [&](float height) { return carried_to(*solid_, place, source, height); };
  const Vec3 worn(place.x, place.y, worn_height(place));
  Slope slope = slope_at(worn, slope_reach / field.samples_per_unit().x);
  float ground = in_place(field.spline_height(source.x, source.y));
  // A cliff narrower than a cell is a staircase in plan, which would show as streaks down its face.
  if (const float sheerness = smoothstep(sheer_slope, 2 * sheer_slope, slope.steepest); sheerness > 0)
    ground = blend(ground, softened_height(place), sheerness);
  const Vec2 at = field.share_at(source.x, source.y) * (to_vec2(smoothed_.size()) - Vec2(1));
  const GridCell cell(smoothed_.size(), at.x, at.y);
  const Vec2 smoothed = cell.spline_of(smoothed_.size(), smoothed_);
  const float water = std::max(land_->sea().value_or(-infinity), land_->lake_at(place.x, place.y));
  // Every shore stays where it is.
  const float freeboard = std::max(ground - water, 0.f) / 2;
  if (!wear_.empty()) ground += std::clamp(cell.spline_of(wear_.size(), wear_), -freeboard, freeboard);
  if (!ceiling_.empty()) {
    const float ceiling = in_place(cell.blend_of(ceiling_));
    slope.gradient *= smoothstep(bedded_tip, 0, (ground - ceiling) * metres);
    ground = std::min(ground, ceiling);
    // Frost wears a horn of massive rock down, where hard beds would cap it.
    const float excess = std::max((ground - in_place(smoothed.x)) * metres - bluntest_horn, 0.f);
    const float wear =
        horn_wear * detail_->recipe().wholeness() * (1 - squared(detail_->recipe().rock.bedding));
    ground -= wear * squared(excess) / (excess + horn_easing) / metres;
  }
  PatchPoint point{
      {place.x, place.y, coastal_height(*land_, {place.x, place.y, ground}, detail_->recipe().strength)}};

  float boldness =
      blend(shore_boldness, 1.f, smoothstep(0, shore_calm, std::abs(point.position.z - water) * metres));
  if (const std::optional<Riverside> river = land_->river_near(source); river && point.position.z > water) {
    const float bank = smoothstep(0, channel_widths * river->width + 1e-3f, river->gap);
    point.position.z = blend(in_place(field.transform().z(river->height)), point.position.z, bank);
    boldness *= smoothstep(0, Waterways::bank_widths * river->width + 1e-3f, river->gap);
  }

  const FineRelief::Slopes slopes{
      slope,
      slope_at(worn, detail_->broad_reach() / metres),
      slope_at(worn, detail_->hillside_reach() / metres).gradient,
      {(in_place(smoothed.x) - ground) * metres * smoothstep(0, shore_calm, (ground - water) * metres),
       smoothed.y}};
  const ReliefOffset relief = detail_->at(point.position * metres, slopes, patch.cell() * metres);
  point.position += relief.shift * (boldness / metres);
  point.lie = {relief.lie.crease * boldness, relief.lie.stone * saturated(4 * boldness),
               relief.lie.burial * boldness};
  if (cones_) bury(point, smoothstep(shore_boldness, 1, boldness));
  Vec3 shift = point.position - facet;
  shift *=
      std::min(1.f, shift_toward_eye * (facet - viewer_.eye_for(facet)).length() / (shift.length() + 1e-12f));
  // A block's sides stay plane.
  const Vec2 room = half_extent() - Vec2(std::abs(place.x), std::abs(place.y));
  const float aside = saturated(std::min(room.x, room.y) / headroom_);
  point.position = facet + Vec3(shift.x * aside, shift.y * aside, shift.z);
  return point;
}

ShadingPoint Scenery::shading_point_at(const PatchPoint& point, float footprint) const {
  return {point.position, solid_->source_of(point.position), point.normal, footprint, point.lie};
}

float Scenery::lift_at(const Vec3& position) const {
  const float outside = solid_->surround() ? solid_->surround()->distance_outside(position.x, position.y) : 0;
  // In this order, a hole's NaN gives way to 0.
  return std::max(0.f, solid_->ground_height(position.x, position.y) - position.z) +
         surround_coarseness * outside + ray_offset(1);
}

DiffusePoint Scenery::ground_at(const Ray& ray, const Hit& hit, float footprint) const {
  const GroundPatch& patch = ground_->patches()[hit.item];
  PatchPoint point = ground_->at(hit);
  point.position = ray.at(hit.distance);
  ShadingPoint here = shading_point_at(point, footprint);
  // Smoothed normals would round off every edge of a cliff. Where a cell is small enough, its own shows.
  if (const float bareness = smoothstep(0, -0.5f, point.lie.burial); bareness > 0) {
    const auto [normal, length] = ground_->facet(hit);
    const float smallness = smoothstep(facet_pixels.leave, facet_pixels.enter, length / footprint);
    here.normal = unit(blend(point.normal, normal, facet_share * bareness * smallness));
  }
  if (patch.visibility != Visibility::hidden) here.painted = painted(point.position);
  const ShadingSample material = land_->material(here);
  const Vec3 origin = point.position + hit.normal * ray_offset(hit.distance) +
                      point.normal * (facet_clearance * patch.cell());
  return {origin,          material.normal,         material.albedo,
          lift_at(origin), material.sky_visibility, material.is_bedrock};
}

DiffusePoint Scenery::rock_at(const Ray& ray, const Hit& hit, float footprint) const {
  const Vec3 position = ray.at(hit.distance);
  const Boulders::Face face = boulders_->face_at(hit, position);
  const float stone =
      face.form == RockForm::boulder ? 1 : blend(1.f, ledge_bareness, smoothstep(0.7f, 0.9f, hit.normal.z));
  ShadingPoint here = shading_point_at({position, hit.normal, {.stone = stone, .burial = -1}}, footprint);
  here.painted = 0;
  const ShadingSample material = land_->material(here);
  const Vec3 origin = position + hit.normal * ray_offset(hit.distance);
  return {origin,
          material.normal,
          material.albedo * face.tone,
          lift_at(origin),
          material.sky_visibility * face.sky_visibility,
          true};
}

DiffusePoint Scenery::tree_at(const Ray& ray, const Hit& hit, float footprint, const Vec3& to_sun) const {
  DiffusePoint point = forest_->lit(ray, hit, footprint, to_sun);
  point.lift += lift_at(point.origin);
  return point;
}

}  // namespace scarp
