// Slender, pale and airy. It is the first to come back where a wood has fallen.
#include "scarp/render/trees/dome.hpp"

namespace scarp::trees {

TreeEntry birch() {
  static constexpr Dome dome{.crown = {CrownShape::dome, 0.18f, 0.22f},
                             .leaf_area = 0.5f,
                             .trunk_radius = 0.009f,
                             .clumps = 40,
                             .clump_radius = 0.156f,
                             .clump_height = 1.5f,
                             .underside = 0.85f,
                             .droop = 1.2f};
  return {.name = "birch",
          .crown = dome.crown,
          .height = 0.8f,
          .stems = 0.72f,
          .leaf_size = broad_leaf_size,
          .bark = Rgb(0.4f, 0.38f, 0.33f),
          .abundance = [](const PictureSettings& settings) { return is_temperate(settings) ? 1.f : 0; },
          .share = [](const Stand& stand) { return (1 - stand.conifers) * stand.pioneers(); },
          .colour = [](const Foliage& foliage) { return foliage.albedo(0) * Rgb(1.05f, 1, 1); },
          .grow = [](TreeBuilder& tree) { grow_dome(tree, dome); }};
}

}  // namespace scarp::trees
