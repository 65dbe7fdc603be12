#include "scarp/render/scene/defaults.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "scarp/render/maths/camera.hpp"
#include "scarp/render/maths/map_grid.hpp"
#include "scarp/render/maths/projection.hpp"
#include "scarp/render/surfaces/looks.hpp"
#include "scarp/render/surfaces/style.hpp"

namespace scarp {
namespace {

struct QualityDefaults {
  int picture_height;
  int samples;
  int plane_side;
  int sphere_width;
  double grain;
  int most_for_grain;
};

QualityDefaults defaults_at(Quality quality) {
  constexpr std::array<QualityDefaults, 3> defaults = {
      {{480, 8, 513, 1024, 8, 8}, {800, 24, 1025, 2048, 3.7, 256}, {1600, 64, 2049, 4096, 3, 256}}};
  return defaults.at(static_cast<int>(quality));
}

constexpr double least_clarity = 1e-4;  // That `water.clarity` takes.
constexpr int adaptive_sample_limit = 4096;
constexpr double square_enlargement = 1.25;  // So that a square has about as many pixels as a 3:2 picture.
constexpr double longest_map = 3;            // In heights of the usual picture.

bool fits_its_terrain(const Scene& scene) {
  return scene.view.kind == ViewKind::raking ||
         (scene.version >= 2 && scene.view.kind == ViewKind::map &&
          (!draws_planet(scene) || is_coordinate_system(scene.view.projection)));
}

PictureSize default_size(const Scene& scene, Domain domain, Quality quality) {
  const double aspect = default_aspect(scene, domain);
  const double usual = defaults_at(quality).picture_height;
  if (!fits_its_terrain(scene)) {
    const double height = usual * (aspect == 1 ? square_enlargement : 1);
    return {height * aspect, height};
  }
  const double stretch = std::sqrt(std::max(aspect, 1 / aspect));
  const double longer = std::round(usual * std::min(square_enlargement * stretch, longest_map));
  const double shorter = std::max(1.0, std::round(longer / (stretch * stretch)));
  return aspect > 1 ? PictureSize{longer, shorter} : PictureSize{shorter, longer};
}

void suit_view(Scene& scene) {
  if (scene.view.kind == ViewKind::globe) {
    scene.view.latitude = 18;
    if (is_region(scene)) {
      const LonLat centre = centre_of(MapFrame(*scene.terrain.place(), scene.terrain.size()));
      std::tie(scene.view.longitude, scene.view.latitude) = std::pair(centre.lon, centre.lat);
    }
    scene.camera.fov = 18;
    scene.sun.azimuth = 295;
    scene.sun.elevation = 36;
    scene.water.waves = 0.16;
  } else if (scene.view.kind == ViewKind::map) {
    scene.sun.azimuth = 315;
    scene.sun.elevation = 45;
    // Its x and y are measured from a centre that scarp chose, and would tell a reader nothing.
    if (is_projected(scene.view) && is_named_projection(scene.view.projection) && is_region(scene))
      scene.legend.coordinates = AxisCoordinates::degrees;
  } else if (scene.view.base == Base::landscape && scene.view.kind != ViewKind::raking) {
    scene.camera.elevation = 7.5;
    scene.camera.fov = 36;
    scene.sun.elevation = 19;
    scene.image.background.kind = Background::Kind::sky;
  }
  if (scene.view.kind == ViewKind::wireframe) {
    scene.view.normals = Normals::flat;
    scene.surface.albedo = 0.8;
    if (!scene.wireframe.shaded) scene.image.tone = Tone::linear;
  }
}

/// Seen from straight above, a fold is a straight step in brightness. The sun is along none of the lattices'
/// lines, and light that bounced would only flatten the steps.
void use_raking_light(Scene& scene) {
  scene.sun = {.azimuth = 320, .elevation = 19, .irradiance = 5.4, .angle = 4};
  scene.sky = {.model = SkyModel::uniform, .radiance = 0.04};
  scene.image.tone = Tone::linear;
  scene.image.bounces = 1;
}

/// Level ground shows its colour bar's colour. A higher sun keeps the slopes that face it from burning out.
void match_colours(Scene& scene) {
  if (scene.view.kind == ViewKind::raking) return;
  if (scene.image.tone == Tone::filmic) scene.image.tone = Tone::matched;
  if (scene.view.kind != ViewKind::mountain || scene.view.base == Base::landscape) return;
  scene.sun.elevation = 40;
  scene.sun.irradiance = 3.6;
  scene.sky.radiance = 0.3;
}

/// Dark water would print as a black slab.
void suit_grey_print(Scene& scene) {
  scene.water.colour = rgb(0xb8b8b8);
  scene.water.clarity = 0.008;
  scene.wireframe.colour = rgb(0x000000);
}

/// A look brings its climate, its trees and its water.
void suit_look(Scene& scene, Domain domain) {
  if (scene.surface.look == Look::classic || domain == Domain::sphere || draws_planet(scene)) return;
  const LookEntry& look = look_entry(scene.surface.look);
  scene.surface.treeline = look.treeline;
  scene.surface.snowline = look.snowline;
  const double density = scene.forest.density;
  scene.forest = look.forest;
  if (scene.version == 1) scene.forest.density = density;
  if (scene.view.kind != ViewKind::mountain) return;
  scene.water.waves = look.waves;
  if (scene.view.base == Base::block) return;  // Its cut side needs clear, bright water to read as water.
  scene.water.colour = look.water;
  scene.water.clarity = std::max(look.clarity / (scene.view.span.value_or(usual_span) / 2), least_clarity);
}

/// With no air, the sky is black, and only a faint light keeps the shadows from being so.
void dry_out(Scene& scene, const LookEntry& look) {
  scene.sky = {.model = SkyModel::uniform, .radiance = 0.004};
  scene.sun.irradiance = 5.5;
  scene.water.rivers = scene.water.lakes = 0;
  scene.ice.coverage = look.ice;
}

void add_version_2(Scene& scene) {
  constexpr double usual_detail = 0.7;
  constexpr double usual_rivers = 0.55;
  constexpr double usual_lakes = 0.4;
  const bool is_file = scene.terrain.source() == TerrainSource::file;
  const StyleEntry& style = style_entry(scene.surface.style);
  scene.water.zero = true;
  scene.water.floor = style.shows_height;
  scene.view.outskirts = true;
  scene.legend.contours = true;
  scene.image.dusk = true;
  if (style.invents && scene.view.kind != ViewKind::wireframe && scene.view.kind != ViewKind::raking) {
    scene.surface.detail = usual_detail;
    scene.water.rivers = usual_rivers;
    scene.water.lakes = usual_lakes;
  }
  const bool is_landscape = scene.view.kind == ViewKind::mountain && scene.view.base == Base::landscape;
  // A survey is shown whole, from its orbit.
  scene.automatic = {.camera = is_file || is_landscape,
                     .sun = is_file || is_landscape,
                     .treeline = is_file,
                     .snowline = is_file,
                     .viewpoint = is_landscape && !is_file};
  if (style.shows_height && scene.view.kind != ViewKind::wireframe) match_colours(scene);
}

}  // namespace

RecipeDefaults recipe_defaults(const Value& settings, Quality quality) {
  const Value* kind = settings.find("view.kind");
  const bool wants_sphere =
      kind && (*kind == Value("globe") || (*kind == Value("map") && settings.find("view.projection")));
  return {.domain = wants_sphere ? std::optional(Domain::sphere) : std::nullopt,
          .plane_side = defaults_at(quality).plane_side,
          .sphere_width = defaults_at(quality).sphere_width};
}

Style default_style(const Scene& scene, const Value& settings) {
  if (scene.view.kind == ViewKind::wireframe || scene.view.kind == ViewKind::raking) return Style::clay;
  const bool is_draped = scene.drape.source.is_set();
  if (!is_draped && (scene.version == 1 || scene.terrain.source() != TerrainSource::file))
    return Style::natural;
  // Nothing is invented on surveyed ground, or under data, unless a key asks for the style that does so.
  const auto keys_given = [&](const StyleEntry& style) {
    return std::ranges::count_if(style.keys, [&](const std::string& key) { return settings.find(key); });
  };
  const auto asked = std::ranges::max_element(all_styles(), {}, keys_given);
  if (keys_given(*asked) > 0) return static_cast<Style>(asked - all_styles().begin());
  return is_draped ? Style::clay : Style::hypsometric;
}

Look default_look(const Scene& scene) {
  const bool is_asked = scene.forest.density > 0 || scene.surface.layers;
  return style_entry(scene.surface.style).invents && (scene.version >= 2 || is_asked) ? Look::alpine
                                                                                      : Look::classic;
}

CloudKind default_cloud_kind(const Scene& scene) {
  return scene.version >= 2 || scene.clouds.base ? CloudKind::cumulus : CloudKind::classic;
}

double default_cloud_coverage(const Scene& scene, const Value& settings) {
  constexpr std::array by_kind = {0., 0.12, 0.85, 0.5};
  const bool is_asked = settings.find("clouds.kind") || scene.clouds.base;
  const bool has_empty_sky = scene.version >= 2 && scene.view.kind == ViewKind::mountain &&
                             scene.view.base == Base::landscape && scene.sky.model == SkyModel::physical &&
                             style_entry(scene.surface.style).invents &&
                             scene.terrain.source() != TerrainSource::file && looks_level(scene.camera);
  return is_asked || has_empty_sky ? by_kind.at(static_cast<int>(scene.clouds.kind)) : 0;
}

void suit_map_shadows(Scene& scene) {
  constexpr double sky_per_sun = 0.3;  // On level ground.
  constexpr double lowest_sun = 3;     // Degrees.
  constexpr double steps = 1e4;        // Which keep a recipe readable.
  if (scene.view.kind != ViewKind::map || !scene.view.shadows) return;
  const double sun = scene.sun.irradiance * std::sin(radians(std::max(scene.sun.elevation, lowest_sun)));
  if (sun > 0) scene.sky.radiance = std::round(steps * sky_per_sun * sun / pi) / steps;
}

double default_aspect(const Scene& scene, Domain domain) {
  if (fits_its_terrain(scene)) {
    const std::optional<Georeference> place = scene.terrain.place();
    if (!is_projected(scene.view) || !place || !MapFrame(*place, {}).is_on_planet())
      return scene.terrain.aspect();
    return projected_sheet({*place, scene.terrain.size()}, domain, scene.view.projection).aspect();
  }
  if (scene.view.kind == ViewKind::globe) return style_entry(scene.surface.style).globe_aspect;
  if (scene.view.kind != ViewKind::map) return 1.5;
  return draws_planet(scene) && !is_coordinate_system(scene.view.projection) &&
                 is_wide_projection(scene.view.projection)
             ? 2
             : 1;
}

void suit_defaults(Scene& scene, Domain domain, Quality quality) {
  scene.image.size = default_size(scene, domain, quality);
  scene.image.samples =
      scene.image.noise || scene.image.grain ? adaptive_sample_limit : defaults_at(quality).samples;
  suit_view(scene);
  style_entry(scene.surface.style)
      .suit({scene.view.kind, domain, scene.sun, scene.sky, scene.water, scene.ice, scene.image});
  if (style_entry(scene.surface.style).invents) suit_look(scene, domain);
  if (scene.view.kind == ViewKind::raking) use_raking_light(scene);
  if (scene.drape.source.is_set()) match_colours(scene);
  if (scene.image.monochrome) suit_grey_print(scene);
  if (scene.version >= 2) add_version_2(scene);
  if (is_airless(scene.surface)) dry_out(scene, look_entry(scene.surface.look));
}

void suit_grain(Scene& scene, Quality quality) {
  const bool is_traced = scene.view.kind == ViewKind::mountain || scene.view.kind == ViewKind::globe;
  if (scene.version == 1 || !is_traced || !style_entry(scene.surface.style).invents || scene.image.noise)
    return;
  scene.image.grain = scene.image.grain.value_or(defaults_at(quality).grain);
  scene.image.samples = defaults_at(quality).most_for_grain;
}

double fitting_height(const Scene& scene, Domain domain) {
  // In ems of the usual text. The figure's page gives the picture whatever these miss by.
  constexpr double axes_across = 4.5;
  constexpr double axes_down = 3.7;
  constexpr double bars_down = 4.2;
  constexpr double notes_down = 1.6;
  constexpr double key_down = 1.8;
  constexpr double usual_points = 8;
  constexpr double fewest_across = 25;

  const PictureSize& size = scene.image.size;
  const LegendSettings& legend = scene.legend;
  const double units_per_inch = std::array{scene.image.dpi, 25.4, 2.54, 1.0}.at(static_cast<int>(size.unit));
  const double em =
      std::min(legend.font_size.value_or(usual_points) / 72 * units_per_inch, size.width / fewest_across);
  const bool has_notes =
      legend.axes || (legend.shows_any() && (scene.surface.has_contours() || scene.view.exaggeration != 1));
  const double below = (legend.axes ? axes_down : 0) + (legend.scale || legend.colours ? bars_down : 0) +
                       (has_notes ? notes_down : 0) + (has_overlay_key(scene) ? key_down : 0);
  return (size.width - (legend.axes ? axes_across * em : 0)) / default_aspect(scene, domain) + below * em;
}

}  // namespace scarp
