#include "scarp/render/geometry/relief.hpp"

#include "scarp/core/heights/holes.hpp"
#include "scarp/core/parallel.hpp"

namespace scarp {
namespace {

constexpr double block_relief = 0.42;
constexpr double landscape_relief = 0.36;
// Rays lose precision on anything taller, and it would be a needle in any case.
constexpr double max_top = 50;

}  // namespace

Placement::Placement(const Terrain& terrain, const ViewSettings& view)
    : size(terrain.heights.size()), range(height_range(terrain.heights)) {
  const CellSize cell = terrain.cell_size.value_or(CellSize{});
  const double east = (size.width - 1) * cell.east;
  const double north = (size.height - 1) * cell.north;
  const double longer = std::max(east, north);
  half_extent = Vec2(Imath::V2d(east, north) / longer);
  double relief = view.base == Base::landscape ? landscape_relief : block_relief;
  if (terrain.cell_size) {
    metres_per_unit = longer / 2 * terrain.metres_per_unit;
    relief = range.span() / (longer / 2);
  }
  const double height = std::min(view.relief.value_or(relief) * view.exaggeration, max_top);
  top = static_cast<float>(height);
  if (range.span() > 0) z_per_height = height / range.span();
}

Vec2 Placement::position(Point sample) const {
  return Vec2(Imath::V2d(half_extent.x * (2 * sample.x / (size.width - 1) - 1),
                         half_extent.y * (1 - 2 * sample.y / (size.height - 1))));
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): taken by value in order to free it.
Relief::Relief(Grid<float> heights, const Placement& placement)
    : placement_(placement),
      sheet_(heights.size()),
      samples_per_unit_(Vec2(Imath::V2i(heights.width() - 1, heights.height() - 1)) /
                        (placement.half_extent * 2)),
      share_per_unit_(Vec2(0.5f) / placement.half_extent) {
  std::vector<float> eastings(heights.width());
  for (int column = 0; column < heights.width(); ++column)
    eastings[column] = placement.position({1. * column, 0}).x;
  parallel_for(heights.height(), [&](int row) {
    const float northing = placement.position({0, 1. * row}).y;
    for (int column = 0; column < heights.width(); ++column) {
      sheet_(column, row) = {eastings[column], northing, placement.z(heights(column, row))};
    }
  });
}

Vec3 Relief::vertex_normal(int column, int row) const {
  const Vec3& here = sheet_(column, row);
  // At an edge or a hole the difference is one-sided.
  const auto beside = [&](int x, int y) -> const Vec3& {
    const Vec3& there = sheet_(std::clamp(x, 0, size().width - 1), std::clamp(y, 0, size().height - 1));
    return std::isnan(there.z) ? here : there;
  };
  const Vec3 east = beside(column + 1, row) - beside(column - 1, row);
  const Vec3 north = beside(column, row - 1) - beside(column, row + 1);
  return unit({-east.z * north.y, -north.z * east.x, east.x * north.y});
}

SmoothPoint Relief::smooth_at(const Vec3& position) const {
  const GridCell cell = cell_at(position.x, position.y);
  const int far = cell.across + cell.down > 1 ? 1 : 0;
  const float north_east = far ? 1 - cell.down : cell.across;
  const float south_west = far ? 1 - cell.across : cell.down;
  SmoothPoint smooth{Vec3(0), Vec3(0)};
  const auto add_corner = [&](int column, int row, float weight) {
    const Vec3 normal = vertex_normal(column, row);
    smooth.normal += normal * weight;
    smooth.bulge += normal * (weight * std::max(0.f, (sheet_(column, row) - position).dot(normal)));
  };
  add_corner(cell.column + far, cell.row + far, 1 - north_east - south_west);
  add_corner(cell.column + 1, cell.row, north_east);
  add_corner(cell.column, cell.row + 1, south_west);
  // Rounding can put a point on a hole's rim into the hole's own cell.
  if (std::isnan(smooth.normal.x + smooth.normal.y)) return {zenith, Vec3(0)};
  return {unit(smooth.normal), smooth.bulge};
}

Grid<float> Relief::coarse_heights(int max_side) const {
  const double shrink = std::min(1.0, (max_side - 1.0) / (std::max(size().width, size().height) - 1));
  const auto shrunk = [&](int side) {
    return std::max(2, static_cast<int>(std::lround((side - 1) * shrink)) + 1);
  };
  Grid<float> coarse({shrunk(size().width), shrunk(size().height)});
  parallel_for(coarse.height(), [&](int row) {
    const int fine_row = static_cast<int>(std::lround(row * (size().height - 1.0) / (coarse.height() - 1)));
    const double step = (size().width - 1.0) / (coarse.width() - 1);
    const std::span<float> heights = coarse.row(row);
    for (int column = 0; column < coarse.width(); ++column) {
      heights[column] =
          sheet_(static_cast<int>(column * step + 0.5), fine_row).z;  // NOLINT(bugprone-incorrect-roundings)
    }
  });
  fill_holes(coarse, Domain::plane);
  // Every sample taken may have been a hole.
  if (std::isnan(coarse(0, 0))) return Grid<float>(coarse.size());
  return coarse;
}

std::vector<Quad> side_walls(const Relief& relief, float floor) {
  const Sheet& sheet = relief.sheet();
  std::vector<std::vector<Quad>> rows(sheet.size().height);
  parallel_for(sheet.size().height, [&](int row) {
    const auto hang = [&](const Vec3& from, const Vec3& to) {
      rows[row].push_back({from, to, Vec3(to.x, to.y, floor), Vec3(from.x, from.y, floor)});
    };
    bool west = false;
    for (int column = 0; column < sheet.size().width; ++column) {
      const bool here = sheet.has_cell(column, row);
      if (here != west) hang(sheet(column, row), sheet(column, row + 1));
      if (here != sheet.has_cell(column, row - 1)) hang(sheet(column, row), sheet(column + 1, row));
      west = here;
    }
  });
  std::vector<Quad> walls;
  for (const auto& row : rows) walls.insert(walls.end(), row.begin(), row.end());
  return walls;
}

}  // namespace scarp
