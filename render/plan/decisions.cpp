#include "scarp/render/plan/decisions.hpp"

#include <fmt/core.h>

#include "scarp/core/limits.hpp"
#include "scarp/render/film/denoise.hpp"
#include "scarp/render/maths/projection.hpp"
#include "scarp/render/surfaces/looks.hpp"

namespace scarp {
namespace {

// The usual relief of ground with no scale of its own.
constexpr double block_relief = 0.42;
constexpr double landscape_relief = 0.36;
constexpr double globe_relief = 0.055;
constexpr double world_map_relief = 0.12;  // It has no outline to spoil, and only shading to show it.

/// An unlit style is a stencil, so it has no weather, ice, drape or graticule.
bool is_lit(const Scene& scene) { return style_entry(scene.surface.style).is_lit; }
bool has_weather(const Scene& scene) { return is_lit(scene) && !is_airless(scene.surface); }
bool invents(const Scene& scene, ViewTraits view) {
  return style_entry(scene.surface.style).invents && !view.shows_cells;
}

/// A finer survey of horizons saves rays, but only a long render repays it.
int horizon_side(const Scene& scene) {
  constexpr double rays_per_sample = 48;
  const double rays = static_cast<double>(picture_size(scene).area()) * film_plan(scene).budget.usual();
  return std::clamp(static_cast<int>(std::sqrt(rays / rays_per_sample)), 65, 2049);
}

int drape_side(const Scene& scene, ViewTraits view) {
  constexpr int least = 512;
  constexpr int most = 8192;
  // Texels along the terrain for each pixel along the picture.
  constexpr double whole_view_detail = 1.25;
  constexpr double globe_detail = 3.5;     // Its equator is π diameters long.
  constexpr double close_view_detail = 6;  // Ground near a camera that stands in it is much enlarged.
  const auto [width, height] = picture_size(scene);
  const bool stands_in_it = view.is_outdoors() && (scene.view.base == Base::landscape ||
                                                   scene.camera.position || scene.camera.from);
  const double texels =
      view.viewing == Viewing::from_space
          ? globe_detail * std::min(width, height)
          : (stands_in_it ? close_view_detail : whole_view_detail) * std::max(width, height);
  return static_cast<int>(std::clamp<double>(texels * scene.camera.zoom, least, most));
}

PlanarPlan planar_plan(const Scene& scene, const SceneFacts& facts, const Terrain& terrain) {
  const bool is_chart = facts.view.viewing == Viewing::overhead;
  PlanarPlan plan{.base = is_chart ? Base::none : scene.view.base,
                  .options = {scene.view.normals, is_chart, invents(scene, facts.view)},
                  .span = scene.view.span.value_or(usual_span),
                  .is_outdoors = facts.view.is_outdoors(),
                  .horizon_side = horizon_side(scene)};
  if (invents(scene, facts.view)) {
    plan.options.scenery = scenery_plan_of(scene);
    plan.options.scenery.ground.is_generated = facts.source == TerrainSource::algorithm;
  }
  if (facts.view.shows_cells) plan.facets = {scene.wireframe.cells, !scene.wireframe.shaded};
  if (!plan.is_outdoors || !has_weather(scene)) return plan;
  plan.clouds = scene.clouds;
  plan.mist = scene.mist;
  if (const CameraSettings& camera = scene.camera; plan.base == Base::landscape && looks_level(camera)) {
    constexpr float orbit = 2;  // About how far off a landscape's camera stands.
    const float top =
        TerrainTransform(terrain, height_range(terrain.heights), vertical_scale(scene, facts)).top;
    plan.clear_up_to =
        camera.position ? to_vec3(*camera.position).z : top / 2 + orbit * std::sin(radians(camera.elevation));
  }
  return plan;
}

PlanetPlan planet_plan(const Scene& scene, const SceneFacts& facts, const Terrain& terrain) {
  // Ice and invented ranges are made for a whole sphere.
  const bool is_whole = terrain.domain == Domain::sphere;
  const bool is_natural = invents(scene, facts.view);
  const auto [width, height] = picture_size(scene);
  return {.is_round = is_natural && facts.view.viewing == Viewing::from_space && !terrain.cell_size &&
                      !scene.view.relief,
          .ice = is_whole && is_lit(scene) ? scene.ice.coverage : 0,
          .detail = is_whole && is_natural ? scene.surface.detail : 0,
          .clouds = has_weather(scene) ? scene.clouds : CloudSettings(),
          .to_sun = globe_frame(scene.view.latitude, scene.view.longitude)
                        .to_world(direction_at(scene.sun.azimuth, scene.sun.elevation)),
          .diameter = static_cast<float>(std::min(width, height) * scene.camera.zoom)};
}

/// Empty for a view with a camera, and for a world map that is in no coordinate system.
std::optional<MapSheet> sheet_of(const Scene& scene, const SceneFacts& facts, const Terrain& terrain) {
  if (facts.view.viewing != Viewing::overhead) return std::nullopt;
  const bool is_grid = facts.projection ? is_coordinate_system(*facts.projection)
                                        : scene.view.latitude == 0 && scene.view.longitude == 0;
  if (facts.is_planet && !is_grid) return std::nullopt;
  return facts.projection ? projected_sheet(MapFrame(terrain), terrain.domain, *facts.projection)
                          : own_sheet(terrain);
}

std::optional<Point> aim_of(const Scene& scene, const Terrain& terrain) {
  return scene.camera.aim ? std::optional(locate(*scene.camera.aim, terrain, "camera.aim")) : std::nullopt;
}

/// On a map the sun's azimuth is from the top of the page, and in the world it is from the terrain's north.
SunSettings sun_of(const Scene& scene, const SceneFacts& facts, const Terrain& terrain) {
  SunSettings sun = scene.sun;
  if (facts.projection && !facts.is_planet && !sun.time)
    sun.azimuth -=
        MapGrid(terrain, *sheet_of(scene, facts, terrain), picture_size(scene), 1, aim_of(scene, terrain))
            .rotation();
  return sun;
}

SkySettings sky_of(const Scene& scene, const SceneFacts& facts) {
  SkySettings sky = scene.sky;
  if (!is_lit(scene) && facts.is_planet) sky.model = SkyModel::uniform;
  return sky;
}

std::vector<ContourSettings> contours_of(const Scene& scene) {
  std::vector<ContourSettings> all = scene.contours;
  if (scene.surface.has_contours())
    all.insert(all.begin(), {.interval = scene.surface.contour_interval, .count = scene.surface.contours});
  return all;
}

}  // namespace

Preprocess preprocess_of(const Scene& scene, const SceneFacts& facts) {
  // A region has its planet's sea, or none.
  const bool is_region = scene.terrain.is_planet_region();
  DefaultSea sea = style_entry(scene.surface.style).sea;
  if (is_airless(scene.surface)) sea.rule = DefaultSea::Rule::none;
  if (is_region && (sea.rule != DefaultSea::Rule::none || scene.water.coverage))
    sea.rule = DefaultSea::Rule::own_coast;
  const std::optional<double> share = is_region ? std::nullopt : scene.water.coverage;
  return {.source = facts.source,
          .repeat = scene.view.repeat,
          .domain = facts.is_planet ? Domain::sphere : Domain::plane,
          .sea_share = scene.water.level ? 0 : share,
          .default_sea = sea,
          .zero_is_sea = scene.water.zero,
          .fills_outside = facts.view.is_outdoors() && scene.view.base == Base::landscape};
}

VerticalScale vertical_scale(const Scene& scene, const SceneFacts& facts) {
  const ViewSettings& view = scene.view;
  const double on_plane = view.base == Base::landscape ? landscape_relief : block_relief;
  const double on_planet = facts.view.is_map() ? world_map_relief : globe_relief;
  return {view.range, view.relief, facts.is_planet ? on_planet : on_plane, view.exaggeration};
}

SceneryPlan scenery_plan_of(const Scene& scene) {
  SceneryPlan scenery{{static_cast<float>(scene.surface.detail), rock_of(scene.surface)}, scene.forest};
  if (!bears_trees(scene.surface)) scenery.forest.density = 0;
  for (const TreeEntry& tree : registry<TreeEntry>()) scenery.abundances.push_back(tree.abundance(scene));
  return scenery;
}

FilmPlan film_plan(const Scene& scene) {
  const ImageSettings& image = scene.image;
  return {{image.samples, image.noise, image.grain},
          image.layers,
          image.denoise,
          ToneCurve(image, scene.sun, scene.sky, view_entry(scene.view.kind).traits),
          image.background,
          image.dpi,
          image.sharpen ? std::optional(image.filter) : std::nullopt};
}

WorldPlan world_plan(const Scene& scene, const SceneFacts& facts, const Terrain& terrain) {
  WorldPlan plan{.preprocess = preprocess_of(scene, facts),
                 .scale = vertical_scale(scene, facts),
                 .surface = scene.surface,
                 .invents = invents(scene, facts.view),
                 .water = scene.water,
                 .drapes = is_lit(scene) ? scene.drapes : std::vector<DrapeSettings>(),
                 .drape_side = drape_side(scene, facts.view),
                 .sun = sun_of(scene, facts, terrain),
                 .sky = sky_of(scene, facts)};
  if (plan.invents && facts.is_planet == (terrain.domain == Domain::sphere))
    plan.wetness = {scene.water.lakes, scene.water.rivers};
  if (facts.is_planet) {
    plan.ground = planet_plan(scene, facts, terrain);
  } else {
    plan.ground = planar_plan(scene, facts, terrain);
  }
  return plan;
}

ViewPlan view_plan(const Scene& scene, const SceneFacts& facts, const Terrain& terrain) {
  const ImageSettings& image = scene.image;
  return {.picture = picture_size(scene),
          .camera = scene.camera,
          .aim = aim_of(scene, terrain),
          .base = scene.view.base,
          .is_turntable = is_turntable(scene),
          .frames_range = scene.view.range.has_value(),
          .centre = {scene.view.longitude, scene.view.latitude},
          .projection = facts.projection,
          .sheet = sheet_of(scene, facts, terrain),
          .sun = sun_of(scene, facts, terrain),
          .shading = is_lit(scene) ? static_cast<float>(scene.view.shading) : 0,
          .is_multidirectional = scene.view.multidirectional,
          .casts_shadows = is_lit(scene) && scene.view.shadows,
          .shows_surface = !facts.view.shows_cells || scene.wireframe.shaded,
          .has_layers = image.layers.depth || image.layers.normal || image.layers.albedo,
          .is_monochrome = image.monochrome,
          .sky = sky_of(scene, facts),
          .shows_sky = image.background.kind == Background::Kind::sky,
          .sampling = {image.bounces, image.filter, image.seed},
          .samples = image.samples,
          .added = scene.added};
}

FigurePlan figure_plan(const Scene& scene, const SceneFacts& facts, const ViewPlan& view) {
  const Background& background = scene.image.background;
  const Colour paper = background.kind == Background::Kind::colour ? background.colour : white_paper;
  return {.page = {picture_size(scene), scene.image.dpi, paper, scene.legend.font, scene.legend.font_size,
                   view.shows_sky},
          .view = facts.view,
          .sheet = view.sheet,
          .base = view.base,
          .is_in_perspective = facts.view.viewing == Viewing::oblique && !scene.camera.orthographic,
          .shows_surface = view.shows_surface && is_lit(scene),
          .zoom = scene.camera.zoom,
          .is_monochrome = scene.image.monochrome,
          .legend = scene.legend,
          .contours = contours_of(scene),
          .graticule = is_lit(scene) ? scene.view.graticule : 0,
          .wireframe = scene.wireframe,
          .overlays = scene.overlays,
          .labels = scene.labels,
          .added = scene.added};
}

void check_feasible(const Scene& scene, Size terrain, WorldBuilder::Use use) {
  constexpr double bytes_per_sample = 6;           // The heights, and a pyramid over them.
  constexpr double scenery_bytes_per_pixel = 350;  // Trees and fine relief, whose counts have limits.
  constexpr double most_scenery_bytes = 1e9;
  const FilmPlan film = film_plan(scene);
  if (film.denoises) require_denoiser();
  const Size picture = picture_size(scene);
  const auto pixels = static_cast<double>(picture.area());
  const Aovs layers = film.sampled_layers();
  // One is the developed copy, and sharpening takes three more.
  const int images = 2 + layers.depth + layers.normal + layers.albedo + (film.sharpens ? 3 : 0);
  const double samples = static_cast<double>(terrain.area()) * scene.view.repeat * scene.view.repeat;
  const double per_sample = bytes_per_sample + (use == WorldBuilder::Use::again ? sizeof(float) : 0);
  const ViewTraits view = view_entry(scene.view.kind).traits;
  const bool has_scenery =
      view.is_outdoors() && invents(scene, view) && scene.surface.detail + scene.forest.density > 0;
  const double scenery = has_scenery ? std::min(scenery_bytes_per_pixel * pixels, most_scenery_bytes) : 0;
  require_memory(scenery + pixels * sizeof(Rgba) * images + samples * per_sample,
                 fmt::format("a {}×{} picture of a {}×{} terrain", picture.width, picture.height,
                             terrain.width, terrain.height));
}

ExpectedWork expected_work(const Scene& scene) {
  // Fitted to the built-in gallery. For a pixel, in microseconds, and then for each of its samples.
  constexpr double line_pixel = 0.6;
  constexpr double shaded_pixel = 1.8;
  constexpr double plain_sample = 0.17;
  constexpr double natural_sample = 0.7;
  constexpr double landscape_sample = 2.8;
  constexpr double landscape_seconds = 5;
  constexpr double height_seconds = 2e-7;

  const SceneFacts facts = facts_of(scene);
  const bool is_natural = invents(scene, facts.view);
  const bool is_landscape = is_natural && facts.view.is_outdoors() && scene.view.base == Base::landscape;
  const double sample = is_landscape ? landscape_sample : is_natural ? natural_sample : plain_sample;
  const double pixel =
      facts.view.shows_cells
          ? line_pixel
          : shaded_pixel + (!facts.view.is_map() ? sample * film_plan(scene).budget.usual() : 0);
  return {(is_landscape ? landscape_seconds : 0) +
              height_seconds * static_cast<double>(scene.terrain.size().area()),
          1e-6 * pixel * static_cast<double>(picture_size(scene).area()) * scene.image.frames};
}

}  // namespace scarp
