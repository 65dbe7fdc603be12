// From where a file says that it lies to a terrain's own conventions, and back.
#pragma once

#include <optional>

#include "scarp/core/terrain.hpp"

namespace scarp {

/// The same ground under a raster of another size.
Georeference resized_place(Georeference place, Size from, Size to);

/// Whether two places agree to a small part of a cell over the whole raster. Their systems do not count.
bool is_same_grid(const Georeference& first, const Georeference& second, Size size);

bool covers_the_globe(const Georeference& place, Size size);

/// The place of a sphere's raster.
Georeference whole_globe(Size size, std::string crs = {});

/// Where a file should say that a terrain lies. With a cell size and no place, its lower left corner is at
/// (0, 0) on no map. Empty if it has no scale.
std::optional<Georeference> written_place(const Terrain& terrain);

/// Whether a grid that names no coordinate system could be in degrees, and as lengths would be dwarfed by its
/// relief. `step` is that of the file's own columns.
bool looks_like_degrees(const Extent& bounds, double step, double relief);

/// A cell's ground size in metres, at the centre of the raster. Empty where the unit of x and y is unknown.
std::optional<CellSize> ground_cell(const Georeference& place, Size size);

/// The length of a degree of longitude at the middle latitude, over that at the equator.
double parallel_length(const Extent& degrees);

/// The size of the sphere's raster that a whole-globe raster becomes.
Size sphere_size(Size size);

/// A north-up raster of the whole globe as a sphere's raster, resampled only if it must be.
Grid<float> onto_sphere(Grid<float> heights, const Georeference& placement);

}  // namespace scarp
