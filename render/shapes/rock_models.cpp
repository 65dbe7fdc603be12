#include "scarp/render/shapes/rock_models.hpp"

#include <Imath/ImathMatrix.h>

#include "scarp/render/maths/block_noise.hpp"
#include "scarp/render/maths/lattice_hash.hpp"
#include "scarp/render/maths/solid_noise.hpp"
#include "scarp/render/shapes/rocks.hpp"

namespace scarp {
namespace {

constexpr unsigned rock_variants = 10;
constexpr std::array cells_a_face = {4, 12, 36, 90};
constexpr std::array most_pixels = {5.f, 16.f, 55.f};  // For each but the finest.

constexpr float blunted_from = 0.55f;  // Frost takes the points off whatever stands up.
constexpr float top_blunting = 0.6f;
constexpr int chips = 14;
constexpr int steps = 5;
constexpr float face_waviness = 0.025f;
constexpr float edge_wear = 0.07f;
constexpr std::array flake_sizes = {0.75f, 0.27f, 0.1f};
constexpr float flake_edge = 0.04f;
constexpr float flake_relief = 0.16f;  // Of its size.

/// A cube whose faces lean, with chips off its corners and steps out of its edges. All of it can be seen from
/// its middle.
class BrokenCube {
 public:
  BrokenCube(const RockEntry& rock, Span chip_depths, int variant)
      : variant_(variant), flakiness_(flake_relief * (1 - rock.bedding / 2)) {
    const auto face = [&](int axis, bool is_positive, const LatticeHash& dice, float distance) {
      Vec3 normal = Vec3(dice[0] - 0.5f, dice[1] - 0.5f, dice[2] - 0.5f) * (1.5f * rock.crookedness);
      normal[axis] = is_positive ? 1 : -1;
      return normal / distance;
    };
    for (int side = 0; side < 6; ++side) {
      const LatticeHash dice(variant, side, 0);
      const Vec3 plane = face(side / 2, side % 2 == 0, dice, 0.8f + 0.2f * dice[3]);
      cuts_.push_back({plane, plane});
    }
    for (int chip = 0; chip < chips; ++chip) {
      const LatticeHash dice(variant, chip, 1);
      const Vec3 normal(dice[0] - 0.5f, dice[1] - 0.5f, dice[2] - 0.5f);
      const float corner = std::abs(normal.x) + std::abs(normal.y) + std::abs(normal.z);
      const Vec3 plane = normal / (corner * blend(chip_depths, dice[3]));
      cuts_.push_back({plane, plane});
    }
    for (int step = 0; step < steps; ++step) {
      const LatticeHash first(variant, step, 2);
      const LatticeHash second(variant, step, 3);
      cuts_.push_back(
          {face(step % 3, first[4] < 0.5f, first, 0.15f + 0.5f * first[3]),
           face((step + 1 + variant % 2) % 3, second[4] < 0.5f, second, 0.6f + 0.25f * second[3])});
    }
  }

  Vec3 surface_toward(const Vec3& direction) const {
    float nearness = 0;
    for (const auto& [first, second] : cuts_) {
      const float cut = std::min(first.dot(direction), second.dot(direction));
      nearness = std::max(nearness, cut) +
                 squared(std::max(edge_wear - std::abs(nearness - cut), 0.f)) / (4 * edge_wear);
    }
    const Vec3 point = direction / nearness;
    const Vec3 place = point + Vec3(static_cast<float>(variant_) * 3);
    float out = face_waviness * SolidNoise::shared().at(place, 0.2f).level;
    for (int octave = 0; const float size : flake_sizes)
      out += flakiness_ * size * block_noise(place / size, ++octave, flake_edge);
    return point * (1 + out);
  }

 private:
  int variant_;
  float flakiness_;
  /// Each takes away what is beyond both its planes. A plane holds the points whose product with it is 1.
  std::vector<std::array<Vec3, 2>> cuts_;
};

/// From the cube's axes to the world's.
Imath::M33f rock_axes(const RockEntry& rock, RockForm form, int variant) {
  const LatticeHash dice(variant, 0, 4);
  std::array sets = joint_sets(rock);
  Vec3 shape = rock.block;
  if (form == RockForm::boulder) {
    // It has come to rest on a broad side.
    const Frame lying = Frame::around(unit({dice[3] - 0.5f, dice[4] - 0.5f, 0.8f}));
    sets = {lying.x, lying.y, lying.z};
    shape = {1.4f, 1, 0.75f};
  }
  shape *= Vec3(0.75f) + Vec3(dice[0], dice[1], dice[2]) / 2;
  shape /= std::cbrt(shape.x * shape.y * shape.z);
  Imath::M33f to_cube;
  for (int set = 0; set < 3; ++set) {
    for (int axis = 0; axis < 3; ++axis) to_cube[axis][set] = unit(sets[set])[axis] / shape[set];
  }
  return to_cube.inverse();
}

std::vector<Quad> rock_faces(const RockEntry& rock, RockForm form, int variant, int cells) {
  const bool is_boulder = form == RockForm::boulder;
  const BrokenCube cube(rock, is_boulder ? Span{0.55f, 0.8f} : Span{0.66f, 0.95f}, variant);
  const Imath::M33f axes = rock_axes(rock, form, variant);
  // A column reaches down into the rock, and stands no higher than a cube would.
  const float rooted = std::max(axes[2][2] - 1, 0.f);
  const float cell = 2.f / static_cast<float>(cells);
  std::vector<Quad> faces;
  for (int side = 0; side < 6; ++side) {
    Grid<Vec3> points({cells + 1, cells + 1}, Vec3(0));
    for (int row = 0; row <= cells; ++row) {
      for (int column = 0; column <= cells; ++column) {
        Imath::V3i node;
        node[side / 2] = side % 2 * cells;
        node[(side / 2 + 1) % 3] = column;
        node[(side / 2 + 2) % 3] = row;
        // On a regular grid, an edge that crossed it would be a saw.
        const LatticeHash dice(node.x, node.y, node.z);
        const Vec3 jitter = Vec3(dice[0] - 0.5f, dice[1] - 0.5f, dice[2] - 0.5f) * 0.6f;
        Vec3 point = cube.surface_toward((Vec3(node) + jitter) * cell - Vec3(1)) * axes - zenith * rooted;
        point.z -= top_blunting * std::max(point.z - blunted_from, 0.f);
        points(column, row) = point * std::min(1.f, rock_model_reach / point.length());
        if (row > 0 && column > 0)
          faces.push_back({points(column - 1, row - 1), points(column, row - 1), points(column, row),
                           points(column - 1, row)});
      }
    }
  }
  return faces;
}

}  // namespace

const Mesh& rock_model(Rock rock, RockForm form, float pixels, unsigned variant) {
  static auto& models = *new std::vector<LazyMesh>(rock_kinds * 2 * cells_a_face.size() * rock_variants);
  variant %= rock_variants;
  const auto level = std::ranges::lower_bound(most_pixels, pixels) - most_pixels.begin();
  const int kind = 2 * static_cast<int>(rock) + static_cast<int>(form);
  return models[(kind * cells_a_face.size() + level) * rock_variants + variant].get(
      Mesh::Seams::tight, [&](Mesh& mesh) {
        mesh.add(rock_faces(rock_entry(rock), form, static_cast<int>(variant), cells_a_face.at(level)),
                 Part::rock);
      });
}

}  // namespace scarp
