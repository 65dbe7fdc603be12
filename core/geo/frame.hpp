// Between a terrain's samples, its own coordinates, and longitude and latitude.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "scarp/core/terrain.hpp"

namespace scarp {

class CrsTransform;

/// In some coordinate system: x grows to the east and y to the north.
struct MapPoint {
  double x = 0;
  double y = 0;

  bool operator==(const MapPoint&) const = default;
};

/// Degrees: of WGS 84 on the Earth, and of the terrain's own ellipsoid elsewhere.
struct LonLat {
  double lon = 0;
  double lat = 0;

  bool operator==(const LonLat&) const = default;
};

/// A terrain's own coordinates: its file's if it has any, longitude and latitude on a sphere, and otherwise
/// the scene's x and y, in which the samples of the longer side run from -1 to 1.
Georeference own_coordinates(const Terrain& terrain);

/// The last of those.
Georeference scene_coordinates(Size size, CellSize cell);

/// A `Point` here is a column and a row, whole at a sample. Cheap to copy, and safe on any thread.
class MapFrame {
 public:
  explicit MapFrame(const Terrain& terrain) : MapFrame(own_coordinates(terrain), terrain.heights.size()) {}
  MapFrame(Georeference georeference, Size size);

  const Georeference& georeference() const { return georeference_; }
  Size size() const { return size_; }

  /// To the outer edges of the cells, half a step beyond the outermost samples.
  Extent bounds() const { return georeference_.extent(size_); }
  bool covers(Point sample) const;

  Point middle() const { return {(size_.width - 1) / 2., (size_.height - 1) / 2.}; }

  MapPoint coordinates_of(Point sample) const;

  /// An x that repeats, as a longitude does, is taken by the turn that is nearest to the terrain.
  Point sample_at(MapPoint own) const;

  bool is_on_planet() const;

  /// Each is empty off a planet, and where the projection has no such point.
  std::optional<LonLat> lon_lat_of(Point sample) const;
  std::optional<Point> sample_at(LonLat place) const;

  /// A step of one sample's length towards true north. Straight up the raster, (0, -1), off a planet.
  Point north_at(Point sample) const;

  /// "x runs from … to … and y from … to …", and where that is, for a message.
  std::string span_in_words() const;

  /// "EPSG:32632" or a PROJ string; empty where there is no system.
  std::string crs_name() const;

  /// The unit of x and y as an axis prints it: "m", "ft" or "°". Empty where it is unknown.
  std::string unit() const;

 private:
  Georeference georeference_;
  Size size_;
  double period_ = 0;                               ///< Of x, where the planet repeats along it; otherwise 0.
  std::shared_ptr<const CrsTransform> to_degrees_;  ///< Null unless `crs` lies on a planet.
};

}  // namespace scarp
