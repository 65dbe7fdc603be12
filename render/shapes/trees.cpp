#include "scarp/render/shapes/trees.hpp"

#include <mutex>

#include "scarp/core/parallel.hpp"
#include "scarp/render/maths/sampler.hpp"

namespace scarp {
namespace {

constexpr unsigned variants = 5;
constexpr std::array leaf_counts = {40000, 4000, 400};  // By `Fineness`.
constexpr float golden_turn = 0.381966f;

// One side of all the leaves, in heights squared: enough that a crown lets about a tenth of the light by.
constexpr float needle_area = 0.56f;
constexpr float leaf_area = 1.25f;

// The models' ragged outlines hide as much as plain crowns of this share of their radius.
constexpr float solid_cone = 0.8f;
constexpr float solid_ball = 0.88f;

class Grower {
 public:
  Grower(unsigned variant, int leaves) : variant_(variant), leaves_(leaves) {}

  /// A spruce: whorls of boughs that droop and turn up at the tips, each a flat fan of sprays.
  void conifer() {
    constexpr int whorls = 30;
    constexpr int boughs_per_whorl = 6;
    constexpr float spray_shape = 0.42f;  // Width over length.
    constexpr float trunk_radius = 0.009f;
    const Crown crown = crown_of(Species::conifer);
    buttress(trunk_radius);
    limb(Vec3(0, 0, -0.05f), zenith, trunk_radius, 0);
    struct Bough {
      Vec3 root;
      Vec3 out;
      float length;
      float droop;

      Vec3 at(float along) const {
        return root + (out * along - zenith * (droop * along * (1 - 0.45f * along))) * length;
      }
    };
    const Vec2 lopside = on_circle(form()) * (0.25f * form());
    const float taper = 0.65f + 0.35f * form();
    std::vector<Bough> boughs;
    std::vector<float> shares = {0};
    for (int index = 0; index < whorls * boughs_per_whorl; ++index) {
      const int whorl = index / boughs_per_whorl;
      const float up = (static_cast<float>(whorl) + form()) / whorls;
      const float turn = golden_turn * static_cast<float>(index) + 0.1f * form();
      const Vec2 heading = on_circle(turn - std::floor(turn));
      const float profile =
          std::pow(1 - up, taper) * (1 + lopside.dot(heading)) * smoothstep(-0.25f, 0.12f, up);
      const Bough& bough =
          boughs.emplace_back(Bough{zenith * blend(crown.bottom + 0.05f, 1.f, up),
                                    {heading.x, heading.y, 0},
                                    crown.radius * (0.04f + profile * (0.6f + 0.55f * form())),
                                    blend(1.f, -0.3f, up * up)});
      shares.push_back(shares.back() + std::pow(bough.length, 1.4f));
      if (leaves_ == leaf_counts[0]) limb(bough.root, bough.at(0.7f), trunk_radius / 8, 0);
    }
    const float length = std::sqrt(2 * needle_area / (spray_shape * static_cast<float>(leaves_)));
    for (int index = 0; index < leaves_; ++index) {
      const float pick = shares.back() * (static_cast<float>(index) + 0.5f) / static_cast<float>(leaves_);
      const Bough& bough = boughs[std::ranges::upper_bound(shares, pick) - shares.begin() - 1];
      const float along = 0.15f + 0.85f * std::sqrt(scatter());
      const float aside = 2 * scatter() - 1;
      const Vec3 side = zenith.cross(bough.out);
      const float spread = 0.45f * bough.length * std::sqrt(along) * (1.1f - along);
      const Vec3 middle = bough.at(along) + side * (aside * spread) -
                          zenith * (spread * (0.5f * aside * aside + 0.9f * squared(scatter())));
      const Vec3 forward = unit(bough.out + side * aside - zenith * (bough.droop * 0.4f + 0.6f * scatter()));
      const float size = std::min(length, 1.2f * bough.length);
      spray(middle, forward * size, unit(side + zenith * (2.4f * scatter() - 1.2f)) * (size * spray_shape));
    }
  }

