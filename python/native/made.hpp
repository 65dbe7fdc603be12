// The terrains and pictures that Python holds. Neither changes once it is made, and each keeps a true recipe:
// if a file that it came from has since changed or gone, its recipe is that of an array.
#pragma once

#include <memory>
#include <string>

#include "scarp/core/raster_array.hpp"
#include "scarp/render/film/develop.hpp"
#include "scarp/render/render.hpp"

namespace scarp::python {

/// The bytes of a recipe's files at one time.
struct InputsSeen {
  static InputsSeen of(const Recipe& recipe);
  bool are_unchanged() const;

  Value table;
  std::string digest;
};

class MadeTerrain {
 public:
  MadeTerrain(const Recipe& recipe, const RenderOptions& options);

  const std::shared_ptr<const Terrain>& terrain() const { return terrain_; }

  /// The [terrain] table that gives it now.
  Value table() const;

  /// All that a GeoTIFF of it would hold, but for its bands.
  RasterArray tags() const;

  /// For a copy in another process: as TOML, how an algorithm made it. Empty if it rests on a file or an
  /// array.
  std::string derivation() const;
  static MadeTerrain restored(const Value& array, const std::string& derivation);

  /// One of `derived_layer_names`. Its water is the sea and the lakes of `scene`.
  Grid<float> layer(const std::string& name, const Scene& scene) const;

  /// Spares a scene the work of making this terrain again, if it is the scene's.
  void lend_to(Scene& scene) const;

 private:
  MadeTerrain(const Recipe& recipe, Terrain terrain);

  InputsSeen inputs_;
  std::shared_ptr<const Terrain> terrain_;
  Recipe recipe_;
};

/// Plain data, with nothing left of its scene but the recipe, so that it can be pickled.
struct MadePicture {
  /// Refuses a scene of several frames.
  static MadePicture of(const Scene& scene, const RenderOptions& options);

  /// For a copy in another process, which must have the same build of scarp.
  std::string packed() const;
  static MadePicture unpacked(std::string_view bytes);

  Value recipe() const;
  void save(const std::filesystem::path& file) const;

  /// As an 8-bit PNG of it would hold them, always with alpha.
  Grid<std::array<std::uint8_t, 4>> pixels() const;

  Film film;
  FilmPlan plan;
  Value first_recipe;
  InputsSeen inputs;
  Value array_record;
  std::optional<Georeference> place;  ///< Of a map's pixels, those of its margins too.
};

}  // namespace scarp::python
