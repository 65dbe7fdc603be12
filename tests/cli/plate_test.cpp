#include "scarp/tests/cli/program.hpp"

namespace scarp::test {
namespace {

TEST_F(Program, APlateIsMadeAgainFromItsRecipeInEveryFormat) {
  EXPECT_TRUE(ends(0, R"~(set -e
    printf 'x,y,name\n0,0,Here\n' > site.csv
    cat > study.toml <<'END'
version = 2
[[section]]
title = "A <plate>"
terrain = { algorithm = "square", size = 33 }
surface.style = "hypsometric"
image.samples = 1
overlay = [{ file = "site.csv", label = "name" }]
vary = { "view.kind" = ["wireframe", "map"] }
END
    for kind in pdf svg png tif; do
      scarp plate study.toml --width 100mm --dpi 50 -o a.$kind
      scarp reproduce a.$kind -o b.$kind
      cmp a.$kind b.$kind
    done
    test $(grep -c '<image' a.svg) = 1
    grep -q '>Here</text>' a.svg
    scarp reproduce a.pdf -o again.toml && scarp plate again.toml --width 100mm --dpi 50 -o c.svg && cmp a.svg c.svg)~"));
  EXPECT_TRUE(
      ends(0, "echo 0.5,0,There >> site.csv; scarp reproduce a.pdf -o c.pdf", {"site.csv has changed"}));
  EXPECT_TRUE(ends(2, "scarp plate study.toml -o a.jpg", {".pdf"}));
  EXPECT_TRUE(ends(2, "scarp plate study.toml --font Nonesuch -o a.pdf", {"Nonesuch"}));
}

TEST_F(Program, ALessonsPlateHoldsItsDiagramsAndTheirKeyAsVectors) {
  EXPECT_TRUE(ends(0, R"~(set -e
    printf 'version = 2\n[[section]]\nlesson = "base-diagrams"\n' > study.toml
    scarp plate study.toml -o a.pdf
    scarp reproduce a.pdf -o a.svg
    grep -q '>Old point</text>' a.svg && ! grep -q '<image' a.svg)~"));
}

}  // namespace
}  // namespace scarp::test
