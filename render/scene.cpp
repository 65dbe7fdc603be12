#include "scarp/render/scene.hpp"

#include <fmt/core.h>

#include <cmath>

#include "scarp/core/files.hpp"
#include "scarp/core/limits.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/render/geometry/projection.hpp"
#include "scarp/render/render.hpp"

namespace scarp {
namespace {

struct QualityDefaults {
  int picture_height;
  int samples;
  int plane_side;
  int sphere_width;
};

QualityDefaults defaults_at(Quality quality) {
  constexpr std::array<QualityDefaults, 3> defaults = {
      {{480, 8, 513, 1024}, {800, 24, 1025, 2048}, {1600, 64, 2049, 4096}}};
  return defaults.at(static_cast<int>(quality));
}

constexpr int adaptive_sample_limit = 4096;

struct BoundTable {
  std::string name;
  Parameters parameters;
};

std::vector<BoundTable> tables_of(Scene& scene) {
  return {{"view", parameters_of(scene.view)},
          {"camera", parameters_of(scene.camera)},
          {"sun", parameters_of(scene.sun)},
          {"sky", parameters_of(scene.sky)},
          {"surface", parameters_of(scene.surface)},
          {"water", parameters_of(scene.water)},
          {"ice", parameters_of(scene.ice)},
          {"clouds", parameters_of(scene.clouds)},
          {"wireframe", parameters_of(scene.wireframe)},
          {"image", parameters_of(scene.image)}};
}

/// Refuses with the problems of every table at once.
void read_tables(const Value& settings, Scene& scene) {
  std::string problems;
  const auto read = [&](const Parameters& parameters, const Value& table, const std::string& name,
                        const std::vector<std::string>& other_keys) {
    try {
      parameters.read(table, name, other_keys);
    } catch (const Error& error) {
      problems += fmt::format("{}{}", problems.empty() ? "" : "\n", error.what());
    }
  };
  std::vector<std::string> names = {"version", "terrain"};
  for (const auto& [name, parameters] : tables_of(scene)) {
    names.push_back(name);
    if (const Value* table = settings.find(name)) read(parameters, *table, name, {});
  }
  read(Parameters(), settings, "", names);
  if (!problems.empty()) refuse(problems);
}

Recipe read_terrain(const Value& settings, Quality quality) {
  const Value* table = settings.find("terrain");
  if (!table) {
    std::string hint;
    if (settings.find("section")) hint = "; this looks like a study, which `scarp gallery` takes";
    if (const auto* entries = settings.as<Value::Table>()) {
      for (const auto& [key, value] : *entries) {
        if (suggest_name(key, std::array<std::string, 1>{"terrain"}).empty()) continue;
        refuse(fmt::format("{}unknown key '{}'. Did you mean 'terrain'?", value.origin.prefix(), key));
      }
    }
    refuse(settings.origin.prefix() + "a scene needs a [terrain] table with an `algorithm` or a `file`" +
           hint);
  }
  const Value* kind = settings.find("view.kind");
  const bool wants_sphere =
      kind && (*kind == Value("globe") || (*kind == Value("map") && settings.find("view.projection")));
  return Recipe(*table, {.domain = wants_sphere ? std::optional(Domain::sphere) : std::nullopt,
                         .plane_side = defaults_at(quality).plane_side,
                         .sphere_width = defaults_at(quality).sphere_width});
}

/// Width over height of the picture that suits the view.
double default_aspect(const Scene& scene, Domain domain) {
  // A planet stands in space, as a scene; any other globe is a diagram, and is cropped close.
  if (scene.view.kind == ViewKind::globe) return scene.surface.style == Style::natural ? 1.5 : 1;
  if (scene.view.kind != ViewKind::map) return 1.5;
  if (domain == Domain::sphere || scene.view.projection != ViewSettings().projection) {
    return is_wide_projection(scene.view.projection) ? 2 : 1;
  }
  return 1;
}

/// Moves the defaults from a natural mountain's to those of the view, base and style chosen.
void suit_defaults(Scene& scene, Domain domain, Quality quality) {
  const Style style = scene.surface.style;
  const ViewKind kind = scene.view.kind;
  const QualityDefaults defaults = defaults_at(quality);
  const double height = defaults.picture_height * (default_aspect(scene, domain) == 1 ? 1.25 : 1);
  scene.image.size = {height * default_aspect(scene, domain), height};
  scene.image.samples = scene.image.noise ? adaptive_sample_limit : defaults.samples;

  if (style != Style::natural) {
    // A figure's colours carry meaning, so its light is white.
    // Clay has only its shading to show shape by, so it takes less from the sky and a lower sun.
    const bool is_clay = style == Style::clay && kind == ViewKind::mountain;
    scene.sky = {.model = SkyModel::uniform, .radiance = is_clay ? 0.17 : 0.36};
    scene.sun.irradiance = is_clay ? 4.2 : 3.6;
    if (is_clay) scene.sun.azimuth = 252;
    if (style == Style::hypsometric) scene.water.colour = rgb(0x3f78a8);
  }
  if (style == Style::natural && domain == Domain::sphere) scene.ice.coverage = 0.06;

  if (kind == ViewKind::globe) {
    scene.view.latitude = 18;
    scene.camera.fov = 18;
    scene.sun.azimuth = 295;
    scene.sun.elevation = style == Style::natural ? 36 : 48;
    scene.water.waves = 0.16;
    if (style == Style::natural) scene.image.background.colour = rgb(0x000000);
  } else if (kind == ViewKind::map) {
    scene.sun.azimuth = 315;
    scene.sun.elevation = 45;
    if (style != Style::natural) scene.image.tone = Tone::linear;
  } else if (scene.view.base == Base::landscape) {
    scene.camera.elevation = 7.5;
    scene.camera.fov = 36;
    scene.sun.elevation = 19;
    scene.image.background.kind = Background::Kind::sky;
  }
  if (kind == ViewKind::wireframe) {
    scene.view.normals = Normals::flat;
    scene.surface.albedo = 0.8;
    if (!scene.wireframe.shaded) scene.image.tone = Tone::linear;
  }
  if (style == Style::mask) {
    scene.image.tone = Tone::linear;
    scene.image.background = {Background::Kind::colour, rgb(0x000000)};
  }
}

void refuse_contradictions(const Scene& scene, const Value& settings) {
  const auto at = [&](const char* key) {
    return (settings.find(key) ? settings.find(key)->origin : settings.origin).prefix();
  };
  if (scene.water.coverage && scene.water.level) {
    refuse(at("water.level") + "water.level and water.coverage both set the sea; give one of them");
  }
  if (scene.camera.position && scene.camera.position == scene.camera.look_at) {
    refuse(at("camera.look_at") + "camera.look_at is the camera's own position");
  }
  if (scene.view.kind == ViewKind::wireframe && scene.view.base == Base::landscape) {
    refuse(at("view.base") + "a wireframe's view.base is block or none");
  }
  if (scene.view.graticule > 0 && scene.view.graticule < 0.5) {
    refuse(at("view.graticule") + "view.graticule is 0, or at least 0.5 degrees");
  }
  const Size pixels = picture_size(scene);
  if (std::min(pixels.width, pixels.height) < 1 || std::max(pixels.width, pixels.height) > max_image_side) {
    refuse(fmt::format("{}image.size at {} dpi is {}x{} pixels; each side takes 1 to {}", at("image.size"),
                       scene.image.dpi, pixels.width, pixels.height, max_image_side));
  }
}

}  // namespace

Codec<Quality> quality_codec() { return takes::choice<Quality>({"draft", "standard", "print"}); }

Scene read_scene(const Value& settings, Quality quality) {
  check_format_version(settings);
  Scene scene{read_terrain(settings, quality)};
  const Domain domain = scene.terrain.domain();
  if (domain == Domain::sphere) scene.view.kind = ViewKind::globe;
  // Read twice: first to learn which defaults suit, then to lay the user's settings over them.
  read_tables(settings, scene);
  if (scene.view.kind == ViewKind::wireframe && !settings.find("surface.style")) {
    scene.surface.style = Style::clay;
  }
  suit_defaults(scene, domain, quality);
  read_tables(settings, scene);
  refuse_contradictions(scene, settings);
  return scene;
}

Value write_scene(const Scene& scene) {
  Value settings;
  settings.set("version", format_version);
  settings.set("terrain", scene.terrain.resolved());
  Scene copy = scene;
  for (const auto& [name, parameters] : tables_of(copy)) settings.set(name, parameters.write());
  return settings;
}

Value source_settings(const std::string& source) {
  if (extension_of(source) == ".toml") return load_toml(source);
  const bool is_file = source.find_first_of("./") != std::string::npos;
  Value settings;
  settings.set(is_file ? "terrain.file" : "terrain.algorithm", source);
  return settings;
}

std::vector<SceneTable> describe_scene(const Scene& scene) {
  std::vector<SceneTable> tables;
  Scene copy = scene;
  for (const auto& [name, parameters] : tables_of(copy)) tables.push_back({name, parameters.describe()});
  return tables;
}

Size picture_size(const Scene& scene) {
  const PictureSize& size = scene.image.size;
  const double dpi = scene.image.dpi;
  const std::array pixels_per_unit = {1.0, dpi / 25.4, dpi / 2.54, dpi};
  const auto pixels = [&](double length) {
    return static_cast<int>(
        std::min(std::round(length * pixels_per_unit.at(static_cast<int>(size.unit))), 1e9));
  };
  return {pixels(size.width), pixels(size.height)};
}

}  // namespace scarp
