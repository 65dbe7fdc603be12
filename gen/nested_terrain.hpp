// A terrain that is the value of another's key: a pipe's `input`, or a filter's `with`, `mask` or `shape`.
#pragma once

#include "scarp/gen/algorithm.hpp"
#include "scarp/gen/recipe.hpp"

namespace scarp {

/// How a picture in colour is read.
enum class Colours { refused, luma };

class NestedTerrain {
 public:
  explicit NestedTerrain(Value table) : table_(std::move(table)) {}

  /// A name or a path stands for the table that holds only that.
  static Codec<NestedTerrain> codec();

  /// Checks the table and spells it out. What it inherits stays unwritten, and so follows its host.
  Recipe settle(const Host& host);

  bool is_file() const { return table_.find("file") || table_.find("array"); }
  Recipe recipe(const Host& host, Colours colours = Colours::refused) const;

  struct Laid {
    Grid<float> heights;  ///< In the unit of the host's heights. Holes where it does not reach.
    HeightRange range;    ///< Before it was resampled.
  };

  /// On a raster of `size` over the ground of a filter's terrain: by its place if both have one, and
  /// otherwise stretched over all of it.
  Laid laid_on(const Terrain& host, const Request& request, Size size, Colours colours) const;

  /// The same from 0 at its lowest and in its holes, to 1 at its highest. One level amid holes, as of a
  /// stroke on a clear sheet, is 1. Empty if it is all one level.
  Grid<float> weights_on(const Terrain& host, const Request& request, Size size) const;

 private:
  Value table_;
};

/// What marks a part of a terrain: a file of areas, or another terrain.
struct Stencil {
  static Codec<Stencil> codec();

  void settle(const Host& host);

  /// 1 inside the areas and 0 outside, or the terrain's weights. Empty if it is all one level.
  Grid<float> weights_on(const Terrain& host, const Request& request, Size size) const;

  std::variant<std::filesystem::path, NestedTerrain> source;
};

/// Refuses terrains that are nested too deep.
void check_nesting(const Value& table);

}  // namespace scarp
