// A terrain's lakes and rivers, from its own drainage.
#pragma once

#include <vector>

#include "scarp/core/terrain.hpp"

namespace scarp {

struct Wetness {
  double lakes = 0;   ///< How full the hollows are, from their floors at 0 to their rims at 1.
  double rivers = 0;  ///< How many streams there are: none at 0, and every brook at 1.

  bool operator==(const Wetness&) const = default;
};

/// A point on a river's smoothed course.
struct Station {
  Point place;    ///< In samples.
  float height;   ///< Of the ground.
  float area;     ///< What drains through it, as a share of the raster's.
  int next;       ///< The station downstream; itself at a mouth: the sea, a lake, a hole or the edge.
  int stem = -1;  ///< The greatest station that drains to it; −1 at a source.
};

struct Waters {
  /// The surface's height at each sample that a lake covers, and NaN at the rest. Empty if there is no lake.
  Grid<float> lake_levels;
  std::vector<Station> stations;
  float source_area = 0;  ///< The least `area` of a station.
};

/// Hollows of less than a ten-thousandth of the area stay dry, and rivers run through them. A lake that is
/// not full has no outflow.
Waters waters_of(const Terrain& terrain, Wetness wetness);

}  // namespace scarp
