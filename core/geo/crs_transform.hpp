#pragma once

#include <mutex>
#include <span>

#include "scarp/core/geo/crs.hpp"
#include "scarp/core/terrain.hpp"

namespace scarp {

/// Carries x and y from one coordinate system into another, and back. Safe on any thread.
class CrsTransform {
 public:
  /// Needs a `GdalSession`.
  CrsTransform(OGRSpatialReferenceH from, OGRSpatialReferenceH to)
      : forward_(OCTNewCoordinateTransformation(from, to)),
        backward_(OCTNewCoordinateTransformation(to, from)) {}

  bool exists() const { return forward_ && backward_; }

  /// In place. A point that cannot be carried becomes NaN.
  void forward(std::span<Point> points) const { carry(forward_, points); }
  void backward(std::span<Point> points) const { carry(backward_, points); }

 private:
  void carry(const TransformHandle& transform, std::span<Point> points) const {
    const std::scoped_lock lock(mutex_);
    const GdalSession session;
    for (Point& at : points) {
      const bool is_done = transform && std::isfinite(at.x + at.y) &&
                           OCTTransform(transform.get(), 1, &at.x, &at.y, nullptr) != 0;
      if (!is_done || !std::isfinite(at.x + at.y)) at = {NAN, NAN};
    }
  }

  mutable std::mutex mutex_;
  TransformHandle forward_;
  TransformHandle backward_;
};

}  // namespace scarp
