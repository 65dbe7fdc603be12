// A low grey bush of many stems, as sagebrush and creosote are.
#include "scarp/render/trees/dome.hpp"

namespace scarp::trees {

TreeEntry scrub() {
  static constexpr Dome dome{.crown = {CrownShape::dome, 0.8f, 0},
                             .leaf_area = 3.6f,
                             .trunk_radius = 0.03f,
                             .clumps = 24,
                             .clump_radius = 0.164f,
                             .clump_height = 1,
                             .underside = 0.15f,
                             .leaf_shape = 0.4f};
  return {.name = "scrub",
          .enumerator = Species::scrub,
          .crown = dome.crown,
          .height = 0.4f,
          .stems = 0.7f,
          .prominence = 2.5f,
          .dead_share = 0.12f,
          .abundance =
              [](const PictureSettings& settings) { return settings.surface.look == Look::desert ? 1.f : 0; },
          .share = [](const Stand& stand) { return (1 - stand.conifers) * (1 - stand.shore); },
          .colour = [](const Foliage& foliage) { return foliage.albedo(0) * Rgb(1.05f, 1, 1.15f); },
          .grow = [](TreeBuilder& tree) { grow_dome(tree, dome); }};
}

}  // namespace scarp::trees
