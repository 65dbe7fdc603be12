#include "scarp/core/geo/reprojection.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <regex>

#include "scarp/core/error.hpp"
#include "scarp/core/geo/crs_transform.hpp"
#include "scarp/core/geo/ellipsoid.hpp"
#include "scarp/core/geo/lines.hpp"

namespace scarp {
namespace {

constexpr int lattice_cells = 128;        // Along each side.
constexpr double most_bend = 1.0 / 128;   // Of a lattice cell, from its corners' mean to its true middle.
constexpr double round_trip_error = 0.1;  // Samples.

CrsHandle system_of(const Georeference& place) {
  return horizontal(parse_crs(place.crs.empty() ? SRS_WKT_WGS84_LAT_LONG : place.crs).get());
}

Georeference unit_grid(const CrsHandle& crs) {
  return {.crs = wkt_of(crs.get()), .in_degrees = has_degree_axes(crs.get())};
}

/// A corner of the lattice that divides a raster evenly, or a place between corners.
Point lattice_place(Size raster, double column, double row) {
  return {column * raster.width / lattice_cells - 0.5, row * raster.height / lattice_cells - 0.5};
}

/// Between the samples of two rasters. It is made under a `GdalSession`.
struct ExactTransform {
  MapFrame from;
  MapFrame to;
  CrsTransform systems{system_of(from.georeference()).get(), system_of(to.georeference()).get()};

  /// Off a projection's edge PROJ may wrap round instead of failing; only a true place comes back to itself.
  std::optional<Point> operator()(Point sample) const {
    if (!systems.exists())
      refuse(fmt::format("PROJ cannot carry places between {} and {}", from.crs_name(), to.crs_name()));
    const MapPoint start = from.coordinates_of(sample);
    Point there{start.x, start.y};
    systems.forward({&there, 1});
    Point back = there;
    systems.backward({&back, 1});
    const Georeference& grid = from.georeference();
    const double across =
        grid.in_degrees ? std::remainder(back.x - start.x, 360) * std::cos(start.y * std::numbers::pi / 180)
                        : back.x - start.x;
    if (!(std::hypot(across / grid.x_step, (back.y - start.y) / grid.y_step) < round_trip_error))
      return std::nullopt;
    return to.sample_at(MapPoint{there.x, there.y});
  }
};

}  // namespace

bool is_on_earth(const Georeference& place) {
  const GdalSession session;
  return share_a_planet(system_of(place).get(), system_of({}).get());
}

LonLat centre_of(const MapFrame& raster) { return raster.lon_lat_of(raster.middle()).value_or(LonLat()); }

Georeference degree_grid_on(const Georeference& ground) {
  const GdalSession session;
  return unit_grid(usual_degrees(system_of(ground).get()));
}

Georeference grid_in(std::string definition, const Georeference& ground) {
  const GdalSession session;
  const CrsHandle own = system_of(ground);
  if (definition.find("proj=") != std::string::npos &&
      !std::regex_search(definition, std::regex(R"(\b(R|a|ellps|datum)=)"))) {
    definition += is_on_earth(ground) ? " +datum=WGS84"
                                      : fmt::format(" +a={} +b={}", OSRGetSemiMajor(own.get(), nullptr),
                                                    OSRGetSemiMinor(own.get(), nullptr));
  }
  const CrsHandle crs = horizontal(parse_crs(definition).get());
  if (!lies_on_a_planet(crs.get())) refuse("it is not the system of a map");
  for (const int axis : {0, 1}) {
    OGRAxisOrientation way = OAO_Other;
    OSRGetAxis(crs.get(), nullptr, axis, &way);
    if (way == OAO_West)
      refuse(
          "an axis of it runs west, which would turn or mirror the map; name its form that runs east and "
          "north");
  }
  if (!share_a_planet(crs.get(), own.get())) {
    refuse(fmt::format("it is for a planet whose radius is {:.7g} m, and this terrain's is {:.7g} m",
                       OSRGetSemiMajor(crs.get(), nullptr), OSRGetSemiMajor(own.get(), nullptr)));
  }
  return unit_grid(crs);
}

MapFrame area_of_use(const Georeference& system, const Georeference& ground) {
  const GdalSession session;
  Extent area;
  if (OSRGetAreaOfUse(system_of(system).get(), &area.west, &area.south, &area.east, &area.north, nullptr) ==
      0)
    area = {-180, -90, 180, 90};
  if (area.east < area.west) area.east += 360;
  return {{area.west, area.north, (area.east - area.west) / lattice_cells,
           (area.north - area.south) / lattice_cells, degree_grid_on(ground).crs, true},
          {lattice_cells, lattice_cells}};
}

std::pair<double, double> span_of_bulk(std::vector<double> values) {
  std::ranges::sort(values);
  const double low = values[values.size() / 8];
  const double high = values[values.size() - 1 - values.size() / 8];
  return {std::max(values.front(), low - (high - low)), std::min(values.back(), high + (high - low))};
}

Extent bounds_in(const MapFrame& raster, Georeference system) {
  constexpr double widest_gap = 0.4;  // Between places on one piece of ground, as a share of their span.
  const GdalSession session;
  // Longitudes are taken by the turn that is nearest to the raster's middle.
  if (system.in_degrees) system.west = centre_of(raster).lon;
  const MapFrame target(system, {});
  const ExactTransform transform{raster, target};
  std::vector<double> xs;
  std::vector<double> ys;
  for (int row = 0; row <= lattice_cells; ++row) {
    for (int column = 0; column <= lattice_cells; ++column) {
      const std::optional<Point> there = transform(lattice_place(raster.size(), column, row));
      if (!there) continue;
      xs.push_back(target.coordinates_of(*there).x);
      ys.push_back(target.coordinates_of(*there).y);
    }
  }
  if (std::ssize(xs) < lattice_cells) refuse("the terrain lies outside what it can show");
  if (!system.in_degrees) {
    std::ranges::sort(xs);
    const auto is_torn = [&](double x, double next) {
      return next - x > widest_gap * (xs.back() - xs.front());
    };
    if (const auto gap = std::ranges::adjacent_find(xs, is_torn);
        gap - xs.begin() > lattice_cells && xs.end() - gap > lattice_cells)
      refuse(
          "its edge cuts the terrain in two. Name one whose centre is nearer, such as mercator or "
          "equal-earth");
    const auto [west, east] = span_of_bulk(std::move(xs));
    const auto [south, north] = span_of_bulk(std::move(ys));
    return {west, south, east, north};
  }
  Extent bounds{std::ranges::min(xs), std::ranges::min(ys), std::ranges::max(xs), std::ranges::max(ys)};
  for (const double pole : {-90, 90}) {
    const std::optional<Point> sample = raster.sample_at(LonLat{0, pole});
    if (sample && raster.covers(*sample) && !raster.georeference().in_degrees)
      bounds = {-180, std::min(bounds.south, pole), 180, std::max(bounds.north, pole)};
  }
  return bounds;
}

struct Reprojection::Lattice {
  enum class Cell : char { smooth, rough, unmapped };

