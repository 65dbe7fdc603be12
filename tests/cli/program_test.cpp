#include "scarp/tests/cli/program.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <regex>

#include "scarp/core/height_file.hpp"
#include "scarp/core/image.hpp"
#include "scarp/core/toml.hpp"

namespace scarp::test {
namespace {

using namespace std::string_literals;

const std::filesystem::path source_folder = SCARP_SOURCE_DIR;
const std::string small = " --set image.size=48x32 --set image.samples=2 ";

bool holds(const std::string& text, std::string_view phrase) {
  return text.find(phrase) != std::string::npos;
}

TEST_F(Program, HelpAndVersionAreResults) {
  const Outcome version = shell("scarp --version");
  for (const char* library : {"Embree ", "OpenImageIO ", "oneTBB ", "Boost"})
    EXPECT_TRUE(holds(version.out, library));
  const Outcome help = shell("scarp convert --help");
  EXPECT_EQ(help.status, 0);
  EXPECT_TRUE(holds(help.out, "--raw-size") && holds(help.out, "--threads"));
  EXPECT_EQ(version.err + help.err, "");
}

TEST_F(Program, BadUsageIsRefusedBeforeAnyWork) {
  EXPECT_TRUE(ends(2, "scarp", {"Commands:"}));
  EXPECT_TRUE(ends(2, "scarp redner", {"Did you mean 'render'?"}));
  EXPECT_TRUE(ends(2, "scarp render simplex -o a.png --qual draft", {"Did you mean '--quality'?"}));
  EXPECT_TRUE(ends(2, "scarp render simplex", {"needs -o IMAGE"}));
  EXPECT_TRUE(ends(2, "scarp render simplex -o a.png --threads -1", {"threads = -1", "from 1"}));
  EXPECT_TRUE(ends(2, "scarp render simplex -o a.png --shard 0/4", {"K from 1"}));
  EXPECT_TRUE(ends(2, "scarp generate triangle -o a.exr --hurts 0.5", {"Did you mean 'hurst'?"}));
  EXPECT_TRUE(ends(2, "scarp generate triangle -o a.exr --seed 1 --seed 2", {"twice"}));
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
  write_file(folder / "a.toml", "[terrain]\nalgorithm = 'simplex'\n[sun]\nelevaton = 3\n");
  EXPECT_TRUE(ends(2, "scarp render a.toml -o a.png", {"a.toml:4:", "Did you mean 'elevation'?"}));
}

TEST_F(Program, FailuresThatAreNotTheInputsExitWithOne) {
  write_file(folder / "a.exr", "earlier");
  EXPECT_TRUE(
      ends(1, "ulimit -f 4; scarp generate simplex --size 128 -o a.exr", {"a.exr", "File too large"}));
  EXPECT_EQ(read_file(folder / "a.exr"), "earlier");
  EXPECT_TRUE(ends(1, "scarp render simplex -o a.exr/b.png", {"a.exr/b.png", "directory"}));
  EXPECT_TRUE(ends(1, "scarp list > /dev/full", {"standard output"}));
}

TEST_F(Program, JsonIsAllThatStandardOutputHolds) {
  write_file(folder / "a b.csv", "5,547,NaN\n-3,2,7\n");
  const auto measures = nlohmann::json::parse(shell("scarp measure 'a b.csv' --json").out);
  EXPECT_EQ(measures.at("max"), 547);
  EXPECT_EQ(measures.at("missing"), 1);
  EXPECT_TRUE(nlohmann::json::parse(shell("scarp list --json").out).at(0).contains("parameters"));
}

TEST_F(Program, AConvertedOrGeneratedFileRemakesItself) {
  ASSERT_TRUE(ends(0, R"(set -e
    scarp generate iterated-simplex --size 40x30 --prev-scale -0.5 --seed 9 -o a.png
    scarp reproduce a.png -o b.png; cmp a.png b.png
    scarp convert a.png --cell-size '[30, 40]' -o c.tif
    scarp reproduce c.tif -o d.tif; cmp c.tif d.tif
    scarp reproduce a.png --set terrain.size=80 -o a.toml)"));
  const Value scene = load_toml(folder / "a.toml");
  EXPECT_EQ(*scene.find("terrain.prev-scale"), Value(-0.5));
  EXPECT_EQ(*scene.find("terrain.size"), Value(80));
  EXPECT_EQ(read_height_file(folder / "c.tif").heights, read_height_file(folder / "a.png").heights);
}

TEST_F(Program, NoCommandWritesOverTheHeightsThatItReads) {
  write_height_file(folder / "a.png", {Grid<float>({4, 4}, 7)});
  const std::string heights = read_file(folder / "a.png");
  for (const std::string& command :
       {"convert a.png"s, "render a.png" + small, "generate piped-simplex --size 8 --input a.png"s})
    EXPECT_TRUE(ends(2, "scarp " + command + " -o ./a.png", {"it is the input"})) << command;
  EXPECT_EQ(read_file(folder / "a.png"), heights);
}

TEST_F(Program, APictureRemakesItselfAndNoticesAChangedInput) {
  write_file(folder / "mes données/relief é.csv", "5,7,9\n3,2,7\n1,4,2\n");
  write_file(folder / "mes données/scène.toml",
             "\xef\xbb\xbfversion = 1\r\n[terrain]\r\nfile = \"relief é.csv\"\r\n[view]\r\nrelief = 1\r\n");
  const Outcome same =
      shell("set -e; scarp render 'mes données/scène.toml' -o out/a.png --quiet" + small + R"(
    scarp reproduce out/a.png -o out/b.png --threads 1 --quiet; cmp out/a.png out/b.png
    scarp reproduce out/a.png -o a.toml --quiet; scarp render a.toml -o out/c.png --quiet)");
  EXPECT_EQ(read_image(folder / "out/c.png"), read_image(folder / "out/a.png"));
  EXPECT_EQ(same.status, 0) << same.out;
  EXPECT_EQ(same.err, "");
  write_file(folder / "mes données/relief é.csv", "5,7,9\n3,8,7\n1,4,2\n");
  EXPECT_TRUE(ends(0, "scarp reproduce out/a.png --set image.size=60x40 -o d.exr --quiet",
                   {"relief é.csv has changed"}));
  EXPECT_EQ(read_image(folder / "d.exr").size(), (Size{60, 40}));
}

TEST_F(Program, AFrameOfATurntableRemakesThatFrame) {
  ASSERT_TRUE(ends(0, "scarp render square --set terrain.size=9 --set image.frames=3 -o a.png" + small +
                          "&& scarp reproduce a-002.png -o b.png"));
  EXPECT_TRUE(read_file(folder / "b.png") == read_file(folder / "a-002.png"));
}

TEST_F(Program, AwkwardGridsAllRender) {
  write_file(folder / "negative.csv", "-9,-7,-8\n-5,-6,-4\n");
  write_file(folder / "constant.csv", "3,3,3\n3,3,3\n");
  write_file(folder / "least.csv", "1,2\n4,3\n");
  write_file(folder / "hole.csv", "5,3,2,6\n4,3,NaN,1\n4,5,6,1\n");
  for (const char* source : {"negative.csv", "constant.csv", "least.csv", "hole.csv",
                             "faults --set terrain.faults=0 --set terrain.size=16"}) {
    ASSERT_TRUE(ends(0, "scarp render -o a.exr --set image.background=transparent" + small + source));
    const Image image = read_image(folder / "a.exr");
    EXPECT_TRUE(std::ranges::all_of(image.values(), [](Rgba pixel) { return std::isfinite(pixel.green); }))
        << source;
    EXPECT_GT(
        std::ranges::count_if(image.values(), [](Rgba pixel) { return pixel.alpha == 1 && pixel.green > 0; }),
        100)
        << source;
  }
}

TEST_F(Program, TheReferencePageIsCurrent) {
  EXPECT_TRUE(shell("scarp manual reference").out == read_file(source_folder / "docs/reference.md"))
      << "Refresh it: ./run manual reference -o docs/reference.md";
}

TEST(Manual, EveryLinkedPageAndPictureExists) {
  std::vector<std::filesystem::path> pages = {source_folder / "README.md"};
  for (const auto& entry : std::filesystem::directory_iterator(source_folder / "docs")) {
    if (entry.path().extension() == ".md") pages.push_back(entry.path());
  }
  const std::regex local_link(R"((?:\]\(|src=")([\w./-]+)[#")])");
  int links = 0;
  for (const std::filesystem::path& page : pages) {
    const std::string text = read_file(page);
    for (std::sregex_iterator link(text.begin(), text.end(), local_link), end; link != end; ++link, ++links)
      EXPECT_TRUE(std::filesystem::exists(page.parent_path() / link->str(1))) << page << ": " << link->str(1);
  }
  EXPECT_GT(links, std::ssize(pages));
}

TEST_F(Program, BashCompletesCommandsOptionsAndKeys) {
  const Outcome outcome = shell(R"(source <(scarp manual bash)
    offer() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _scarp scarp "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}"; }
    offer scarp rep; offer scarp render hexa; offer scarp render x --view g
    offer scarp generate simplex --oct; offer scarp render x --set sun.el)");
  EXPECT_EQ(outcome.out, "reproduce\nhexagon\nglobe\n--octaves\nsun.elevation=\n");
}

}  // namespace
}  // namespace scarp::test
