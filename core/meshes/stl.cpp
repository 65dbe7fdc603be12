// A solid for a 3-D printer. Every edge joins exactly two triangles.
#include <Imath/ImathBox.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ostream>

#include "scarp/core/files.hpp"
#include "scarp/core/meshes/mesh_files.hpp"
#include "scarp/core/meshes/mesh_space.hpp"
#include "scarp/core/meshes/simplify.hpp"

namespace scarp {
namespace {

/// Where two cells meet only at a corner, four walls would share an edge, so one of the two goes.
void part_corners(CellMask& cells) {
  for (bool changed = true; changed;) {
    changed = false;
    for (int y = 1; y < cells.height(); ++y) {
      for (int x = 1; x < cells.width(); ++x) {
        if (cells(x, y) != cells(x - 1, y - 1) || cells(x - 1, y) != cells(x, y - 1) ||
            cells(x, y) == cells(x - 1, y))
          continue;
        cells(x, y) = cells(x - 1, y) = 0;
        changed = true;
      }
    }
  }
}

/// Gathers facets in millimetres, standing on z = 0.
class Solid {
 public:
  Solid(const MeshSpace& space, const std::vector<NodeTriangle>& top, const MeshOptions& options)
      : space_(space) {
    Imath::Box3d box;
    for (const NodeTriangle& triangle : top) {
      for (const MeshNode node : triangle) box.extendBy(space.point(node));
    }
    corner_ = box.min;
    scale_ = options.print_size / std::max(box.size().x, box.size().y);
    if (options.floor) corner_[2] = *options.floor * options.exaggeration;
    if (!space.is_sphere()) corner_[2] -= options.base / scale_;
    for (const auto& [a, b, c] : top) add(above(a), above(b), above(c));
  }

  void add_base(const CellMask& cells) {
    for (const auto& [a, b, c] : simplified(space_, cells, INFINITY)) add(below(a), below(c), below(b));
    for (int y = 0; y < cells.height(); ++y) {
      for (int x = 0; x < cells.width(); ++x) {
        if (cells(x, y) == 0) continue;
        if (!has_cell(cells, x, y + 1)) add_wall({x, y + 1}, {x + 1, y + 1});
        if (!has_cell(cells, x + 1, y)) add_wall({x + 1, y + 1}, {x + 1, y});
        if (!has_cell(cells, x, y - 1)) add_wall({x + 1, y}, {x, y});
        if (!has_cell(cells, x - 1, y)) add_wall({x, y}, {x, y + 1});
      }
    }
  }

  void write(std::ostream& out) const {
    // Readers take a header that opens with "solid" for text.
    std::string header =
        fmt::format("{:80}", fmt::format("scarp terrain, {:.6g} mm to a unit of the ground", scale_));
    append_little_endian(header, count_);
    out << header << facets_;
  }

 private:
  /// Rounded as it will be stored, so that each normal is that of its facet.
  MeshPoint above(MeshNode node) const {
    return MeshPoint(Imath::V3f((space_.point(node) - corner_) * scale_));
  }
  MeshPoint below(MeshNode node) const { return {above(node)[0], above(node)[1], 0}; }

  /// From left to right as seen from outside.
  void add_wall(MeshNode left, MeshNode right) {
    add(below(left), below(right), above(right));
    add(below(left), above(right), above(left));
  }

  void add(const MeshPoint& a, const MeshPoint& b, const MeshPoint& c) {
    for (const MeshPoint& vector : {unit_vector(area_normal(a, b, c)), a, b, c}) {
      for (const int axis : {0, 1, 2}) append_little_endian(facets_, static_cast<float>(vector[axis]));
    }
    facets_.append(2, '\0');
    ++count_;
  }

  const MeshSpace& space_;
  MeshPoint corner_{0};
  double scale_ = 1;
  std::string facets_;
  std::uint32_t count_ = 0;
};

}  // namespace

void write_stl(const std::filesystem::path& file, const Terrain& terrain, const HeightOutput& output) {
  write_stream(file, [&](std::ostream& out) {
    const MeshSpace space(terrain, output.mesh);
    CellMask cells = whole_cells(space);
    if (space.is_sphere() && std::ranges::count(cells.values(), 0) > 0)
      refuse("a globe with holes cannot be closed; set holes to fill");
    part_corners(cells);
    Solid solid(space, simplified(space, cells, mesh_error(terrain, output.mesh)), output.mesh);
    if (!space.is_sphere()) solid.add_base(cells);
    solid.write(out);
  });
}

}  // namespace scarp
