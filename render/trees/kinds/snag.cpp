// A conifer that died long ago: a bleached stem, often snapped, with the stubs of its boughs.
#include "scarp/render/trees/species.hpp"

namespace scarp::trees {
namespace {

constexpr Crown snag_crown{CrownShape::cone, 0.03f, 0.1f};
constexpr Rgb bleached_wood(0.27f, 0.255f, 0.225f);

void grow_snag(TreeBuilder& tree) {
  constexpr int boughs = 90;
  constexpr float trunk_radius = 0.012f;
  constexpr float bough_radius = 0.0022f;
  constexpr float longest_bough = 0.12f;
  constexpr Span breaks{0.55f, 1.3f};  // Where its stem has snapped. Past 1, it is whole.
  const float top = std::min(blend(breaks, tree.form()), 1.f);
  tree.buttress(trunk_radius);
  tree.limb(Vec3(0, 0, -0.05f), zenith * top, trunk_radius, trunk_radius * (1.1f - top));
  for (int index = 0; index < boughs; ++index) {
    const float up = blend(0.25f, 1.f, tree.form());
    const float length = longest_bough * top * (1.1f - up) * blend(0.2f, 1.3f, tree.form());
    if (up > top) continue;
    const Vec2 heading = wound(golden_turn * static_cast<float>(index));
    const Vec3 out(heading.x, heading.y, blend(-0.9f, 0.3f, up));
    tree.limb(zenith * up, zenith * up + out * length, bough_radius, bough_radius / 3);
  }
}

}  // namespace

TreeEntry snag() {
  static constexpr float usual_share = 0.035f;
  static constexpr float old_share = 0.2f;
  return {.name = "snag",
          .crown = snag_crown,
          .height = 1.05f,
          .bark = bleached_wood,
          .abundance = [](const PictureSettings& settings) { return is_temperate(settings) ? 1.f : 0; },
          .share =
              [](const Stand& stand) {
                return stand.conifers * blend(usual_share, old_share, squared(stand.age));
              },
          .colour = [](const Foliage&) { return bleached_wood; },
          .grow = grow_snag};
}

}  // namespace scarp::trees
