// Map units as metres on the ground, on any planet. Each function needs a `GdalSession`.
#pragma once

#include "scarp/core/geo/crs.hpp"
#include "scarp/core/geo/frame.hpp"
#include "scarp/core/geo/spacing.hpp"

namespace scarp {

/// The metres that one unit of x and one of y cover at a point. A projection whose scale there is within 1%
/// of true is taken as true.
CellSize ground_metres_per_unit(OGRSpatialReferenceH crs, MapPoint at);

/// In metres, for cells that measure `step` in x and y, at each of these points. NaN where there is no
/// ground.
std::vector<GroundCell> ground_cells(OGRSpatialReferenceH crs, std::span<const MapPoint> points,
                                     MapPoint step);

/// Whether x and y are longitude and latitude in degrees.
bool has_degree_axes(OGRSpatialReferenceH crs);

/// For an equirectangular projection, which is degrees under another name: degrees = origin + scale × units.
struct DegreeScale {
  MapPoint origin;
  MapPoint scale;
};

std::optional<DegreeScale> degree_scale_of(OGRSpatialReferenceH crs);

}  // namespace scarp
