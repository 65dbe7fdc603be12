#include "scarp/render/world/weather.hpp"

#include <fmt/core.h>

namespace scarp {
namespace {

// Wider ground gets larger clouds, which would otherwise be specks, and would repeat.
constexpr float widest_true_span = 14e3f;  // Metres.

// The usual heights of their bases: as shares of the relief, and at least some metres.
constexpr float cumulus_share = 1;
constexpr float lowest_cumulus = 700;
constexpr float eye_headroom = 150;  // From above, they would hide the ground.
constexpr float stratus_share = 0.24f;
constexpr float lowest_stratus = 30;
constexpr float cirrus_clearance = 7000;  // Over the summit.

/// Heights that are surveyed may be exaggerated, and so then are those of cloud and mist.
float z_per_metre(const Land& land) {
  const double exaggeration = land.field().footing().exaggeration().value_or(1);
  return static_cast<float>(exaggeration) / land.metres_per_unit();
}

/// About where a landscape's camera is.
float eye_height(const CameraSettings& camera, const Footing& footing) {
  constexpr float orbit = 2;
  return camera.position ? to_vec3(*camera.position).z
                         : footing.top / 2 + orbit * std::sin(radians(camera.elevation));
}

}  // namespace

CloudLayer cloud_layer(const CloudSettings& clouds, const Land& land, Base base,
                       const CameraSettings& camera) {
  if (clouds.kind == CloudKind::classic) return {};
  const Footing& footing = land.field().footing();
  const float shore = land.sea().value_or(0);
  CloudLayer layer{.kind = clouds.kind,
                   .coverage = static_cast<float>(clouds.coverage),
                   .seed = clouds.seed,
                   .relief = std::max(footing.top - shore, 0.f),
                   .metre = std::max(1 / land.metres_per_unit(), 2 / widest_true_span),
                   .half_extent = footing.half_extent,
                   .is_endless = base == Base::landscape};
  if (clouds.base) {
    const float datum = footing.exaggeration() ? footing.z(0) : shore;
    layer.base = datum + static_cast<float>(*clouds.base) * z_per_metre(land);
  } else if (clouds.kind == CloudKind::cumulus) {
    layer.base = shore + std::max(cumulus_share * layer.relief, lowest_cumulus * layer.metre);
    if (layer.is_endless && looks_level(camera))
      layer.base = std::max(layer.base, eye_height(camera, footing) + eye_headroom * layer.metre);
  } else if (clouds.kind == CloudKind::stratus) {
    layer.base = shore + std::max(stratus_share * layer.relief, lowest_stratus * layer.metre);
  } else {
    layer.base = shore + layer.relief + cirrus_clearance * layer.metre * (layer.is_endless ? 1 : 0.1f);
  }
  return layer;
}

Mist::Depth mist_depth(const MistSettings& mist, const Land& land) {
  return {static_cast<float>(mist.depth), static_cast<float>(mist.depth) * z_per_metre(land)};
}

std::vector<std::string> weather_doubts(const Scene& scene, const World& world) {
  constexpr double nightfall = -9;  // Degrees.
  std::vector<std::string> doubts;
  if (!world.landform || scene.view.kind != ViewKind::mountain) return doubts;
  if (scene.sun.elevation < (world.landform->daylight().has_air() ? nightfall : 0) &&
      (scene.sun.time || world.landform->daylight().has_air())) {
    doubts.push_back(fmt::format("The sun is {:.0f}° below the horizon, so it is night{}.",
                                 -scene.sun.elevation, scene.sun.time ? "; check the zone in sun.time" : ""));
  }
  const Footing& footing = world.land->field().footing();
  if (const Vapour* cloud = world.landform->air().cloud();
      cloud && cloud->bounds().max.z < std::max(footing.lowest, world.land->sea().value_or(0))) {
    doubts.emplace_back(
        footing.exaggeration()
            ? fmt::format("clouds.base puts the cloud under the ground, whose lowest point is at {:.0f} m.",
                          footing.range.min * footing.metres_per_height)
            : "clouds.base puts the cloud under the ground.");
  }
  return doubts;
}

}  // namespace scarp
