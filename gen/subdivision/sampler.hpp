// From a lattice to a raster.
#pragma once

#include <optional>
#include <vector>

#include "scarp/gen/subdivision/lattice.hpp"

namespace scarp {

/// One direction of the raster: `cells` base cells span `intervals` of its samples.
struct WindowAxis {
  int cells = 0;
  int intervals = 0;
  double start = 0.5;  ///< The half cell makes base edges cross the raster's interior.

  /// In base cells.
  double position(int sample) const { return static_cast<double>(sample) * cells / intervals + start; }
  double samples_per_cell() const { return static_cast<double>(intervals) / cells; }
};

struct LatticeWindow {
  WindowAxis x;
  WindowAxis y;

  Size raster() const { return {x.intervals + 1, y.intervals + 1}; }
};

/// The weights of consecutive columns, or rows, from `first` on.
struct AxisWeights {
  int first = 0;
  std::vector<float> weights;
};

enum class RasterAxis { columns, rows };

class LatticeSampler {
 public:
  /// A lattice that is not `resolved`, as fine as the raster, is shown as flat cells.
  LatticeSampler(const Lattice& lattice, const LatticeWindow& window, bool resolved);

  /// Sets the columns and rows of `block`.
  void sample(Region block, Grid<float>& heights) const;

  // The same sampling as a product of two weightings, for whoever must know each point's share. They act on
  // the sheet: an upright grid with a place for every point, and zeros between those of a triangular lattice.

  /// False for flat triangles, whose weights are no such product.
  bool is_separable() const { return resolved_ || !triangular_; }
  /// Where a place of the last round lies on the sheet. Empty if that round stops before it.
  std::optional<Step> on_sheet(Step place) const;
  /// The steps on the sheet along each of the lattice's families of lines.
  std::vector<Step> sheet_directions() const;
  /// How a column of the raster weighs the sheet's columns, or a row its rows. It may be outside the raster.
  AxisWeights weights(RasterAxis axis, int sample) const;

 private:
  /// A sample's place on the last round's lattice.
  Point place(int x, int y) const;

  /// The same in steps of `along_` and of `across_`.
  Point on_lines(int x, int y) const;

  const float* point(const Patch& patch, int along, int across) const;
  void by_lines(const Patch& patch, Region block, Grid<float>& heights) const;
  void by_triangles(const Patch& patch, Region block, Grid<float>& heights) const;

  const Lattice& lattice_;
  LatticeWindow window_;
  bool resolved_;
  bool triangular_;
  /// The points lie on lines that run along the raster's rows or, half way through a round of hexagons,
  /// down its columns.
  bool turned_;
  Step along_;
  Step across_;
};

}  // namespace scarp
