// A dome of leafy clumps, each at the end of a limb.
#include "scarp/render/trees/species.hpp"

namespace scarp::trees {
namespace {

constexpr Crown crown{CrownShape::dome, 0.29f, 0.26f};
constexpr float leaf_area =
    1.25f;  // One side, in heights squared: a crown lets about a tenth of the light by.

void grow(TreeBuilder& tree) {
  constexpr int clump_count = 46;
  constexpr float leaf_shape = 0.8f;
  constexpr float trunk_radius = 0.016f;
  const Vec3 fork = zenith * (crown.bottom + 0.05f);
  const Vec3 centre = zenith * blend(crown.bottom, 1.f, 0.42f);
  tree.buttress(trunk_radius);
  tree.limb(Vec3(0, 0, -0.05f), fork, trunk_radius, 0.8f * trunk_radius);
  tree.limb(fork, zenith * 0.85f, 0.8f * trunk_radius, 0);
  std::vector<std::pair<Vec3, float>> clumps;
  for (int index = 0; index < clump_count; ++index) {
    const float up = 1 - 1.65f * (static_cast<float>(index) + 0.5f) / clump_count;
    const float turn = golden_turn * static_cast<float>(index) + 0.15f * tree.form();
    const Vec2 aside = on_circle(turn - std::floor(turn)) * (std::sqrt(1 - up * up) * crown.radius);
    const float radius = crown.radius * (0.2f + 0.17f * tree.form());
    const Vec3 middle = centre + Vec3(aside.x, aside.y, up * (1 - centre.z)) * (0.55f + 0.38f * tree.form());
    clumps.emplace_back(middle, radius);
    // Each limb leaves the stem at its own height, goes out, and then turns up.
    const Vec3 root = zenith * blend(0.7f * fork.z, std::max(middle.z - crown.radius, fork.z), tree.form());
    const Vec3 elbow =
        blend(root, middle, 0.55f) + Vec3(tree.form() - 0.5f, tree.form() - 0.5f, -0.4f) * (crown.radius / 3);
    if (tree.detail() == LevelOfDetail::boughs) continue;
    tree.limb(root, elbow, trunk_radius / 3.5f, trunk_radius / 6);
    tree.limb(elbow, middle, trunk_radius / 6, 0);
  }
  const float length = std::sqrt(2 * leaf_area / (leaf_shape * static_cast<float>(tree.leaves())));
  for (int index = 0; index < tree.leaves(); ++index) {
    const auto& [middle, radius] = clumps[index % clump_count];
    const Vec3 outward = tree.direction();
    const Frame frame = Frame::around(unit(outward + tree.direction() * 0.9f + zenith * 0.7f));
    const Vec2 turn = on_circle(tree.scatter());
    tree.leaf(middle + outward * Vec3(1, 1, 0.7f) * (radius * std::sqrt(tree.scatter())),
              frame.to_world({turn.x, turn.y, 0}) * length,
              frame.to_world({-turn.y, turn.x, 0}) * (length * leaf_shape));
  }
}

}  // namespace

TreeEntry broadleaf() {
  return {.name = "broadleaf",
          .enumerator = Species::broadleaf,
          .crown = crown,
          .height = 0.76f,
          .stems = 0.55f,
          .share = [](const Stand& stand) { return 1 - stand.conifers; },
          .grow = grow};
}

}  // namespace scarp::trees