  /// A dome of leafy clumps, each at the end of a limb.
  void broadleaf() {
    constexpr int clump_count = 46;
    constexpr float leaf_shape = 0.8f;
    constexpr float trunk_radius = 0.016f;
    const Crown crown = crown_of(Species::broadleaf);
    const Vec3 fork = zenith * (crown.bottom + 0.05f);
    const Vec3 centre = zenith * blend(crown.bottom, 1.f, 0.42f);
    buttress(trunk_radius);
    limb(Vec3(0, 0, -0.05f), fork, trunk_radius, 0.8f * trunk_radius);
    limb(fork, zenith * 0.85f, 0.8f * trunk_radius, 0);
    std::vector<std::pair<Vec3, float>> clumps;
    for (int index = 0; index < clump_count; ++index) {
      const float up = 1 - 1.65f * (static_cast<float>(index) + 0.5f) / clump_count;
      const float turn = golden_turn * static_cast<float>(index) + 0.15f * form();
      const Vec2 aside = on_circle(turn - std::floor(turn)) * (std::sqrt(1 - up * up) * crown.radius);
      const float radius = crown.radius * (0.2f + 0.17f * form());
      const Vec3 middle = centre + Vec3(aside.x, aside.y, up * (1 - centre.z)) * (0.55f + 0.38f * form());
      clumps.emplace_back(middle, radius);
      // Each limb leaves the stem at its own height, goes out, and then turns up.
      const Vec3 root = zenith * blend(0.7f * fork.z, std::max(middle.z - crown.radius, fork.z), form());
      const Vec3 elbow =
          blend(root, middle, 0.55f) + Vec3(form() - 0.5f, form() - 0.5f, -0.4f) * (crown.radius / 3);
      if (leaves_ == leaf_counts[2]) continue;
      limb(root, elbow, trunk_radius / 3.5f, trunk_radius / 6);
      limb(elbow, middle, trunk_radius / 6, 0);
    }
    const float length = std::sqrt(2 * leaf_area / (leaf_shape * static_cast<float>(leaves_)));
    for (int index = 0; index < leaves_; ++index) {
      const auto& [middle, radius] = clumps[index % clump_count];
      const Vec3 outward = direction();
      const Frame frame = Frame::around(unit(outward + direction() * 0.9f + zenith * 0.7f));
      const Vec2 turn = on_circle(scatter());
      leaf(middle + outward * Vec3(1, 1, 0.7f) * (radius * std::sqrt(scatter())),
           frame.to_world({turn.x, turn.y, 0}) * length,
           frame.to_world({-turn.y, turn.x, 0}) * (length * leaf_shape));
    }
  }

  /// A tuft of blades that arch outward.
  void grass() {
    constexpr float blade_area = 1.0f;
    constexpr float tuft_radius = 0.55f;
    const int blades = 2 * static_cast<int>(std::sqrt(leaves_ / 4));
    const float half_width = blade_area / static_cast<float>(blades) / 1.4f;
    for (int blade = 0; blade < blades; ++blade) {
      const Vec2 place = on_circle(scatter()) * (tuft_radius * scatter());
      const Vec2 heading = on_circle(scatter());
      const Vec3 root(place.x, place.y, -0.25f);
      const Vec3 lean = Vec3(heading.x + place.x, heading.y + place.y, 0) * (0.55f * scatter());
      const Vec3 side = Vec3(-heading.y, heading.x, 0) * half_width;
      const float length = 0.65f + 0.6f * scatter();
      const Vec3 knee = root + (lean * 0.3f + zenith * 0.65f) * length;
      blades_.push_back({root, knee - side, knee + side});
      blades_.push_back({knee - side, knee + side, root + (lean + zenith) * length});
    }
  }

  void add_to(Mesh& mesh) const {
    mesh.add(blades_, Part::foliage);
    mesh.add(leaves_and_sprays_, Part::foliage);
    mesh.add(bark_, Part::bark);
  }

 private:
  // Two streams of random numbers, so that a tree has one form however finely it is leafed.
  float form() { return static_cast<float>(uniform(hash(variant_, ++forms_))); }
  float scatter() { return static_cast<float>(uniform(hash(variant_, --scatters_))); }

  Vec3 direction() {
    const float up = 2 * scatter() - 1;
    const Vec2 aside = on_circle(scatter()) * std::sqrt(1 - up * up);
    return {aside.x, aside.y, up};
  }

