// Terrain as triangles, with x east, y north and z up, wound anticlockwise from outside.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <ostream>

#include "scarp/core/files.hpp"
#include "scarp/core/heights/height_formats.hpp"
#include "scarp/core/provenance.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;
using std::numbers::pi;

// Without a cell size, heights stay as they are and the ground is scaled to suit them.
constexpr double side_per_relief = 5;
constexpr double radius_per_relief = 25;

using Vertex = std::array<float, 3>;
using Triangle = std::array<std::int32_t, 3>;

/// Made as it is written, since a mesh takes nine times the memory of its heights.
class Mesh {
 public:
  explicit Mesh(const Terrain& terrain)
      : heights_(terrain.heights),
        is_sphere_(terrain.domain == Domain::sphere),
        numbers_(checked_size(), -1) {
    const HeightRange range = height_range(heights_);
    const double relief = range.span() > 0 ? range.span() : 1;
    const int cells = std::max({heights_.width() - 1, heights_.height() - 1, 1});
    cell_ = terrain.cell_size.value_or(
        CellSize{side_per_relief * relief / cells, side_per_relief * relief / cells});
    radius_ =
        terrain.cell_size ? cell_.east * heights_.width() / (2 * pi) : radius_per_relief * relief - range.min;
    for (std::size_t i = 0; i < heights_.size().area(); ++i) {
      if (!std::isnan(heights_.values()[i])) numbers_.values()[i] = vertex_count_++;
    }
  }

  int vertex_count() const { return vertex_count_; }

  void for_each_vertex(const std::function<void(Vertex)>& visit) const {
    for (int y = 0; y < heights_.height(); ++y) {
      for (int x = 0; x < heights_.width(); ++x) {
        if (numbers_(x, y) >= 0) visit(vertex(x, y));
      }
    }
  }

  void for_each_triangle(const std::function<void(Triangle)>& visit) const {
    const int width = heights_.width();
    const int south = heights_.height() - 1;
    const auto emit = [&](int a, int b, int c) {
      if (std::min({a, b, c}) >= 0) visit({a, b, c});
    };
    for (int y = 0; y < south; ++y) {
      for (int x = 0; x < (is_sphere_ ? width : width - 1); ++x) {
        const int east = (x + 1) % width;
        emit(numbers_(x, y), numbers_(x, y + 1), numbers_(east, y));
        emit(numbers_(east, y), numbers_(x, y + 1), numbers_(east, y + 1));
      }
    }
    // A fan closes the small ring around each pole.
    for (int x = 1; is_sphere_ && x + 1 < width; ++x) {
      emit(numbers_(0, 0), numbers_(x, 0), numbers_(x + 1, 0));
      emit(numbers_(0, south), numbers_(x + 1, south), numbers_(x, south));
    }
  }

 private:
  Size checked_size() const {
    require_room(heights_.size(), sizeof(int));
    return heights_.size();
  }

  Vertex vertex(int x, int y) const {
    if (!is_sphere_) {
      return {static_cast<float>(x * cell_.east),
              static_cast<float>((heights_.height() - 1 - y) * cell_.north), heights_(x, y)};
    }
    const double longitude = 2 * pi * (x + 0.5) / heights_.width() - pi;
    const double from_north = pi * (y + 0.5) / heights_.height();
    const double radius = radius_ + heights_(x, y);
    const double ring = radius * std::sin(from_north);
    return {static_cast<float>(ring * std::cos(longitude)), static_cast<float>(ring * std::sin(longitude)),
            static_cast<float>(radius * std::cos(from_north))};
  }

  const Grid<float>& heights_;
  bool is_sphere_;
  Grid<int> numbers_;  ///< Of the vertices, from 0; -1 for a hole.
  int vertex_count_ = 0;
  CellSize cell_;
  double radius_ = 0;  ///< At height 0.
};

template <class Triple>
void write_binary(std::ostream& out, const Triple& triple) {
  out.write(reinterpret_cast<const char*>(triple.data()), sizeof triple);
}

}  // namespace

void write_obj(const fs::path& file, const Terrain& terrain, const std::string& description) {
  write_stream(file, [&](std::ostream& out) {
    const Mesh mesh(terrain);
    out << commented_provenance(description);
    mesh.for_each_vertex([&](Vertex v) { out << fmt::format("v {} {} {}\n", v[0], v[1], v[2]); });
    mesh.for_each_triangle(
        [&](Triangle t) { out << fmt::format("f {} {} {}\n", t[0] + 1, t[1] + 1, t[2] + 1); });
  });
}

void write_ply(const fs::path& file, const Terrain& terrain, const std::string& description) {
  write_stream(file, [&](std::ostream& out) {
    const Mesh mesh(terrain);
    std::size_t triangles = 0;
    mesh.for_each_triangle([&](Triangle) { ++triangles; });
    out << fmt::format(
        "ply\nformat binary_{}_endian 1.0\n{}element vertex {}\nproperty float x\nproperty float y\n"
        "property float z\nelement face {}\nproperty list uchar int vertex_indices\nend_header\n",
        std::endian::native == std::endian::little ? "little" : "big",
        commented_provenance(description, "comment"), mesh.vertex_count(), triangles);
    mesh.for_each_vertex([&](Vertex vertex) { write_binary(out, vertex); });
    mesh.for_each_triangle([&](Triangle triangle) { write_binary(out.put(3), triangle); });
  });
}

}  // namespace scarp
