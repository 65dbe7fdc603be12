// A terrain's recipe: the [terrain] table of a scene, checked and with every default filled in.
#pragma once

#include <memory>

#include "scarp/core/parameters.hpp"
#include "scarp/core/progress.hpp"
#include "scarp/core/terrain.hpp"

namespace scarp {

/// The share of a generated planet that is sea, unless it is told otherwise.
inline constexpr double planet_sea_coverage = 0.64;

/// What a recipe takes where its table is silent.
struct RecipeDefaults {
  std::optional<Domain> domain;  ///< For algorithms that work on both; unset leaves each its own.
  int plane_side = 513;
  int sphere_width = 1024;
  bool takes_luma = false;  ///< A colour picture gives its lightness, and is not refused.
};

enum class TerrainSource {
  algorithm,  ///< Generated, with heights in no unit.
  file,       ///< Read from height files, or from an array that stands in for one.
};

/// Immutable, and cheap to copy.
class Recipe {
 public:
  /// Reads `algorithm` with `seed`, `size` and that algorithm's parameters, or `file` or `array` with the
  /// reading options; then `crop`, `sea-level` and `filters`. Refuses anything unknown or out of range,
  /// before any work.
  explicit Recipe(const Value& table, const RecipeDefaults& defaults = {});

  /// The table with every default spelt out. It reads back to the same recipe under any defaults.
  Value resolved() const;

  TerrainSource source() const;

  /// Every file that `generate` reads: `input_files` of the resolved table.
  std::vector<std::filesystem::path> inputs() const;

  /// The algorithm's name; empty for a file.
  std::string_view algorithm() const;

  /// For a file, these read no more than its header.
  Domain domain() const;
  Size size() const;
  double aspect() const;  ///< The ground's width over its height.
  std::optional<Georeference> place() const;

  /// Whether it is a crop of a generated sphere. Its sea level is then that of the whole planet.
  bool is_planet_region() const;

  /// The same bits for any thread count.
  Terrain generate(const Progress& progress = {}) const;

  /// This recipe, with what `generate` gave. It then gives copies of that, and does no work.
  Recipe with_result(std::shared_ptr<const Terrain> result) const;

  /// Whether `generate` gives that very terrain. To know, it may generate once.
  bool makes(const Terrain& terrain) const;

 private:
  struct Parts;
  std::shared_ptr<const Parts> parts_;
  std::shared_ptr<const Terrain> result_;
};

/// The key `tile` of a file.
void declare_tile(Parameters& p, std::optional<bool>& tile);

/// The [terrain] table that records heights with no recipe: their digest as `array`, and what a file of them
/// would need to be told.
Value array_record(const Terrain& terrain);

}  // namespace scarp
