// Schemes from files of rules.
#include "scarp/gen/subdivision/rules_file.hpp"

#include <gtest/gtest.h>

#include "scarp/core/files.hpp"
#include "scarp/gen/catalogue.hpp"
#include "scarp/gen/measure/creases.hpp"
#include "scarp/tests/gen/support.hpp"

namespace scarp::test {
namespace {

const std::filesystem::path bases = SCARP_SOURCE_DIR "/scenes/bases";

Value from_file(const std::filesystem::path& file, int size) {
  return Value::Table{{"algorithm", "scheme"}, {"rules", file}, {"size", size}};
}

/// Diamond-square, whose lines 4 to 7, 9 to 11 and 13 to 15 are its rules, with one change.
std::string changed(std::string_view from, std::string_view to) {
  std::string text = read_text(bases / "diamond-square.toml");
  text.erase(0, text.find("version"));
  return text.replace(text.rfind(from), from.size(), to);
}

testing::AssertionResult rules_refused(const std::string& text, std::initializer_list<std::string> phrases) {
  return refused([&] { const RulesFile rules(parse_toml(text, {.source = "mine.toml"})); }, phrases);
}

TEST(RulesFile, OfEachBuiltInSchemeGivesItsTerrainAndIndices) {
  const std::map<std::string, std::string> found = {{"eleven-point", "found/replace-11"},
                                                    {"isotropic", "found/replace-17-isotropic"}};
  for (const std::string& name : lattice_schemes()) {
    const Value own = from_file(bases / ((found.contains(name) ? found.at(name) : name) + ".toml"), 97);
    const Value built_in = keys("algorithm = '{}', size = 97", name);
    EXPECT_LT(greatest_difference(Recipe(own).generate(), Recipe(built_in).generate()), 2e-4) << name;
    const Creasing expected = exact_creases(built_in);
    const Creasing result = exact_creases(own);
    EXPECT_NEAR(result.crease.value / expected.crease.value, 1, 5e-4) << name;
    EXPECT_NEAR(result.spike.value / expected.spike.value, 1, 5e-4) << name;
  }
}

TEST(RulesFile, TakesItsSpacingToThePowerH) {
  Value own = from_file(bases / "diamond-square.toml", 65);
  own.set("hurst", 0.3);
  EXPECT_LT(greatest_difference(Recipe(own).generate(),
                                generated("algorithm = 'diamond-square', size = 65, hurst = 0.3")),
            1e-6);
}

TEST(RulesFile, ThatTheSearchFoundAreAllSound) {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(bases / "found")) {
    EXPECT_TRUE(all_finite(Recipe(from_file(entry.path(), 40)).generate())) << entry.path();
    ++count;
  }
  EXPECT_GT(count, 0);
}

TEST(RulesFile, IsRefusedByLine) {
  EXPECT_TRUE(rules_refused(changed("[0, 1, 0.25]", "[0, 1, 0.3]"), {"mine.toml:15", "sum to 1.05"}));
  EXPECT_TRUE(rules_refused(changed("[1, 1, 0.25]", "[1, 0, 0.25]"),
                            {"mine.toml:6", "does not exist yet", "[0, 1]"}));
  EXPECT_TRUE(rules_refused(changed("[0, 1, 0.25]", "[0, 2, 0.25]"), {"mine.toml:15", "does not exist yet"}));
  EXPECT_TRUE(rules_refused(changed("[0, 1, 0.25]", "[0, -1, 0.25]"), {"mine.toml:15", "twice"}));
  EXPECT_TRUE(rules_refused(changed("[0, 1, 0.25]", "[0, 1]"), {"mine.toml:15", "[i, j, weight]"}));
  EXPECT_TRUE(rules_refused(changed("[0, 1, 0.25]", "[0, 1, nan]"), {"mine.toml:15", "[i, j, weight]"}));
  EXPECT_TRUE(rules_refused(changed("place = [0, 1]", "place = [1, 0]"), {"mine.toml:14", "already"}));
  EXPECT_TRUE(rules_refused(changed("place = [0, 1]", "place = [0, 0]"), {"mine.toml:14", "old point"}));
  EXPECT_TRUE(rules_refused(changed("place = [0, 1]", "place = [0, 2]"), {"mine.toml:14", "0 to 1"}));
  EXPECT_TRUE(rules_refused(changed("place = [0, 1]", ""), {"mine.toml:13", "place is missing"}));
  EXPECT_TRUE(rules_refused(changed("spacing", "spaceing"), {"mine.toml:7", "Did you mean 'spacing'"}));
  EXPECT_TRUE(rules_refused(changed("\"square\"", "\"sqare\""), {"mine.toml:2", "Did you mean 'square'"}));
  EXPECT_TRUE(
      rules_refused(changed("\"square\"", "\"square\"\nreplaces = true"), {"mine.toml:12", "old point"}));
  const std::string whole = changed("version", "version");
  EXPECT_TRUE(rules_refused(whole.substr(0, whole.rfind("[[rule]]")), {"mine.toml:9", "[0, 1] missing"}));
  EXPECT_TRUE(rules_refused("[terrain]\nalgorithm = 'square'", {"lattice is missing"}));
  EXPECT_TRUE(refused([] { generated("algorithm = 'scheme'"); }, {"rules ="}));
}

TEST(RulesFile, IsRefusedOnlyIfItBlowsUp) {
  // The four-point scheme along each axis, which converges for a tension w from 0 to a quarter.
  const auto four_point = [](double w) {
    const auto rule = [&](const char* place, int i, int j) {
      return fmt::format(
          "[[rule]]\nplace = {}\nparents = [[{}, {}, {}], [{}, {}, {}], [{}, {}, {}], [{}, {}, {}]]\n", place,
          -3 * i, -3 * j, -w, -i, -j, 0.5 + w, i, j, 0.5 + w, 3 * i, 3 * j, -w);
    };
    return "lattice = 'square'\n" + rule("[1, 0]", 1, 0) + rule("[0, 1]", 0, 1) + rule("[1, 1]", 1, 0);
  };
  for (const double tension : {1.0 / 16, 0.15, 0.24})
    EXPECT_NO_THROW(RulesFile(parse_toml(four_point(tension)))) << tension;
  for (const double tension : {0.6, 40.0})
    EXPECT_TRUE(rules_refused(four_point(tension), {"mine.toml:4", "blows up"}));
}

TEST(RulesFile, SharesOutWhatRoundedWeightsLeave) {
  const Scheme scheme = RulesFile(parse_toml(changed("[0, 1, 0.25]", "[0, 1, 0.2498]"))).scheme(0.5);
  double sum = 0;
  for (const Parent& parent : scheme.rules.back().parents) sum += parent.weight;
  EXPECT_NEAR(sum, 1, 1e-7);
}

TEST(RulesFile, IsAnInputOfItsRecipeAndIsReadAgainWhenItChanges) {
  const Scratch scratch;
  write_file(scratch / "mine.toml", read_text(bases / "square.toml"));
  const Recipe before(from_file(scratch / "mine.toml", 33));
  EXPECT_EQ(before.inputs(), std::vector{scratch / "mine.toml"});
  write_file(scratch / "mine.toml", read_text(bases / "triangle.toml"));
  EXPECT_TRUE(same_bits(Recipe(from_file(scratch / "mine.toml", 33)).generate(),
                        generated("algorithm = 'triangle', size = 33")));
}

}  // namespace
}  // namespace scarp::test
