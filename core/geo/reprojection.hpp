// From the samples of one raster on a planet to those of another, in any two coordinate systems.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "scarp/core/geo/frame.hpp"

namespace scarp {

/// A raster in degrees with no coordinate system is taken to be.
bool is_on_earth(const Georeference& place);

/// The place at the middle of a raster on a planet.
LonLat centre_of(const MapFrame& raster);

/// A grid of unit cells in the system that `definition` gives: an authority's code, WKT or a PROJ string. A
/// string that names no ellipsoid takes that of `ground`. Refuses a system of another planet.
Georeference grid_in(std::string definition, const Georeference& ground);

/// The same in the longitudes and latitudes that a `LonLat` has on that ground.
Georeference degree_grid_on(const Georeference& ground);

/// The longitudes and latitudes that a system is meant for, as a raster on `ground`. All of them, if it does
/// not say.
MapFrame area_of_use(const Georeference& system, const Georeference& ground);

/// The rectangle in `system` that holds the raster, less any tail that runs off toward infinity, as a pole
/// does in Mercator's projection. Refuses a system that cannot show the raster.
Extent bounds_in(const MapFrame& raster, Georeference system);

/// The span of some coordinates, less any tail that runs far beyond the bulk of them.
std::pair<double, double> span_of_bulk(std::vector<double> values);

/// Interpolates on a lattice where that is right to a small part of a sample, and asks PROJ elsewhere. Safe
/// on any thread.
class Reprojection {
 public:
  Reprojection(const MapFrame& from, const MapFrame& to);

  /// Empty where the two do not map one to one.
  std::optional<Point> operator()(Point sample) const;

 private:
  struct Lattice;
  std::shared_ptr<const Lattice> lattice_;
};

}  // namespace scarp
