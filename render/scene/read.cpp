// A scene to and from its settings.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "scarp/core/files.hpp"
#include "scarp/core/limits.hpp"
#include "scarp/core/settings/combinators.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/render/scene.hpp"
#include "scarp/render/scene/animation.hpp"
#include "scarp/render/scene/defaults.hpp"
#include "scarp/render/scene/tables.hpp"
#include "scarp/render/scene/upgrade.hpp"
#include "scarp/render/views/profile.hpp"
#include "scarp/render/views/view.hpp"

namespace scarp {
namespace {

struct AutomaticKey {
  const char* key;
  bool AutomaticKeys::*flag;
};

constexpr std::array<AutomaticKey, 5> automatic_keys = {{{"camera.azimuth", &AutomaticKeys::camera},
                                                         {"camera.elevation", &AutomaticKeys::viewpoint},
                                                         {"sun.azimuth", &AutomaticKeys::sun},
                                                         {"surface.treeline", &AutomaticKeys::treeline},
                                                         {"surface.snowline", &AutomaticKeys::snowline}}};

/// The water's keys, where the terrain must know them before it is made: filters keep a surveyed coast, and a
/// region's share of sea is its planet's.
Value sea_keys(const Recipe& recipe, const Value& settings) {
  Value keys;
  const auto pass_on = [&](const char* from, const char* to, const Codec<double>& codec) {
    if (const Value* value = settings.find(from); value && codec.decode(*value)) keys.set(to, *value);
  };
  const bool takes_coast = recipe.source() == TerrainSource::file && !settings.find("terrain.sea-level");
  if ((takes_coast || recipe.is_planet_region()) && settings.find("terrain.filters"))
    pass_on("water.level", "sea-level", takes::any_number());
  if (recipe.is_planet_region()) pass_on("water.coverage", "sea-coverage", takes::number(0, 1));
  return keys;
}

Recipe read_terrain(const Value& settings, Quality quality) {
  const Value* table = settings.find("terrain");
  if (!table) {
    std::string hint;
    if (settings.find("section"))
      hint = "; this looks like a study, which `scarp gallery` and `scarp plate` take";
    if (const auto* entries = settings.as<Value::Table>()) {
      for (const auto& [key, value] : *entries) {
        if (key == "version" || suggest_name(key, std::array<std::string, 1>{"terrain"}).empty()) continue;
        refuse(fmt::format("{}unknown key '{}'. Did you mean 'terrain'?", value.origin.prefix(), key));
      }
    }
    refuse(settings.origin.prefix() + "a scene needs a [terrain] table with an `algorithm` or a `file`" +
           hint);
  }
  const RecipeDefaults defaults = recipe_defaults(settings, quality);
  const Recipe recipe(*table, defaults);
  Value told = *table;
  told.merge(sea_keys(recipe, settings));
  return told == *table ? recipe : Recipe(told, defaults);
}

void refuse_contradictions(const Scene& scene, const Value& settings) {
  const auto refuse_if = [&](bool is_wrong, std::string_view key, const std::string& cause) {
    if (is_wrong) refuse(origin_of(settings, key) + cause);
  };
  refuse_if(scene.water.coverage && scene.water.level, "water.level",
            "water.level and water.coverage both set the sea; give one of them");
  refuse_if(scene.camera.position && scene.camera.position == scene.camera.look_at, "camera.look_at",
            "camera.look_at is the camera's own position");
  refuse_if(view_entry(scene.view.kind).traits.shows_cells && scene.view.base == Base::landscape, "view.base",
            "a wireframe's view.base is block or none");
  refuse_if(scene.view.graticule > 0 && scene.view.graticule < 0.5 && facts_of(scene).is_planet,
            "view.graticule", "on a planet, view.graticule is 0, or at least 0.5 degrees");
  refuse_if(is_profile(scene) && !settings.find("view.along"), "view.kind",
            "a profile needs view.along: a route's file, or a list of places");
  for (const OverlaySettings& overlay : scene.overlays) require_readable(*overlay.file);
  const Size pixels = picture_size(scene);
  refuse_if(
      std::min(pixels.width, pixels.height) < 1 || std::max(pixels.width, pixels.height) > max_image_side,
      "image.size",
      fmt::format("image.size at {} dpi is {}x{} pixels; each side takes 1 to {}", scene.image.dpi,
                  pixels.width, pixels.height, max_image_side));
}

Value written_tables(Scene scene) {
  Value settings;
  for (const auto& [name, parameters] : tables_of(scene))
    settings.merge(Value::Table{{name, parameters.write()}});
  return settings;
}

}  // namespace

Codec<Quality> quality_codec() { return takes::choice<Quality>({"draft", "standard", "print"}); }

Scene read_scene(const Value& stored, Quality quality) {
  const Value current = upgrade(stored, quality);
  Scene scene(read_terrain(current, quality));
  const Value settings = with_form_defaults(current, form_of(scene.terrain.resolved()));
  if (scene.terrain.domain() == Domain::sphere) scene.view.kind = ViewKind::globe;
  // Read twice: first to learn which defaults apply, then to lay the user's settings over them.
  read_tables(settings, scene);
  const SceneFacts facts = facts_of(scene);
  set_defaults(scene, facts, settings, quality);
  read_tables(settings, scene);
  set_dependent_defaults(scene, facts, settings, quality);
  refuse_contradictions(scene, settings);
  if (scene.camera.aim || scene.camera.from || scene.camera.position || settings.find("camera.azimuth"))
    scene.automatic.viewpoint = false;
  const Value given = written_tables(scene);
  for (const auto& [key, flag] : automatic_keys) {
    if (settings.find(key)) scene.automatic.*flag = false;
    if (scene.automatic.*flag) scene.automatic.as_read.set(key, *given.find(key));
  }
  if (const Value* table = settings.find("animate"))
    read_animation(*table, settings.find("image.frames"), scene);
  return scene;
}

AutomaticKeys still_automatic(const Scene& scene) {
  AutomaticKeys automatic = scene.automatic;
  const Value now = written_tables(scene);
  for (const auto& [key, flag] : automatic_keys) {
    const Value* before = automatic.as_read.find(key);
    automatic.*flag = automatic.*flag && before && *before == *now.find(key);
  }
  return automatic;
}

Value write_scene(const Scene& scene) {
  Value settings;
  settings.set("version", format_version);
  settings.set("terrain", scene.terrain.resolved());
  settings.merge(written_tables(scene));
  write_lists(scene, settings);
  if (!scene.animate.empty()) settings.set("animate", write_animation_table(scene.animate));
  const AutomaticKeys automatic = still_automatic(scene);
  for (const auto& [key, flag] : automatic_keys) {
    if (automatic.*flag) settings.erase(key);
  }
  return settings;
}

Scene with_settings(Scene scene, const Value& settings) {
  read_tables(settings, scene);
  for (const auto& [key, flag] : automatic_keys) {
    if (settings.find(key)) scene.automatic.*flag = false;
  }
  return scene;
}

Value source_settings(const std::string& source) {
  if (extension_of(source) == ".toml") return load_toml(source);
  const bool is_file = source.find_first_of("./") != std::string::npos;
  Value settings;
  settings.set(is_file ? "terrain.file" : "terrain.algorithm", source);
  return settings;
}

Value sources_settings(const std::vector<std::string>& sources) {
  if (sources.size() == 1) return source_settings(sources.front());
  for (const std::string& source : sources) {
    if (extension_of(source) == ".toml" || !source_settings(source).find("terrain.file")) {
      refuse(fmt::format(
          "several sources are joined as tiles, so each must be a height file, and '{}' is not", source));
    }
  }
  Value settings = source_settings(sources.front());
  settings.set("terrain.file", Value::Array(sources.begin(), sources.end()));
  return settings;
}

SceneFacts facts_of(const Scene& scene, const TerrainMetadata& terrain) {
  SceneFacts facts{view_entry(scene.view.kind).traits, scene.terrain.source(), terrain.domain};
  if (terrain.place) facts.frame.emplace(*terrain.place, terrain.size);
  if (facts.frame && !facts.frame->is_on_planet()) facts.frame.reset();
  const bool is_region = facts.frame && terrain.domain == Domain::plane;
  // Any raster but a region's is equirectangular as it stands.
  const std::string& projection = scene.view.projection;
  if (facts.view.is_map() && projection != ViewSettings().projection &&
      (is_region || projection != "equirectangular"))
    facts.projection = projection;
  facts.is_planet =
      facts.view.viewing == Viewing::from_space ||
      (facts.view.is_map() && !is_region && (terrain.domain == Domain::sphere || facts.projection));
  return facts;
}

Size picture_size(const PictureSettings& settings) {
  const PictureSize& size = settings.image.size;
  const double dpi = settings.image.dpi;
  const std::array pixels_per_unit = {1.0, dpi / 25.4, dpi / 2.54, dpi};
  const auto pixels = [&](double length) {
    return static_cast<int>(
        std::min(std::round(length * pixels_per_unit.at(static_cast<int>(size.unit))), 1e9));
  };
  return {pixels(size.width), pixels(size.height)};
}

}  // namespace scarp
