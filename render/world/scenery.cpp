#include "scarp/render/world/scenery.hpp"

#include <malloc.h>

namespace scarp {
namespace {

constexpr float finest_cell = 0.06f;        // Metres.
constexpr float finest_float_cell = 2e-7f;  // Of the world: what single precision can tell apart.
constexpr float tallest_tree = 2.3f;        // In well-grown heights.
constexpr float shift_toward_eye = 0.3f;  // No ground moves by more than this share of its way to the camera.
constexpr float likely_shift = 0.22f;     // Of the most.
constexpr float ledge_bareness = 0.7f;    // Snow and turf may lie on a block's top.
constexpr float facet_share = 0.85f;      // Of a normal on bare rock.
constexpr Span facet_pixels{5, 9};        // The length over which it loses that.
constexpr float facet_clearance = 0.4f;   // Of a cell: shadow rays start above facets that the normal hides.
constexpr float surround_coarseness =
    0.006f;  // How far its mesh may be from its true height, a unit outside.

}  // namespace

Scenery::Scenery(std::shared_ptr<const Land> land, std::shared_ptr<const Solid> solid,
                 std::shared_ptr<const InventedGround> detail, const SceneryPlan& plan,
                 const DetailCamera& viewer, const BuildProgress& progress)
    : land_(std::move(land)), solid_(std::move(solid)), viewer_(viewer), detail_(std::move(detail)) {
  const float metres = land_->metres_per_unit();
  if (detail_) headroom_ = detail_->headroom() + Boulders::reach() / metres;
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
    boulders_.emplace(Boulders::Recipe{plan.ground.rock, plan.ground.detail, metres, half_extent()}, *ground_,
                      viewer, [&](const PatchPoint& point, float footprint) {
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

PatchPoint Scenery::shaped(const Vec2& place, const GroundPatch& patch) const {
  // Shifts are measured from the terrain's own facets, on which a camera stands.
  const Vec3 facet(place.x, place.y, solid_->ground_height(place.x, place.y));
  if (!detail_) return {facet};
  PatchPoint point = detail_->at(place, patch.cell());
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
  here.to_eye = -ray.direction;
  // Smoothed normals would round off every edge of a cliff. Where a cell is small enough, its own shows.
  if (const float bareness = smoothstep(0, -0.5f, point.lie.burial); bareness > 0) {
    const auto [normal, length] = ground_->facet(hit);
    const float smallness = smoothstep(facet_pixels.reversed(), length / footprint);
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

const std::shared_ptr<const Scenery>& SceneryCache::get(const std::shared_ptr<const Land>& land,
                                                        const std::shared_ptr<const Solid>& solid,
                                                        const SceneryPlan& plan, const DetailCamera& viewer,
                                                        const BuildProgress& progress) {
  // A patch cannot follow the rim of a hole.
  const bool has_detail = plan.ground.detail > 0 && !solid->has_holes();
  return scenery_.get(land, solid, has_detail ? ground_.get(land, solid, plan.ground) : nullptr, plan, viewer,
                      progress);
}

}  // namespace scarp
