// Where a terrain's rivers end, and how high its ground stands above that.
#pragma once

#include "scarp/core/terrain.hpp"

namespace scarp {

enum class Outlets {
  edges,   ///< The sea, holes and plains; with no sea, the lowest stretch of the edge too.
  lowest,  ///< The sea and holes; with no sea, the lowest ground.
};

struct BaseLevel {
  /// `share` is that of the area which is to be left alone, as a sea is.
  BaseLevel(const Terrain& terrain, Outlets outlets, std::optional<double> share);

  float height;
  bool is_sea;        ///< The ground below `height` is left alone.
  double relief = 0;  ///< The most that the ground stands above the base level. `land` is empty if this is 0.
  Grid<float> land;   ///< 1 there, and at most 0 where rivers end.
  Grid<float> plains;  ///< How far plains raise the base level above `height`. Empty if there are none.
  std::optional<Point> mouth;  ///< A sample where they end, on however coarse a raster.
};

/// Fills each hollow until it spills, so that all ground has a way down to an edge, a hole or `sea`. A sphere
/// or a tile with none of these drains to one sample.
void fill_closed_hollows(Terrain& terrain, std::optional<float> sea, std::uint64_t seed);

}  // namespace scarp
