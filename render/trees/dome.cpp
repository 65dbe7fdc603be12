#include "scarp/render/trees/dome.hpp"

#include "scarp/render/maths/lattice_hash.hpp"

namespace scarp {

void grow_dome(TreeBuilder& tree, const Dome& dome) {
  const Crown& crown = dome.crown;
  const float trunk_radius = dome.trunk_radius;
  const Vec3 fork = zenith * (crown.bottom + 0.05f);
  const Vec3 centre = zenith * blend(crown.bottom, 1.f, 1.07f * dome.underside / (1 + dome.underside));
  tree.buttress(trunk_radius);
  tree.limb(Vec3(0, 0, -0.05f), fork, trunk_radius, 0.8f * trunk_radius);
  tree.limb(fork, zenith * 0.85f, 0.8f * trunk_radius, 0);
  const auto in_crown = [&](int index, int count) {
    const float up =
        1 - (1 + dome.underside) * (static_cast<float>(index) + 0.5f) / static_cast<float>(count);
    const float turn = golden_turn * static_cast<float>(index) + 0.15f * tree.form();
    const Vec2 aside = wound(turn) * (std::sqrt(1 - up * up) * crown.radius);
    return centre + Vec3(aside.x, aside.y, up * (1 - centre.z)) * (0.55f + 0.38f * tree.form());
  };
  // Clumps gather on a few great boughs, with dark gaps between.
  constexpr int bough_count = 11;
  constexpr Vec3 gathering(0.55f, 0.55f, 0.77f);
  constexpr float bough_reach = 1.15f;
  std::array<Vec3, bough_count> boughs;
  for (int index = 0; index < bough_count; ++index)
    boughs[index] = blend(centre, in_crown(index, bough_count), bough_reach);
  std::vector<std::pair<Vec3, float>> clumps;
  for (int index = 0; index < dome.clumps; ++index) {
    const Vec3 loose = in_crown(index, dome.clumps);
    const Vec3 bough =
        *std::ranges::min_element(boughs, {}, [&](const Vec3& end) { return (end - loose).length2(); });
    const Vec3 middle = loose + (bough - loose) * gathering;
    const float radius = crown.radius * dome.clump_radius * (1 + 0.85f * tree.form());
    clumps.emplace_back(middle, radius);
    // Each limb leaves the stem at its own height, goes out, and then turns up.
    const Vec3 root = zenith * blend(0.7f * fork.z, std::max(middle.z - crown.radius, fork.z), tree.form());
    const Vec3 elbow =
        blend(root, middle, 0.55f) + Vec3(tree.form() - 0.5f, tree.form() - 0.5f, -0.4f) * (crown.radius / 3);
    if (tree.detail() == LevelOfDetail::boughs) continue;
    tree.limb(root, elbow, trunk_radius / 3.5f, trunk_radius / 6);
    tree.limb(elbow, middle, trunk_radius / 6, 0);
  }
  // A clump's leaves grow along a few sprigs, which droop toward their tips.
  constexpr int sprigs_a_clump = 22;
  constexpr float sprig_girth = 0.2f;  // In radii of its clump.
  const auto along_sprig = [&](int sprig, float along) {
    const auto& [middle, radius] = clumps[sprig % dome.clumps];
    const LatticeHash dice(sprig, static_cast<int>(1e6f * radius), 0);
    const Vec2 aside = on_circle(dice[0]) * std::sqrt(4 * dice[1] * (1 - dice[1]));
    const Vec3 outward(aside.x, aside.y, (2 * dice[1] - 1 + dome.droop * (0.6f - along)) * dome.clump_height);
    return middle + outward * (radius * along * blend(0.6f, 1.45f, dice[2]));
  };
  const int sprigs = dome.clumps * sprigs_a_clump;
  for (int sprig = 0; sprig < sprigs && tree.detail() == LevelOfDetail::twigs; sprig += 3)
    tree.limb(along_sprig(sprig, 0), along_sprig(sprig, 0.6f), trunk_radius / 14, trunk_radius / 30);
  const float length = std::sqrt(2 * dome.leaf_area / (dome.leaf_shape * static_cast<float>(tree.leaves())));
  for (int index = 0; index < tree.leaves(); ++index) {
    const auto& [middle, radius] = clumps[index % dome.clumps];
    const Vec3 place = along_sprig(index % sprigs, blend(0.25f, 1.f, tree.scatter())) +
                       tree.direction() * (sprig_girth * radius * tree.scatter());
    const Vec3 outward = unit(place - middle);
    const Frame frame = Frame::around(unit(outward + tree.direction() * 0.9f + zenith * 0.7f));
    const Vec2 turn = on_circle(tree.scatter());
    tree.leaf(place, frame.to_world({turn.x, turn.y, 0}) * length,
              frame.to_world({-turn.y, turn.x, 0}) * (length * dome.leaf_shape));
  }
}

}  // namespace scarp
