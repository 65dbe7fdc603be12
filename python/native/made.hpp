// The terrains and pictures that Python holds. Neither changes once it is made, and each keeps a true recipe:
// if a file that it came from has since changed or gone, its recipe is that of an array.
#pragma once

#include <memory>
#include <string>

#include "scarp/core/raster_array.hpp"
#include "scarp/render/render.hpp"

namespace scarp::python {

/// The bytes of a recipe's files at one time.
class InputsSeen {
 public:
  explicit InputsSeen(const Recipe& recipe);
  bool are_unchanged() const;

 private:
  Value table_;
  std::string digest_;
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

  /// Spares a scene the work of making this terrain again, if it is the scene's.
  void lend_to(Scene& scene) const;

 private:
  MadeTerrain(const Recipe& recipe, Terrain terrain);

  InputsSeen inputs_;
  std::shared_ptr<const Terrain> terrain_;
  Recipe recipe_;
};

class MadePicture {
 public:
  /// Refuses a scene of several frames.
  MadePicture(Scene scene, const RenderOptions& options);

  const Film& film() const { return film_; }
  Value recipe() const;
  void save(const std::filesystem::path& file) const;

  /// As an 8-bit PNG of it would hold them, always with alpha.
  Grid<std::array<std::uint8_t, 4>> pixels() const;

 private:
  Scene scene_;
  InputsSeen inputs_;
  Value array_record_;
  Film film_;
};

}  // namespace scarp::python
