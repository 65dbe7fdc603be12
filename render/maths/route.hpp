// A way across a terrain, and the distance along it on the ground.
#pragma once

#include "scarp/core/geo/place.hpp"
#include "scarp/core/parameters.hpp"

namespace scarp {

struct RouteFile {
  std::filesystem::path file;
  std::optional<std::string> layer;
  std::optional<std::string> crs;

  void declare(Parameters& p);
};

using Route = std::variant<RouteFile, std::vector<Place>>;

Codec<Route> route_codec();

struct RoutePoint {
  Point sample;  ///< It may be off the terrain.
  double distance = 0;
  bool starts_line = false;  ///< Nothing is known of the way from the point before, and it adds no distance.
};

enum class DistanceUnit { metres, degrees, none };

struct TracedRoute {
  std::vector<RoutePoint> points;  ///< Every vertex, and between them even steps of at most half a cell.
  DistanceUnit unit = DistanceUnit::none;
  std::vector<std::string> notes;
};

/// Each leg is straight on the terrain's map, or a geodesic if that is in degrees. Refuses a route that has
/// no length, or misses the terrain.
TracedRoute trace_route(const Route& route, const Terrain& terrain);

}  // namespace scarp
