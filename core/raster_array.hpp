// A raster in memory that stands in for a file, as a terrain or a drape.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scarp/core/codecs.hpp"

namespace scarp {

/// Under this name a raster of any kind holds scarp's record of a terrain.
inline constexpr const char* record_attribute = "ScarpHeights";

struct RasterArray {
  std::vector<Grid<float>> bands;  ///< Of one size. NaN marks a hole.
  /// The level of white, where the bands are red, green, blue and perhaps an alpha from 0 to 255.
  std::optional<float> white;
  /// As GDAL has it: x = t[0] + t[1] column + t[2] row, and y = t[3] + t[4] column + t[5] row, at a cell's
  /// corner.
  std::optional<std::array<double, 6>> transform;
  std::string crs;  ///< WKT, "EPSG:32632" or a PROJ string. These four may be empty.
  std::string unit;
  std::string name;
  std::string record;  ///< The text of `record_attribute`.
};

/// The value of a key that takes an array. It is written as the digest, and its origin holds the samples.
/// Refuses an array with no samples, or with bands of several sizes.
Value array_value(RasterArray array);

/// Such a value once it is read.
struct HeldArray {
  std::shared_ptr<const RasterArray> samples;
  std::string digest;

  bool operator==(const HeldArray&) const = default;
};

/// `table` is for the message about a digest that has lost its samples, as in a recipe.
Codec<HeldArray> array_codec(std::string table);

}  // namespace scarp
