// A user's files are never lost, and nothing stale passes for fresh.
#include "scarp/tests/cli/program.hpp"

namespace scarp::test {
namespace {

using LostWork = Program;

const std::string tiny = " -q --set image.size=48x32 --set image.samples=1 ";
const std::string frames = tiny + "--set terrain.size=33 --set image.frames=3 ";

TEST_F(LostWork, NoPictureLayerOrFrameReplacesAnInput) {
  ASSERT_TRUE(
      ends(0, "scarp generate simplex --size 33 -o a.depth.exr && cp a.depth.exr kept && cp kept b-002.exr"));
  EXPECT_TRUE(
      ends(2, "scarp render a.depth.exr --set image.layers=depth -o a.png", {"a.depth.exr", "the input"}));
  EXPECT_TRUE(ends(2, "scarp render simplex --set drape.file=b-002.exr -o b.exr" + frames,
                   {"b-002.exr", "the input"}));
  EXPECT_TRUE(ends(0, "cmp kept a.depth.exr && cmp kept b-002.exr && ! ls a.png && ! ls b-001.exr"));
}

TEST_F(LostWork, NoCommandReplacesTheSceneOrPictureThatItWasGiven) {
  write_file(folder / "a.toml", "version = 2\nterrain = { algorithm = 'simplex', size = 33 }\n");
  ASSERT_TRUE(ends(0, "scarp render a.toml --set image.layers=depth -o a.png" + tiny +
                          "&& ln -s a.toml link.png && scarp scout a.toml --count 2 -o views" + tiny +
                          "&& sha1sum a.* views/* > sums"));
  for (const std::string command :
       {"reproduce a.png -o ./a.png", "reproduce a.depth.exr -o a.png", "render a.toml -o link.png",
        "convert a.toml --set drape.file=a.png --layer normal -o a.png",
        "scout views/view-2.toml --count 1 -o views",
        "scout a.toml --set drape.file=views/preview-2.png --count 1 -o views"})
    EXPECT_TRUE(ends(2, "scarp " + command, {"it is the input"})) << command;
  EXPECT_TRUE(ends(0, "sha1sum --quiet -c sums"));
}

TEST_F(LostWork, TransparencyIsNotDroppedInSilence) {
  const std::string render = "scarp render simplex --set image.background=transparent" + frames;
  for (const char* name : {"a.gif", "a.jpg"})
    EXPECT_TRUE(ends(2, render + "-o " + name, {"image.background", "no alpha"})) << name;
  ASSERT_TRUE(ends(0, render + "--set 'animate.sun.azimuth=[0,90]' -o a.webp"));
  // The flags of the extended header: bit 4 is alpha and bit 1 is animation.
  EXPECT_EQ(read_file(folder / "a.webp").at(20) & 0x12, 0x12);
}

TEST_F(LostWork, CtrlCLeavesNoHalfWrittenFile) {
  // Job control keeps a background job from ignoring the signal. 130 is the shell's status for it.
  EXPECT_TRUE(ends(130, R"(set -m; echo earlier > a.obj
    scarp generate simplex --size 4000 -q -o a.obj &
    until compgen -G '.scarp-partial*' >/dev/null || ! kill -0 $!; do sleep 0.01; done
    kill -INT $!; wait $!)"));
  EXPECT_EQ(shell("ls -A; cat a.obj").out, "a.obj\nearlier\n");
}

TEST_F(LostWork, ACheckpointKeepsToItsOwnFiles) {
  ASSERT_TRUE(ends(0,
                   "mkdir mine && echo mine > mine/frame-001.png\n"
                   "scarp render voronoi --set terrain.size=33 -o a.png --checkpoint mine --shard 1/2" +
                       tiny +
                       "&& ls mine > before\n"
                       "scarp render simplex -o turn.gif --checkpoint mine" +
                       frames + "&& scarp render simplex --set terrain.size=33 -o b.png --checkpoint mine" +
                       tiny));
  EXPECT_TRUE(ends(0, "ls mine | cmp - before && grep -q tiles before && grep -q mine mine/frame-001.png"));
}

TEST_F(LostWork, ResumingRemakesAFrameThatIsCutShortOrLacksALayer) {
  const std::string render = "scarp render simplex --set image.layers=depth -o t.png" + frames;
  EXPECT_TRUE(ends(0, render +
                          "&& cp t-001.png whole && truncate -s -400 t-001.png && rm t-002.depth.exr && ln "
                          "t-003.png same &&" +
                          render +
                          "&& cmp whole t-001.png && test -f t-002.depth.exr && test same -ef t-003.png"));
}

TEST_F(LostWork, TilesOfAnotherSeaLevelAreNotTakenUp) {
  EXPECT_TRUE(
      ends(0,
           "scarp generate simplex --size 65 --filters island -o i.tif && scarp convert i.tif -o i.npy &&"
           "scarp render i.npy -o resumed.png --shard 1/2" +
               tiny + "&& scarp render i.tif -o resumed.png" + tiny + "&& scarp render i.tif -o fresh.png" +
               tiny + "&& cmp resumed.png fresh.png && ! ls *.parts"));
}

TEST_F(LostWork, AFileWithALatin1NameIsReproduced) {
  EXPECT_TRUE(ends(
      0, "name=$'h\\xf6he.npy'; scarp generate simplex --size 33 -o $name && scarp render $name -o a.png" +
             tiny + "&& scarp reproduce a.png -o b.png && cmp a.png b.png"));
}

}  // namespace
}  // namespace scarp::test
