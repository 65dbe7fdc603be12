#include "scarp/render/world/world.hpp"

#include <utility>

#include "scarp/core/geo/units.hpp"
#include "scarp/gen/measure/coverage.hpp"
#include "scarp/render/surfaces/looks.hpp"
#include "scarp/render/surfaces/surf.hpp"
#include "scarp/render/world/draping.hpp"
#include "scarp/render/world/terrain_material.hpp"
#include "scarp/render/world/weather.hpp"

namespace scarp {
namespace {

template <class T>
using Shared = std::shared_ptr<const T>;

// Of a planet that is as round as the Earth: how much lower its relief is, and how much steeper it is shaded.
constexpr float flattening = 18;
constexpr float round_shading = 17;

/// Along a side of a cube's face: as fine as the raster or the picture, whichever is coarser.
int globe_cells(const DisplacedSphere& sphere, float diameter) {
  return std::clamp(static_cast<int>(std::min(pi / 2 / sphere.spacing(), diameter / 2)), 128, 2048);
}

Shared<Facets> make_facets(const Shared<Terrain>& terrain, const int& cells,
                           const std::optional<float>& floor) {
  Terrain raised = *terrain;
  for (float& height : raised.heights.values()) height = std::max(height, floor.value_or(-infinity));
  return std::make_shared<Facets>(faceted(raised, cells));
}

SurfaceHeights surface_heights(HeightRange own, const HeightLevels& levels, const WorldPlan& plan) {
  return {{own.min, own.max}, plan.scale.range, {levels.land().min, levels.land().max}, levels.sea};
}

Shared<Surface> make_styled(const SurfaceSettings& settings, const Substrate& substrate) {
  return style_entry(settings.style).make(settings, substrate);
}

Shared<Waterways> make_waterways(const Shared<Terrain>& terrain, const std::optional<float>& sea,
                                 const Wetness& wetness, const float& metres_across) {
  return wetness == Wetness{} ? nullptr : std::make_shared<Waterways>(*terrain, sea, wetness, metres_across);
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

Shared<CloudShell> make_shell(const CloudSettings& settings, const float& diameter,
                              const Shared<Surface>& ground) {
  const auto underlay = [&](const Vec3& direction) { return ground->underlay(direction); };
  return settings.coverage > 0 ? std::make_shared<CloudShell>(settings, 2 / diameter, underlay) : nullptr;
}

Shared<RidgeShadows> make_shadows(const Shared<Solid>& solid, const Vec3& sun) {
  return std::make_shared<RidgeShadows>(*solid, sun);
}

Shared<Volume> make_mist(const Shared<Solid>& solid, const std::optional<float>& sea,
                         const Mist::Depth& depth, const Vec3& sun) {
  return depth.z > 0 ? std::make_shared<Mist>(*solid, sea, depth, sun) : nullptr;
}

}  // namespace

struct WorldBuilder::Parts : std::enable_shared_from_this<Parts> {
  Terrain source;
  Use use = Use::once;
  BuildProgress progress;
  std::optional<Preprocess> preprocess;
  Shared<Terrain> prepared;
  Memoized<Facets, Shared<Terrain>, int, std::optional<float>> facets;
  Memoized<HeightField, Shared<Terrain>, TerrainTransform> field;
  Memoized<Waterways, Shared<Terrain>, std::optional<float>, Wetness, float> waterways;
  Memoized<WaveExposure, Shared<HeightField>, float, float> exposure;
  Memoized<Surface, SurfaceSettings, Substrate> surface;
  std::vector<Memoized<Drape, Shared<Terrain>, DrapeSource, std::optional<float>, int>> drapes;
  Memoized<Solid, Shared<HeightField>, Base, std::optional<float>, int> solid;
  Memoized<Daylight, SunSettings, SkySettings> daylight;
  Memoized<RidgeShadows, Shared<Solid>, Vec3> shadows;
  Memoized<Volume, CloudLayer, std::optional<Vec3>> cloud;
  Memoized<Volume, Shared<Solid>, std::optional<float>, Mist::Depth, Vec3> mist;
  Memoized<Grid<float>, Shared<Terrain>, float, double> ice;
  Memoized<SphereMesh, DisplacedSphere, int> sphere_mesh;
  Memoized<PlanetDetail, Shared<Terrain>, Interval, double, Look> planet_detail;
  Memoized<CloudShell, CloudSettings, float, Shared<Surface>> clouds;
  Memoized<Land, Shared<HeightField>, TerrainMaterial, Size, float> land;
  std::shared_ptr<SceneryCache> scenery = std::make_shared<SceneryCache>();

