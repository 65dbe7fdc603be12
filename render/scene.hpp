// A scene: a terrain's recipe and every setting of its picture.
#pragma once

#include "scarp/gen/recipe.hpp"
#include "scarp/render/settings.hpp"

namespace scarp {

/// Sets the defaults for picture size, samples and terrain size. It never overrides a key that is given.
enum class Quality { draft, standard, print };

Codec<Quality> quality_codec();

struct Scene {
  Recipe terrain;
  ViewSettings view;
  CameraSettings camera;
  SunSettings sun;
  SkySettings sky;
  SurfaceSettings surface;
  WaterSettings water;
  IceSettings ice;
  CloudSettings clouds;
  WireframeSettings wireframe;
  ImageSettings image;
};

/// Checks a scene's settings and fills in the defaults, which follow the kind of view and the style.
Scene read_scene(const Value& settings, Quality quality = Quality::standard);

/// Every setting spelt out, with `version`. It reads back to the same scene at any quality.
Value write_scene(const Scene& scene);

/// The settings that a scene file, an algorithm's name or a height file stands for.
Value source_settings(const std::string& source);

struct SceneTable {
  std::string name;
  std::vector<ParameterInfo> parameters;
};

/// The tables of a scene other than `terrain`, with the values that they have in `scene`.
std::vector<SceneTable> describe_scene(const Scene& scene);

}  // namespace scarp
