#pragma once

#include "scarp/core/terrain.hpp"

namespace scarp {

/// A raster's cell as the parallelogram that it is on the ground. "Up" is the way to the row above, and
/// "across" is at right angles to that.
struct GroundCell {
  double width = 1;   ///< Across, to the next column.
  double height = 1;  ///< Up, to the row above.
  double skew = 0;    ///< Up, to the next column.
  Point north{0, 1};  ///< Across and up, towards true north. Of any length.
};

}  // namespace scarp
