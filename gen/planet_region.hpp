// A region of a generated planet as a plane: the same field, sampled afresh between two meridians and two
// parallels, with cells that are square at its middle latitude.
#pragma once

#include "scarp/gen/algorithm.hpp"

namespace scarp {

/// The raster of the whole planet that sets a region's sea level, so that every region has the same.
inline constexpr Size planet_survey{1024, 512};

/// `crop` with its east beyond its west. Refuses one that is not in degrees, at the key of `table`.
Extent checked_region(const Value& table, Extent crop);

/// Its width over its height, on the ground.
double region_aspect(const Extent& region);

Georeference region_place(const Extent& region, Size size);

/// The request has a region. With a `sea_coverage` of 0 the terrain has no sea level, and with none it has
/// the algorithm's own or the usual one.
Terrain planet_region(const Algorithm& algorithm, const Request& request, std::optional<double> sea_coverage);

}  // namespace scarp
