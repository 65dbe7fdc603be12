// Which keys do nothing in a scene, and why.
#include <fmt/core.h>

#include <algorithm>

#include "scarp/core/toml.hpp"
#include "scarp/render/scene.hpp"
#include "scarp/render/surfaces/looks.hpp"
#include "scarp/render/surfaces/style.hpp"

namespace scarp {
namespace {

/// Keys, or whole tables, that act only where a condition holds.
struct Need {
  bool is_met;
  std::string reason;  ///< Ends the sentence "KEY does nothing here: …".
  std::vector<std::string> keys;
};

/// The first need that a key fails is the one reported.
std::vector<Need> needs_of(const Scene& scene) {
  const ViewKind kind = scene.view.kind;
  const StyleEntry& style = style_entry(scene.surface.style);
  const DrapeSource& drape = scene.drape.source;
  const bool is_globe = kind == ViewKind::globe;
  const bool is_map = kind == ViewKind::map;
  const bool is_planet = draws_planet(scene);
  const bool is_solid = kind == ViewKind::mountain || kind == ViewKind::wireframe;
  const bool is_bare = kind == ViewKind::wireframe && !scene.wireframe.shaded;
  const bool is_traced = !is_bare && (!is_map || (scene.view.shadows && !is_planet));
  const bool is_physical = scene.sky.model == SkyModel::physical;
  std::vector<Need> needs = {
      {is_globe || kind == ViewKind::mountain, "it is for a mountain view or a globe", {"clouds"}},
      {!is_airless(scene.surface), "this surface.look has no air", {"clouds", "mist"}},
      {is_physical || !is_airless(scene.surface), "this surface.look has no air", {"sky.haze"}},
      {!scene.image.noise, "image.noise sets the samples", {"image.grain"}},
      {is_globe || scene.clouds.kind != CloudKind::classic,
       "a mountain's clouds.kind is cumulus, stratus or cirrus, and this is classic",
       {"clouds"}},
      {kind == ViewKind::mountain, "it is for a mountain view", {"mist"}},
      {scene.clouds.kind != CloudKind::classic, "classic clouds have a height of their own", {"clouds.base"}},
      {!scene.sun.time, "sun.time places the sun", {"sun.azimuth", "sun.elevation"}},
      {is_planet, "it is for a globe or a map of a planet", {"ice", "view.latitude", "view.longitude"}},
      {is_planet || (is_map && is_region(scene)),
       "it is for a globe, or a map with a place on a planet",
       {"view.graticule"}},
      {is_map, "it is for a map", {"view.projection", "view.shading", "view.shadows"}},
      {!is_planet, "it is for a map of a plane", {"view.shadows"}},
      {kind == ViewKind::wireframe, "it is for a wireframe", {"wireframe"}},
      {is_solid,
       "it is for a mountain or a wireframe",
       {"view.base", "camera.azimuth", "camera.elevation", "camera.position", "camera.look_at", "camera.from",
        "camera.height"}},
      {is_solid || is_globe, "a view from above has no camera", {"camera.fov", "camera.orthographic"}},
      {is_solid && scene.view.base == Base::landscape, "it is for view.base = landscape", {"view.outskirts"}},
      {!scene.camera.position && !scene.camera.from,
       "the camera is placed by hand",
       {"camera.azimuth", "camera.elevation"}},
      {!scene.camera.from, "camera.from places the camera", {"camera.position"}},
      {scene.camera.from.has_value(), "it needs camera.from", {"camera.height"}},
      {!scene.camera.aim,
       "camera.aim sets the centre",
       {"camera.look_at", "view.latitude", "view.longitude"}},
      {!is_bare,
       "a wireframe has no surface unless wireframe.shaded is true",
       {"sun", "sky", "surface", "drape", "water.colour", "water.clarity", "water.waves", "view.normals"}},
      {style.is_lit,
       fmt::format("the style {} is unlit", style.name),
       {"sun", "sky", "ice", "clouds", "mist", "drape", "surface.contours", "surface.contour-interval",
        "view.graticule", "view.shading", "view.shadows", "water.colour", "water.clarity", "water.waves",
        "image.bounces"}},
      {is_traced,
       is_bare ? "a bare wireframe is not path-traced"
               : "a map is not path-traced unless it has view.shadows",
       {"sky", "sun.irradiance", "sun.angle", "view.normals", "image.bounces", "image.filter", "image.seed"}},
      {!is_planet, "a planet is always smooth", {"view.normals"}},
      {is_solid || (is_globe && style.has_shining_seas), "the sea here is matte", {"water.waves"}},
      {is_physical, "it is for sky.model = physical", {"sky.haze"}},
      {!is_physical, "it is for sky.model = uniform", {"sky.radiance"}},
      {scene.clouds.coverage > 0, "clouds.coverage is 0", {"clouds.seed", "clouds.kind", "clouds.base"}},
      {!is_solid || scene.view.base != Base::landscape,
       "a landscape has no edges to put axes on",
       {"legend.axes"}},
      {scene.legend.axes && is_plan(kind) && !is_planet,
       "it is for a map of a plane with legend.axes",
       {"legend.coordinates", "legend.grid"}},
      {!is_bare && (style.shows_height || drape.is_set()),
       "no colour here stands for a number",
       {"legend.colours"}},
      {scene.surface.has_contours(), "surface.contours is 0", {"legend.contours"}},
      {drape.is_set(), "there is no drape.file or drape.layer", {"drape"}},
      {!drape.layer, "it is for drape.file", {"drape.band"}}};
  for (const StyleEntry& other : all_styles()) {
    for (const std::string& key : other.keys) {
      needs.push_back({std::ranges::count(style.keys, key) > 0,
                       fmt::format("it is for the style {}, and this is {}", other.name, style.name),
                       {key}});
    }
  }
  needs.insert(
      needs.end(),
      {{style.invents, "it is for the style natural", {"view.span"}},
       {!is_planet,
        "a planet takes its cover from its climate",
        {"surface.treeline", "surface.snowline", "forest", "view.span"}},
       {!is_planet || look_entry(scene.surface.look).is_dry,
        "only an airless or martian planet has layers",
        {"surface.layer"}},
       {kind == ViewKind::mountain || is_planet, "it is for a mountain view or a planet", {"surface.detail"}},
       {scene.surface.look != Look::classic, "the classic look paints its own forest", {"forest"}},
       {!scene.surface.layers || std::ranges::any_of(*scene.surface.layers,
                                                     [](const CoverLayer& layer) { return layer.trees > 0; }),
        "no surface.layer has `trees`",
        {"forest"}},
       {scene.forest.density > 0,
        "forest.density is 0",
        {"forest.height", "forest.conifers", "forest.needles", "forest.leaves"}}});
  return needs;
}

/// A recipe has these, which nobody would all write by hand.
bool is_recipe(const Value& settings) {
  return std::ranges::all_of(std::array{"view.projection", "camera.zoom", "ice.coverage", "clouds.seed",
                                        "wireframe.cells", "image.bits"},
                             [&](const char* key) { return settings.find(key); });
}

}  // namespace

std::vector<std::string> idle_keys(const Value& settings, const Scene& scene) {
  const std::vector<Need> needs = needs_of(scene);
  std::vector<std::string> notes;
  const auto check = [&](const std::string& key, const Origin& origin) {
    const auto unmet = std::ranges::find_if(needs, [&](const Need& need) {
      return !need.is_met && std::ranges::any_of(need.keys, [&](const std::string& name) {
        return key == name || key.starts_with(name + ".");
      });
    });
    if (unmet != needs.end())
      notes.push_back(fmt::format("{}{} does nothing here: {}.", origin.prefix(), key, unmet->reason));
  };
  const bool spells_all_out = is_recipe(settings);
  for (const SceneTable& table : describe_scene(scene)) {
    for (const ParameterInfo& parameter : table.parameters) {
      const std::string key = table.name + "." + parameter.name;
      const Value* given = settings.find(key);
      if (given && (!spells_all_out || given->origin.is_flag())) check(key, given->origin);
    }
  }
  for (const Sweep& sweep : scene.animate) check(sweep.key, {});
  return notes;
}

}  // namespace scarp
