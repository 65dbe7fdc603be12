// A desert tree: as broad as it is tall, in a few ragged clumps down to the ground.
#include "scarp/render/trees/dome.hpp"

namespace scarp::trees {

TreeEntry juniper() {
  static constexpr Dome dome{.crown = {CrownShape::dome, 0.55f, 0.04f},
                             .leaf_area = 2.6f,
                             .trunk_radius = 0.04f,
                             .clumps = 13,
                             .clump_radius = 0.213f,
                             .clump_height = 0.9f,
                             .underside = 0.45f,
                             .leaf_shape = 0.45f,
                             .droop = -0.4f};
  return {
      .name = "juniper",
      .crown = dome.crown,
      .height = 0.62f,
      .prominence = 2,
      .leaf_size = broad_leaf_size,
      .dead_share = 0.05f,
      .abundance =
          [](const PictureSettings& settings) { return settings.surface.look == Look::desert ? 0.2f : 0; },
      .share = [](const Stand& stand) { return (1 - stand.conifers) * (1 - stand.shore); },
      .colour = [](const Foliage& foliage) { return foliage.albedo(0) * Rgb(0.8f, 0.82f, 0.7f); },
      .grow = [](TreeBuilder& tree) { grow_dome(tree, dome); }};
}

}  // namespace scarp::trees
