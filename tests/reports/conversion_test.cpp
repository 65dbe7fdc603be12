#include "scarp/reports/conversion.hpp"

#include <array>
#include <cstring>
#include <map>

#include "scarp/core/files.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/tests/support.hpp"

namespace scarp::test {
namespace {

using Vertex = std::array<float, 3>;

class Models : public testing::Test {
 protected:
  /// Level ground whose samples run from 5 to 25 each way, and a road along y = 12.
  void SetUp() override {
    write_file(folder_ / "ground.asc",
               "ncols 3\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 10\n7 7 7\n7 7 7\n7 7 7\n");
    write_file(folder_ / "road.csv", "WKT\n\"LINESTRING (-9 12, 40 12)\"\nPOINT (90 90)\n");
  }

  ConversionReport convert(const std::string& tables, const std::string& name) const {
    const std::string scene = "version = 2\nterrain.file = 'ground.asc'\nsurface.style = 'clay'\n" + tables;
    return write_conversion(read_conversion(parse_toml(scene, {.folder = folder_.path()})), folder_ / name);
  }

  Image texture_of(const std::string& name) const {
    const std::string bytes = read_file(folder_ / name);
    write_file(folder_ / "texture.png", bytes.substr(bytes.find("\x89PNG\r\n")));
    return read_image(folder_ / "texture.png");
  }

  std::vector<std::array<Vertex, 3>> facets_of(const std::string& name) const {
    const std::string bytes = read_file(folder_ / name);
    std::vector<std::array<Vertex, 3>> facets((bytes.size() - 84) / 50);
    for (std::size_t i = 0; i < facets.size(); ++i) std::memcpy(&facets[i], &bytes[84 + 50 * i + 12], 36);
    return facets;
  }

  Scratch folder_;
};

TEST_F(Models, ATextureHasEachPixelOfItsDrape) {
  Image checks({48, 36}, {0, 0, 0, 1});
  for (int y = 0; y < 36; ++y) {
    for (int x = 0; x < 48; ++x) checks(x, y).red = static_cast<float>((x + y) % 2);
  }
  write_image(folder_ / "checks.png", checks, {.dither = false});
  convert("drape.file = 'checks.png'", "a.glb");
  const Image texture = texture_of("a.glb");
  ASSERT_EQ(texture.size(), checks.size());
  for (std::size_t i = 0; i < checks.values().size(); ++i)
    ASSERT_NEAR(texture.values()[i].red, checks.values()[i].red, 0.01) << i;

  // Cells of 2 that reach beyond the terrain.
  std::string values = "ncols 20\nnrows 20\nxllcorner -4\nyllcorner -2\ncellsize 2\n";
  for (int i = 0; i < 400; ++i) values += std::to_string(i) + " ";
  write_file(folder_ / "values.asc", values);
  convert("drape.file = 'values.asc'", "b.glb");
  EXPECT_EQ(texture_of("b.glb").size(), (Size{15, 15}));
}

TEST_F(Models, ATextureHasAnOverlayAtItsPlaceAndWidth) {
  const ConversionReport report =
      convert("overlay = [{ file = 'road.csv', colour = '#ff0000', width = 4 }]", "a.glb");
  EXPECT_EQ(report.notes, std::vector<std::string>{"Overlay 1 has 1 point off the terrain."});
  const Image texture = texture_of("a.glb");
  ASSERT_EQ(texture.size(), (Size{2048, 2048}));
  double rows = 0;
  double moment = 0;
  for (int y = 0; y < 2048; ++y) {
    const double cover = 1 - texture(700, y).green / texture(700, 0).green;
    rows += cover;
    moment += cover * (y + 0.5);
  }
  // The 20 between the outer samples are 150 mm, and the texture spans 30.
  EXPECT_NEAR(rows, 4 * 25.4 / 72 / 225 * 2048, 0.6);
  EXPECT_NEAR(moment / rows, 2048 * 18.0 / 30, 0.3);
  EXPECT_TRUE(read_provenance(folder_ / "a.glb").scene.find("overlay"));
}

TEST_F(Models, AnStlHasItsOverlaysRaisedAndIsStillClosed) {
  convert("overlay = [{ file = 'road.csv', width = 6 }]\nconvert.print-size = 40\nview.exaggeration = 3",
          "a.stl");
  std::map<std::pair<Vertex, Vertex>, int> edges;
  double volume = 0;
  for (const auto& [a, b, c] : facets_of("a.stl")) {
    volume += ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) * (a[2] + b[2] + c[2]) / 6.0;
    for (const auto& edge : {std::pair(a, b), std::pair(b, c), std::pair(c, a)}) ++edges[edge];
    ASSERT_LE(a[2], 3.8001);
    if (a[2] > 3.001) {
      ASSERT_NEAR(a[1], 14, 1.2);
    }
  }
  EXPECT_NEAR(volume - 40 * 40 * 3, 40 * 0.8 * 6 * 25.4 / 72, 0.5);
  for (const auto& [edge, count] : edges) ASSERT_EQ(count, edges.at({edge.second, edge.first}));
}

TEST_F(Models, WhatAFormatCannotHoldIsNoted) {
  const auto notes = convert("overlay = [{ file = 'road.csv' }]\ndrape.layer = 'slope'", "a.obj").notes;
  ASSERT_EQ(notes.size(), 2);
  EXPECT_TRUE(notes[0].starts_with("The overlays are left out"));
  EXPECT_TRUE(notes[1].starts_with("The drape is left out"));
}

}  // namespace
}  // namespace scarp::test
