// Arrays of any shape, whose dimensions may have names and coordinates: NumPy's, xarray's and netCDF's.
#pragma once

#include <span>

#include "scarp/core/rasters/raster.hpp"

namespace scarp {

/// Whether its name or attributes make it an x or a y.
bool is_horizontal(const ArrayAxis& axis);

/// The dimensions that hold the bands, the rows and the columns; -1 for bands where there is one only.
/// Refuses a shape that is no raster's.
std::array<int, 3> raster_dimensions(std::span<const ArrayAxis> axes);

/// The axes of those three. With no name, that of the bands is called "channel" if it is the last.
std::array<ArrayAxis, 3> raster_axes(std::span<const ArrayAxis> axes);

/// Gives a raster what its axes say: whether its bands are colours, and its place if it has none yet.
/// `attributes` are the array's own, with the first and last value of any other coordinate as
/// "coordinates.NAME". Refuses coordinates that are not in order.
void apply_axes(Raster& raster, const std::array<ArrayAxis, 3>& axes, const Attributes& attributes);

GeoTransform transform_of(const Georeference& place);

}  // namespace scarp
