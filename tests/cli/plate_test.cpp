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

TEST_F(Program, APlateWithLabelledRowsAndColumnsGivesAStudyThatCanBeReadAndMakesItAgain) {
  write_file(folder / "study.toml", R"(version = 3
    [[section]]
    title = "Four"
    terrain.size = 17
    view.kind = "wireframe"
    vary = { "terrain.algorithm" = ["square", "triangle"], "terrain.seed" = [1, 2] }
    row-labels = ["Squares", "Triangles"])");
  EXPECT_TRUE(ends(0, R"~(set -e
    scarp plate study.toml --dpi 20 -o a.svg
    scarp reproduce a.svg -o again.toml
    test $(grep -c '^\[\[section.figure]]$' again.toml) = 4
    scarp plate again.toml --dpi 20 -o b.svg
    cmp a.svg b.svg
    scarp gallery again.toml --quality draft -o pages
    grep -q Triangles pages/index.html)~"));
  EXPECT_TRUE(ends(2, "sed -i 's/^columns = 2/columns = 3/' again.toml; scarp plate again.toml -o c.svg",
                   {"fill each row"}));
}

TEST_F(Program, APlateSaysHowToWidenAPanelThatIsTooSmall) {
  write_file(folder / "study.toml", R"([[section]]
    terrain = { algorithm = "square", size = 17 }
    view = { kind = "profile", along = [[-0.5, 0], [0.5, 0]] }
    vary = { "terrain.seed" = [1, 2, 3] })");
  EXPECT_TRUE(ends(2, "scarp plate study.toml --width 70mm --font-size 14 -o a.svg",
                   {"too little room", "Raise --width"}));
}

TEST_F(Program, APlateDrawsEachColourBarOnceAndOnlyWhereItIsWanted) {
  ASSERT_TRUE(ends(0, "scarp generate simplex --size 33 -o a.npy"));
  const auto titles = [&](const std::string& figures) {
    write_file(folder / "study.toml", R"(version = 2
      [[section]]
      title = "A"
      terrain = { file = "a.npy", cell-size = 10 }
      view = { kind = "map", range = [0, 1] }
      image.samples = 1
      figure = )" + figures);
    return shell(
               "scarp plate study.toml --dpi 20 -o a.svg >/dev/null && scarp reproduce a.svg -o b.svg "
               ">/dev/null &&"
               "cmp a.svg b.svg && grep -oE '>(Height|Ground)[^<]*' a.svg | tr -d '\\n'")
        .out;
  };
  EXPECT_EQ(titles("[{ legend.colours = false }, { legend.colours = false, sun.azimuth = 9 }]"), "");
  // The recipes of version 2 said false of panels that had a bar.
  EXPECT_TRUE(ends(0,
                   "sed -i 's/version = 3/version = 2/' a.svg && scarp reproduce a.svg -o b.svg && grep -q "
                   "'>Height' b.svg"));
  EXPECT_EQ(titles("[{}, { legend = { colours = true, height-title = 'Ground' } }]"), ">Ground (m)");
  EXPECT_EQ(titles("[{}, { view.range = [0, 2] }, { sun.azimuth = 9 }, { view.range = [0, 3], legend.colours "
                   "= false }]"),
            ">Height (m)>Height in a, c (m)");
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
