#include "scarp/render/shapes/patches.hpp"

#include "scarp/core/parallel.hpp"

namespace scarp {
namespace {

// A patch that is this many of its cells from the picture is fine enough, however long the lens: its shadow's
// edge there is about a cell wide.
constexpr float remote_cells = 64;
// Past the budget that these make, every cell is made wider.
constexpr float cells_per_pixel = 5.5f;
constexpr float unseen_patches = 2000;
constexpr float most_patches = 14000;
// A cell is tall on a cliff, and foreshortened on level ground. These give its length from a patch's slope.
constexpr float stretch_gain = 0.8f;
constexpr float stretch_power = 0.85f;
constexpr float least_stretch = 0.75f;
constexpr float most_stretch = 5;
constexpr float most_unseen_stretch = 1.5f;
constexpr int probes = 5;  // Along each side of a patch, to find its heights and whether it shows.
constexpr float probed_coarseness = 6;  // Of a patch that they can judge, beside one in the picture.
constexpr float skirt_cells = 6;

constexpr float normal_unit = 32000;
constexpr Imath::V4f lie_units(50, 127, 127, 127);

/// The widest cell in pixels, by `Visibility`. A cell is split when it is wider, so they average 0.7 of that.
class Tolerance {
 public:
  float operator[](Visibility visibility) const { return widest_[static_cast<int>(visibility)]; }

  /// What is out of sight gives way first.
  void widen() { widest_ *= Vec3(1.5f, 1.5f, ++widenings_ > 2 ? 1.12f : 1); }

 private:
  Vec3 widest_{15.6f, 10.4f, 2.6f};
  int widenings_ = 0;
};

/// Of a place in the patch whose skirt begins at row `top`.
GridCell cell_in_stack(int top, const Vec2& place) {
  GridCell cell({GroundPatch::cells + 1, GroundPatch::cells + 1}, place.x, place.y);
  cell.column += 1;
  cell.row += top + 1;
  return cell;
}

class Surveyor {
 public:
  Surveyor(const Solid& solid, const DetailCamera& viewer, const PatchMargins& margins)
      : solid_(solid),
        viewer_(viewer),
        margins_(margins),
        half_(solid.surround() ? Vec2(solid.surround()->reach()) : solid.field().transform().half_extent) {}

  /// A level at a time, so that the patches' order owes nothing to the threads. Empty past `most` patches.
  std::vector<GroundPatch> patches(const Tolerance& tolerance, std::size_t most) const {
    const float root = std::exp2(std::ceil(std::log2(std::max(half_.x, half_.y))));
    std::vector<GroundPatch> done;
    for (std::vector<GroundPatch> level = {{Vec2(-root), 2 * root, 0}}; !level.empty();) {
      std::vector<std::uint8_t> is_remote(level.size());
      parallel_for(static_cast<int>(level.size()), [&](int index) {
        const Box box = survey(level[index], tolerance);
        is_remote[index] = level[index].visibility != Visibility::direct &&
                           !viewer_.may_see(box.centre(), (box.max - box.centre()).length() +
                                                              remote_cells * level[index].cell());
      });
      std::vector<GroundPatch> next;
      for (std::size_t index = 0; index < level.size(); ++index) {
        const GroundPatch& patch = level[index];
        const float widest = tolerance[patch.visibility] * patch.footprint;
        if (is_remote[index] || patch.cell() * patch.stretch <= std::max(widest, 2 * margins_.finest)) {
          done.push_back(patch);
          continue;
        }
        for (int quarter = 0; quarter < 4; ++quarter) {
          const Vec2 corner = patch.corner + Vec2(Imath::V2i(quarter & 1, quarter >> 1)) * (patch.side / 2);
          const Vec2 far = corner + Vec2(patch.side / 2);
          if (corner.x < half_.x && corner.y < half_.y && far.x > -half_.x && far.y > -half_.y)
            next.push_back({corner, patch.side / 2, 0, patch.visibility});
        }
      }
      if (done.size() + next.size() > most) return {};
      level = std::move(next);
    }
    return done;
  }

