// Lessons' parameters, and the lesson of one cell.
#include <numeric>
#include <set>

#include "scarp/core/drawing/sketch.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/gen/catalogue.hpp"
#include "scarp/reports/lesson.hpp"
#include "scarp/reports/plate/plate_recipe.hpp"
#include "scarp/tests/reports/gallery_support.hpp"

namespace scarp::test {
namespace {

std::string asking(const std::string& lesson) { return "[[section]]\nlesson = " + lesson + "\n"; }

Content cell(const std::string& parameters) {
  return std::ranges::find(lessons(), "cell", &Lesson::name)
      ->make(Quality::draft, {}, parse_toml(parameters));
}

const std::vector<Figure>& figures(const Content& content, int grid) {
  return std::get<FigureGrid>(content.at(grid)).figures;
}

/// The numbers that are written in a drawing.
std::multiset<double> weights_in(const Figure& figure) {
  std::multiset<double> weights;
  for (const Sketch::Element& element : std::get<Drawing>(figure.source).sketch->elements) {
    const auto* text = std::get_if<Sketch::Text>(&element);
    if (!text) continue;
    const std::string size = text->words.substr(text->words.find_first_of("0123456789"));
    const double parts = has(size, "/") ? std::stod(size.substr(size.find('/') + 1)) : 1;
    weights.insert((size == text->words ? 1 : -1) * std::stod(size) / parts);
  }
  return weights;
}

TEST(CellLesson, SplitsOneCellIntoAsManyAsItsBaseDoes) {
  for (const auto& [base, count] :
       {std::pair{"triangle", "64"}, {"square", "64"}, {"hexagon", "27"}, {"square-square", "81"}}) {
    const Content content = cell(fmt::format("base = '{}'\nlevels = 3", base));
    EXPECT_EQ(figures(content, 0).front().caption, "1 cell.");
    EXPECT_EQ(figures(content, 0).back().caption, fmt::format("{} cells.", count));
  }
}

TEST(CellLesson, ShowsEachBasesWeightsAndTheSizeOfItsOffsets) {
  for (const std::string& base : lattice_schemes()) {
    const Content content = cell("levels = 1\nbase = '" + base + "'");
    for (const Figure& figure : figures(content, 1)) {
      const std::multiset<double> weights = weights_in(figure);
      EXPECT_NEAR(std::accumulate(weights.begin(), weights.end(), 0.), 1, 0.0005 * weights.size()) << base;
    }
  }
  EXPECT_EQ(weights_in(figures(cell("base = 'square-square'"), 1).at(0)),
            (std::multiset{1. / 16, 3. / 16, 3. / 16, 9. / 16}));
  // Half an edge, to the power H.
  EXPECT_TRUE(has(figures(cell("base = 'triangle'\nhurst = 0.5"), 1).at(0).caption, "0.707"));
}

TEST_F(GalleryTest, ALessonIsMadeAgainOnlyWhenItsParametersChange) {
  const std::string both = asking("'profile-levels'") + asking("{ name = 'profile-levels', hurst = 0.3 }");
  EXPECT_EQ(build(both).made, 2);
  const Files first = files_in(out_);
  EXPECT_NE(first.at("lessons/profile-levels/profile.csv"),
            first.at("lessons/profile-levels-hurst-0-3/profile.csv"));
  EXPECT_EQ(build(asking("{ name = 'profile-levels', hurst = 0.7 }") +
                  asking("{ name = 'profile-levels', hurst = 0.3 }"))
                .made,
            0);

  build_gallery(load_study(out_ / "lessons/profile-levels-hurst-0-3.toml"), scratch_ / "again");
  EXPECT_EQ(read_file(scratch_ / "again/lessons/profile-levels-hurst-0-3/profile.csv"),
            first.at("lessons/profile-levels-hurst-0-3/profile.csv"));
}

TEST_F(GalleryTest, ALessonFollowsItsFileOfRulesAndNamesNoFolder) {
  const std::string rules = R"(lattice = "square"
    rule = [{ place = [1, 0], parents = [[-1, 0, 0.5], [1, 0, 0.5]] },
            { place = [0, 1], parents = [[0, -1, 0.5], [0, 1, 0.5]] },
            { place = [1, 1], parents = [[-1, 0, 0.5], [1, 0, 0.5]] }])";
  write_file(scratch_ / "mine.toml", rules);
  const std::string section = asking("{ name = 'cell', base = 'mine.toml', levels = 1 }");
  EXPECT_EQ(build(section).made, 1);
  EXPECT_EQ(build(section).made, 0);
  write_file(scratch_ / "mine.toml", rules + "\n");
  EXPECT_EQ(build(section).made, 1);
  for (const auto& [name, text] : files_in(out_))
    EXPECT_FALSE(has(name + text, out_.parent_path().filename().string())) << name;
}

TEST_F(GalleryTest, APlatesRecipeHoldsItsLessonsParameters) {
  const Section section = study(asking("{ name = 'cell', base = 'hexagon', seed = 9 }")).sections.at(0);
  const Section read = read_plate_recipe(write_plate_recipe({section}, {})).section;
  EXPECT_EQ(read.lesson->name, "cell");
  EXPECT_EQ(to_inline_toml(read.lesson_parameters),
            R"({ name = "cell", base = "hexagon", hurst = 0.9, seed = 9, levels = 3 })");
}

TEST_F(GalleryTest, ALessonsBadParameterIsRefusedAtItsLine) {
  const auto refuses = [&](const std::string& text, const std::string& phrase) {
    return refused([&] { study(text); }, {"study.toml:", phrase});
  };
  EXPECT_TRUE(refuses(asking("{ name = 'cell', hurts = 0.5 }"), "'hurst'"));
  EXPECT_TRUE(refuses(asking("{ name = 'cell', base = 'hexgon' }"), "'hexagon'"));
  EXPECT_TRUE(refuses(asking("{ name = 'cell', base = 'none.toml' }"), "none.toml"));
  EXPECT_TRUE(refuses(asking("{ name = 'theory', seed = 1 }"), "seed"));
  EXPECT_TRUE(refuses(asking("{ base = 'square' }"), "`name`"));
  EXPECT_TRUE(refuses(asking("'cell'") + asking("{ name = 'cell', seed = 3 }"), "same parameters"));
}

}  // namespace
}  // namespace scarp::test
