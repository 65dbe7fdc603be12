// A raster cut into rectangles that share the samples along their edges.
#pragma once

#include <filesystem>

#include "scarp/core/image.hpp"
#include "scarp/core/rasters/raster.hpp"

namespace scarp {

struct Piece {
  int column = 0;  ///< From 0 at the west, and at the north.
  int row = 0;
  SampleWindow window;

  template <class T>
  Grid<T> of(const Grid<T>& whole) const {
    Grid<T> part(window.size);
    for (int y = 0; y < part.height(); ++y)
      std::ranges::copy(whole.row(window.top + y).subspan(window.left, part.width()), part.row(y).begin());
    return part;
  }

  /// With its place, cell size and sea. A piece of a sphere is a plane in degrees.
  Terrain of(const Terrain& whole) const;

  /// Of a picture that spans the cells of a raster of `samples`, at any size.
  Image of(const Image& whole, Size samples) const;

  /// With `{column}` and `{row}` filled in.
  std::filesystem::path name(const std::filesystem::path& pattern) const;
};

/// In reading order, and as nearly equal as can be. Refuses more than the raster has cells.
std::vector<Piece> pieces_of(Size raster, Size tiles);

/// Refuses a name that would be the same for two of the pieces.
void require_piece_names(const std::filesystem::path& pattern, Size tiles);

}  // namespace scarp
