#include "scarp/render/world/world.hpp"

#include <utility>

#include "scarp/core/geo/units.hpp"
#include "scarp/gen/measure/coverage.hpp"
#include "scarp/render/maths/effort.hpp"
#include "scarp/render/media/classic_clouds.hpp"
#include "scarp/render/media/mist.hpp"
#include "scarp/render/media/weather_systems.hpp"
#include "scarp/render/surfaces/looks.hpp"
#include "scarp/render/world/draping.hpp"
#include "scarp/render/world/kept.hpp"
#include "scarp/render/world/staging.hpp"
#include "scarp/render/world/weather.hpp"

namespace scarp {
namespace {

template <class T>
using Shared = std::shared_ptr<const T>;

constexpr float flattening = 18;
constexpr float round_shading = 16;
constexpr float graticule_weight = 0.8f;  // Beside a contour's.

/// A finer survey saves rays, but only a long render repays it.
int survey_side(const Scene& scene) {
  constexpr double rays_per_sample = 48;
  const double rays = static_cast<double>(picture_size(scene).area()) * usual_samples(scene.image);
  return std::clamp(static_cast<int>(std::sqrt(rays / rays_per_sample)), 65, 2049);
}

/// Along a side of a cube's face: as fine as the raster or the picture, whichever is coarser.
int globe_cells(const Scene& scene, const Ball& ball) {
  const double finest =
      std::min<double>(pi / 2 / ball.spacing(), picture_size(scene).height * scene.camera.zoom / 2);
  return std::clamp(static_cast<int>(finest), 128, 2048);
}

Shared<Facets> make_facets(const Shared<Terrain>& terrain, const int& cells,
                           const std::optional<float>& floor) {
  Terrain raised = *terrain;
  for (float& height : raised.heights.values()) height = std::max(height, floor.value_or(-infinity));
  return std::make_shared<Facets>(faceted(raised, cells));
}

Shared<HeightField> make_field(const Shared<Terrain>& terrain, const Footing& footing) {
  return std::make_shared<HeightField>(terrain, footing);
}

Shared<Surface> make_styled(const SurfaceSettings& settings, const Substrate& substrate) {
  return style_entry(settings.style).make(settings, substrate);
}

Shared<Waterways> make_waterways(const Shared<Terrain>& terrain, const std::optional<float>& sea,
                                 const Wetness& wetness, const float& metres_across) {
  return wetness == Wetness{} ? nullptr : std::make_shared<Waterways>(*terrain, sea, wetness, metres_across);
}

/// Whether it may show what the terrain does not hold.
bool is_invented(const Scene& scene) {
  return style_entry(scene.surface.style).invents && scene.view.kind != ViewKind::wireframe;
}

Wetness wetness_of(const Scene& scene) {
  return is_invented(scene) ? Wetness{scene.water.lakes, scene.water.rivers} : Wetness{};
}

Shared<Grid<float>> make_ice(const Shared<Terrain>& terrain, const float& shore, const double& coverage) {
  return coverage > 0 ? std::make_shared<Grid<float>>(polar_ice(*terrain, shore, coverage)) : nullptr;
}

Shared<PlanetDetail> make_detail(const Shared<Terrain>& terrain, const Interval& land, const double& strength,
                                 const Look& look) {
  using enum PlanetDetail::Weathering;
  if (strength == 0) return nullptr;
  return std::make_shared<PlanetDetail>(
      *terrain, HeightRange{static_cast<float>(land.low), static_cast<float>(land.high)},
      static_cast<float>(strength), look_entry(look).is_dry ? none : rivers);
}

bool is_from_orbit(const Scene& scene) {
  return scene.view.kind == ViewKind::globe && is_invented(scene) && scene.surface.look != Look::classic;
}

/// A generated planet is as round as the Earth, and its relief is in its shading alone.
bool is_flattened(const Scene& scene, const Terrain& terrain) {
  return is_from_orbit(scene) && !terrain.cell_size && !scene.view.relief;
}

Shared<CloudShell> make_shell(const CloudSettings& settings, const Size& picture, const double& zoom) {
  if (settings.coverage == 0) return nullptr;
  if (settings.kind == CloudKind::classic) return std::make_shared<ClassicClouds>(settings, picture);
  return std::make_shared<WeatherSystems>(
      settings, static_cast<float>(2 / zoom / std::min(picture.width, picture.height)));
}

Shared<RidgeShadows> make_shadows(const Shared<Solid>& solid, const Vec3& sun) {
  return std::make_shared<RidgeShadows>(*solid, sun);
}

Shared<Vapour> make_mist(const Shared<Solid>& solid, const std::optional<float>& sea,
                         const Mist::Depth& depth, const Vec3& sun) {
  return depth.z > 0 ? std::make_shared<Mist>(*solid, sea, depth, sun) : nullptr;
}

}  // namespace

struct WorldBuilder::Parts {
  Terrain source;
  Use use;
  std::optional<Staging> staging;
  Shared<Terrain> staged;
  Kept<Facets, Shared<Terrain>, int, std::optional<float>> facets;
  Kept<HeightField, Shared<Terrain>, Footing> field;
  Kept<Waterways, Shared<Terrain>, std::optional<float>, Wetness, float> waterways;
  Kept<Surface, SurfaceSettings, Substrate> surface;
  Kept<Drape, Shared<Terrain>, DrapeSource, std::optional<float>, int> drape;
  Kept<Solid, Shared<HeightField>, Base, std::optional<float>, int> solid;
  Kept<Daylight, SunSettings, SkySettings> daylight;
  Kept<RidgeShadows, Shared<Solid>, Vec3> shadows;
  Kept<Vapour, CloudLayer, std::optional<Vec3>> cloud;
  Kept<Vapour, Shared<Solid>, std::optional<float>, Mist::Depth, Vec3> mist;
  Kept<Grid<float>, Shared<Terrain>, float, double> ice;
  Kept<BallMesh, Ball, int> ball_mesh;
  Kept<PlanetDetail, Shared<Terrain>, Interval, double, Look> planet_detail;
  Kept<CloudShell, CloudSettings, Size, double> clouds;
  Kept<Land, Shared<HeightField>, Coat, Size, float> land;
  std::shared_ptr<KeptScenery> scenery = std::make_shared<KeptScenery>();
  Shared<HeightField> last_field;

