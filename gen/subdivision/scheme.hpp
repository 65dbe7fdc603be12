// A midpoint displacement scheme as data: which points a level adds, and from which parents.
#pragma once

#include <vector>

#include "scarp/core/terrain.hpp"

namespace scarp {

/// A place or a step on a lattice. The axes of a triangular lattice are 60° apart.
struct Step {
  int i = 0;
  int j = 0;

  bool operator==(const Step&) const = default;
};

struct Parent {
  Step offset;  ///< From the new point, in steps of the finer lattice.
  float weight = 0;
};

/// Makes one point in every cell of the coarser lattice.
struct Rule {
  Step place;  ///< Within the cell, in steps of the finer lattice.
  std::vector<Parent> parents;
  double deviation = 1;  ///< Of the random offset, over (the finer lattice's spacing)^H.
  int level = 0;         ///< Within the round.
};

/// A round of levels turns a lattice into one that is finer and points the same way.
struct Scheme {
  CellShape shape = CellShape::square;
  std::vector<Rule> rules;  ///< In order: a rule may use the points of earlier ones.
  /// Whether the old points are dropped. All parents are then old, and the new lattice lies half its step
  /// further along both axes.
  bool replaces = false;
  double base_deviation = 1;  ///< Of the base points, over (their spacing)^H.

  /// A level of hexagons turns the lattice by 30°, so their round has two levels and is three times finer.
  int levels_per_round() const { return shape == CellShape::hexagon ? 2 : 1; }
  int factor() const { return shape == CellShape::hexagon ? 3 : 2; }
  int rounds(int levels) const { return (levels + levels_per_round() - 1) / levels_per_round(); }

  /// How many steps of the lattice after `rounds` make one base cell's edge.
  int scale(int rounds) const;

  /// Where a place on the lattice after `rounds` lies, in edges of a base cell.
  Point position(Point place, int rounds) const;

  /// The inverse of `position`.
  Point place(Point position, int rounds) const;

  /// The cells after `level` levels, in edges of a base cell.
  Tiling tiling(int level) const;
};

/// Parents of equal weight.
std::vector<Parent> average_of(const std::vector<Step>& offsets);

/// A scheme that replaces every point of a square lattice. `stencil` makes the new point a quarter of a cell
/// from the old one at (0, 0), towards (1, 1), and its steps are old ones. The other three are mirror images.
Scheme mirrored_scheme(const std::vector<Parent>& stencil, double base_deviation);

}  // namespace scarp
