// Any raster, carried onto the rectangle of a terrain.
#pragma once

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "scarp/core/height_file.hpp"
#include "scarp/core/image.hpp"
#include "scarp/core/terrain.hpp"

namespace scarp {

Codec<BandChoice> band_codec();

struct Laying {
  int longer_side = 0;  ///< Of the result, at most.
  std::optional<BandChoice> band;
  bool is_categorical = false;   ///< Its values must not be mixed.
  std::optional<Bounds> levels;  ///< A picture's black and white; unset, its own.
};

/// The extremes of some values. Each is infinite while there is none.
struct ValueRange {
  float low = INFINITY;
  float high = -INFINITY;
  float least_positive = INFINITY;

  void add(const ValueRange& other) {
    *this = {std::min(low, other.low), std::max(high, other.high),
             std::min(least_positive, other.least_positive)};
  }
  void add(float value) {
    if (std::isfinite(value)) add({value, value, value > 0 ? value : INFINITY});
  }
};

/// It has `values` or a `picture`, whose edges are the outer edges of the terrain's cells.
struct LaidRaster {
  Grid<float> values;  ///< NaN where the file has none.
  Image picture;       ///< Transparent there.
  ValueRange range;    ///< Of the file's own values on the terrain, before any were averaged.
  std::string name;
  std::string unit;
  std::map<int, Colour> palette;  ///< For values, where the file has one.
  std::vector<std::string> notes;
};

/// A file with no place of its own covers the terrain. Refuses one that lies elsewhere.
LaidRaster lay_raster(const std::filesystem::path& file, const Terrain& terrain, const Laying& laying);
LaidRaster lay_raster(const RasterArray& array, const Terrain& terrain, const Laying& laying);

/// How many of the raster's own cells would span the terrain, each way.
Size resolution_on(const std::filesystem::path& file, const Terrain& terrain, const Laying& laying);
Size resolution_on(const RasterArray& array, const Terrain& terrain);

}  // namespace scarp
