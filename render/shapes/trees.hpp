// The shapes of trees, from the models that a near camera needs to the plain crowns that serve from afar. A
// model is a unit tall, and stands on the origin.
#pragma once

#include "scarp/render/shapes/mesh.hpp"

namespace scarp {

enum class Species : std::uint8_t { conifer, broadleaf, grass };

struct Crown {
  float radius;  ///< In heights.
  float bottom;
};

constexpr Crown crown_of(Species species) {
  return species == Species::conifer ? Crown{0.135f, 0.12f} : Crown{0.29f, 0.26f};
}

/// Each has the same area of leaves, in fewer and larger pieces than the one before.
enum class Fineness { twigs, sprays, boughs };

/// Any `variant` is allowed; there are a few. It is made on first use, and kept.
const Mesh& tree_model(Species species, Fineness fineness, unsigned variant);

/// What hides as much as a model does, for a tree a pixel or two wide. `width` scales it sideways, as in a
/// `Copy`.
Capsule plain_crown(Species species, const Vec3& foot, float width, float height);

}  // namespace scarp
