// How open each part of a sea is to the swell, and how the swell turns to meet its shores.
#pragma once

#include "scarp/render/shapes/height_field.hpp"

namespace scarp {

/// Waves grow as the root of their fetch, which is taken over a fan of bearings round the swell's own, as
/// Saville's effective fetch is. Past the terrain's edge, the sea is open.
class WaveExposure {
 public:
  /// `sea` is its z.
  WaveExposure(std::shared_ptr<const HeightField> field, float sea, float metres_per_unit);

  /// The height of the waves at an x and y, beside those of open water. Land has that of the sea beside it.
  float at(const Vec3& place) const;

  /// Breakers stand where this is whole, and it grows out to sea. Shoaling turns them nearly parallel to the
  /// shore, so they follow its broad line, and peel along it.
  float phase(const Vec2& place) const;

 private:
  std::shared_ptr<const HeightField> field_;
  float metres_per_unit_;
  Grid<float> shares_;
  Grid<float> offings_;  ///< Distances from the shore, less its rocks and creeks.
};

}  // namespace scarp
