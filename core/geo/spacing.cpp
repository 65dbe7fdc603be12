#include "scarp/core/geo/spacing.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace scarp {
namespace {

using std::numbers::pi;

constexpr double side_per_relief = 5;
constexpr double radius_per_relief = 25;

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

}  // namespace scarp