  Coat coat(const Scene& scene, const Levels& levels, const Substrate& substrate) {
    return {
        .style = &style_entry(scene.surface.style),
        .surface = surface.get(scene.surface, substrate, make_styled),
        .levels = levels,
        .contours = {contour_interval(scene.surface, levels.land()), levels.land(),
                     line_width(picture_size(scene))},
        .water = Water(scene.water),
        .shows_sea_floor = scene.water.floor,
        .drape = drape.get(staged, scene.drape.source, scene.drape.source.layer ? levels.sea : std::nullopt,
                           drape_side(scene), make_drape),
        .drape_opacity = static_cast<float>(scene.drape.opacity),
        .unit = height_unit(*staged),
        .waterways = substrate.waterways};
  }

  void add_land(const Scene& scene, std::optional<float> sea, World& world) {
    Shared<Terrain> ground = staged;
    if (scene.view.kind == ViewKind::wireframe) {
      // With no shading to show it, the sea is drawn as level cells.
      const std::optional<float> floor =
          scene.wireframe.shaded ? std::nullopt : std::exchange(sea, std::nullopt);
      world.facets = facets.get(staged, scene.wireframe.cells, floor, make_facets);
      ground = {world.facets, &world.facets->terrain};
    }
    const Footing footing(*ground, height_range(ground->heights), scene.view);
    last_field = field.get(ground, footing, make_field);
    const auto metres_per_unit =
        static_cast<float>(footing.metres_per_unit.value_or(scene.view.span.value_or(usual_span) / 2));
    Substrate substrate{last_field, sea_height(footing, sea).has_value()};
    if (is_invented(scene)) {
      substrate.metres_per_unit = metres_per_unit;
      substrate.sea = sea_height(footing, sea);
      substrate.waterways = waterways.get(staged, sea, wetness_of(scene),
                                          2 * footing.half_extent.x * metres_per_unit, make_waterways);
      substrate.forest = scene.forest;
    }
    world.land = land.get(last_field, coat(scene, {footing.range, sea}, substrate), staged->heights.size(),
                          metres_per_unit);
  }

