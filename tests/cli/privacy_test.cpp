// Nothing that is published gives a user's folders away, and a recipe still finds its inputs.
#include "scarp/tests/cli/program.hpp"

namespace scarp::test {
namespace {

const std::string small_picture = " -q --set image.size=48x32 --set image.samples=1 ";

class Privacy : public Program {
 protected:
  void SetUp() override { ASSERT_TRUE(ends(0, "scarp generate simplex --size 33 -o secret/dem.npy")); }

  /// The files in `public` that hold the word, or the start of the scratch folder's name.
  std::string leaks() const {
    return shell("grep -rlE 'secret|scarp-test-' public; find public | grep secret").out;
  }
};

TEST_F(Privacy, NoRecipeHoldsAnUntypedFolderOrAnAbsolutePath) {
  ASSERT_TRUE(ends(0, "set -e; scarp render $PWD/secret/dem.npy -o public/whole.svg" + small_picture +
                          "\nln -s secret/dem.npy link.npy; scarp convert link.npy -o public/link.obj\n"
                          "cd secret; scarp render dem.npy -o ../public/up.svg" +
                          small_picture));
  EXPECT_EQ(leaks(), "");
  EXPECT_TRUE(ends(
      0,
      "set -e; cd public; for name in *; do scarp reproduce $name -o again-$name; cmp {,again-}$name; done"));
}

TEST_F(Privacy, AGalleryAndAPlateHoldNoFolderOfTheirStudy) {
  write_file(folder / "secret/real/secret.asc",
             "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2\n3 4\n");
  write_file(folder / "secret/real/secret.prj", R"(LOCAL_CS["site",UNIT["Metre",1]])");
  write_file(folder / "secret/study.toml", R"(version = 2
    share-data = true
    [[section]]
    title = "A"
    image = { size = "48x32", samples = 1 }
    vary = { "terrain.file" = ["dem.npy", "../dem.npy", "link.asc"] })");
  ASSERT_TRUE(ends(0,
                   "set -e; cp secret/dem.npy .; ln -s real/secret.asc secret/link.asc\n"
                   "scarp gallery ./secret/study.toml -o public\n"
                   "scarp plate secret/study.toml --dpi 20 -o public/plate.svg"));
  EXPECT_EQ(leaks(), "");
  EXPECT_TRUE(ends(0, "ls public/data/*/link.prj && scarp reproduce public/plate.svg -o again.svg"));
}

TEST_F(Privacy, ACreaseReportHoldsNoAbsolutePath) {
  ASSERT_TRUE(ends(0,
                   "scarp generate triangle --size 80 --count 8 -o 'secret/runs/{seed}.npy' &&"
                   "scarp creases $PWD/secret/runs --quality draft -o public"));
  EXPECT_EQ(leaks(), "");
}

TEST_F(Privacy, AMovedInputIsFoundOnlyByItsDigest) {
  ASSERT_TRUE(
      ends(0, "scarp render secret/dem.npy -o sent/on/a.svg" + small_picture + "&& mv secret/dem.npy kept"));
  const std::string reproduce = "scarp reproduce sent/on/a.svg -o b.svg";
  EXPECT_TRUE(ends(2, "scarp generate simplex --size 33 --seed 2 -o dem.npy >/dev/null;" + reproduce,
                   {"needs ../../secret/dem.npy", "--set terrain.file=FILE"}));
  EXPECT_TRUE(ends(0, "cp kept sent/on/dem.npy;" + reproduce, {"sent/on/dem.npy, by its digest"}));
  EXPECT_TRUE(ends(0, reproduce + " --set terrain.file=dem.npy", {"has changed"}));
}

TEST_F(Privacy, FramesResumeThoughTheirRecipeLeavesOutAFolder) {
  const std::string render =
      "scarp render $PWD/secret/dem.npy --set image.frames=2 -o public/t.png" + small_picture;
  EXPECT_TRUE(
      ends(0, render + "&& ln public/t-001.png same &&" + render + "&& test same -ef public/t-001.png"));
}

}  // namespace
}  // namespace scarp::test
