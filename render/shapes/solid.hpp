// All that a ray can meet on a plane: the height field, with a block's walls or a landscape's surround.
#pragma once

#include <memory>
#include <span>

#include "scarp/render/shapes/height_tracer.hpp"
#include "scarp/render/shapes/horizon.hpp"
#include "scarp/render/shapes/surround.hpp"

namespace scarp {

/// Half the side of a box that holds any landscape, and stands for its endless sea.
inline constexpr float open_reach = 1e3f;

/// The box that a camera frames: the span of the heights, with the plinth under a block.
Box framed_box(const TerrainTransform& transform, Base base);

class Solid {
 public:
  /// A surround keeps its coasts at `sea`. The skyline is surveyed on at most `survey_side` samples a side.
  Solid(std::shared_ptr<const HeightField> field, Base base, std::optional<float> sea, int survey_side);

  const Mesh& mesh() const { return mesh_; }
  const HeightField& field() const { return *field_; }
  bool is_block() const { return is_block_; }

  /// Adds all of it to a mesh, which must not outlast it.
  void add_to(Mesh& mesh) const;

  const Horizon& horizon() const { return horizon_; }
  const std::optional<Surround>& surround() const { return surround_; }

  /// Of the field and its walls, but not of a surround.
  const Box& bounds() const { return bounds_; }

  bool has_holes() const { return tracer_.has_holes(); }

  /// NaN over a hole. Beyond the edge of a field with no surround, it is the edge's.
  float ground_height(float x, float y) const;

  /// The place on the terrain that a point shows: its own, unless it is in the surround.
  Vec2 source_of(const Vec3& at) const {
    return surround_ && !field_->spans(at) ? surround_->source_of(at.x, at.y) : Vec2(at.x, at.y);
  }

  /// Gives each probe its hit, if it has one.
  void trace(std::span<RayHit> probes) const;

 private:
  /// Whether the tracer has stopped it at the rim of a hole, and not on the ground.
  bool is_within_wall(const RayHit& probe) const;
  /// For a probe that has missed the field.
  void trace_surround(RayHit& probe) const;

  std::shared_ptr<const HeightField> field_;
  Horizon horizon_;
  HeightTracer tracer_;
  std::optional<Surround> surround_;
  Mesh mesh_;
  Box bounds_;
  bool is_block_;
};

}  // namespace scarp
