#include "scarp/core/geo/spacing.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "scarp/core/geo/ellipsoid.hpp"

namespace scarp {
namespace {

using std::numbers::pi;

constexpr double side_per_relief = 5;
constexpr double radius_per_relief = 25;

/// Between this many nodes a side, the scale of a whole world's map is interpolated to a part in a thousand.
constexpr int max_nodes = 129;

/// The width of a row's cells over that of the middle row's, on a ball. Not 1 only where columns are
/// meridians.
double row_narrowing(const Terrain& terrain, int row) {
  const int rows = terrain.heights.height();
  if (terrain.domain == Domain::sphere) return std::sin(pi * (row + 0.5) / rows);
  if (!terrain.georeference || !terrain.georeference->in_degrees) return 1;
  const auto parallel_at = [&place = *terrain.georeference](double y) {
    // A row on a pole keeps the width that it has a quarter of a cell away.
    const double latitude = std::min(std::abs(place.north - y * place.y_step), 90 - place.y_step / 4);
    return std::cos(latitude * pi / 180);
  };
  return parallel_at(row + 0.5) / parallel_at(rows / 2.0);
}

/// Beyond a projection's outline a node is unknown, and the other stands for it.
GroundCell between(const GroundCell& first, const GroundCell& second, double share) {
  if (std::isnan(first.width + second.width)) return std::isnan(first.width) ? second : first;
  const auto blend = [=](double from, double to) { return from + share * (to - from); };
  return {blend(first.width, second.width),
          blend(first.height, second.height),
          blend(first.skew, second.skew),
          {blend(first.north.x, second.north.x), blend(first.north.y, second.north.y)}};
}

/// By the terrain's coordinate system; empty if it has none on a planet.
Grid<GroundCell> mapped_cells(const Terrain& terrain) {
  if (!terrain.georeference || terrain.georeference->crs.empty() || !terrain.cell_size) return {};
  const GdalSession session;
  const Georeference place = own_coordinates(terrain);
  const CrsHandle crs = horizontal(parse_crs(terrain.georeference->crs).get());
  if (!lies_on_a_planet(crs.get())) return {};
  const auto [width, height] = terrain.heights.size();
  Grid<GroundCell> nodes(OSRIsGeographic(crs.get()) != 0
                             ? Size{1, height}
                             : Size{std::min(width, max_nodes), std::min(height, max_nodes)});
  std::vector<MapPoint> points;
  for (int y = 0; y < nodes.height(); ++y) {
    for (int x = 0; x < nodes.width(); ++x) {
      const double column = 0.5 + x * (width - 1.0) / std::max(nodes.width() - 1, 1);
      const double row = 0.5 + y * (height - 1.0) / std::max(nodes.height() - 1, 1);
      double north = place.north - row * place.y_step;
      if (place.in_degrees) north = std::clamp(north, place.y_step / 4 - 90, 90 - place.y_step / 4);
      points.push_back({place.west + column * place.x_step, north});
    }
  }
  std::ranges::copy(ground_cells(crs.get(), points, {place.x_step, place.y_step}), nodes.values().begin());

  // These make metres the heights' unit, and follow a cell size that the user has set.
  const CellSize cell = *terrain.cell_size;
  const CellSize unit = ground_metres_per_unit(
      crs.get(), {place.west + place.x_step * width / 2, place.north - place.y_step * height / 2});
  const double across = cell.east / (unit.east * place.x_step);
  const double up = cell.north / (unit.north * place.y_step);
  bool is_true = true;
  for (GroundCell& node : nodes.values()) {
    node = {node.width * across, node.height * up, node.skew * across, node.north};
    is_true =
        is_true && std::max({std::abs(node.width / cell.east - 1), std::abs(node.height / cell.north - 1),
                             std::abs(node.skew / cell.east)}) < spacing_tolerance;
  }
  for (GroundCell& node : is_true && !place.in_degrees ? nodes.values() : std::span<GroundCell>())
    node = {cell.east, cell.north, 0, node.north};
  return nodes;
}

}  // namespace

CellSize cell_or_nominal(const Terrain& terrain) {
  if (terrain.cell_size) return *terrain.cell_size;
  const auto [width, height] = terrain.heights.size();
  const double span = height_range(terrain.heights).span();
  const double relief = span > 0 ? span : 1;
  const double side = terrain.domain == Domain::sphere
                          ? 2 * pi * radius_per_relief * relief / width
                          : side_per_relief * relief / std::max({width - 1, height - 1, 1});
  return {side, side};
}

GroundSpacing::GroundSpacing(const Terrain& terrain) : nodes_(mapped_cells(terrain)) {
  const auto [width, height] = terrain.heights.size();
  const CellSize cell = cell_or_nominal(terrain);
  nominal_ = {cell.east, cell.north};
  if (nodes_.empty()) {
    nodes_ = Grid<GroundCell>({1, height});
    for (int y = 0; y < height; ++y) nodes_(0, y) = {cell.east * row_narrowing(terrain, y), cell.north};
  }
  nodes_a_sample_ = {(nodes_.width() - 1.0) / std::max(width - 1, 1),
                     (nodes_.height() - 1.0) / std::max(height - 1, 1)};
}

GroundCell GroundSpacing::at(int column, int row) const {
  if (nodes_.width() == 1 && nodes_a_sample_.y == 1 && !std::isnan(nodes_(0, row).width))
    return nodes_(0, row);
  const Point place{column * nodes_a_sample_.x, row * nodes_a_sample_.y};
  const auto left = static_cast<int>(place.x);
  const auto top = static_cast<int>(place.y);
  const auto along = [&](int y) {
    return between(nodes_(left, y), nodes_(std::min(left + 1, nodes_.width() - 1), y), place.x - left);
  };
  const GroundCell cell = between(along(top), along(std::min(top + 1, nodes_.height() - 1)), place.y - top);
  return std::isnan(cell.width) ? nominal_ : cell;
}

}  // namespace scarp
