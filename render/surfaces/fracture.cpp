#include "scarp/render/surfaces/fracture.hpp"

#include "scarp/render/maths/lattice_hash.hpp"

namespace scarp {
namespace {

struct JointSet {
  float spacing;  ///< Metres.
  Vec3 bends;     ///< How far each warp moves it, in metres.
  Frame axes;     ///< Across the joints. They lean, and are not square, so that no grid shows.
};

constexpr Frame steep{{0.83f, 0.42f, 0.26f}, {-0.5f, 0.8f, -0.18f}, {0.3f, -0.25f, 0.5f}};
constexpr Frame slanting{{0.2f, 0.85f, 0.45f}, {0.88f, -0.1f, -0.35f}, {0.35f, 0.2f, 0.75f}};
constexpr std::array<JointSet, 5> joint_sets = {{{17, {4.5f, 0.7f, 0.06f}, steep},
                                                 {6.1f, {2.6f, 0.5f, 0.05f}, slanting},
                                                 {2.1f, {2, 0.45f, 0.05f}, steep},
                                                 {0.7f, {1, 0.35f, 0.05f}, slanting},
                                                 {0.22f, {1, 0.25f, 0.05f}, steep}}};

constexpr Vec3 beds(0, 0, 1.5f);  // In bedded rock the third set is level, and the others upright.
constexpr float bed_straightness = 0.9f;

constexpr float face_tilt = 2;
constexpr float face_tone = 0.42f;
constexpr float crack_width = 0.13f;  // Of the spacing, at most.
constexpr float crack_darkness = 0.7f;
constexpr float mean_cracking = 0.06f;

}  // namespace

Fracture fracture_at(const Vec3& place, const Warps& warps, float largest, float bedding, float footprint) {
  Fracture fracture;
  for (const auto& [spacing, bends, axes] : joint_sets) {
    // Faces far larger than a pixel are the mesh's to show, and far smaller ones average out.
    const float shown = smoothstep(0.5f, 1.3f, spacing / footprint) *
                        blend(0.35f, 1.f, smoothstep(40, 12, spacing / footprint));
    if (shown == 0) break;
    if (spacing > largest) continue;
    const Vec3 bend = warps[0] * bends.x + warps[1] * bends.y + warps[2] * bends.z;
    const Vec3 bent = (place + bend * Vec3(1, 1, 1 - bed_straightness * bedding)) * (1 / spacing);
    const Vec3 upright(1, 1, 1 - bedding);
    const Vec3 at(bent.dot(axes.x * upright), bent.dot(axes.y * upright),
                  bent.dot(blend(axes.z, beds, bedding)));
    const Vec3 corner(std::floor(at.x), std::floor(at.y), std::floor(at.z));
    const LatticeHash dice(static_cast<int>(corner.x), static_cast<int>(corner.y),
                           static_cast<int>(corner.z));
    const float to_joint = std::min(at.x - corner.x, 1 - (at.z - corner.z));
    const float cracking = to_joint < crack_width * (2 * dice[4] - 0.6f) ? crack_darkness : 0;
    fracture.tilt += (Vec3(dice[0], dice[1], dice[2]) - Vec3(0.5f)) * (face_tilt * shown);
    fracture.tone *= 1 + shown * (face_tone * (dice[3] - 0.5f) - cracking + mean_cracking);
  }
  return fracture;
}

}  // namespace scarp
