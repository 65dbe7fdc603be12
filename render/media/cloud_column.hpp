// The cloud over one place on a planet: stratocumulus, cumulus, thunderheads and ice, each with its own
// forms.
#pragma once

#include "scarp/render/media/air_masses.hpp"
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
  static constexpr float edge_depth = 3.39f;  ///< The optical depth that reflects a quarter.

  /// Forms under a pixel of `footprint` radians are left out.
  CloudColumn(const AirMass& air, const ShellShape& shape, const Vec3& direction, float footprint);

  /// They fall as `dryness` rises, which is in deviations of the weather.
  CloudDepths depths(float dryness) const;

  struct Genus {
    float moisture;  ///< In deviations. Its edge is about where this equals the dryness.
    float body;      ///< The optical depth well inside that.
  };

 private:
  Genus deck_;
  Genus cumulus_;
  Genus humilis_;
  Genus ice_;
  float tower_;   ///< Its optical depth.
  float fringe_;  ///< Deviations outside the edge of cumulus, over which scraps too small to see thin out.
};

}  // namespace scarp
