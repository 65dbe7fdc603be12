// What a terrain covers of a layer's own coordinates, and the parts of lines and areas that lie there.
#pragma once

#include <cmath>

#include "scarp/core/features/vector_file.hpp"
#include "scarp/core/geo/frame_transform.hpp"

namespace scarp {

inline constexpr Extent no_extent{HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL};

/// `box`, grown to hold the points.
Extent extent_of(std::span<const Point> points, Extent box = no_extent);

/// A box in a layer's coordinates that holds all of the terrain. Far from a terrain its projection folds over
/// or fails, so nothing outside this is carried into it.
class Window {
 public:
  /// `layer` is the extent of the features, which degrees do not need.
  Window(FrameTransform transform, const Extent& layer, bool in_degrees);

  const FrameTransform& transform() const { return transform_; }
  const Extent& box() const { return box_; }
  bool in_degrees() const { return in_degrees_; }

  /// The part of `extent` that is in it, at the turn where that is widest. Empty if there is none.
  std::optional<Extent> part_of(const Extent& extent) const;

  /// In samples, and NaN for those that are off the terrain.
  std::vector<Point> carry_points(std::span<const Point> points) const;

  /// Adds the stretches of a line that are on the terrain to `runs`, in samples.
  void carry_line(std::span<const Point> line, std::vector<std::vector<Point>>& runs) const;

 private:
  struct Vertex {
    Point stored;
    Point sample;
  };

  void cut(Point from, Point to, int halvings, std::vector<std::vector<Point>>& pieces) const;
  void follow(const Vertex& from, const Vertex& to, int halvings,
              std::vector<std::vector<Point>>& runs) const;
  std::vector<Point> samples_at(std::vector<Point> points) const;

  FrameTransform transform_;
  bool in_degrees_;
  Extent box_;
  double longest_step_;
};

/// Which area a point is inside, by the winding number of its rings.
class RingIndex {
 public:
  /// Outer rings turn one way, and holes the other. Those of one owner are together. It answers only for
  /// points in the window.
  RingIndex(std::span<const Ring> rings, const Window& window);

  /// The first owner whose rings hold it.
  std::optional<int> holder(Point at) const;

 private:
  struct Edge {
    Point from;
    Point to;
    int owner;
  };

  std::size_t band(double y) const;

  Extent box_ = no_extent;
  bool in_degrees_;
  std::vector<std::vector<Edge>> bands_;  ///< The edges that cross each range of y.
};

}  // namespace scarp
