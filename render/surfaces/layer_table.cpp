#include "scarp/render/surfaces/layer_table.hpp"

#include "scarp/render/surfaces/looks.hpp"

namespace scarp {
namespace {

float rough_degrees(double degrees) { return degrees_of(std::tan(radians(degrees))); }

/// The value that a share of a unit normal distribution lies above, negated: the logistic is close enough.
float bias_for(double share) {
  constexpr double logistic_scale = 0.59;
  return static_cast<float>(logistic_scale * std::log(share / (1 - share)));
}

}  // namespace

std::vector<GroundLayer> ground_layers(const SurfaceSettings& settings) {
  std::vector<GroundLayer> layers;
  for (const CoverLayer& layer : layers_of(settings)) {
    const double datum =
        std::array{0.0, settings.treeline, settings.snowline}.at(static_cast<int>(layer.from));
    const bool is_from_shore = layer.from == AltitudeOrigin::shore && layer.altitude.low <= 0;
    layers.push_back(
        {.colour = linear(layer.colour),
         .mottle = linear(layer.mottle.value_or(layer.colour)),
         .altitude = {is_from_shore ? -infinity : static_cast<float>(datum + layer.altitude.low),
                      static_cast<float>(datum + layer.altitude.high)},
         .slope = {layer.slope.low > 0 ? rough_degrees(std::min(layer.slope.low, 89.0)) : -infinity,
                   layer.slope.high < 90 ? rough_degrees(std::max(layer.slope.high, 0.0)) : infinity},
         .waterside = static_cast<float>(layer.waterside.value_or(0)),
         .patch_bias = bias_for(layer.cover),
         .hollows = static_cast<float>(layer.hollows),
         .shade = static_cast<float>(layer.shade),
         .softness = static_cast<float>(layer.softness),
         .roughness = static_cast<float>(layer.roughness),
         .bands = static_cast<float>(layer.bands),
         .stones = static_cast<float>(layer.stones),
         .trees = static_cast<float>(layer.trees),
         .crevasses = static_cast<float>(layer.crevasses)});
  }
  return layers;
}

}  // namespace scarp
