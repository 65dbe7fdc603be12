// A tuft of blades that arch outward. It grows under the trees, and has no share of a stand.
#include "scarp/render/trees/species.hpp"

namespace scarp::trees {
namespace {

void grow_grass(TreeBuilder& tree) {
  constexpr float blade_area = 1.0f;
  constexpr float tuft_radius = 0.55f;
  constexpr float half_side = 0.6f;
  const int blades = 2 * static_cast<int>(std::sqrt(tree.leaves() / 4));
  const float half_width = blade_area / static_cast<float>(blades) / 1.4f;
  for (int blade = 0; blade < blades; ++blade) {
    const Vec2 place = on_circle(tree.scatter()) * (tuft_radius * tree.scatter());
    const Vec2 heading = on_circle(tree.scatter());
    const Vec3 root(place.x, place.y, -0.25f);
    const Vec2 sway = (heading + place) * (0.55f * tree.scatter());
    const Vec3 side = Vec3(-heading.y, heading.x, 0) * half_width;
    const float length = 0.65f + 0.6f * tree.scatter();
    // A ray enters every tuft whose box it meets, so no stray blade may widen that.
    const Vec3 lean = (Vec3(std::clamp(place.x + sway.x * length, -half_side, half_side),
                            std::clamp(place.y + sway.y * length, -half_side, half_side), root.z) -
                       root) /
                      length;
    const Vec3 knee = root + (lean * 0.3f + zenith * 0.65f) * length;
    tree.blade({root, knee - side, knee + side});
    tree.blade({knee - side, knee + side, root + (lean + zenith) * length});
  }
}

}  // namespace

TreeEntry grass() {
  return {.name = "grass",
          .enumerator = Species::grass,
          .crown = {CrownShape::tuft},
          .share = [](const Stand& /*stand*/) { return 0.f; },
          .grow = grow_grass};
}

}  // namespace scarp::trees