  void add_planet(const Scene& scene, std::optional<float> sea, World& world) {
    const HeightRange heights = height_range(staged->heights);
    const Levels levels{spanned_range(heights, scene.view), sea};
    const bool has_relief = levels.range.span() > 0 && !(sea >= levels.range.max);
    const bool is_round = is_flattened(scene, *staged);
    const Ball ball(staged, levels.land().min,
                    has_relief ? planet_relief(*staged, heights, scene.view) / levels.range.span() /
                                     (is_round ? flattening : 1)
                               : 0);
    // Ice, rivers and invented ranges are made for a whole sphere.
    const bool is_whole = staged->domain == Domain::sphere;
    const Interval dry{levels.land().min, levels.land().max};
    const Substrate substrate{
        .waterways = waterways.get(staged, sea, is_whole ? wetness_of(scene) : Wetness(),
                                   2 * pi * Atmosphere::earth_radius, make_waterways),
        .planet = staged,
        .land = dry};
    world.planet = std::make_shared<Planet>(
        ball, coat(scene, levels, substrate),
        ice.get(staged, levels.land().min, is_whole ? scene.ice.coverage : 0, make_ice),
        Graticule{radians(scene.view.graticule), graticule_weight * line_width(picture_size(scene))},
        Planet::Relief{
            std::max(heights.max, levels.range.max), is_round ? round_shading : 1,
            planet_detail.get(staged, dry, is_whole && is_invented(scene) ? scene.surface.detail : 0,
                              scene.surface.look, make_detail)});
  }

  OpenAir::Contents air_over(const Scene& scene, const Shared<Land>& under, const Shared<Solid>& ground) {
    OpenAir::Contents air{daylight.get(scene.sun, scene.sky)};
    if (scene.view.kind != ViewKind::mountain) return air;
    const Vec3 sun = air.daylight->sun().centre();
    air.cloud = cloud.get(cloud_layer(scene.clouds, *under, scene.view.base, scene.camera), sun, make_clouds);
    air.mist = mist.get(ground, under->sea(), mist_depth(scene.mist, *under), sun, make_mist);
    if (air.daylight->has_air() || air.cloud || air.mist)
      air.shadows = shadows.get(ground, sun, make_shadows);
    return air;
  }

  void add_landform(const Scene& scene, World& world) {
    const bool is_chart = is_plan(scene.view.kind);
    const Base base = is_chart ? Base::none : scene.view.base;
    const std::optional<float> coast = base == Base::landscape ? world.land->sea() : std::nullopt;
    Landform::Manner manner{scene.view.normals, is_chart};
    if (is_invented(scene)) {
      manner.is_to_scale = scene.surface.look != Look::classic || scene.view.span;
      manner.invention = {static_cast<float>(scene.surface.detail), look_entry(scene.surface.look).bedding,
                          scene.surface.look == Look::classic ? ForestSettings() : scene.forest};
    }
    world.scenery = scenery;
    const Shared<Solid>& ground = solid.get(last_field, base, coast, survey_side(scene));
    world.landform =
        std::make_shared<Landform>(world.land, ground, air_over(scene, world.land, ground), manner);
  }

  void add_globe(const Scene& scene, World& world) {
    const Ball& ball = world.planet->ball();
    const Vec3 sun = globe_frame(scene.view.latitude, scene.view.longitude)
                         .to_world(direction_at(scene.sun.azimuth, scene.sun.elevation));
    world.globe = std::make_shared<Globe>(
        world.planet, ball_mesh.get(ball, globe_cells(scene, ball)), SunDisc(sun, scene.sun.angle),
        Envelope(scene.sky,
                 is_from_orbit(scene) ? Envelope::true_air(world.planet->highest_radius() - 1)
                                      : Envelope::classic_air,
                 clouds.get(scene.clouds, picture_size(scene), scene.camera.zoom, make_shell), sun,
                 static_cast<float>(scene.sun.irradiance)));
  }
};

WorldBuilder::WorldBuilder(Terrain terrain, Use use) : parts_(new Parts{std::move(terrain), use}) {}

WorldBuilder::~WorldBuilder() = default;

const Terrain& WorldBuilder::staged(const Scene& scene) {
  Parts& parts = *parts_;
  if (const Staging staging = staging_of(scene); parts.staging != staging) {
    Terrain source = parts.use == Use::once ? std::move(parts.source) : Terrain(parts.source);
    parts.staged = std::make_shared<Terrain>(scarp::staged(std::move(source), staging));
    parts.staging = staging;
  }
  return *parts.staged;
}

World WorldBuilder::colouring(const Scene& scene) {
  const Terrain& terrain = staged(scene);
  const std::optional<float> sea = drawn_sea(scene.water, terrain);
  World world{parts_->staged};
  if (terrain.domain == Domain::sphere || scene.view.kind == ViewKind::globe) {
    parts_->add_planet(scene, sea, world);
  } else {
    parts_->add_land(scene, sea, world);
  }
  return world;
}

World WorldBuilder::build(const Scene& scene) {
  World world = colouring(scene);
  Parts& parts = *parts_;
  if (scene.view.kind == ViewKind::globe) parts.add_globe(scene, world);
  if (world.land && (scene.view.kind != ViewKind::map || scene.view.shadows))
    parts.add_landform(scene, world);
  return world;
}

}  // namespace scarp
