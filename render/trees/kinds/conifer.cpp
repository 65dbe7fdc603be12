// A spruce: whorls of boughs that droop and turn up at the tips, each a flat fan of sprays.
#include "scarp/render/maths/solid_noise.hpp"
#include "scarp/render/trees/species.hpp"

namespace scarp::trees {
namespace {

constexpr Crown crown{CrownShape::cone, 0.135f, 0.12f};
constexpr float needle_area =
    0.56f;  // One side, in heights squared: a crown lets about a tenth of the light by.

void grow_conifer(TreeBuilder& tree) {
  constexpr int whorls = 34;
  constexpr int boughs_per_whorl = 6;
  constexpr float spray_shape = 0.42f;  // Width over length.
  constexpr float trunk_radius = 0.009f;
  constexpr float crowding = 1.18f;
  constexpr float hang = 0.007f;        // Of the sprays, beyond what a bough's length gives them.
  constexpr float stag_headed = 0.25f;  // The share of trees whose tops have died.
  tree.buttress(trunk_radius);
  tree.limb(Vec3(0, 0, -0.05f), zenith, trunk_radius, 0);
  struct Bough {
    Vec3 root;
    Vec3 out;
    float length;
    float droop;

    Vec3 at(float along) const {
      return root + (out * along - zenith * (droop * along * (1 - 0.45f * along))) * length;
    }
  };
  const float raggedness = 0.18f + 0.4f * squared(tree.form());
  const float sag = 0.9f * (tree.form() - 0.5f);
  const float live = tree.form() < stag_headed ? 0.8f : 2;  // How far up its whorls have needles.
  const Vec2 lopside = on_circle(tree.form()) * (0.25f * tree.form());
  const float taper = 0.6f + 0.5f * tree.form();
  const float bare = 0.35f * squared(tree.form());  // The share of its whorls that shade has thinned.
  const Vec3 own = Vec3(1, 2, 3) * (9 * tree.form());
  std::vector<Bough> boughs;
  std::vector<float> shares = {0};
  for (int index = 0; index < whorls * boughs_per_whorl; ++index) {
    const int whorl = index / boughs_per_whorl;
    // Young whorls are close together, and have lost no boughs.
    const float up = 1 - std::pow(1 - (static_cast<float>(whorl) + tree.form()) / whorls, crowding);
    const float turn = golden_turn * static_cast<float>(index) + 0.1f * tree.form();
    const Vec2 heading = wound(turn);
    // Snow and wind break boughs in patches, and their neighbours grow into the light.
    const float vigour =
        std::clamp(1 + raggedness * (1 - up * up) *
                           SolidNoise::shared().at(own + Vec3(heading.x, heading.y, 4 * up), 0.17f).level,
                   0.15f, 1.2f);
    const float profile = std::pow(1 - up, taper) * (1 + lopside.dot(heading)) * vigour *
                          smoothstep(bare - 0.3f, bare + 0.12f, up) *
                          smoothstep(live + 0.03f, live - 0.03f, up);
    const Bough& bough = boughs.emplace_back(
        Bough{zenith * blend(crown.bottom + 0.05f, 1.f, up),
              {heading.x, heading.y, 0},
              crown.radius * ((up < live ? 0.04f : 0.005f) + profile * (0.6f + 0.55f * tree.form())),
              blend(1.f, -0.7f, up * up * up) + sag + 0.5f * (tree.form() - 0.5f)});
    shares.push_back(shares.back() + std::pow(bough.length, 1.5f));
    if (tree.detail() == LevelOfDetail::twigs) tree.limb(bough.root, bough.at(0.7f), trunk_radius / 8, 0);
  }
  const float length = std::sqrt(2 * needle_area / (spray_shape * static_cast<float>(tree.leaves())));
  for (int index = 0; index < tree.leaves(); ++index) {
    const float pick = shares.back() * (static_cast<float>(index) + 0.5f) / static_cast<float>(tree.leaves());
    const Bough& bough = boughs[std::ranges::upper_bound(shares, pick) - shares.begin() - 1];
    const float along = 0.15f + 0.85f * std::sqrt(tree.scatter());
    const float aside = 2 * tree.scatter() - 1;
    const Vec3 side = zenith.cross(bough.out);
    const float spread = 0.45f * bough.length * std::sqrt(along) * (1.1f - along);
    const Vec3 middle =
        bough.at(along) + side * (aside * spread) -
        zenith * (0.5f * spread * aside * aside + (0.9f * spread + hang) * squared(tree.scatter()));
    const Vec3 forward =
        unit(bough.out + side * aside - zenith * (bough.droop * 0.4f + 0.6f * tree.scatter()));
    const float size = std::min(length, 1.2f * bough.length);
    tree.spray(middle, forward * size,
               unit(side + zenith * (2.4f * tree.scatter() - 1.2f)) * (size * spray_shape));
  }
}

}  // namespace

TreeEntry conifer() {
  return {.name = "conifer",
          .enumerator = Species::conifer,
          .crown = crown,
          .stems = 0.45f,
          .dead_share = 0.08f,
          .share = [](const Stand& stand) { return stand.conifers * (1 - stand.dryness()); },
          .colour = [](const Foliage& foliage) { return foliage.albedo(1); },
          .grow = grow_conifer};
}

}  // namespace scarp::trees
