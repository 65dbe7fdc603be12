// What a game engine is given: sizes, tiles, cover and trees.
#include <Imath/ImathBox.h>
#include <fmt/core.h>

#include <sstream>

#include "scarp/core/files.hpp"
#include "scarp/core/height_file.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/core/text_fields.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/reports/conversion.hpp"
#include "scarp/tests/support.hpp"

namespace scarp::test {
namespace {

class Exports : public testing::Test {
 protected:
  void convert(const std::string& tables, const std::string& name) const {
    write_conversion(read_conversion(parse_toml(tables, {.folder = folder_.path()})), folder_ / name);
  }

  Grid<float> values_of(const std::string& name) const { return read_height_file(folder_ / name).heights; }

  Imath::Box3d box_of(const std::string& name) const {
    Imath::Box3d box;
    std::istringstream lines(read_file(folder_ / name));
    for (std::string line; std::getline(lines, line);) {
      Imath::V3d at;
      if (line.starts_with("v ") && std::istringstream(line.substr(2)) >> at.x >> at.y >> at.z)
        box.extendBy(at);
    }
    return box;
  }

  std::vector<std::vector<std::string>> rows_of(const std::string& name) const {
    std::vector<std::vector<std::string>> rows;
    std::istringstream lines(read_file(folder_ / name));
    for (std::string line; std::getline(lines, line);) {
      const std::vector<std::string_view> fields = split_fields(line, ',');
      rows.emplace_back(fields.begin(), fields.end());
    }
    rows.erase(rows.begin());
    return rows;
  }

  const std::string ground_ = "terrain = { algorithm = 'spectral', size = 33, tile = true }\n";
  Scratch folder_;
};

TEST_F(Exports, MeshesAndLayersHaveTheScenesSize) {
  convert(ground_, "usual.obj");
  EXPECT_NEAR(box_of("usual.obj").size().x, 6000, 1e-2);
  const std::string view = "view = { span = 800, relief = 0.25, exaggeration = 2 }\n";
  convert(ground_ + view, "a.obj");
  EXPECT_TRUE(box_of("a.obj").size().equalWithAbsError({800, 800, 200}, 1e-3));

  write_file(folder_ / "ramp.csv", "0,1,2\n0,1,2\n0,1,2\n");
  convert("terrain.file = 'ramp.csv'\nconvert.layer = 'slope'\n" + view, "slope.npy");
  EXPECT_NEAR(values_of("slope.npy")(1, 1), 14.0362, 1e-3);  // A rise of 200 in 800.
}

TEST_F(Exports, TilesShareTheirEdgesAndOneRange) {
  convert(ground_, "whole.r16");
  convert(ground_ + "convert.tiles = '2x4'", "{column}-{row}.r16");
  convert(ground_ + "convert.tiles = '2x4'", "{column}-{row}.obj");
  const std::string whole = read_file(folder_ / "whole.r16");
  for (std::size_t tile = 0; tile < 8; ++tile) {
    const std::size_t column = tile % 2;
    const std::size_t row = tile / 2;
    const std::string name = fmt::format("{}-{}", column, row);
    std::string expected;
    for (std::size_t y = 0; y <= 8; ++y) expected += whole.substr(2 * (33 * (8 * row + y) + 16 * column), 34);
    EXPECT_EQ(read_file(folder_ / (name + ".r16")), expected) << name;
    EXPECT_EQ(box_of(name + ".obj").min.x, 3000 * column);
    EXPECT_EQ(box_of(name + ".obj").max.y, 6000 - 1500 * row);
  }
  write_conversion(read_conversion(read_provenance(folder_ / "1-2.obj").scene), folder_ / "again.obj");
  EXPECT_EQ(box_of("again.obj"), box_of("1-2.obj"));
  EXPECT_TRUE(refused([&] { convert(ground_ + "convert.tiles = 2", "{column}.png"); }, {"need {row}"}));
  EXPECT_TRUE(
      refused([&] { convert(ground_ + "convert.tiles = 40", "{column}-{row}.png"); }, {"at least 2x2"}));
}

TEST_F(Exports, CoverHasAKeyAndWeightsThatSumToOneAndTile) {
  convert(ground_ + "water.coverage = 0.3\nconvert.layer = 'cover'", "cover.png");
  const Image picture = read_image(folder_ / "cover.png");
  Grid<float> sums({33, 33});
  for (const std::vector<std::string>& kind : rows_of("cover.key.csv")) {
    const Grid<float> weights = values_of(kind.at(3));
    const float red =
        srgb_to_linear(static_cast<float>(parse_colour(kind.at(1)).value_or(Colour()).red) / 255);
    for (int y = 0; y < 33; ++y) {
      EXPECT_EQ(weights(0, y), weights(32, y));
      EXPECT_EQ(weights(y, 0), weights(y, 32));
      for (int x = 0; x < 33; ++x) {
        sums(x, y) += weights(x, y);
        if (weights(x, y) > 0.51) {
          EXPECT_NEAR(picture(x, y).red, red, 1e-4);
        }
      }
    }
    if (kind[0] == "water") {
      EXPECT_GT(std::stod(kind.at(2)), 0.28);
    }
  }
  for (const float sum : sums.values()) EXPECT_NEAR(sum, 1, 2e-4);
}

TEST_F(Exports, TreesStandOnTheMeshAndEachIsOnOneTile) {
  write_file(folder_ / "ramp.csv", "0,1,2\n0,1,2\n0,1,2\n");
  const std::string wood =
      "terrain.file = 'ramp.csv'\nview = { span = 400, relief = 0.2 }\nsurface.treeline = "
      "2\nsurface.snowline = 2\n"
      "forest = { density = 1, height = 20 }\nconvert.layer = 'trees'\n";
  convert(wood, "trees.csv");
  const auto trees = rows_of("trees.csv");
  // The densest forest has 42 places for stems on the square of a tree's height.
  EXPECT_GT(trees.size(), 0.2 * 42 * 400);
  EXPECT_LT(trees.size(), 42 * 400);
  for (const auto& tree : trees) {
    ASSERT_NEAR(std::stod(tree.at(2)), std::stod(tree.at(0)) / 10, 0.011);
    // A picture leaves room for 2.3 times their usual height.
    ASSERT_NEAR(std::stod(tree.at(3)), 23.5, 22.5);
  }
  convert(wood + "convert.tiles = '2x1'", "{column}.csv");
  EXPECT_EQ(rows_of("0.csv").size() + rows_of("1.csv").size(), trees.size());
}

}  // namespace
}  // namespace scarp::test
