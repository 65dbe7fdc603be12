// What every registered algorithm promises, and what a recipe refuses.
#include <limits>
#include <set>

#include "scarp/core/parallel.hpp"
#include "scarp/gen/catalogue.hpp"
#include "scarp/gen/measure/statistics.hpp"
#include "scarp/tests/gen/support.hpp"

namespace scarp::test {
namespace {

class EveryAlgorithm : public testing::TestWithParam<std::string> {
 protected:
  static const AlgorithmInfo& info() { return algorithm_info(GetParam()); }

  static Value table(int size = 48) {
    Value small = keys("algorithm = '{}', size = {}", GetParam(), size);
    if (info().takes("steps")) small.set("steps", 4096);
    if (info().takes("faults")) small.set("faults", 300);
    if (info().needs_file()) small.set("rules", SCARP_SOURCE_DIR "/scenes/bases/diamond-square.toml");
    return small;
  }

  static Terrain with(const std::string& key, const Value& value, Value base = table()) {
    base.set(key, value);
    return Recipe(base).generate();
  }

  /// The ends of a parameter's range, or all its names.
  static std::vector<Value> extremes(const ParameterInfo& parameter) {
    if (const auto& bounds = parameter.allowed.bounds) return {bounds->min, bounds->max};
    std::vector<Value> values;
    for (const std::string& name : parameter.allowed.names) values.push_back(parse_flag_value(name, {}));
    if (parameter.name == "input") values.emplace_back("voronoi");
    if (parameter.name == "rules") values.emplace_back(SCARP_SOURCE_DIR "/scenes/bases/square.toml");
    return values;
  }
};

TEST_P(EveryAlgorithm, GivesFiniteHeightsOfTheSizeAskedFor) {
  for (const Domain domain : info().domains) {
    for (const int size : {4, 5, 37, 100}) {
      const Recipe recipe(table(size), {.domain = domain});
      const Terrain terrain = recipe.generate();
      EXPECT_EQ(terrain.domain, domain);
      EXPECT_EQ(terrain.heights.size(), (Size{size, domain == Domain::sphere ? size / 2 : size}));
      EXPECT_EQ(terrain.heights.size(), recipe.size());
      EXPECT_TRUE(all_finite(terrain)) << size;
    }
  }
  if (info().domains.front() != Domain::plane) return;
  for (const Size size : {Size{2, 2}, {300, 2}, {3, 90}}) {
    const Terrain terrain = with("size", fmt::format("{}x{}", size.width, size.height));
    EXPECT_EQ(terrain.heights.size(), size);
    EXPECT_TRUE(all_finite(terrain));
  }
}

TEST_P(EveryAlgorithm, GivesTheSameBitsOnOneThreadAndOnTwo) {
  const auto on = [](int threads) {
    const ThreadLimit limit(threads);
    return Recipe(table(300)).generate();
  };
  EXPECT_TRUE(same_bits(on(1), on(2)));
}

TEST_P(EveryAlgorithm, GivesEachSeedItsOwnSoundTerrain) {
  constexpr std::int64_t last = std::numeric_limits<std::int64_t>::max();
  std::set<std::string> seen;
  for (const std::int64_t seed : {std::int64_t{0}, std::int64_t{1}, std::int64_t{1} << 32,
                                  (std::int64_t{1} << 32) + 1, last - 1, last}) {
    const Terrain terrain = with("seed", seed, table(96));
    EXPECT_TRUE(seen.emplace(bytes_of(terrain)).second) << seed;
    EXPECT_TRUE(all_finite(terrain));
    // White noise would measure 0, and a plane nothing.
    EXPECT_GT(hurst_exponent(terrain).value_or(0), 0.15) << seed;
  }
}

TEST_P(EveryAlgorithm, HasNoParameterWithoutEffectAndSurvivesTheExtremes) {
  const Terrain usual = Recipe(table(24)).generate();
  for (const ParameterInfo& parameter : info().parameters) {
    bool has_effect = false;
    for (const Value& value : extremes(parameter)) {
      if (parameter.name == "tile" && info().tiles == Tiles::never) {
        has_effect = refused([] { with("tile", true); }, {"cannot tile"});
        continue;
      }
      const Terrain terrain = with(parameter.name, value, table(24));
      has_effect = has_effect || terrain.is_periodic;
      EXPECT_TRUE(all_finite(terrain)) << parameter.name << " = " << to_inline_toml(value);
      has_effect = has_effect || !same_bits(terrain, usual);
    }
    EXPECT_TRUE(has_effect) << parameter.name;
    if (const auto& bounds = parameter.allowed.bounds) {
      EXPECT_TRUE(refused([&] { with(parameter.name, bounds->max + 1); }, {parameter.name}));
      EXPECT_TRUE(refused([&] { with(parameter.name, bounds->min - 1); }, {parameter.name}));
    }
  }
}

TEST_P(EveryAlgorithm, ReadsItsResolvedRecipeBackUnderAnyDefaults) {
  const Recipe recipe(table());
  const Recipe again(parse_toml(to_toml(recipe.resolved())), {Domain::sphere, 7, 8});
  EXPECT_EQ(again.resolved(), recipe.resolved());
  EXPECT_TRUE(same_bits(again.generate(), recipe.generate()));
}

TEST_P(EveryAlgorithm, HasAFlatMeanSurfaceOutToItsEdges) {
  if (GetParam() == "brownian-island") return;  // An island is meant to be higher in the middle.
  constexpr int seeds = 300;
  const Size size = Recipe(table(18)).size();
  Grid<double> sums(size);
  Grid<double> squares(size);
  for (int seed = 0; seed < seeds; ++seed) {
    const Terrain terrain = with("seed", seed, table(18));
    const double mean = summarise(terrain).mean;
    for (std::size_t n = 0; n < size.area(); ++n) {
      sums.values()[n] += terrain.heights.values()[n] - mean;
      squares.values()[n] += std::pow(terrain.heights.values()[n] - mean, 2);
    }
  }
  // Each is a standard normal number if the mean is flat.
  for (std::size_t n = 0; n < size.area(); ++n)
    EXPECT_LT(std::abs(sums.values()[n]) / std::sqrt(squares.values()[n]), 4.5);
}

INSTANTIATE_TEST_SUITE_P(, EveryAlgorithm, testing::ValuesIn(algorithm_names()), [](const auto& test) {
  std::string name = test.param;
  std::ranges::replace(name, '-', '_');
  return name;
});

testing::AssertionResult recipe_refused(const std::string& text, std::initializer_list<std::string> phrases) {
  return refused([&] { const Recipe recipe(parse_toml(text, {.source = "s.toml"})); }, phrases);
}

TEST(Recipe, NamesTheLineAndTheNearestName) {
  EXPECT_TRUE(recipe_refused("\nalgorithm = 'hexgon'", {"s.toml:2", "Did you mean 'hexagon'"}));
  EXPECT_TRUE(recipe_refused("algorithm = 'fbm'\nhurts = 0.5", {"s.toml:2", "Did you mean 'hurst'"}));
  EXPECT_TRUE(recipe_refused("algoritm = 'fbm'", {"Did you mean 'algorithm'"}));
  EXPECT_TRUE(recipe_refused("algorithm = 'fbm'\n[[filters]]\nkind = 'erode'", {"s.toml:3", "erosion"}));
  EXPECT_TRUE(
      recipe_refused("algorithm = 'fbm'\n[[filters]]\nkind = 'blur'\nradious = 2", {"s.toml:4", "'radius'"}));
  EXPECT_TRUE(recipe_refused("algorithm = 'piped-simplex'\n[input]\nalgorithm = 'fbm'\nhurst = 2",
                             {"s.toml:4", "hurst"}));
}

TEST(Recipe, RefusesKeysThatConflict) {
  EXPECT_TRUE(recipe_refused("algorithm = 'fbm'\nfile = 'a.exr'", {"not both"}));
  EXPECT_TRUE(recipe_refused("algorithm = 'square'\nhurst = 0.5\nroughness = 0.6", {"s.toml:3", "give one"}));
  EXPECT_TRUE(recipe_refused("algorithm = 'faults'\nsize = '300x200'", {"twice as wide"}));
  EXPECT_TRUE(recipe_refused("algorithm = 'fbm'\nsize = 5000", {"4097"}));
  EXPECT_TRUE(recipe_refused("algorithm = 'simplex'\ndomain = 'sphere'\ndimensions = 2", {"at least 3"}));
}

TEST(Recipe, MakesSpheresOnlyOfWhatCanBe) {
  const RecipeDefaults globe{.domain = Domain::sphere};
  EXPECT_EQ(Recipe(keys("algorithm = 'voronoi'"), globe).domain(), Domain::sphere);
  EXPECT_EQ(Recipe(keys("algorithm = 'voronoi', domain = 'plane'"), globe).domain(), Domain::plane);
  EXPECT_EQ(Recipe(keys("algorithm = 'lewis'"), globe).domain(), Domain::plane);
  EXPECT_EQ(Recipe(keys("algorithm = 'faults', size = '64x32'")).size(), (Size{64, 32}));
}

TEST(Recipe, NestsPipes32DeepAndNoDeeper) {
  Value table = keys("algorithm = 'faults', faults = 9");
  const auto nest = [&] {
    table = Value::Table{{"algorithm", "piped-simplex"}, {"size", 8}, {"input", table}};
  };
  for (int depth = 0; depth < 32; ++depth) nest();
  EXPECT_TRUE(all_finite(Recipe(table).generate()));
  nest();
  EXPECT_TRUE(refused([&] { const Recipe recipe(table); }, {"32 deep"}));
}

TEST(Recipe, RefusesWhatCannotFitInMemoryBeforeAllocatingIt) {
  // The loop's canvas would be some hundred thousand samples a side.
  EXPECT_TRUE(
      refused([] { generated("algorithm = 'brownian-island', size = 32769, extent = 0.25, steps = 64"); },
              {"memory"}));
}

}  // namespace
}  // namespace scarp::test
