// convert and measure on placed files, as a shell runs them.
#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "scarp/core/height_file.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/render/jobs/ground.hpp"
#include "scarp/render/render.hpp"
#include "scarp/tests/cli/program.hpp"

namespace scarp::test {
namespace {

using Json = nlohmann::json;

class Convert : public Program {
 protected:
  /// Two tiles of a ramp that rises 10 in each cell of 10.
  void SetUp() override {
    write_file(folder / "w.asc",
               "ncols 2\nnrows 2\nxllcorner 1000\nyllcorner 5000\ncellsize 10\n0 10\n0 10\n");
    write_file(folder / "e.asc",
               "ncols 2\nnrows 2\nxllcorner 1020\nyllcorner 5000\ncellsize 10\n20 30\n20 30\n");
  }
};

TEST_F(Convert, TilesAreJoinedCroppedAndMeasuredInTheirOwnCoordinates) {
  const Json facts = Json::parse(shell("scarp measure w.asc e.asc --crop 1010,5000,1040,5020 --json").out);
  EXPECT_EQ(facts["bounds"], Json::array({1010, 5000, 1040, 5020}));
  EXPECT_EQ(facts["summit"], Json({{"x", 1035}, {"y", 5015}, {"height", 30}}));
  EXPECT_TRUE(facts["crs"].is_null());
}

TEST_F(Convert, ASpanThatACellSizeOverrulesIsNoted) {
  EXPECT_TRUE(ends(0, "scarp render w.asc -o a.png --set image.size=32 --set view.span=500",
                   {"view.span does not set the scale"}));
}

TEST_F(Convert, ACopyOfAMapInFeetStatesItsUnit) {
  write_file(
      folder / "w.prj",
      R"(PROJCS["Feet",GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137,298.257223563]],)"
      R"(PRIMEM["Greenwich",0],UNIT["Degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],)"
      R"(PARAMETER["Central_Meridian",9],PARAMETER["Scale_Factor",1],UNIT["Foot",0.3048]])");
  ASSERT_TRUE(ends(0, "scarp convert w.asc -o feet.tif", {"taken as feet"}));
  ASSERT_TRUE(ends(0, "scarp convert w.asc --height-scale 0.3048 -o metres.tif"));
  for (const auto& [file, metres] : {std::pair{"feet.tif", 0.3048}, {"metres.tif", 1.}}) {
    const Terrain terrain = read_height_file(folder / file);
    EXPECT_DOUBLE_EQ(terrain.metres_per_unit, metres);
    EXPECT_TRUE(terrain.notes.empty());
  }
}

TEST_F(Convert, AFileOfAnUnknownFormatIsNotReadThroughAnothersHeader) {
  write_file(folder / "dem.hdr", "NROWS 2\nNCOLS 2\nNBITS 8\n");
  for (const char* name : {"dem.bil", "dem.gpkg"}) write_file(folder / name, "abcd");
  EXPECT_TRUE(ends(0, "scarp measure dem.bil"));
  EXPECT_TRUE(ends(2, "scarp measure dem.gpkg", {"no format"}));
}

TEST_F(Convert, LayersRangesAndMeshesAreWrittenAndMadeAgain) {
  write_file(folder / "coast.toml", "version = 2\nterrain.file = ['w.asc', 'e.asc']\nwater.level = 15\n");
  ASSERT_TRUE(ends(0,
                   "set -e\n"
                   "scarp convert w.asc e.asc --layer slope -o slope.tif\n"
                   "scarp convert coast.toml --layer water -o water.tif\n"
                   "scarp convert coast.toml --range -30,30 -o levels.r16\n"
                   "scarp convert coast.toml --layer normal -o normal.exr\n"
                   "scarp convert coast.toml -o coast.glb\n"
                   "for file in water.tif coast.glb; do scarp reproduce $file -o again-$file; cmp $file "
                   "again-$file; done"));
  const Terrain slope = read_height_file(folder / "slope.tif");
  EXPECT_EQ(slope.heights, Grid<float>({4, 2}, 45));
  EXPECT_EQ(slope.georeference.value().west, 1000);
  EXPECT_TRUE(
      std::ranges::equal(read_height_file(folder / "water.tif").heights.row(0), std::array{15, 5, 0, 0}));
  EXPECT_EQ(read_height_file(folder / "levels.r16", {Size{4, 2}}).heights(0, 0), 32768);
  EXPECT_NEAR(read_image(folder / "normal.exr")(1, 1).red, (1 - std::sqrt(0.5)) / 2, 1e-6);
}

TEST_F(Convert, WhatWouldLoseAnInputOrDoNothingIsRefused) {
  EXPECT_TRUE(ends(2, "scarp convert w.asc e.asc -o e.asc", {"it is the input"}));
  EXPECT_TRUE(ends(2, "scarp generate piped-simplex --input w.asc -o w.asc", {"it is the input"}));
  EXPECT_TRUE(ends(2, "scarp convert w.asc --range 0,1 -o a.tif", {"16-bit"}));
}

TEST_F(Convert, FromVersion2AFilesFiltersKnowItsWaterLevel) {
  const auto sea_at_version = [&](int version) {
    Value settings = parse_toml("terrain = { file = 'e.asc', filters = 'erosion' }\nwater.level = 25",
                                {.folder = folder.path()});
    settings.set("version", version);
    return read_scene(settings).terrain.generate().sea_level;
  };
  EXPECT_EQ(sea_at_version(1), std::nullopt);
  EXPECT_EQ(sea_at_version(2), 25);
}

TEST(PlanetRegion, ItsShareOfWaterIsThatOfThePlanet) {
  const auto sea_of = [](const std::string& crop) {
    const Scene scene = read_scene(
        parse_toml("water.coverage = 0.3\n[terrain]\nalgorithm = 'simplex'\ndomain = 'sphere'\n" + crop));
    Terrain terrain = scene.terrain.generate();
    return scene_sea_level(scene, terrain).value();
  };
  EXPECT_NEAR(sea_of("crop = [10, 20, 30, 40]\nsize = 16"), sea_of("size = 1024"), 1e-5);
}

}  // namespace
}  // namespace scarp::test