  TerrainMaterial material(const WorldPlan& plan, const HeightLevels& levels, const Substrate& substrate) {
    drapes.resize(plan.drapes.size());
    std::vector<DrapeLayer> layers;
    for (const auto& [from, opacity] : plan.drapes) {
      layers.push_back({drapes[layers.size()].get(prepared, from, from.layer ? levels.sea : std::nullopt,
                                                  plan.drape_side, make_drape),
                        static_cast<float>(opacity)});
    }
    return {.style = &style_entry(plan.surface.style),
            .surface = surface.get(plan.surface, substrate, make_styled),
            .levels = levels,
            .water = Water(plan.water),
            .shows_sea_floor = plan.water.floor,
            .drapes = std::move(layers),
            .unit = height_unit(*prepared),
            .waterways = substrate.waterways,
            .exposure = substrate.exposure,
            .river_flow = look_entry(plan.surface.look).river_flow};
  }

  World build(const WorldPlan& plan, const PlanarPlan& planar, std::optional<float> sea) {
    Shared<Terrain> ground = prepared;
    Shared<Facets> cells = std::make_shared<Facets>();
    if (planar.facets) {
      const std::optional<float> floor =
          planar.facets->levels_sea ? std::exchange(sea, std::nullopt) : std::nullopt;
      cells = facets.get(prepared, planar.facets->cells, floor, make_facets);
      ground = {cells, &cells->terrain};
    }
    const HeightRange heights = height_range(ground->heights);
    const TerrainTransform transform(*ground, heights, plan.scale);
    const HeightLevels levels{transform.range, sea};
    const auto metres_per_unit = static_cast<float>(transform.metres_per_unit.value_or(planar.span / 2));
    Substrate substrate{field.get(ground, transform), surface_heights(heights, levels, plan)};
    if (plan.invents) {
      substrate.metres_per_unit = metres_per_unit;
      substrate.sea = sea_height(transform, sea);
      substrate.waterways = waterways.get(prepared, sea, plan.wetness,
                                          2 * transform.half_extent.x * metres_per_unit, make_waterways);
      progress.reach(BuildStage::water);
      substrate.forest = planar.options.scenery.forest;
      if (substrate.sea) {
        substrate.surf = tallest_breaker(Water(plan.water));
        substrate.exposure = exposure.get(substrate.field, *substrate.sea, metres_per_unit);
      }
    }
    const Shared<Land> made = land.get(substrate.field, material(plan, levels, substrate),
                                       prepared->heights.size(), metres_per_unit);
    progress.reach(BuildStage::cover);
    const Lazy<TracedPlane> traced([self = shared_from_this(), plan, made, shape = substrate.field] {
      return self->traced(plan, made, shape);
    });
    return {prepared, PlanarWorld{made, cells, traced, scenery}, progress};
  }

