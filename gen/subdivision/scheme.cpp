#include "scarp/gen/subdivision/scheme.hpp"

#include <numbers>

namespace scarp {
namespace {

constexpr double row_spacing = std::numbers::sqrt3 / 2;

}  // namespace

int Scheme::scale(int rounds) const { return rounds == 0 ? 1 : factor() * scale(rounds - 1); }

Point Scheme::position(Point place, int rounds) const {
  const double steps = scale(rounds);
  const double shift = replaces ? (steps - 1) / 2 : 0;
  const Point base{(place.x + shift) / steps, (place.y + shift) / steps};
  return shape == CellShape::square ? base : Point{base.x + base.y / 2, base.y * row_spacing};
}

Point Scheme::place(Point position, int rounds) const {
  const double steps = scale(rounds);
  const double shift = replaces ? (steps - 1) / 2 : 0;
  const double row = position.y / row_spacing;
  const Point base = shape == CellShape::square ? position : Point{position.x - row / 2, row};
  return {base.x * steps - shift, base.y * steps - shift};
}

Tiling Scheme::tiling(int level) const {
  Point origin{0, 0};
  Point corner{1, 0};
  if (shape == CellShape::hexagon) {
    // The points that a level adds last are the centres.
    origin = level % 2 == 0 ? Point{2, 0} : Point{2, 2};
    corner = level % 2 == 0 ? Point{3, 0} : Point{3, 3};
  }
  origin = position(origin, rounds(level));
  corner = position(corner, rounds(level));
  return {shape, origin, {corner.x - origin.x, corner.y - origin.y}};
}

std::vector<Parent> average_of(const std::vector<Step>& offsets) {
  std::vector<Parent> parents;
  parents.reserve(offsets.size());
  for (const Step offset : offsets) parents.push_back({offset, 1 / static_cast<float>(offsets.size())});
  return parents;
}

Scheme mirrored_scheme(const std::vector<Parent>& stencil, double base_deviation) {
  Scheme result{.shape = CellShape::square, .replaces = true, .base_deviation = base_deviation};
  const auto offset = [](int step, int mirrored) { return mirrored == 1 ? 1 - 2 * step : 2 * step; };
  for (const Step place : {Step{1, 1}, {1, 0}, {0, 1}, {0, 0}}) {
    Rule& rule = result.rules.emplace_back(Rule{place});
    for (const auto [step, weight] : stencil)
      rule.parents.push_back({{offset(step.i, place.i), offset(step.j, place.j)}, weight});
  }
  return result;
}

}  // namespace scarp
