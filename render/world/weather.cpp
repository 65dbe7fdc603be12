#include "scarp/render/world/weather.hpp"

namespace scarp {
namespace {

// Wider ground gets larger clouds, which would otherwise be specks, and would repeat.
constexpr float widest_true_span = 14e3f;  // Metres.

constexpr float eye_headroom = 150;  // Metres.

/// Heights that are surveyed may be exaggerated, and so then are those of cloud and mist.
float z_per_metre(const Land& land) {
  const double exaggeration = land.field().transform().exaggeration().value_or(1);
  return static_cast<float>(exaggeration) / land.metres_per_unit();
}

}  // namespace

CloudLayer cloud_layer(const PlanarPlan& plan, const Land& land) {
  const CloudEntry& kind = cloud_entry(plan.clouds.kind);
  const TerrainTransform& transform = land.field().transform();
  const float shore = land.sea().value_or(0);
  CloudLayer layer{.kind = plan.clouds.kind,
                   .coverage = static_cast<float>(plan.clouds.coverage),
                   .seed = plan.clouds.seed,
                   .relief = std::max(transform.top - shore, 0.f),
                   .metre = std::max(1 / land.metres_per_unit(), 2 / widest_true_span),
                   .half_extent = transform.half_extent,
                   .is_endless = plan.base == Base::landscape};
  layer.thickness = kind.thickness(layer);
  layer.reach = kind.reach * layer.metre;
  layer.base = shore + kind.usual_rise(layer);
  if (plan.clouds.base) {
    const float datum = transform.exaggeration() ? transform.z(0) : shore;
    layer.base = datum + static_cast<float>(*plan.clouds.base) * z_per_metre(land);
  } else if (kind.cover == CloudCover::broken && plan.clear_up_to) {
    layer.base = std::max(layer.base, *plan.clear_up_to + eye_headroom * layer.metre);
  }
  return layer;
}

Mist::Depth mist_depth(const MistSettings& mist, const Land& land) {
  return {static_cast<float>(mist.depth), static_cast<float>(mist.depth) * z_per_metre(land)};
}

}  // namespace scarp