  Shared<TracedPlane> traced(const WorldPlan& plan, const Shared<Land>& under,
                             const Shared<HeightField>& heights) {
    const auto& planar = std::get<PlanarPlan>(plan.ground);
    const std::optional<float> coast = planar.base == Base::landscape ? under->sea() : std::nullopt;
    const Shared<Solid>& ground = solid.get(heights, planar.base, coast, planar.horizon_side);
    progress.reach(BuildStage::solid);
    PlanarAtmosphere::Contents air{daylight.get(plan.sun, plan.sky)};
    const Vec3 sun = air.daylight->sun().centre();
    air.cloud = cloud.get(cloud_layer(planar, *under), sun, make_clouds);
    air.mist = mist.get(ground, under->sea(), mist_depth(planar.mist, *under), sun, make_mist);
    if (planar.is_outdoors && (air.daylight->has_air() || air.cloud || air.mist))
      air.shadows = shadows.get(ground, sun, make_shadows);
    progress.reach(BuildStage::air);
    return std::make_shared<TracedPlane>(under, ground, air, planar.options);
  }

  World build(const WorldPlan& plan, const PlanetPlan& spherical, std::optional<float> sea) {
    const HeightRange heights = height_range(prepared->heights);
    const HeightLevels levels{spanned_range(heights, plan.scale.range), sea};
    const bool has_relief = levels.range.span() > 0 && !(sea >= levels.range.max);
    const double relief =
        planet_relief(*prepared, heights, plan.scale) / (spherical.is_round ? flattening : 1);
    const Interval dry{levels.land().min, levels.land().max};
    const Substrate substrate{.heights = surface_heights(heights, levels, plan),
                              .waterways = waterways.get(prepared, sea, plan.wetness,
                                                         2 * pi * Atmosphere::earth_radius, make_waterways),
                              .planet = prepared};
    const auto made = std::make_shared<const Planet>(
        DisplacedSphere(prepared, levels.land().min, has_relief ? relief / levels.range.span() : 0),
        material(plan, levels, substrate), ice.get(prepared, levels.land().min, spherical.ice, make_ice),
        Planet::Relief{std::max(heights.max, levels.range.max), spherical.is_round ? round_shading : 1,
                       planet_detail.get(prepared, dry, spherical.detail, plan.surface.look, make_detail)});
    progress.reach(BuildStage::solid);
    return {prepared, PlanetWorld{made, Lazy<TracedPlanet>([self = shared_from_this(), plan, made] {
                                    return self->traced(plan, made);
                                  })},
            progress};
  }

  Shared<TracedPlanet> traced(const WorldPlan& plan, const Shared<Planet>& planet) {
    const auto& spherical = std::get<PlanetPlan>(plan.ground);
    return std::make_shared<TracedPlanet>(
        planet, sphere_mesh.get(planet->sphere(), globe_cells(planet->sphere(), spherical.diameter)),
        SunDisc(spherical.to_sun, plan.sun.angle),
        PlanetAtmosphere(
            plan.sky, planet->highest_radius() - 1,
            clouds.get(spherical.clouds, spherical.diameter, planet->material().surface, make_shell),
            spherical.to_sun, static_cast<float>(plan.sun.irradiance)));
  }
};

WorldBuilder::WorldBuilder(Terrain terrain, Use use, const Progress& progress)
    : parts_(std::make_shared<Parts>()) {
  parts_->source = std::move(terrain);
  parts_->use = use;
  parts_->progress = BuildProgress(progress);
  parts_->progress.reach(BuildStage::begun);
}

const Terrain& WorldBuilder::prepared(const Preprocess& preprocess) {
  Parts& parts = *parts_;
  if (parts.preprocess != preprocess) {
    Terrain source = parts.use == Use::once ? std::move(parts.source) : Terrain(parts.source);
    parts.prepared = std::make_shared<Terrain>(scarp::prepared(std::move(source), preprocess));
    parts.preprocess = preprocess;
  }
  return *parts.prepared;
}

World WorldBuilder::build(const WorldPlan& plan) {
  const std::optional<float> sea = drawn_sea(plan.water, prepared(plan.preprocess));
  return std::visit([&](const auto& ground) { return parts_->build(plan, ground, sea); }, plan.ground);
}

}  // namespace scarp
