// The grid that some tiles make together, once it is cropped and resized. No sample is needed to plan it.
#pragma once

#include "scarp/core/heights/height_tile.hpp"

namespace scarp {

struct MosaicPlan {
  std::vector<Extent> tile_bounds;
  Georeference own_grid;  ///< That of the finest tile. With no place, the scene's x and y.
  std::size_t finest = 0;
  Georeference place;  ///< Of the grid that the tiles are laid on, which is never finer than theirs.
  Size laid_size;
  Size size;  ///< Of the terrain.
  Domain domain = Domain::plane;
  bool wraps = false;       ///< x is a longitude, so each tile lies a turn to either side as well.
  bool is_clipped = false;  ///< The crop reaches beyond the tiles.
};

/// Refuses tiles that cannot be joined, by their `names`, and a crop that misses them.
MosaicPlan plan_mosaic(const std::vector<TileFacts>& tiles, std::span<const std::filesystem::path> names,
                       const HeightWindow& window);

}  // namespace scarp