 private:
  /// Gives its bounds.
  Box survey(GroundPatch& patch, const Tolerance& tolerance) const {
    std::array<Vec3, probes * probes> points;
    Box box{{patch.corner.x, patch.corner.y, infinity},
            {patch.corner.x + patch.side, patch.corner.y + patch.side, -infinity}};
    for (int index = 0; index < probes * probes; ++index) {
      Vec2 at = patch.corner + Vec2(Imath::V2i(index % probes, index / probes)) * (patch.side / (probes - 1));
      at = {std::clamp(at.x, -half_.x, half_.x), std::clamp(at.y, -half_.y, half_.y)};
      const float height = solid_.ground_height(at.x, at.y);
      points[index] = {at.x, at.y, std::isnan(height) ? solid_.bounds().max.z : height};
      box.min.z = std::min(box.min.z, std::isnan(height) ? 0 : height);
      box.max.z = std::max(box.max.z, points[index].z);
    }
    patch.stretch = std::clamp(stretch_gain * std::pow((box.max.z - box.min.z) / patch.side, stretch_power),
                               least_stretch,
                               patch.visibility == Visibility::direct ? most_stretch : most_unseen_stretch);
    const float between_probes = patch.side / (probes - 1);  // How far ground may rise unnoticed.
    const Vec3 eye = viewer_.eye_for(box.centre());
    const Vec3 nearest(std::clamp(eye.x, box.min.x, box.max.x), std::clamp(eye.y, box.min.y, box.max.y),
                       std::clamp(eye.z, box.min.z - between_probes, box.max.z + between_probes));
    patch.footprint = viewer_.camera.footprint((nearest - eye).length());
    const auto shows = [&](float around, float above) {
      if (!viewer_.may_see(box.centre(), (box.max - box.centre()).length() + between_probes + around))
        return false;
      // Only on a patch that is small in the picture can a few rays tell.
      if (viewer_.circles ||
          patch.cell() > probed_coarseness * tolerance[Visibility::direct] * patch.footprint)
        return true;
      const Vec3 lift = zenith * (above + between_probes / 2);
      Packet<Ray> rays;
      for (int index = 0; index < probes * probes; ++index)
        rays[index] = viewer_.camera.ray_to(points[index] + lift);
      const Packet<Hit> hits = solid_.mesh().intersect(rays);
      for (int index = 0; index < probes * probes; ++index) {
        if (!hits[index] || hits[index]->distance > (points[index] + lift - rays[index]->origin).length())
          return true;
      }
      return false;
    };
    // A tree's shadow falls a few times its height away.
    if (patch.visibility == Visibility::hidden || box.max.z + between_probes <= margins_.floor ||
        !shows(3 * margins_.above, margins_.above)) {
      patch.visibility = Visibility::hidden;
    } else if (patch.visibility == Visibility::direct && !shows(margins_.aside / 2, margins_.aside)) {
      patch.visibility = Visibility::indirect;
    }
    return box;
  }

  const Solid& solid_;
  const DetailCamera& viewer_;
  PatchMargins margins_;
  Vec2 half_;
};

}  // namespace

std::vector<GroundPatch> patches_for(const Solid& solid, const DetailCamera& viewer,
                                     const PatchMargins& margins) {
  const Surveyor surveyor(solid, viewer, margins);
  const auto most =
      static_cast<std::size_t>(std::min(unseen_patches + viewer.camera.pixel_count() * cells_per_pixel /
                                                             (GroundPatch::cells * GroundPatch::cells),
                                        most_patches));
  std::vector<GroundPatch> patches;
  for (Tolerance tolerance; patches.empty(); tolerance.widen()) patches = surveyor.patches(tolerance, most);
  return patches;
}

PatchMeshes::PatchMeshes(std::vector<GroundPatch> patches, const Vec2& half_extent, float floor,
                         const Shape& shape)
    : patches_(std::move(patches)),
      half_extent_(half_extent),
      floor_(floor),
      stack_({side, side * static_cast<int>(patches_.size())}),
      extras_(stack_.size()) {
  parallel_for(static_cast<int>(patches_.size()), [&](int index) { build(index, shape); });
}

void PatchMeshes::build(int index, const Shape& shape) {
  const GroundPatch& patch = patches_[index];
  const int top = index * side;
  // The outer ring is first the true ground, to give the edge its normals.
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const Vec2 at = patch.corner + Vec2(Imath::V2i(column - 1, row - 1)) * patch.cell();
      const PatchPoint point = shape({std::clamp(at.x, -half_extent_.x, half_extent_.x),
                                      std::clamp(at.y, -half_extent_.y, half_extent_.y)},
                                     patch);
      stack_(column, top + row) = point.position;
      const Imath::V4f lie(std::clamp(point.lie.crease, -2.5f, 2.5f), point.lie.stone, point.lie.burial,
                           point.lie.scree);
      extras_(column, top + row).lie = Imath::Vec4<std::int8_t>(lie * lie_units);
    }
  }
  find_normals(index);
  const float drop = skirt_cells * patch.cell() * std::max(2 * patch.stretch - 1, 1.f);
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; column += row == 0 || row == side - 1 ? 1 : side - 1) {
      const int inner_column = std::clamp(column, 1, side - 2);
      const int inner_row = std::clamp(row, 1, side - 2);
      const Vec3 hem = stack_(inner_column, top + inner_row);
      const bool is_outermost = std::abs(hem.x) >= half_extent_.x || std::abs(hem.y) >= half_extent_.y;
      Vec3 foot = hem;
      if (!is_outermost)
        foot += into_rock(top, inner_column, inner_row) * std::min(drop, std::max(hem.z - floor_, 0.f));
      foot.x = std::clamp(foot.x, -half_extent_.x, half_extent_.x);
      foot.y = std::clamp(foot.y, -half_extent_.y, half_extent_.y);
      stack_(column, top + row) = foot;
    }
  }
}

