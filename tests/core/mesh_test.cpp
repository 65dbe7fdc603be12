#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <numbers>

#include "scarp/core/files.hpp"
#include "scarp/core/hash.hpp"
#include "scarp/core/meshes/mesh_files.hpp"
#include "scarp/core/meshes/simplify.hpp"
#include "scarp/tests/support.hpp"

namespace scarp {
namespace {

Terrain waves(Size size, double amplitude) {
  Terrain terrain{.heights = Grid<float>(size), .cell_size = CellSize{10, 20}};
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x)
      terrain.heights(x, y) = static_cast<float>(amplitude * std::sin(x / 9.0) * std::cos(y / 7.0));
  }
  return terrain;
}

/// Of the STL of a terrain, in cubic millimetres. Expects each edge to be run once in each direction.
double closed_volume(const Terrain& terrain, const MeshOptions& options) {
  using Corner = std::array<float, 3>;
  const test::Scratch folder;
  export_terrain(folder / "a.stl", terrain, {.mesh = options});
  const std::string bytes = read_file(folder / "a.stl");
  std::map<std::pair<Corner, Corner>, int> edges;
  double volume = 0;
  for (std::size_t at = 84; at < bytes.size(); at += 50) {
    std::array<Corner, 3> corners{};
    std::memcpy(corners.data(), &bytes[at + sizeof(Corner)], sizeof corners);
    for (int i = 0; i < 3; ++i) {
      ++edges[{corners[i], corners[(i + 1) % 3]}];
      const int j = (i + 1) % 3;
      const int k = (i + 2) % 3;
      volume +=
          corners[0][i] * (1.0 * corners[1][j] * corners[2][k] - 1.0 * corners[1][k] * corners[2][j]) / 6;
    }
  }
  EXPECT_TRUE(std::ranges::all_of(edges, [&](const auto& edge) {
    return edge.second == 1 && edges.contains({edge.first.second, edge.first.first});
  }));
  return volume;
}

TEST(Mesh, NoSampleIsFurtherThanTheStatedError) {
  const Terrain terrain = waves({75, 50}, 100);
  const MeshSpace space(terrain, {});
  const std::vector<NodeTriangle> triangles = simplified(space, whole_cells(space), 5);
  EXPECT_LT(triangles.size(), 74U * 49 * 2 / 3);
  double area = 0;
  double worst = 0;
  for (const NodeTriangle& triangle : triangles) {
    const MeshPoint a = space.point(triangle[0]);
    const MeshPoint b = space.point(triangle[1]);
    const MeshPoint c = space.point(triangle[2]);
    const MeshPoint normal = area_normal(a, b, c);
    area += normal[2] / 2;
    for (int sample = 0; sample < 75 * 50; ++sample) {
      const MeshPoint p = space.point({sample % 75, sample / 75});
      if (area_normal(a, b, p)[2] < 0 || area_normal(b, c, p)[2] < 0 || area_normal(c, a, p)[2] < 0) continue;
      worst = std::max(
          worst, std::abs(p[2] - a[2] + (normal[0] * (p[0] - a[0]) + normal[1] * (p[1] - a[1])) / normal[2]));
    }
  }
  EXPECT_EQ(area, 740 * 980);
  EXPECT_LE(worst, 5);
  EXPECT_GT(worst, 4);
}

TEST(Mesh, AnStlIsClosedAndHasTheVolumeOfItsGround) {
  Terrain ramp = waves({21, 6}, 0);
  for (int i = 0; i < 21 * 6; ++i) ramp.heights.values()[i] = static_cast<float>(500 + i % 21);
  // 100 by 50 mm, on a base of 2, under a wedge 20 high.
  EXPECT_NEAR(closed_volume(ramp, {.exaggeration = 2, .print_size = 100, .base = 2}), 100 * 50 * (2 + 10),
              0.01);

  Terrain riddled = waves({40, 33}, 100);
  for (int i = 0; i < 40 * 33; ++i) {
    if (hash(1, i) % 12 == 0) riddled.heights.values()[i] = NAN;
  }
  EXPECT_GT(closed_volume(riddled, {}), 0);

  const Terrain ball{Grid<float>({100, 50}), Domain::sphere};
  EXPECT_NEAR(closed_volume(ball, {.max_error = 0.05, .print_size = 2}), 4 * std::numbers::pi / 3, 0.02);
}

TEST(Mesh, AGltfIsInMetresWithYUpAndCarriesItsRecipe) {
  const test::Scratch folder;
  Terrain terrain = waves({5, 3}, 0);
  terrain.heights(4, 0) = 8;
  terrain.metres_per_unit = 0.5;
  const Image colours({5, 3}, {1, 0, 0});
  export_terrain(folder / "a.glb", terrain, {.description = "a \"recipe\"\n", .colours = &colours});
  const std::string bytes = read_file(folder / "a.glb");
  EXPECT_NE(bytes.find(R"("max":[20.0,4.0,-0.0],"min":[0.0,0.0,-20.0])"), std::string::npos);
  EXPECT_NE(bytes.find("\x89PNG"), std::string::npos);
  EXPECT_EQ(glb_description(folder / "a.glb"), "a \"recipe\"\n");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

}  // namespace
}  // namespace scarp
