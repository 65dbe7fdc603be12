// A terrain reduced to the cells of one tiling, for wireframes.
#pragma once

#include <array>

#include "scarp/core/terrain.hpp"

namespace scarp {

struct Facets {
  Terrain terrain;  ///< Straight along every cell edge, on a raster fine enough to show the creases.
  std::vector<std::array<Point, 2>> edges;       ///< In that raster's samples, clipped to it.
  std::vector<std::array<Point, 2>> base_edges;  ///< The same for the coarsest tiling, if there is one.
};

/// Uses the terrain's own tiling that is nearest to `cells` across, or squares if it has none.
Facets faceted(const Terrain& terrain, int cells);

}  // namespace scarp
