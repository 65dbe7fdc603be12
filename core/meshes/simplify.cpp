// A right-triangulated irregular network: a square of 2ⁿ cells is cut along its diagonal, and a triangle is
// halved across its hypotenuse wherever the sample there is needed. A needed sample needs those that its
// neighbours at that scale stand on, so no crack opens.
// A triangle is tested against every sample under it. A quadric simplifier only estimates its error.
#include "scarp/core/meshes/simplify.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "scarp/core/error.hpp"
#include "scarp/core/limits.hpp"
#include "scarp/core/meshes/mesh_files.hpp"
#include "scarp/core/parallel.hpp"

namespace scarp {
namespace {

constexpr double default_error_per_relief = 1e-3;

/// Twice the area, positive for a turn that is anticlockwise from above.
double turn(MeshNode a, MeshNode b, MeshNode c) {
  return static_cast<double>(c.x - a.x) * (b.y - a.y) - static_cast<double>(b.x - a.x) * (c.y - a.y);
}

/// Each triangle here has its hypotenuse from its first node to its second.
class Network {
 public:
  Network(const MeshSpace& space, const CellMask& cells, double max_error)
      : space_(space),
        cells_(cells),
        tolerance_(max_error * space.exaggeration()),
        side_(static_cast<int>(std::bit_ceil<unsigned>(std::max(cells.width(), cells.height())))),
        needed_(Size{side_ + 1, side_ + 1}.area()) {}

  std::vector<NodeTriangle> triangles() {
    const std::array<NodeTriangle, 2> roots = {
        {{{{0, 0}, {side_, side_}, {side_, 0}}}, {{{side_, side_}, {0, 0}, {0, side_}}}}};
    need_outline();
    for (const NodeTriangle& root : roots) refine(root);
    std::vector<NodeTriangle> found = space_.polar_caps();
    for (const NodeTriangle& root : roots) collect(root, found);
    return found;
  }

 private:
  std::size_t index_of(MeshNode node) const {
    return static_cast<std::size_t>(node.y) * (side_ + 1) + node.x;
  }
  static MeshNode middle(const NodeTriangle& t) { return {(t[0].x + t[1].x) / 2, (t[0].y + t[1].y) / 2}; }
  static bool is_smallest(const NodeTriangle& t) { return std::abs(t[0].x - t[1].x) == 1; }

  static std::array<NodeTriangle, 2> halves(const NodeTriangle& t) {
    return {{{t[2], t[0], middle(t)}, {t[1], t[2], middle(t)}}};
  }

  bool is_off_the_raster(const NodeTriangle& t) const {
    return std::min({t[0].x, t[1].x, t[2].x}) >= cells_.width() ||
           std::min({t[0].y, t[1].y, t[2].y}) >= cells_.height();
  }

  /// For a triangle that the outline does not cross.
  bool is_covered(const NodeTriangle& t) const {
    return has_cell(cells_, (t[0].x + t[1].x + t[2].x) / 3, (t[0].y + t[1].y + t[2].y) / 3);
  }

  void need(MeshNode node) {
    if (node.x < 0 || node.y < 0 || node.x > side_ || node.y > side_ || needed_[index_of(node)]) return;
    needed_[index_of(node)] = true;
    const int step = 1 << std::countr_zero<unsigned>(node.x | node.y | side_);
    const bool is_centre = (node.x & node.y & step) != 0;
    for (const int way : {-step, step}) {
      need({node.x + way, node.y + (is_centre ? way : 0)});
      need({node.x - (is_centre ? way : 0), node.y + way});
    }
  }

  void need_outline() {
    for (int y = 0; y <= cells_.height(); ++y) {
      for (int x = 0; x <= cells_.width(); ++x) {
        int around = 0;
        for (int corner = 0; corner < 4; ++corner)
          around += has_cell(cells_, x - corner % 2, y - corner / 2) ? 1 : 0;
        if (around % 4 != 0) need({x, y});
      }
    }
  }

  bool fits(const NodeTriangle& t) const {
    const double area = turn(t[0], t[1], t[2]);
    const std::array corners = {space_.point(t[0]), space_.point(t[1]), space_.point(t[2])};
    const auto [left, right] = std::minmax({t[0].x, t[1].x, t[2].x});
    const auto [top, bottom] = std::minmax({t[0].y, t[1].y, t[2].y});
    for (int y = top; y <= bottom; ++y) {
      for (int x = left; x <= right; ++x) {
        const MeshNode node{x, y};
        const std::array weights = {turn(node, t[1], t[2]) / area, turn(t[0], node, t[2]) / area,
                                    turn(t[0], t[1], node) / area};
        if (std::ranges::min(weights) < 0) continue;
        const MeshPoint miss =
            weights[0] * corners[0] + weights[1] * corners[1] + weights[2] * corners[2] - space_.point(node);
        if ((space_.is_sphere() ? miss.length2() : miss.z * miss.z) > tolerance_ * tolerance_) return false;
      }
    }
    return true;
  }

  /// From the smallest up, so that a triangle which a neighbour forces into being has been tested too.
  void refine(const NodeTriangle& t) {
    if (is_smallest(t) || is_off_the_raster(t)) return;
    stop_if_asked();
    for (const NodeTriangle& half : halves(t)) refine(half);
    if (!needed_[index_of(middle(t))] && is_covered(t) && !fits(t)) need(middle(t));
  }

  void collect(const NodeTriangle& t, std::vector<NodeTriangle>& found) const {
    if (!is_smallest(t) && needed_[index_of(middle(t))]) {
      for (const NodeTriangle& half : halves(t)) collect(half, found);
    } else if (is_covered(t)) {
      found.push_back(t);
    }
  }

  const MeshSpace& space_;
  const CellMask& cells_;
  double tolerance_;
  int side_;
  std::vector<bool> needed_;
};

}  // namespace

CellMask whole_cells(const MeshSpace& space) {
  CellMask cells(space.cells());
  for (int y = 0; y < cells.height(); ++y) {
    for (int x = 0; x < cells.width(); ++x) {
      cells(x, y) =
          static_cast<std::uint8_t>(space.has_height({x, y}) && space.has_height({x + 1, y}) &&
                                    space.has_height({x, y + 1}) && space.has_height({x + 1, y + 1}));
    }
  }
  if (std::ranges::count(cells.values(), 1) == 0)
    refuse("a mesh needs four heights around one cell; set holes to fill");
  return cells;
}

std::vector<NodeTriangle> simplified(const MeshSpace& space, const CellMask& cells, double max_error) {
  constexpr double bytes_per_cell = 200;  // For rough ground, where nearly every sample stays.
  require_memory(bytes_per_cell * static_cast<double>(cells.size().area()), "its mesh");
  return Network(space, cells, max_error).triangles();
}

double mesh_error(const Terrain& terrain, const MeshOptions& options) {
  return options.max_error.value_or(default_error_per_relief * height_range(terrain.heights).span());
}

}  // namespace scarp
