// Coordinate systems, on any planet. Each function needs a `GdalSession`.
#pragma once

#include <ogr_srs_api.h>

#include "scarp/core/geo/gdal_session.hpp"

namespace scarp {

using CrsHandle = GdalHandle<OSRRelease>;
using TransformHandle = GdalHandle<OCTDestroyCoordinateTransformation>;

/// From WKT, "EPSG:32632" or a PROJ string, with east before north. Refuses anything else.
CrsHandle parse_crs(const std::string& text);

/// Empty for a null system.
std::string wkt_of(OGRSpatialReferenceH crs);

/// Without the heights' datum.
CrsHandle horizontal(OGRSpatialReferenceH crs);

/// Whether it has a vertical axis that points down, as a datum of depths has.
bool counts_downward(OGRSpatialReferenceH crs);

/// Whether it has longitudes and latitudes at all; a site's own grid has none.
bool lies_on_a_planet(OGRSpatialReferenceH crs);

bool share_a_planet(OGRSpatialReferenceH first, OGRSpatialReferenceH second);

/// Longitude and latitude in degrees on the system's own ellipsoid.
CrsHandle own_degrees(OGRSpatialReferenceH crs);

/// What a user means by longitude and latitude: WGS 84 on the Earth, and `own_degrees` elsewhere.
CrsHandle usual_degrees(OGRSpatialReferenceH crs);

/// "EPSG:32632" where an authority has a code for it, and otherwise a PROJ string or WKT.
std::string short_name(OGRSpatialReferenceH crs);

/// Whether two systems, as WKT, give a point the same x and y. Two empty ones do. Needs no session.
bool is_same_map(const std::string& first, const std::string& second);

/// WKT as a .prj file holds it. Needs no session.
std::string esri_wkt(const std::string& crs);

}  // namespace scarp
