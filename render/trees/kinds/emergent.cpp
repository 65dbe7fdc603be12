// A giant of the rain forest, whose flat crown stands over the rest.
#include "scarp/render/trees/dome.hpp"

namespace scarp::trees {

TreeEntry emergent() {
  static constexpr Dome dome{.crown = {CrownShape::dome, 0.36f, 0.68f},
                             .leaf_area = 1.1f,
                             .trunk_radius = 0.017f,
                             .clumps = 34,
                             .clump_radius = 0.139f,
                             .clump_height = 0.45f,
                             .underside = 0.1f};
  return {
      .name = "emergent",
      .crown = dome.crown,
      .height = 1.2f,
      .stems = 0.5f,
      .prominence = 4,
      .leaf_size = broad_leaf_size,
      .dead_share = 0.07f,
      .bark = Rgb(0.26f, 0.24f, 0.19f),
      .abundance =
          [](const PictureSettings& settings) { return settings.surface.look == Look::tropical ? 1.f : 0; },
      .share =
          [](const Stand& stand) {
            return 0.05f * stand.age * stand.density * (1 - stand.shore) *
                   smoothstep(0.6f, 0.9f, stand.stature);
          },
      .colour = [](const Foliage& foliage) { return foliage.albedo(0) * Rgb(1.2f, 1.02f, 0.9f); },
      .grow = [](TreeBuilder& tree) { grow_dome(tree, dome); }};
}

}  // namespace scarp::trees