  void leaf(const Vec3& middle, const Vec3& along, const Vec3& across) {
    // A kite, folded along its midrib.
    const Vec3 widest = middle - along / 8 + unit(along.cross(across)) * (across.length() / 6);
    leaves_and_sprays_.push_back(
        {middle - along / 2, widest + across / 2, middle + along / 2, widest - across / 2});
  }

  /// Near at hand, a spray is a few slender twigs of the same area.
  void spray(const Vec3& middle, const Vec3& along, const Vec3& across) {
    constexpr float twig_length = 0.8f;
    if (leaves_ < leaf_counts[0]) return leaf(middle, along, across);
    for (const float side : {-1.f, 0.f, 1.f}) {
      const Vec3 twig = (along + across * (1.5f * side)) * (side == 0 ? 1.3f : twig_length);
      const Vec3 width = unit(along.cross(across).cross(twig)) * (across.length() / 3.1f);
      leaf(middle - along / 2 + twig / 2, twig, width);
    }
  }

  /// The flare of a trunk toward its roots.
  void buttress(float radius) {
    if (leaves_ < leaf_counts[0]) return;
    limb(zenith * (-2 * radius), zenith * radius, 2.2f * radius, 1.15f * radius);
    limb(zenith * radius, zenith * (5 * radius), 1.15f * radius, 0.85f * radius);
  }

  void limb(const Vec3& from, const Vec3& to, float from_radius, float to_radius) {
    const int sides = from.x == to.x && leaves_ > leaf_counts[2] ? 12 : 3;
    const Frame frame = Frame::around(unit(to - from));
    const auto out = [&](int side) {
      const Vec2 turn = on_circle(static_cast<float>(side % sides) / static_cast<float>(sides));
      return frame.to_world({turn.x, turn.y, 0});
    };
    for (int side = 0; side < sides; ++side) {
      bark_.push_back({from + out(side) * from_radius, from + out(side + 1) * from_radius,
                       to + out(side + 1) * to_radius, to + out(side) * to_radius});
    }
  }

  unsigned variant_;
  int leaves_;
  int forms_ = 0;
  int scatters_ = 0;
  std::vector<Triangle> blades_;
  std::vector<Quad> leaves_and_sprays_;
  std::vector<Quad> bark_;
};

}  // namespace

const Mesh& tree_model(Species species, Fineness fineness, unsigned variant) {
  static constexpr std::array growers = {&Grower::conifer, &Grower::broadleaf, &Grower::grass};
  struct Kept {
    std::once_flag made;
    Mesh mesh;
  };
  // Never released, as Embree's device is not.
  static auto& models = *new std::array<Kept, growers.size() * leaf_counts.size() * variants>;
  variant %= variants;
  Kept& model =
      models[(static_cast<int>(species) * leaf_counts.size() + static_cast<int>(fineness)) * variants +
             variant];
  std::call_once(model.made, [&] {
    Grower grower(variant, leaf_counts[static_cast<int>(fineness)]);
    (grower.*growers.at(static_cast<int>(species)))();
    grower.add_to(model.mesh);
    // Embree builds on many threads, and one that waits must not take up work that waits for this.
    parallel_for(1, [&](int) { model.mesh.build(Mesh::Seams::loose); });
  });
  return model.mesh;
}

Capsule plain_crown(Species species, const Vec3& foot, float width, float height) {
  constexpr float tip = 0.08f;  // Of a cone's radius.
  const Crown crown = crown_of(species);
  const float radius = crown.radius * width * (species == Species::conifer ? solid_cone : solid_ball);
  const bool is_conifer = species == Species::conifer;
  const float top_radius = radius * (is_conifer ? tip : 1);
  // A ball with no trunk would hang in the air on a skyline, so it tapers to the ground.
  const float bottom_radius = radius * (is_conifer ? 1 : 0.45f);
  const float bottom = is_conifer ? crown.bottom * height + radius * 0.8f : bottom_radius * 0.8f;
  return {foot + zenith * bottom, bottom_radius,
          foot + zenith * std::max(0.96f * height - top_radius, bottom + radius / 4), top_radius};
}

}  // namespace scarp
