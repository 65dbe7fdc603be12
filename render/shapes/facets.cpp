#include "scarp/render/shapes/facets.hpp"

#include "scarp/core/parallel.hpp"
#include "scarp/render/maths/lookup.hpp"

namespace scarp {
namespace {

using Imath::V2d;

constexpr double raster_cells = 768;

/// The corners of a tiling, as whole steps along two axes. Hexagons are the triangles' lattice with
/// every third point a centre.
struct Lattice {
  CellShape shape;
  V2d origin;
  V2d first;
  V2d second;

  V2d point(int i, int j) const { return origin + first * i + second * j; }
  V2d steps(const V2d& place) const {
    return V2d((place - origin).cross(second), first.cross(place - origin)) / first.cross(second);
  }
  bool is_centre(int i, int j) const { return shape == CellShape::hexagon && (i - j) % 3 == 0; }
};

Lattice lattice_of(const Tiling& tiling) {
  const V2d edge(tiling.edge.x, tiling.edge.y);
  const V2d square_on(-edge.y, edge.x);
  return {tiling.shape,
          {tiling.origin.x, tiling.origin.y},
          edge,
          tiling.shape == CellShape::square ? square_on : edge / 2 + square_on * (std::numbers::sqrt3 / 2)};
}

Lattice choose_lattice(const Terrain& terrain, const V2d& extent, int cells) {
  const double wanted = std::max(std::max(extent.x, extent.y) / cells, 1.0);
  if (terrain.tilings.empty()) {
    const auto whole_cells = [&](double side) { return side / std::max(1.0, std::round(side / wanted)); };
    return {CellShape::square, V2d(0), {whole_cells(extent.x), 0}, {0, whole_cells(extent.y)}};
  }
  const Tiling& tiling = *std::ranges::min_element(terrain.tilings, {}, [&](const Tiling& level) {
    const double across =
        std::hypot(level.edge.x, level.edge.y) * (level.shape == CellShape::hexagon ? 1.5 : 1);
    return std::abs(std::log(across / wanted));
  });
  return lattice_of(tiling);
}

/// The part of a segment inside the rectangle from the origin to `extent`, if it has any length.
std::optional<std::array<V2d, 2>> clipped(const V2d& from, const V2d& to, const V2d& extent) {
  constexpr double slack = 1e-6;
  double enter = 0;
  double leave = 1;
  for (const int axis : {0, 1}) {
    const double a = (-slack - from[axis]) / (to[axis] - from[axis]);
    const double b = (extent[axis] + slack - from[axis]) / (to[axis] - from[axis]);
    enter = std::max(enter, std::min(a, b));
    leave = std::min(leave, std::max(a, b));
  }
  if (leave - enter < 1e-4) return std::nullopt;
  return std::array{from + (to - from) * enter, from + (to - from) * leave};
}

/// The part of the raster that is drawn, in its samples.
struct Window {
  V2d least;
  V2d most;
};

/// A row of edges that ran just inside the border would double it. The window ends on such a row instead.
Window window_for(const Lattice& lattice, const V2d& extent) {
  constexpr double sliver = 0.5;  // Of the rows' spacing.
  Window window{V2d(0), extent};
  for (const V2d& along : {lattice.first, lattice.second, lattice.first - lattice.second}) {
    for (const int axis : {0, 1}) {
      const bool is_edge = lattice.shape != CellShape::square || along != lattice.first - lattice.second;
      if (!is_edge || std::abs(along[axis]) > 1e-9 * along.length()) continue;
      const double spacing = std::abs(lattice.first.cross(lattice.second)) / along.length();
      const double first = lattice.origin[axis] - spacing * std::floor(lattice.origin[axis] / spacing);
      const double last = first + spacing * std::floor((extent[axis] - first) / spacing);
      if (last <= first) continue;
      if (first < sliver * spacing) window.least[axis] = first;
      if (extent[axis] - last < sliver * spacing) window.most[axis] = last;
    }
  }
  return window;
}

/// The lattice on a raster of this `extent` that spans the window.
Lattice seen_through(const Window& window, const Lattice& lattice, const V2d& extent) {
  const V2d scale = extent / (window.most - window.least);
  return {lattice.shape, (lattice.origin - window.least) * scale, lattice.first * scale,
          lattice.second * scale};
}

/// Calls `visit` with each place of the lattice that is on the raster, or near it.
template <class Visit>
void for_each_place(const Lattice& lattice, const V2d& extent, const Visit& visit) {
  V2d least(infinity);
  V2d most(-infinity);
  for (const V2d& share : {V2d(0, 0), V2d(1, 0), V2d(0, 1), V2d(1, 1)}) {
    const V2d steps = lattice.steps(extent * share);
    least = {std::min(least.x, steps.x), std::min(least.y, steps.y)};
    most = {std::max(most.x, steps.x), std::max(most.y, steps.y)};
  }
  for (int j = static_cast<int>(least.y) - 2; j < most.y + 1; ++j) {
    for (int i = static_cast<int>(least.x) - 2; i < most.x + 1; ++i) visit(i, j);
  }
}

enum class Line { edge, spoke };

std::vector<std::array<Point, 2>> lines_of(const Lattice& lattice, const V2d& extent, Line wanted) {
  std::vector<std::array<Point, 2>> lines;
  const auto join = [&](int i, int j, int next_i, int next_j) {
    if ((lattice.is_centre(i, j) || lattice.is_centre(next_i, next_j)) != (wanted == Line::spoke)) return;
    if (const auto line = clipped(lattice.point(i, j), lattice.point(next_i, next_j), extent)) {
      lines.push_back({{{(*line)[0].x, (*line)[0].y}, {(*line)[1].x, (*line)[1].y}}});
    }
  };
  for_each_place(lattice, extent, [&](int i, int j) {
    join(i, j, i + 1, j);
    join(i, j, i, j + 1);
    if (lattice.shape != CellShape::square) join(i + 1, j, i, j + 1);
  });
  return lines;
}

std::vector<std::array<Point, 4>> squares_of(const Lattice& lattice, const V2d& extent) {
  std::vector<std::array<Point, 4>> squares;
  if (lattice.shape != CellShape::square) return squares;
  const auto corner = [&](int i, int j) {
    return Point{std::clamp(lattice.point(i, j).x, 0., extent.x),
                 std::clamp(lattice.point(i, j).y, 0., extent.y)};
  };
  for_each_place(lattice, extent, [&](int i, int j) {
    const std::array square = {corner(i, j), corner(i + 1, j), corner(i + 1, j + 1), corner(i, j + 1)};
    if (std::min(std::abs(square[2].x - square[0].x), std::abs(square[2].y - square[0].y)) > 1)
      squares.push_back(square);
  });
  return squares;
}

}  // namespace

Facets faceted(const Terrain& terrain, int cells) {
  const Grid<float>& heights = terrain.heights;
  const V2d extent(heights.width() - 1, heights.height() - 1);
  const Lattice lattice = choose_lattice(terrain, extent, cells);
  const auto fine_cells = [&](double side) {
    return std::max(1, static_cast<int>(std::lround(side * raster_cells / std::max(extent.x, extent.y))));
  };
  const Size fine{fine_cells(extent.x) + 1, fine_cells(extent.y) + 1};
  const V2d fine_extent(fine.width - 1, fine.height - 1);
  const V2d pitch = extent / fine_extent;
  const Window window = window_for(lattice, extent);

  Facets facets{{.heights = Grid<float>(fine), .metres_per_unit = terrain.metres_per_unit}};
  if (terrain.cell_size)
    facets.terrain.cell_size = {terrain.cell_size->east * pitch.x, terrain.cell_size->north * pitch.y};
  parallel_for(fine.height, [&](int row) {
    for (int column = 0; column < fine.width; ++column) {
      const V2d steps =
          lattice.steps(window.least + (window.most - window.least) * V2d(column, row) / fine_extent);
      const int i = static_cast<int>(std::floor(steps.x));
      const int j = static_cast<int>(std::floor(steps.y));
      const Vec2 within(steps - V2d(i, j));
      const auto corner = [&](int di, int dj) {
        const Vec2 place(lattice.point(i + di, j + dj));
        return GridCell(heights.size(), place.x, place.y).blend_of(heights);
      };
      const int far = within.x + within.y > 1 ? 1 : 0;
      const Vec2 weights = far ? Vec2(1 - within.y, 1 - within.x) : within;
      facets.terrain.heights(column, row) = lattice.shape == CellShape::square
                                                ? GridCell({2, 2}, within.x, within.y).blend_of(corner)
                                                : corner(far, far) * (1 - weights.x - weights.y) +
                                                      corner(1, 0) * weights.x + corner(0, 1) * weights.y;
    }
  });

  const Lattice seen = seen_through(window, lattice, fine_extent);
  facets.edges = lines_of(seen, fine_extent, Line::edge);
  facets.spokes = lines_of(seen, fine_extent, Line::spoke);
  facets.squares = squares_of(seen, fine_extent);
  if (!terrain.tilings.empty()) {
    facets.base_edges = lines_of(seen_through(window, lattice_of(terrain.tilings.front()), fine_extent),
                                 fine_extent, Line::edge);
  }
  return facets;
}

}  // namespace scarp
