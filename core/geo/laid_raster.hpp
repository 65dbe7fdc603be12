// Any raster, carried onto the rectangle of a terrain.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "scarp/core/codecs.hpp"
#include "scarp/core/image.hpp"
#include "scarp/core/terrain.hpp"

namespace scarp {

struct Laying {
  int longer_side = 0;  ///< Of the result, at most.
  std::optional<int> band;
  bool is_categorical = false;   ///< Its values must not be mixed.
  std::optional<Bounds> levels;  ///< A picture's black and white; unset, the whole range of its type.
};

/// It has `values` or a `picture`, whose edges are the outer edges of the terrain's cells.
struct LaidRaster {
  Grid<float> values;  ///< NaN where the file has none.
  Image picture;       ///< Transparent there.
  std::string name;
  std::string unit;
  std::map<int, Colour> palette;  ///< For values, where the file has one.
};

/// A file with no place of its own covers the terrain. Refuses one that lies elsewhere.
LaidRaster lay_raster(const std::filesystem::path& file, const Terrain& terrain, const Laying& laying);
LaidRaster lay_raster(const RasterArray& array, const Terrain& terrain, Laying laying);

/// Whether `lay_raster` takes it. Other height files hold bare numbers, with no place.
bool is_map_raster(const std::filesystem::path& file);

}  // namespace scarp