  Lattice(const MapFrame& from, const MapFrame& to) : exact{from, to} {
    for (int row = 0; row <= lattice_cells; ++row) {
      for (int column = 0; column <= lattice_cells; ++column)
        nodes(column, row) = exact(lattice_place(from.size(), column, row));
    }
    for (int row = 0; row < lattice_cells; ++row) {
      for (int column = 0; column < lattice_cells; ++column) cells(column, row) = kind_of(column, row);
    }
  }

  Cell kind_of(int column, int row) const {
    const std::array known = {nodes(column, row), nodes(column + 1, row), nodes(column, row + 1),
                              nodes(column + 1, row + 1),
                              exact(lattice_place(exact.from.size(), column + 0.5, row + 0.5))};
    const auto mapped = std::ranges::count(known, true, &std::optional<Point>::has_value);
    if (mapped < std::ssize(known)) return mapped == 0 ? Cell::unmapped : Cell::rough;
    const double side =
        std::min(distance_between(*known[0], *known[3]), distance_between(*known[1], *known[2]));
    return distance_between(between(column, row, 0.5, 0.5), *known[4]) < most_bend * side ? Cell::smooth
                                                                                          : Cell::rough;
  }

  Point between(int column, int row, double across, double down) const {
    const auto along = [&](int y) { return part_way(*nodes(column, y), *nodes(column + 1, y), across); };
    return part_way(along(row), along(row + 1), down);
  }

  ExactTransform exact;
  Grid<std::optional<Point>> nodes{{lattice_cells + 1, lattice_cells + 1}};
  Grid<Cell> cells{{lattice_cells, lattice_cells}};
};

Reprojection::Reprojection(const MapFrame& from, const MapFrame& to) {
  const GdalSession session;
  lattice_ = std::make_shared<Lattice>(from, to);
}

std::optional<Point> Reprojection::operator()(Point sample) const {
  const Size size = lattice_->exact.from.size();
  const double x = (sample.x + 0.5) * lattice_cells / size.width;
  const double y = (sample.y + 0.5) * lattice_cells / size.height;
  if (x >= 0 && y >= 0 && x < lattice_cells && y < lattice_cells) {
    const auto column = static_cast<int>(x);
    const auto row = static_cast<int>(y);
    const Lattice::Cell cell = lattice_->cells(column, row);
    if (cell == Lattice::Cell::smooth) return lattice_->between(column, row, x - column, y - row);
    if (cell == Lattice::Cell::unmapped) return std::nullopt;
  }
  return lattice_->exact(sample);
}

}  // namespace scarp
