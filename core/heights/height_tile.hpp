// One raster as heights, with their unit and their place on the ground.
#pragma once

#include "scarp/core/rasters/value_reader.hpp"

namespace scarp {

/// What is known of a file before its samples are read. Lengths are in the unit of its heights.
struct TileFacts {
  Size size;
  std::optional<Georeference> place;
  bool is_globe = false;     ///< Then it has a place in degrees.
  bool is_own_place = true;  ///< False where the place is only that of a sphere, and the file gives none.
  /// Where the user or scarp's record settles the cell size, be it as none, the place has no say in it.
  bool is_cell_settled = false;
  std::optional<CellSize> cell_size;
  std::optional<float> sea_level;
  double metres_per_unit = 1;
  int bands = 1;
};

class HeightTile {
 public:
  HeightTile(Raster raster, const HeightFileOptions& options);

  /// For a terrain in memory.
  explicit HeightTile(const Terrain& terrain);

  const TileFacts& facts() const { return facts_; }

  /// It reads from an overview once it is coarsened, and must be read again if it is revised.
  ValueReader& values() { return values_; }

  Grid<float> read(SampleWindow window) { return values_.read(window, factor_); }

  /// Doubts about the file and about what has been read of it.
  std::vector<std::string> notes() const;

 private:
  ValueReader values_;
  std::vector<std::string> notes_;
  double factor_ = 1;  ///< From values to heights.
  TileFacts facts_;
};

}  // namespace scarp
