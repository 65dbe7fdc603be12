#include "scarp/render/maths/route.hpp"

#include <fmt/core.h>
#include <geodesic.h>

#include "scarp/core/features/longitudes.hpp"
#include "scarp/core/files.hpp"
#include "scarp/core/geo/crs.hpp"
#include "scarp/core/geo/frame_transform.hpp"
#include "scarp/core/geo/lines.hpp"
#include "scarp/core/geo/spacing.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/core/settings/combinators.hpp"

namespace scarp {
namespace {

using Course = std::vector<Point>;

constexpr double steps_per_cell = 2;
constexpr double most_points = 4e6;

/// A layer's lines; or else its areas' outlines.
std::vector<Course> lines_of(const VectorLayer& layer) {
  std::vector<Course> lines;
  std::vector<Course> outlines;
  for (const StoredFeature& feature : layer.features) {
    lines.insert(lines.end(), feature.lines.begin(), feature.lines.end());
    for (const Ring& ring : feature.rings) {
      if (!ring.is_hole) outlines.emplace_back(ring.points).push_back(ring.points.front());
    }
  }
  return lines.empty() ? outlines : lines;
}

/// In samples.
std::vector<Course> read_lines(const RouteFile& route, const MapFrame& frame,
                               std::vector<std::string>& notes) {
  const FeatureOptions options{.layer = route.layer.value_or(""), .crs = route.crs.value_or("")};
  std::vector<VectorLayer> layers = read_vector_file(route.file, options).layers;
  const auto has_no_line = [](const VectorLayer& layer) { return lines_of(layer).empty(); };
  const bool joins_points = std::ranges::all_of(layers, has_no_line);
  std::erase_if(
      layers, [&](const auto& layer) { return joins_points ? layer.features.empty() : has_no_line(layer); });
  if (layers.size() > 1) {
    std::vector<std::string> names;
    std::ranges::transform(layers, std::back_inserter(names), &VectorLayer::name);
    refuse("it has a route in several layers; choose " + list_alternatives(names) +
           ", as in along = { file = …, layer = … }");
  }
  VectorLayer& layer = layers.front();
  NoteCount lost;
  const bool in_degrees = settle_system(layer, options, extent_of(layer), frame);
  if (joins_points) join_points(layer, in_degrees, lost);
  if (in_degrees) {
    for (StoredFeature& feature : layer.features) drop_lost_fixes(feature, layer.is_logged, lost);
  }
  lost.report("point", "at 0, 0 left out, as a lost fix", notes);
  layer.unplaced.report("feature", "with no place", notes);
  std::vector<Course> lines = lines_of(layer);
  const FrameTransform transform(frame, layer.crs);
  for (Course& line : lines) transform.to_samples(line);
  return lines;
}

Point sample_of(const Place& place, const Terrain& terrain, const MapFrame& frame) {
  if (const auto* own = std::get_if<MapPoint>(&place)) return frame.sample_at(*own);
  const auto* degrees = std::get_if<LonLat>(&place);
  const std::optional<Point> sample = degrees ? frame.sample_at(*degrees) : std::nullopt;
  return sample ? *sample : locate(place, terrain, "a place in along");
}

/// Measures and divides the legs of a route.
class Legs {
 public:
  Legs(const Terrain& terrain, MapFrame frame) : frame_(std::move(frame)) {
    const Georeference& grid = frame_.georeference();
    cell_ = {grid.x_step, grid.y_step};
    if (const std::optional<CellSize>& cell = terrain.cell_size) {
      cell_ = {cell->east * terrain.metres_per_unit, cell->north * terrain.metres_per_unit};
      unit_ = DistanceUnit::metres;
    }
    if (!frame_.is_on_planet()) return;
    if (grid.crs.empty() && !terrain.cell_size) {
      geod_init(&planet_, 180 / std::numbers::pi, 0);  // A planet of no known size has only angles.
      unit_ = DistanceUnit::degrees;
      return;
    }
    const GdalSession session;
    const CrsHandle crs = parse_crs(grid.crs.empty() ? wgs84_degrees : grid.crs);
    const double radius = OSRGetSemiMajor(crs.get(), nullptr);
    geod_init(&planet_, radius, 1 - OSRGetSemiMinor(crs.get(), nullptr) / radius);
    unit_ = DistanceUnit::metres;
  }

  DistanceUnit unit() const { return unit_; }

  /// Adds the steps from the last of `points` to `to`.
  void add(Point to, std::vector<RoutePoint>& points) const {
    const RoutePoint from = points.back();
    if (distance_between(from.sample, to) == 0) return;
    if (frame_.georeference().in_degrees) return add_geodesic(from, to, points);
    const int steps = steps_for(distance_between(from.sample, to), points);
    for (int step = 1; step <= steps; ++step) {
      const Point next = part_way(from.sample, to, 1.0 * step / steps);
      points.push_back({next, points.back().distance + length(points.back().sample, next)});
    }
  }

