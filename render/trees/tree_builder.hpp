// The parts that a tree's model is made of. A model is a unit tall, and stands on the origin.
#pragma once

#include "scarp/render/maths/sampler.hpp"
#include "scarp/render/trees/crown_light.hpp"

namespace scarp {

/// Each has the same area of leaves, in fewer and larger pieces than the one before.
enum class LevelOfDetail { twigs, sprays, boughs };

class TreeBuilder {
 public:
  TreeBuilder(unsigned variant, LevelOfDetail detail) : variant_(variant), detail_(detail) {}

  LevelOfDetail detail() const { return detail_; }
  int leaves() const { return std::array{40000, 4000, 400}.at(static_cast<int>(detail_)); }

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
    if (detail_ != LevelOfDetail::twigs) return leaf(middle, along, across);
    for (const float side : {-1.f, 0.f, 1.f}) {
      const Vec3 twig = (along + across * (1.5f * side)) * (side == 0 ? 1.3f : twig_length);
      const Vec3 width = unit(along.cross(across).cross(twig)) * (across.length() / 3.1f);
      leaf(middle - along / 2 + twig / 2, twig, width);
    }
  }

  /// The flare of a trunk toward its roots.
  void buttress(float radius) {
    if (detail_ != LevelOfDetail::twigs) return;
    limb(zenith * (-2 * radius), zenith * radius, 2.2f * radius, 1.15f * radius);
    limb(zenith * radius, zenith * (5 * radius), 1.15f * radius, 0.85f * radius);
  }

  void limb(const Vec3& from, const Vec3& to, float from_radius, float to_radius) {
    const int sides = from.x == to.x && detail_ != LevelOfDetail::boughs ? 12 : 3;
    // A long stem is cut short, so that it can bend.
    constexpr float longest = 0.15f;
    if (sides > 3 && to.z - from.z > longest) {
      limb(from, (from + to) / 2, from_radius, (from_radius + to_radius) / 2);
      return limb((from + to) / 2, to, (from_radius + to_radius) / 2, to_radius);
    }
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

  void blade(const Triangle& blade) { blades_.push_back(blade); }

  /// Adds its shapes to `mesh`, and gives the light among its leaves.
  CrownLight finish(Mesh& mesh) const {
    const std::vector<Quad> leaves = bent(leaves_and_sprays_);
    mesh.add(blades_, Part::foliage);
    mesh.add(leaves, Part::foliage);
    mesh.add(bent(bark_), Part::bark);
    return {leaves, detail_ == LevelOfDetail::boughs ? 16 : 32};
  }

 private:
  /// No tree grows plumb, or quite straight.
  std::vector<Quad> bent(std::vector<Quad> quads) const {
    constexpr float most_lean = 0.05f;
    constexpr float crookedness = 0.007f;
    const auto die = [&](int which) { return static_cast<float>(uniform(hash(variant_, 0, which))); };
    const Vec2 lean = on_circle(die(0)) * (most_lean * die(1));
    for (Quad& quad : quads) {
      for (Vec3& point : quad) {
        const float turns = die(2) + 1.7f * std::abs(point.z);
        const Vec2 aside = lean * (point.z * (1 - 0.4f * point.z)) +
                           (on_circle(turns - std::floor(turns)) - on_circle(die(2))) * crookedness;
        point += Vec3(aside.x, aside.y, 0);
      }
    }
    return quads;
  }

  unsigned variant_;
  LevelOfDetail detail_;
  int forms_ = 0;
  int scatters_ = 0;
  std::vector<Triangle> blades_;
  std::vector<Quad> leaves_and_sprays_;
  std::vector<Quad> bark_;
};

}  // namespace scarp
