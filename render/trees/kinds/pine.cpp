// Flat plates of needles on a bare stem. It takes the dry ground.
#include "scarp/render/trees/dome.hpp"

namespace scarp::trees {

TreeEntry pine() {
  static constexpr Dome dome{.crown = {CrownShape::dome, 0.19f, 0.48f},
                             .leaf_area = 0.5f,
                             .trunk_radius = 0.012f,
                             .clumps = 22,
                             .clump_radius = 0.23f,
                             .clump_height = 0.45f,
                             .underside = 0.45f,
                             .leaf_shape = 0.35f};
  return {.name = "pine",
          .crown = dome.crown,
          .height = 0.85f,
          .stems = 0.64f,
          .leaf_size = broad_leaf_size,
          .dead_share = 0.01f,
          .bark = Rgb(0.17f, 0.1f, 0.06f),
          .share = [](const Stand& stand) { return stand.conifers * stand.dryness(); },
          .colour = [](const Foliage& foliage) { return foliage.albedo(0.85f) * Rgb(1.05f, 1, 1.1f); },
          .grow = [](TreeBuilder& tree) { grow_dome(tree, dome); }};
}

}  // namespace scarp::trees
