// Single pieces of rock. Each is about two units across, with its middle at the origin.
#pragma once

#include "scarp/render/settings.hpp"
#include "scarp/render/shapes/mesh.hpp"

namespace scarp {

enum class RockForm {
  joint_block,  ///< Still in place, with its faces along the rock's joints and beds.
  boulder,      ///< Fallen, tumbled and chipped.
};

/// No point of a model is farther from its middle.
inline constexpr float rock_model_reach = 2.6f;

/// As fine as suits `pixels` to the unit. Any `variant` is allowed. It is made on first use, and kept.
const Mesh& rock_model(Rock rock, RockForm form, float pixels, unsigned variant);

}  // namespace scarp