Vec3 PatchMeshes::into_rock(int top, int column, int row) const {
  constexpr int reach = 3;             // Cells.
  constexpr float recession = 1.5f;    // Beside the fall.
  constexpr float shortening = 0.45f;  // Or it would come out through the far side of a block.
  const float height = stack_(column, top + row).z;
  // A roof's own normal may face any way, where the mesh has folded.
  Vec3 facing(0);
  bool is_over_roof = false;
  for (int y = std::max(row - reach, 1); y <= std::min(row + reach, side - 2); ++y) {
    for (int x = std::max(column - reach, 1); x <= std::min(column + reach, side - 2); ++x) {
      const Imath::V3s normal = extras_(x, top + y).normal;
      facing += Vec3(normal.x, normal.y, 0);
      is_over_roof |= normal.z < 0 && stack_(x, top + y).z <= height;
    }
  }
  return is_over_roof ? unit(zenith + facing.normalized() * recession) * -shortening : -zenith;
}

// A riser's cells are slivers, whose own normals would flute it. So each is a mean over as far each way as
// its cells are long.
void PatchMeshes::find_normals(int index) {
  constexpr int most_cells = 3;
  constexpr float reach_share = 0.6f;  // Of two cells' length.
  constexpr float least_reach = 2.4f;  // Widths of a cell in plan.
  const int top = index * side;
  Grid<Vec3> areas({side, side}, Vec3(0));
  Grid<float> reaches({side, side});  // Squared.
  for (int row = 1; row < side - 1; ++row) {
    for (int column = 1; column < side - 1; ++column) {
      const Vec3 east = stack_(column + 1, top + row) - stack_(column - 1, top + row);
      const Vec3 north = stack_(column, top + row + 1) - stack_(column, top + row - 1);
      areas(column, row) = east.cross(north);
      reaches(column, row) = squared(reach_share) * std::max(east.length2(), north.length2());
    }
  }
  const auto mean_at = [&](int column, int row) {
    const Vec3 own = stack_(column, top + row);
    const float falloff = 1 / reaches(column, row);
    Vec3 sum(0);
    for (int y = std::max(row - most_cells, 1); y <= std::min(row + most_cells, side - 2); ++y) {
      for (int x = std::max(column - most_cells, 1); x <= std::min(column + most_cells, side - 2); ++x)
        sum += areas(x, y) * std::max(1 - (stack_(x, top + y) - own).length2() * falloff, 0.f);
    }
    return sum;
  };
  for (int row = 1; row < side - 1; ++row) {
    for (int column = 1; column < side - 1; ++column) {
      const bool is_sliver = reaches(column, row) > squared(least_reach * patches_[index].cell());
      const Vec3 normal = is_sliver ? mean_at(column, row) : areas(column, row);
      if (normal.length2() > 0)
        extras_(column, top + row).normal = Imath::V3s(normal.normalized() * normal_unit);
    }
  }
}

std::vector<Quad> PatchMeshes::walls() const {
  std::vector<Quad> walls;
  const auto hang = [&](const Vec3& from, const Vec3& to, int axis) {
    const bool is_outermost = std::abs(from[axis]) >= half_extent_[axis] && from[axis] == to[axis];
    if (is_outermost && from != to)
      walls.push_back({from, to, Vec3(to.x, to.y, floor_), Vec3(from.x, from.y, floor_)});
  };
  for (int top = 0; top < stack_.size().height; top += side) {
    for (const int edge : {1, side - 2}) {
      for (int along = 1; along < side - 2; ++along) {
        hang(stack_(edge, top + along), stack_(edge, top + along + 1), 0);
        hang(stack_(along, top + edge), stack_(along + 1, top + edge), 1);
      }
    }
  }
  return walls;
}

PatchMeshes::Facet PatchMeshes::facet(const Hit& hit) const {
  const GridCell cell = cell_in_stack(static_cast<int>(hit.item) * side, hit.within * (side - 1) - Vec2(1));
  const int column = cell.column;
  const int row = cell.row;
  const Vec3 rising = stack_(column + 1, row + 1) - stack_(column, row);
  const Vec3 falling = stack_(column, row + 1) - stack_(column + 1, row);
  return {rising.cross(falling).normalized(), std::sqrt(std::max(rising.length2(), falling.length2()))};
}

PatchPoint PatchMeshes::at(int patch, const Vec2& place) const {
  const GridCell cell = cell_in_stack(patch * side, place);
  const Vec3 normal = cell.blend_of([&](int column, int row) { return Vec3(extras_(column, row).normal); });
  const Imath::V4f lie =
      cell.blend_of([&](int column, int row) { return Imath::V4f(extras_(column, row).lie); }) / lie_units;
  return {cell.blend_of(stack_), unit(normal + zenith), {lie.x, lie.y, lie.z, lie.w}};
}

}  // namespace scarp
