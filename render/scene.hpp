// A scene: a terrain's recipe and every setting of its picture.
#pragma once

#include "scarp/gen/recipe.hpp"
#include "scarp/render/settings.hpp"

namespace scarp {

/// Sets the defaults for picture size, samples and terrain size. It never overrides a key that is given.
enum class Quality { draft, standard, print };

Codec<Quality> quality_codec();

/// One key of [animate]. Its stops are spread evenly over the frames, with straight lines between them.
struct Track {
  std::string key;
  std::vector<double> stops;
  bool is_whole = false;
};

/// The keys that were left for the terrain to decide.
struct AutomaticKeys {
  bool camera = false;  ///< Its azimuth, and the sun's.
  bool sun = false;
  bool treeline = false;
  bool snowline = false;
  Value as_read;           ///< Their stand-in values. A program that changes one has decided it.
  bool viewpoint = false;  ///< A landscape's camera may stand anywhere, and not only at its elevation.
};

struct Scene : PictureSettings {
  explicit Scene(Recipe recipe) : terrain(std::move(recipe)) {}

  Recipe terrain;
  std::vector<Track> animate;
  AutomaticKeys automatic;
};

inline bool is_turntable(const Scene& scene) { return scene.image.frames > 1 && scene.animate.empty(); }

/// Checks a scene's settings and fills in the defaults, which follow the kind of view and the style.
/// Settings of an earlier format version are upgraded first.
Scene read_scene(const Value& stored, Quality quality = Quality::standard);

/// Every setting spelt out but those left to the terrain, with `version`. It reads back to the same scene at
/// any quality.
Value write_scene(const Scene& scene);

/// The settings that a scene file, an algorithm's name or a height file stands for.
Value source_settings(const std::string& source);

/// The same for one source, or for several height files that are joined as tiles.
Value sources_settings(const std::vector<std::string>& sources);

/// A GIF of a scene that names no frames is a turntable.
void set_output_defaults(Value& settings, const std::filesystem::path& output);

/// The scene with these keys changed, and no default moved. They are not of `terrain` or `animate`.
Scene with_settings(Scene scene, const Value& settings);

/// Those of `scene.automatic` that nothing has decided since.
AutomaticKeys still_automatic(const Scene& scene);

/// Each animated key, dotted, with its value at a frame from 0.
Value::Table animated_values(const Scene& scene, int frame);

/// A sentence for each key of `settings` that does nothing in the scene that they gave. A recipe spells out
/// every key, and gets none but for its flags.
std::vector<std::string> idle_keys(const Value& settings, const Scene& scene);

struct SceneTable {
  std::string name;
  std::vector<ParameterInfo> parameters;
};

/// The tables of a scene other than `terrain`, with the values that they have in `scene`.
std::vector<SceneTable> describe_scene(const Scene& scene);

}  // namespace scarp
