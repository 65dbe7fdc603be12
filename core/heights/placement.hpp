// From where a file says that it lies to a terrain's own conventions, and back.
#pragma once

#include "scarp/core/heights/height_formats.hpp"

namespace scarp {

/// On the WGS 84 ellipsoid.
CellSize metres_per_degree(double latitude);

bool covers_the_globe(const Placement& placement, Size size);

/// The placement of a sphere's raster.
Placement whole_globe(Size size);

/// Where to say that a terrain lies; empty if it has no scale.
std::optional<Placement> placement_for(const Terrain& terrain);

/// Flips the samples, and `placement` with them, until row 0 is north and column 0 is west.
void turn_north_up(Grid<float>& samples, Placement& placement);

/// A cell's ground size in metres, at the centre of the raster.
CellSize ground_cell(const Placement& placement, const Grid<float>& heights);

/// The size of the sphere's raster that a whole-globe raster becomes.
Size sphere_size(Size size);

/// A north-up raster of the whole globe as a sphere's raster, resampled only if it must be.
Grid<float> onto_sphere(Grid<float> heights, const Placement& placement);

}  // namespace scarp
