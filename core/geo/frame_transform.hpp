// Between a terrain's samples and the coordinates of another system.
#pragma once

#include <span>

#include "scarp/core/geo/frame.hpp"

namespace scarp {

/// Cheap to copy, and safe on any thread.
class FrameTransform {
 public:
  /// `crs` is WKT or "EPSG:4326", and an empty one is the terrain's own. Refuses a system that has no
  /// relation to the terrain's.
  FrameTransform(MapFrame frame, const std::string& crs);

  const MapFrame& frame() const { return frame_; }

  /// In place, with east first. A point that cannot be carried over becomes NaN.
  void to_samples(std::span<Point> points) const;
  void from_samples(std::span<Point> points) const;

 private:
  MapFrame frame_;
  std::shared_ptr<const CrsTransform> to_frame_;  ///< Null where the two share their coordinates.
};

}  // namespace scarp
