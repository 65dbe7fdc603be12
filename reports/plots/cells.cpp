#include "scarp/reports/plots/cells.hpp"

#include <cmath>
#include <complex>
#include <numbers>

namespace scarp::plots {

Point middle_of(const Polyline& cell) {
  const auto count = static_cast<double>(cell.size());
  Point middle;
  for (const Point corner : cell) middle = {middle.x + corner.x / count, middle.y + corner.y / count};
  return middle;
}

std::vector<Polyline> cells_near(const Tiling& tiling, Point centre, double radius) {
  using Vector = std::complex<double>;
  const Vector origin(tiling.origin.x, tiling.origin.y);
  const Vector a(tiling.edge.x, tiling.edge.y);
  const Vector b = a * std::polar(1., std::numbers::pi / (tiling.shape == CellShape::square ? 2 : 3));
  const Vector wanted(centre.x, centre.y);
  const int reach = static_cast<int>(2 * (std::abs(wanted - origin) + radius) / std::abs(a)) + 2;
  std::vector<Polyline> cells;
  for (int j = -reach; j <= reach; ++j) {
    for (int i = -reach; i <= reach; ++i) {
      const Vector at = origin + 1. * i * a + 1. * j * b;
      const auto add = [&](std::initializer_list<Vector> steps) {
        Polyline cell;
        for (const Vector step : steps) cell.push_back({(at + step).real(), (at + step).imag()});
        const Point middle = middle_of(cell);
        if (std::abs(Vector(middle.x, middle.y) - wanted) <= radius) cells.push_back(std::move(cell));
      };
      if (tiling.shape == CellShape::square) {
        add({0, a, a + b, b});
      } else if (tiling.shape == CellShape::triangle) {
        add({0, a, b});
        add({a, a + b, b});
      } else if ((i - j) % 3 == 0) {
        add({a, b, b - a, -a, -b, a - b});
      }
    }
  }
  return cells;
}

NewPoint new_point(const Scheme& scheme, const Rule& rule, Step cell, int round) {
  const Point place{1. * cell.i * scheme.factor() + rule.place.i,
                    1. * cell.j * scheme.factor() + rule.place.j};
  NewPoint point{scheme.position(place, round)};
  for (const Parent& parent : rule.parents) {
    const Point from{place.x + parent.offset.i, place.y + parent.offset.j};
    point.parents.push_back(scheme.replaces ? scheme.position({from.x / 2, from.y / 2}, round - 1)
                                            : scheme.position(from, round));
  }
  return point;
}

}  // namespace scarp::plots
