#include "scarp/tests/cli/program.hpp"

namespace scarp::test {
namespace {

constexpr const char* study = R"([[section]]
terrain = { algorithm = "square", size = 17 }
image = { size = "60x40", samples = 8 }
vary.terrain.seed = [1, 2, 3, 4, 5, 6, 7, 8]
)";

TEST_F(Program, AGalleryFromShardsOneOfThemKilledEqualsOneRun) {
  write_file(folder / "study.toml", study);
  const Outcome outcome = shell(R"(set -e
    scarp gallery study.toml -o whole > /dev/null
    scarp gallery study.toml --shard 1/2 --threads 1 &
    until [ -d gallery/figures ] || ! kill -0 $!; do sleep 0.005; done
    kill -KILL $! || true
    scarp gallery study.toml --shard 2/2
    wait
    test ! -e gallery/index.html
    scarp gallery study.toml
    diff -r whole gallery)");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.out, (std::filesystem::canonical(folder.path()) / "gallery/index.html").string() + "\n");
}

TEST_F(Program, AGallerysExitStatusSaysWhetherItIsWhole) {
  write_file(folder / "study.toml", study);
  EXPECT_TRUE(ends(0, "scarp gallery study.toml && scarp gallery study.toml --check"));
  write_file(folder / "study.toml", study + std::string("[[section]]\nterrain.file = 'absent.png'"));
  EXPECT_TRUE(ends(1, "scarp gallery study.toml --check > list", {"out of date"}));
  EXPECT_TRUE(ends(1, "scarp gallery study.toml > path", {"8 up to date, 1 failed", "absent.png"}));
}

}  // namespace
}  // namespace scarp::test
