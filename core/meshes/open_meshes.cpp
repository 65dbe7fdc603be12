// OBJ and PLY: the ground's surface alone.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <ostream>

#include "scarp/core/files.hpp"
#include "scarp/core/limits.hpp"
#include "scarp/core/meshes/mesh_files.hpp"
#include "scarp/core/meshes/simplify.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/core/provenance.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

using Vertex = std::array<float, 3>;
using Face = std::array<std::int32_t, 3>;

/// Unless it is simplified it is made as it is written, since it takes nine times the memory of its heights.
class OpenMesh {
 public:
  OpenMesh(const Terrain& terrain, const MeshOptions& options) : space_(terrain, options) {
    require_memory(sizeof(int) * static_cast<double>(terrain.heights.size().area()), "its mesh");
    numbers_ = Grid<int>(terrain.heights.size(), unused);
    if (options.max_error) kept_ = simplified(space_, whole_cells(space_), *options.max_error);
    for (const NodeTriangle& triangle : kept_) {
      for (const MeshNode node : triangle) numbers_.values()[space_.sample_of(node)] = 0;
    }
    for (int y = 0; y < numbers_.height(); ++y) {
      for (int x = 0; x < numbers_.width(); ++x) {
        if (kept_.empty() ? space_.has_height({x, y}) : numbers_(x, y) != unused)
          numbers_(x, y) = vertex_count_++;
      }
    }
  }

  int vertex_count() const { return vertex_count_; }

  void for_each_vertex(const std::function<void(Vertex)>& visit) const {
    for (int y = 0; y < numbers_.height(); ++y) {
      stop_if_asked();
      for (int x = 0; x < numbers_.width(); ++x) {
        if (numbers_(x, y) == unused) continue;
        const auto [east, north, up] = space_.point({x, y});
        visit({static_cast<float>(east), static_cast<float>(north), static_cast<float>(up)});
      }
    }
  }

  void for_each_face(const std::function<void(Face)>& visit) const {
    const auto emit = [&](const NodeTriangle& triangle) {
      Face face{};
      std::ranges::transform(triangle, face.begin(),
                             [&](MeshNode node) { return numbers_.values()[space_.sample_of(node)]; });
      if (std::ranges::min(face) != unused) visit(face);
    };
    std::ranges::for_each(kept_, emit);
    if (!kept_.empty()) return;
    for (int y = 0; y < space_.cells().height; ++y) {
      stop_if_asked();
      for (int x = 0; x < space_.cells().width; ++x) {
        emit({{{x, y}, {x, y + 1}, {x + 1, y}}});
        emit({{{x + 1, y}, {x, y + 1}, {x + 1, y + 1}}});
      }
    }
    std::ranges::for_each(space_.polar_caps(), emit);
  }

 private:
  static constexpr int unused = -1;

  MeshSpace space_;
  std::vector<NodeTriangle> kept_;  ///< Empty unless it is simplified.
  Grid<int> numbers_;               ///< Of the vertices, from 0.
  int vertex_count_ = 0;
};

template <class Triple>
void write_binary(std::ostream& out, const Triple& triple) {
  out.write(reinterpret_cast<const char*>(triple.data()), sizeof triple);
}

}  // namespace

void write_obj(const fs::path& file, const Terrain& terrain, const HeightOutput& output) {
  write_stream(file, [&](std::ostream& out) {
    const OpenMesh mesh(terrain, output.mesh);
    out << commented_provenance(output.description);
    mesh.for_each_vertex([&](Vertex v) { out << fmt::format("v {} {} {}\n", v[0], v[1], v[2]); });
    mesh.for_each_face([&](Face f) { out << fmt::format("f {} {} {}\n", f[0] + 1, f[1] + 1, f[2] + 1); });
  });
}

void write_ply(const fs::path& file, const Terrain& terrain, const HeightOutput& output) {
  write_stream(file, [&](std::ostream& out) {
    const OpenMesh mesh(terrain, output.mesh);
    std::size_t faces = 0;
    mesh.for_each_face([&](Face) { ++faces; });
    out << fmt::format(
        "ply\nformat binary_{}_endian 1.0\n{}element vertex {}\nproperty float x\nproperty float y\n"
        "property float z\nelement face {}\nproperty list uchar int vertex_indices\nend_header\n",
        std::endian::native == std::endian::little ? "little" : "big",
        commented_provenance(output.description, "comment"), mesh.vertex_count(), faces);
    mesh.for_each_vertex([&](Vertex vertex) { write_binary(out, vertex); });
    mesh.for_each_face([&](Face face) { write_binary(out.put(3), face); });
  });
}

}  // namespace scarp
