// A terrain reduced to the cells of one tiling, for wireframes.
#pragma once

#include <array>

#include "scarp/core/terrain.hpp"

namespace scarp {

struct Facets {
  Terrain terrain;  ///< Straight along every cell edge, on a raster fine enough to show the creases.
  std::vector<std::array<Point, 2>> edges;       ///< In that raster's samples, clipped to it.
  std::vector<std::array<Point, 2>> base_edges;  ///< The same for the coarsest tiling, if there is one.
  /// Where the surface may turn out of sight between edges: from the middle of each hexagon to its corners,
  /// and anywhere in a square, which is twisted.
  std::vector<std::array<Point, 2>> spokes;
  std::vector<std::array<Point, 4>> squares;  ///< The corners of each in turn, moved onto the raster.
};

/// Uses the terrain's own tiling that is nearest to `cells` across, or squares if it has none.
Facets faceted(const Terrain& terrain, int cells);

}  // namespace scarp
