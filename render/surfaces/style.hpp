// A style colours the ground. All that differs between styles is in its entry, or behind `Surface`.
#pragma once

#include <memory>

#include "scarp/render/plugins/keys.hpp"
#include "scarp/render/shapes/height_field.hpp"
#include "scarp/render/shapes/waterways.hpp"
#include "scarp/render/surfaces/surface.hpp"
#include "scarp/render/surfaces/wave_exposure.hpp"

namespace scarp {

/// In the terrain's own units.
struct SurfaceHeights {
  Interval all;
  std::optional<Interval> given;  ///< For colour to span instead.
  Interval land;                  ///< At altitudes 0 and 1.
  std::optional<float> sea;

  bool operator==(const SurfaceHeights&) const = default;
};

/// What a surface lies on.
struct Substrate {
  std::shared_ptr<const HeightField> field;  ///< Null on a planet.
  SurfaceHeights heights;
  // The rest are for a style that invents.
  float metres_per_unit = 1;
  std::optional<float> sea;                    ///< Its z.
  std::shared_ptr<const Waterways> waterways;  ///< Null for none.
  ForestSettings forest;
  std::shared_ptr<const Terrain> planet;         ///< Null on a plane.
  float surf = 0;                                ///< The height of the tallest breakers, in metres.
  std::shared_ptr<const WaveExposure> exposure;  ///< Null with no sea.

  bool operator==(const Substrate&) const = default;
};

/// The sea that a terrain gets where the scene sets none.
struct DefaultSea {
  enum class Rule {
    none,
    own_coast,  ///< Only where the terrain has one.
    plausible,  ///< Also a share of generated ground, and a surveyed planet's at 0.
    always,     ///< Also any file's at 0.
  };
  Rule rule = Rule::plausible;
  double plane_share = 0.14;
  double sphere_share = planet_sea_coverage;

  bool operator==(const DefaultSea&) const = default;
};

/// For lines that are drawn over the ground.
struct Ink {
  Rgb colour;
  float opacity;
};

/// A figure's colours carry meaning, so its light is white.
inline void use_white_light(PictureSettings& settings, const SceneFacts& facts) {
  settings.sky = {.model = SkyModel::uniform, .radiance = 0.36};
  settings.sun.irradiance = 3.6;
  if (facts.view.viewing == Viewing::from_space) settings.sun.elevation = 48;
  if (facts.view.is_map()) settings.image.tone = Tone::linear;
}

struct StyleEntry {
  std::string name;
  std::string summary;              ///< A few words, for the help.
  std::optional<Style> enumerator;  ///< If it has one. The others are numbered after those.
  PluginKeys keys;
  DefaultSea sea;
  bool shows_height = false;      ///< By colour, so that a reader must be able to match it.
  bool invents = false;           ///< It may have lakes, rivers, trees, and relief that the terrain lacks.
  bool is_lit = true;             ///< Otherwise it is a stencil: no light, air, cloud, ice or lines.
  bool has_shining_seas = false;  ///< On a globe.
  float map_gain = 1;             ///< Brightens a map.
  double globe_aspect = 1;        ///< A diagram is cropped close.
  Ink globe_ink{Rgb(0.02f), 0.55f};
  Ink map_ink{{0.02f, 0.025f, 0.035f}, 0.5f};
  DefaultSetter set_defaults = use_white_light;
  std::unique_ptr<Surface> (*make)(const SurfaceSettings&, const Substrate&) = nullptr;

  static std::deque<StyleEntry> built_in();
};

inline const StyleEntry& style_entry(Style style) { return registered<StyleEntry>(style); }

template <class Kind>
std::unique_ptr<Surface> make_surface(const SurfaceSettings& settings, const Substrate& substrate) {
  return std::make_unique<Kind>(settings, substrate);
}

}  // namespace scarp
