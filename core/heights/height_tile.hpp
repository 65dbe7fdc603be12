// One open file as north-up heights with holes, whatever its format.
#pragma once

#include "scarp/core/heights/height_formats.hpp"
#include "scarp/core/heights/void_watch.hpp"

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
  HeightTile(const std::filesystem::path& file, const HeightFileOptions& options);
  HeightTile(const RasterArray& array, const HeightFileOptions& options);

  /// For a terrain in memory.
  explicit HeightTile(const Terrain& terrain);

  const TileFacts& facts() const { return facts_; }

  /// That of the file, or of its overview after `coarsen`.
  Size size() const { return stored_.size; }

  /// Reads from an overview that is at most `reduction` times coarser, if the file has one.
  void coarsen(double reduction);

  Grid<float> read(SampleWindow window);

  /// Doubts about the file and about what has been read of it.
  std::vector<std::string> notes() const;

 private:
  StoredHeights stored_;
  HeightFileOptions options_;
  TileFacts facts_;
  VoidWatch voids_;
};

}  // namespace scarp
