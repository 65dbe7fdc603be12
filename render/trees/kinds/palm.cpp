// A coconut palm: arching fronds on a stem that leans. It keeps to shores and wet ground.
#include "scarp/render/trees/species.hpp"

namespace scarp::trees {
namespace {

constexpr Crown palm_crown{CrownShape::dome, 0.225f, 0.62f};

void grow_palm(TreeBuilder& tree) {
  constexpr int joints = 6;
  constexpr Vec3 windswept(0.25f, 0, 0);
  constexpr float trunk_radius = 0.012f;
  constexpr float leaf_cover = 1.5f;  // A leaflet's width, in the spaces between them.
  const float lean = 0.08f + 0.2f * tree.form();
  const int fronds = 26 + static_cast<int>(12 * tree.form());
  const float sag = 0.5f + 0.3f * tree.form();
  const auto stem = [&](int joint) {
    const float up = static_cast<float>(joint) / joints;
    return Vec3(lean * up * (2 - up), 0, 0.9f * up - 0.04f);
  };
  for (int joint = 0; joint < joints; ++joint)
    tree.limb(stem(joint), stem(joint + 1), trunk_radius, 0.92f * trunk_radius);
  const int pairs = std::min(tree.leaves() / (2 * fronds), 40);
  for (int frond = 0; frond < fronds; ++frond) {
    const Vec2 heading = wound(golden_turn * static_cast<float>(frond) + 0.25f * tree.form());
    const Vec3 out(heading.x, heading.y, 0);
    // Young fronds stand up, and old ones hang.
    const float rise = blend(1.9f, -0.7f, (static_cast<float>(frond) + tree.form()) / fronds);
    const float reach = palm_crown.radius * (0.75f + 0.45f * tree.form());
    const Vec3 bow = windswept - zenith * (sag * (0.7f + 0.6f * tree.form()));
    const auto rib = [&](float along) {
      return stem(joints) + (unit(out + zenith * rise) * along + bow * squared(along)) * reach;
    };
    for (int pair = 0; pair < pairs; ++pair) {
      const float along = (static_cast<float>(pair) + 1) / static_cast<float>(pairs);
      const Vec3 step = rib(along) - rib(along - 1 / static_cast<float>(pairs));
      const float length = 0.2f * palm_crown.radius * std::sqrt(std::sin(pi * (0.04f + 0.88f * along)));
      for (const float side : {-1.f, 1.f}) {
        const Vec3 leaflet =
            unit(zenith.cross(out) * side + unit(step) * 0.45f - zenith * (0.4f + 0.9f * tree.scatter())) *
            length;
        tree.leaf(rib(along) + leaflet / 2, leaflet, step * leaf_cover);
      }
    }
  }
}

}  // namespace

TreeEntry palm() {
  return {
      .name = "palm",
      .crown = palm_crown,
      .height = 0.9f,
      .stems = 0.6f,
      .prominence = 2.5f,
      .leaf_size = broad_leaf_size,
      .bark = Rgb(0.24f, 0.21f, 0.16f),
      .abundance =
          [](const PictureSettings& settings) { return settings.surface.look == Look::tropical ? 1.f : 0; },
      .share =
          [](const Stand& stand) {
            return 1.5f * squared(stand.shore) * stand.age + 0.05f * squared(stand.wetness);
          },
      .colour = [](const Foliage& foliage) { return foliage.albedo(0) * Rgb(1.2f, 1.1f, 0.95f); },
      .grow = grow_palm};
}

}  // namespace scarp::trees
