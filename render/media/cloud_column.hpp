// The cloud over one place on a planet: stratocumulus, cumulus, thunderheads and ice.
#pragma once

#include "scarp/render/media/cloud_genera.hpp"
#include "scarp/render/media/cloud_layer.hpp"

namespace scarp {

/// Optical.
struct CloudDepths {
  float low;  ///< Stratocumulus and cumulus.
  float ice;
  float tower;

  float high() const { return ice + tower; }
  float total() const { return low + high(); }
};

class CloudColumn {
 public:
  /// Forms under a pixel of `footprint` radians are left out.
  CloudColumn(const AirMass& air, const ShellShape& shape, const Vec3& direction, float footprint);

  /// They fall as `dryness` rises, which is in deviations of the weather.
  CloudDepths depths(float dryness) const;

 private:
  CloudGenus deck_;
  CloudGenus cumulus_;
  CloudGenus humilis_;
  CloudGenus ice_;
  float tower_;   ///< Its optical depth.
  float fringe_;  ///< Deviations outside the edge of cumulus, over which scraps too small to see thin out.
};

}  // namespace scarp
