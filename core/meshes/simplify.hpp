// Fewer triangles, with a bound on the error that holds at every sample.
#pragma once

#include <cstdint>

#include "scarp/core/meshes/mesh_space.hpp"

namespace scarp {

/// Not zero for each cell that a mesh covers.
using CellMask = Grid<std::uint8_t>;

/// The cells that have a height at all four corners. Refuses a terrain with none.
CellMask whole_cells(const MeshSpace& space);

/// False off the raster.
inline bool has_cell(const CellMask& cells, int x, int y) {
  return x >= 0 && y >= 0 && x < cells.width() && y < cells.height() && cells(x, y) != 0;
}

/// Covers just those cells, and a sphere's poles, without cracks. Every sample on their outline is a vertex,
/// and no sample is further than `max_error`, in the heights' unit, from its place on the mesh.
std::vector<NodeTriangle> simplified(const MeshSpace& space, const CellMask& cells, double max_error);

}  // namespace scarp
