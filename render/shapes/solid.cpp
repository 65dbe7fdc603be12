#include "scarp/render/shapes/solid.hpp"

#include "scarp/core/limits.hpp"

namespace scarp {
namespace {

/// A block's thickness under its lowest point. A low block has a thin one, or it would be all plinth.
float plinth(const TerrainTransform& transform, Base base) {
  constexpr float thickest = 0.07f;
  return base == Base::block ? thickest * std::clamp(3 * transform.top, 0.4f, 1.f) : 0;
}

/// Scattered holes cut the mesh into slivers, each with its walls, which can outweigh the ground many times.
void require_memory_for_rims(const HeightField& field) {
  constexpr double bytes_per_edge = 330;  // Measured: a wall, its copy in Embree, and their hierarchy.
  double edges = 0;
  for (int row = 0; row < field.size().height; ++row) {
    for (int column = 0; column < field.size().width; ++column) {
      const bool here = field.has_cell(column, row);
      edges += (here != field.has_cell(column - 1, row)) + (here != field.has_cell(column, row - 1));
    }
  }
  require_memory(edges * bytes_per_edge, "with terrain.holes not set to fill, the rim of so many holes");
}

}  // namespace

Box framed_box(const TerrainTransform& transform, Base base) {
  const Vec2 half = transform.half_extent;
  return {{-half.x, -half.y, -plinth(transform, base)}, {half.x, half.y, transform.top}};
}

Solid::Solid(std::shared_ptr<const HeightField> field, Base base, std::optional<float> sea, int survey_side)
    : field_(std::move(field)),
      horizon_(*field_, survey_side),
      tracer_(*field_),
      bounds_(framed_box(field_->transform(), base)),
      is_block_(base == Base::block) {
  bounds_.min.z += field_->transform().lowest;
  bounds_.max.z = field_->transform().highest;
  if (has_holes() && is_block_) require_memory_for_rims(*field_);
  if (base == Base::landscape) surround_.emplace(*field_, sea);
  add_to(mesh_);
  mesh_.build();
}

void Solid::add_to(Mesh& mesh) const {
  mesh.add(tracer_);
  if (is_block_) mesh.add(side_walls(*field_, bounds_.min.z), Part::wall);
  if (!surround_) return;
  for (const PointGrid& sheet : surround_->sheets()) mesh.add(sheet, Part::surround);
}

float Solid::ground_height(float x, float y) const {
  const bool is_beyond = surround_ && (std::abs(x) > bounds_.max.x || std::abs(y) > bounds_.max.y);
  return is_beyond ? surround_->height_at(x, y) : field_->facet_height(x, y);
}

void Solid::trace(std::span<RayHit> probes) const {
  // Only a ray that has left the top of the field is the tracer's alone.
  const auto is_over_field = [&](const Vec3& point) {
    constexpr float just_inside = 1.00001f;
    return field_->spans(point * just_inside);
  };
  const bool is_closed = is_block_ || (surround_ && !has_holes());
  tracer_.trace(probes, is_closed ? HeightTracer::Ground::solid : HeightTracer::Ground::sheet);
  if (!is_block_ && !surround_) return;
  for (RayHit& probe : probes) {
    if (probe.is_traced) continue;
    const bool is_hit = probe.hit.distance < infinity;
    const bool is_beyond = !is_over_field(probe.ray.origin);
    if (is_block_) {
      if (is_beyond || (has_holes() && is_hit && is_within_wall(probe)))
        probe.hit = mesh_.intersect(probe.ray).value_or(RayHit().hit);
    } else if (is_beyond) {
      probe.hit = mesh_.intersect_shapes(probe.ray, probe.hit.distance).value_or(probe.hit);
    } else if (!is_hit) {
      trace_surround(probe);
    }
    // The ground that a camera sees there is finer than its mesh, and beside a cliff may lie under that.
    if (probe.hit.part == Part::surround && probe.hit.normal.z < 0) probe.hit = RayHit().hit;
  }
}

bool Solid::is_within_wall(const RayHit& probe) const {
  constexpr float rounding = 1e-5f;
  const Vec3 point = probe.ray.at(probe.hit.distance);
  return !(point.z > field_->facet_height(point.x, point.y) - rounding);
}

void Solid::trace_surround(RayHit& probe) const {
  const Ray& ray = probe.ray;
  const Box column{{bounds_.min.x, bounds_.min.y, -open_reach}, {bounds_.max.x, bounds_.max.y, open_reach}};
  const float edge = column.clip(ray).leave;
  if (ray.at(edge).z > bounds_.max.z) return;
  probe.hit = mesh_.intersect_shapes({ray.at(edge), ray.direction}).value_or(probe.hit);
  probe.hit.distance += edge;
}

}  // namespace scarp
