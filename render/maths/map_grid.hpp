// A map's pixels as a raster in a coordinate system, and where a terrain's samples lie on it. Each sample is
// the centre of its own cell, so an unprojected picture of the raster's size shows one sample a pixel.
#pragma once

#include "scarp/core/geo/reprojection.hpp"
#include "scarp/render/maths/vectors.hpp"

namespace scarp {

/// What a map shows, whatever the size of its picture.
struct MapSheet {
  Georeference system;  ///< Only its coordinate system counts.
  Extent bounds;
  double x_stretch = 1;  ///< The length on the page of a unit of x, over that of a unit of y.
  bool is_reprojected = false;
  bool is_whole_planet = false;  ///< It then has an edge of its own, and needs no frame.

  double aspect() const { return (bounds.east - bounds.west) * x_stretch / (bounds.north - bounds.south); }
};

/// A terrain in its own coordinates.
MapSheet own_sheet(const Terrain& terrain);

/// A raster on a planet, in the system that `view.projection` names. Of a whole planet, it shows the part
/// that the system is meant for.
MapSheet projected_sheet(const MapFrame& raster, Domain domain, const std::string& projection);

class MapGrid {
 public:
  /// The sheet fits the picture at a zoom of 1. `aim` is the sample to put at the centre.
  MapGrid(const Terrain& terrain, const MapSheet& sheet, Size picture, double zoom, std::optional<Point> aim);

  /// Its samples are the centres of the picture's pixels.
  const MapFrame& pixels() const { return pixels_; }
  const MapSheet& sheet() const { return sheet_; }

  /// A place in the picture is in pixels from its top left corner. It may be outside.
  Vec2 place_of(MapPoint on_sheet) const;
  std::optional<Vec2> place_of(Point sample) const;
  std::optional<Vec2> place_of(LonLat place) const;

  /// The corners of the sheet in the picture: top left, and bottom right.
  std::pair<Vec2, Vec2> corners() const {
    return {place_of(MapPoint{sheet_.bounds.west, sheet_.bounds.north}),
            place_of(MapPoint{sheet_.bounds.east, sheet_.bounds.south})};
  }
  bool holds(const Vec2& place) const {
    const auto [first, last] = corners();
    return place.x >= first.x && place.y >= first.y && place.x <= last.x && place.y <= last.y;
  }

  /// The bearing on the page, in degrees, of the terrain's columns at the picture's centre.
  double rotation() const;

  /// It may be beyond the terrain.
  std::optional<Point> sample_at(const Vec2& place) const;
  std::optional<LonLat> lon_lat_at(const Vec2& place) const;

 private:
  MapFrame terrain_;
  MapSheet sheet_;
  MapFrame pixels_;
  bool wraps_;
  std::optional<Reprojection> to_pixels_;
  std::optional<Reprojection> to_terrain_;
};

}  // namespace scarp