 private:
  static int steps_for(double cells, const std::vector<RoutePoint>& points) {
    constexpr double rounding = 1e-6;
    stop_if_asked();
    const double steps = std::max(1.0, std::ceil(steps_per_cell * cells - rounding));
    if (steps + static_cast<double>(points.size()) > most_points)
      refuse("the route is millions of the terrain's cells long; is one of its places far astray?");
    return static_cast<int>(steps);
  }

  double length(Point from, Point to) const {
    const double on_grid = std::hypot((to.x - from.x) * cell_.east, (to.y - from.y) * cell_.north);
    const std::optional<LonLat> first = frame_.lon_lat_of(from);
    const std::optional<LonLat> last = frame_.lon_lat_of(to);
    if (!first || !last) return on_grid;
    double metres = 0;
    geod_inverse(&planet_, first->lat, first->lon, last->lat, last->lon, &metres, nullptr, nullptr);
    return std::abs(metres - on_grid) < spacing_tolerance * on_grid ? on_grid : metres;
  }

  void add_geodesic(const RoutePoint& from, Point to, std::vector<RoutePoint>& points) const {
    constexpr int probes = 16;  // A geodesic bends on the raster, and may leave by one side for the other.
    const MapPoint first = frame_.coordinates_of(from.sample);
    const MapPoint last = frame_.coordinates_of(to);
    if (std::max(std::abs(first.y), std::abs(last.y)) > 90)
      refuse("the route has a latitude beyond 90°; a place is [longitude, latitude]");
    geod_geodesicline line{};
    geod_inverseline(&line, &planet_, first.y, first.x, last.y, last.x, 0);
    const auto at = [&](double share) {
      MapPoint place;
      geod_position(&line, share * line.s13, &place.y, &place.x, nullptr);
      return place;
    };
    double widest = 0;
    for (int i = 0; i < probes; ++i) {
      const MapPoint a = at(1.0 * i / probes);
      const MapPoint b = at((i + 1.0) / probes);
      widest =
          std::max(widest, std::hypot(std::remainder(b.x - a.x, full_turn) / frame_.georeference().x_step,
                                      (b.y - a.y) / frame_.georeference().y_step));
    }
    const int steps = steps_for(probes * widest, points);
    for (int step = 1; step <= steps; ++step) {
      const double share = 1.0 * step / steps;
      points.push_back({step == steps ? to : frame_.sample_at(at(share)), from.distance + share * line.s13});
    }
  }

  MapFrame frame_;
  CellSize cell_;
  geod_geodesic planet_{};
  DistanceUnit unit_ = DistanceUnit::none;
};

}  // namespace

void RouteFile::declare(Parameters& p) {
  p.add("file", file, takes::path(), "");
  p.add("layer", layer, takes::text(), "");
  p.add("crs", crs, takes::text(), "");
}

Codec<Route> route_codec() {
  const Codec<std::vector<Place>> places = takes::list(place_codec(), 2);
  return {{"a vector file; a table of its `file` and a `layer` or a `crs`; or a list of two or more places, "
           "each " +
           place_codec().allowed.text},
          [places](const Value& value) -> std::optional<Route> {
            if (value.as<Value::Array>()) return places.decode(value);
            if (const auto file = takes::path().decode(value)) return RouteFile{*file};
            if (!value.find("file")) return std::nullopt;
            RouteFile route;
            parameters_of(route).read(value, "along");
            return route;
          },
          [places](Route route) {
            auto* named = std::get_if<RouteFile>(&route);
            if (!named) return places.encode(std::get<std::vector<Place>>(route));
            return named->layer || named->crs ? parameters_of(*named).write() : Value(named->file);
          }};
}

TracedRoute trace_route(const Route& route, const Terrain& terrain) {
  const MapFrame frame(terrain);
  const Legs legs(terrain, frame);
  TracedRoute traced{.unit = legs.unit()};
  std::vector<Course> lines(1);
  if (const auto* named = std::get_if<RouteFile>(&route)) {
    lines = reading(named->file, [&] { return read_lines(*named, frame, traced.notes); });
  } else {
    for (const Place& place : std::get<std::vector<Place>>(route))
      lines.front().push_back(sample_of(place, terrain, frame));
  }
  const std::string elsewhere = "the terrain, whose " + frame.span_in_words();
  std::vector<RoutePoint>& points = traced.points;
  for (const Course& line : lines) {
    if (std::ranges::any_of(line, [](Point at) { return std::isnan(at.x + at.y); }))
      refuse("the route has a place too far from " + elsewhere);
    if (points.empty() || distance_between(points.back().sample, line.front()) > 0)
      points.push_back({line.front(), points.empty() ? 0 : points.back().distance, true});
    for (const Point vertex : line) legs.add(vertex, points);
  }
  if (points.empty() || points.back().distance == 0) refuse("the route has no length: it needs two places");
  if (std::ranges::none_of(points, [&](const RoutePoint& point) { return frame.covers(point.sample); }))
    refuse("the route does not cross " + elsewhere);
  if (const auto count = std::ranges::count(points, true, &RoutePoint::starts_line); count > 1)
    traced.notes.push_back(
        fmt::format("is {} lines, taken in order. The breaks between them add no distance.", count));
  for (std::string& note : traced.notes) note.insert(0, "The route ");
  return traced;
}

}  // namespace scarp
