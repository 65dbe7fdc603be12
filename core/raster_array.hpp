// A raster in memory that stands in for a file, as a terrain or a drape.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scarp/core/codecs.hpp"
#include "scarp/core/terrain.hpp"

namespace scarp {

/// Under this name a raster of any kind holds scarp's record of a terrain.
inline constexpr const char* record_attribute = "ScarpHeights";

/// What a band or an axis says of itself, by the names of the CF conventions: `units`, `long_name`,
/// `_FillValue`, `scale_factor`, `positive`. A band may also have a `name`, NumPy's code for its stored
/// `dtype`
/// ("u2"), a `colorinterp` ("red", "alpha") and GDAL's `NBITS`.
using Attributes = std::map<std::string, std::string>;

/// As GDAL has it: x = t[0] + t[1] column + t[2] row, and y = t[3] + t[4] column + t[5] row, at a cell's
/// corner.
using GeoTransform = std::array<double, 6>;

/// The column and row of a point, from the raster's outer corner, and then its x and y.
using ControlPoint = std::array<double, 4>;

/// Red, green, blue and alpha from 0 to 255, for each sample value that has a colour.
using Palette = std::map<int, std::array<int, 4>>;

/// One dimension of an array.
struct ArrayAxis {
  int length = 0;
  std::string name;
  std::vector<double> coordinates;  ///< Of the cells' centres. May be empty.
  Attributes attributes;
};

/// Everything but `bands` may be left empty.
struct RasterArray {
  std::vector<Grid<float>> bands;  ///< Of one size. NaN marks a hole.
  /// The level of white, where the bands are red, green, blue and perhaps an alpha from 0 to 255.
  std::optional<float> white;
  std::optional<GeoTransform> transform;
  std::string crs;  ///< WKT, "EPSG:32632" or a PROJ string.
  std::string unit;
  std::string name;
  std::string record;  ///< The text of `record_attribute`.

  std::vector<Attributes> attributes;  ///< One for each band, or one for all.
  std::vector<Grid<float>> masks;      ///< One for each band, with 0 at its holes.
  Palette palette;
  std::vector<ControlPoint> control_points;
  std::array<ArrayAxis, 3> axes;  ///< Of the bands, rows and columns.
  std::optional<Extent> bounds;   ///< Its outer edges once it is north-up. They overrule any other place.
};

/// The value of a key that takes an array. It is written as the digest, and its origin holds the samples.
/// Refuses an array with no samples, with bands of several sizes, or whose place makes no sense.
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
