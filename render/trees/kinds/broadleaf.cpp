// A round crown, which lets about a tenth of the light by.
#include "scarp/render/trees/dome.hpp"

namespace scarp::trees {

TreeEntry broadleaf() {
  static constexpr Dome dome{
      .crown = {CrownShape::dome, 0.29f, 0.26f}, .leaf_area = 1.25f, .trunk_radius = 0.016f};
  return {
      .name = "broadleaf",
      .enumerator = Species::broadleaf,
      .crown = dome.crown,
      .height = 0.76f,
      .stems = 0.44f,
      .leaf_size = broad_leaf_size,
      .dead_share = 0.012f,
      .abundance =
          [](const PictureSettings& settings) { return settings.surface.look == Look::desert ? 0.04f : 1; },
      .share = [](const Stand& stand) { return (1 - stand.conifers) * (1 - stand.pioneers()); },
      .grow = [](TreeBuilder& tree) { grow_dome(tree, dome); }};
}

}  // namespace scarp::trees
