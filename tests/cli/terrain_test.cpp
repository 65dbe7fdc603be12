// generate, list, measure and creases, as a shell runs them.
#include <nlohmann/json.hpp>

#include "scarp/tests/cli/program.hpp"

namespace scarp::test {
namespace {

using Json = nlohmann::json;

TEST_F(Program, GenerateCountsSeedsAndCreasesReportsOnThem) {
  ASSERT_TRUE(ends(0,
                   "scarp generate triangle --size 97 --seed 5 --count 24 -o 'h/{seed}.exr' && "
                   "scarp generate triangle --size 97 --seed 28 -o last.exr && cmp last.exr h/28.exr"));
  const Json scores = Json::parse(shell("scarp creases h --json --quality draft -o report").out);
  ASSERT_EQ(scores.size(), 2U);
  EXPECT_EQ(scores[0]["seeds"], 24);
  EXPECT_GT(scores[0]["crease"].get<double>(), 2 * scores[1]["crease"].get<double>());
  EXPECT_TRUE(ends(0, "cd report && ls index.html creases.json creases.csv crease-indices.tex roses.svg"));
  EXPECT_TRUE(ends(0, "scarp creases h --seeds 64", {"h holds only 24 surfaces"}));
}

TEST_F(Program, ExactCreasesOfARulesFileHaveTheUsualFieldsAndADrapeThatRemakes) {
  const std::string rules = SCARP_SOURCE_DIR "/scenes/bases/diamond-square.toml";
  ASSERT_TRUE(ends(0, "cp '" + rules + "' mine.toml"));
  const Json exact =
      Json::parse(shell("scarp creases mine.toml --exact --json --quality draft -o report").out);
  const Json sampled = Json::parse(shell("scarp creases mine.toml --seeds 8 --size 80 --json").out);
  EXPECT_NEAR(exact[0]["crease"].get<double>(), 1.504, 0.001);
  EXPECT_EQ(exact[1]["floor_of"], Json::array({"mine.toml"}));
  EXPECT_EQ(exact[0].size(), sampled[0].size());
  EXPECT_TRUE(ends(
      0,
      "cd report && scarp render figures/draped-1-mine-toml.toml -o again.png && ls base-1-mine-toml-2.svg"));
  EXPECT_TRUE(ends(2, "scarp creases --exact --seeds 64"));
}

TEST_F(Program, DrawingsCarryTheirRecipes) {
  EXPECT_TRUE(ends(0,
                   "set -e\n"
                   "scarp generate brownian-island --steps 999 --drawing loop -o a.svg\n"
                   "scarp generate midpoint-profile --size 33 -o a.csv\n"
                   "for kind in svg csv; do scarp reproduce a.$kind -o b.$kind; cmp a.$kind b.$kind; done\n"
                   "test $(grep -vc '^#' a.csv) = 34"));
}

TEST_F(Program, MeasureReportsInTheFilesUnitsAndPlots) {
  write_file(folder / "grid.csv", "1,2,3\n4,nan,10\n");
  const Json grid = Json::parse(shell("scarp measure grid.csv --json --level 3 --cell-size 30").out);
  EXPECT_EQ(grid["cell_size"]["north"], 30);
  EXPECT_EQ(grid["max"], 10);
  EXPECT_EQ(grid["mean"], 4);
  EXPECT_EQ(grid["missing"], 1);
  EXPECT_EQ(grid["land_share"], 0.4);
  EXPECT_TRUE(grid["hurst"].is_null());
  EXPECT_TRUE(
      ends(0,
           "scarp generate fbm --size 513 --hurst 0.5 -o a.tif && scarp measure a.tif --variogram v.svg "
           "--spectrum s.csv && grep -qE 'H = 0.(4[5-9]|5[0-5])' v.svg && test -s s.csv"));
}

TEST_F(Program, GenerateRefusesWhatWouldLoseOrMislead) {
  EXPECT_TRUE(ends(2, "scarp generate lewis --count 2 -o a.exr", {"{seed}"}));
  EXPECT_TRUE(
      ends(2, "scarp generate lewis --seed 9223372036854775807 --count 2 -o '{seed}.exr'", {"last seed"}));
  EXPECT_TRUE(ends(2, "scarp generate lewis -o a.svg", {"brownian-island"}));
  EXPECT_TRUE(ends(2, "scarp list erosoin", {"Did you mean 'erosion'"}));
}

}  // namespace
}  // namespace scarp::test
