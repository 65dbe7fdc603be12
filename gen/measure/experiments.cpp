#include "scarp/gen/measure/experiments.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "scarp/core/parallel.hpp"
#include "scarp/gen/hydrology/drainage.hpp"
#include "scarp/gen/maths/sphere.hpp"
#include "scarp/gen/measure/quantile.hpp"
#include "scarp/gen/recipe.hpp"

namespace scarp {

Estimate over_seeds(Value table, int seeds, const std::function<Ratio(const Terrain&)>& measure) {
  std::vector<Recipe> recipes;
  for (int seed = 1; seed <= seeds; ++seed) {
    table.set("seed", seed);
    recipes.emplace_back(table);
  }
  std::vector<Ratio> parts(seeds);
  parallel_for(seeds, [&](int index) { parts[index] = measure(recipes[index].generate()); });

  Ratio sum{0, 0};
  for (const Ratio part : parts) sum = {sum.numerator + part.numerator, sum.denominator + part.denominator};
  const double value = sum.numerator / sum.denominator;
  double squares = 0;
  for (const Ratio part : parts) {
    const double residual = part.numerator - value * part.denominator;
    squares += residual * residual;
  }
  // Student's t at 95%, to second order in the degrees of freedom.
  const double freedom = std::max(seeds - 1, 1);
  const double t = 1.96 + 2.37 / freedom + 2.82 / (freedom * freedom);
  return {value, t * std::sqrt(squares * seeds / freedom) / sum.denominator};
}

Value with_later_seed(Value table, int later) {
  const Value* given = table.find("seed");
  const std::uint64_t first = given ? decode_or_refuse("seed", *given, takes::seed()) : 1;
  table.set("seed", takes::seed().encode(first + later));
  return table;
}

Ensemble ensemble_of(const Value& table, int seeds) {
  const RecipeDefaults on_plane{.domain = Domain::plane};
  const Recipe recipe(table, on_plane);
  return {std::string(recipe.algorithm()), recipe.size(), seeds,
          [=](int index) { return Recipe(with_later_seed(table, index), on_plane).generate(); }};
}

Ratio antipodal_correlation(const Terrain& sphere) {
  const Grid<float>& heights = sphere.heights;
  const double mean = summarise(sphere).mean;
  Ratio sums{0, 0};
  for (int y = 0; y < heights.height(); ++y) {
    const double weight = row_weight(sphere, y);
    for (int x = 0; x < heights.width(); ++x) {
      const double here = heights(x, y) - mean;
      const double opposite =
          heights((x + heights.width() / 2) % heights.width(), heights.height() - 1 - y) - mean;
      sums = {sums.numerator + weight * here * opposite, sums.denominator + weight * here * here};
    }
  }
  return sums;
}

double mean_squared_difference(const Terrain& terrain, int east, int south, int first_row,
                               std::optional<int> rows) {
  const Grid<float>& heights = terrain.heights;
  const int columns = terrain.domain == Domain::sphere ? heights.width() : heights.width() - east;
  const int count = rows.value_or(heights.height() - south - first_row);
  double sum = 0;
  for (int y = first_row; y < first_row + count; ++y) {
    for (int x = 0; x < columns; ++x) {
      const double difference = heights((x + east) % heights.width(), y + south) - heights(x, y);
      sum += difference * difference;
    }
  }
  return sum / columns / count;
}

Curve slope_against_area(const Terrain& terrain, double base) {
  Grid<float> heights = terrain.heights;
  const float level = area_quantile(heights, terrain.domain, base);
  Grid<std::uint8_t> outlets(heights.size());
  std::ranges::transform(heights.values(), outlets.values().begin(),
                         [=](float height) { return !(height > level); });
  Drainage drainage(std::move(outlets), terrain.domain, 0);
  drainage.fill_hollows(heights);
  drainage.route(heights);

  std::map<int, Ratio> octaves;
  for (const int sample : drainage.downstream_order()) {
    const double drop = heights.values()[sample] - heights.values()[drainage.receiver(sample)];
    if (!(drop > 0)) continue;
    Ratio& octave = octaves.try_emplace(std::ilogb(drainage.area(sample)), Ratio{0, 0}).first->second;
    octave = {octave.numerator + drop, octave.denominator + drainage.distance_to_receiver(sample)};
  }
  Curve curve;
  for (const auto& [exponent, sums] : octaves) {
    curve.push_back({std::ldexp(std::sqrt(2.0), exponent), sums.numerator / sums.denominator});
  }
  return curve;
}

}  // namespace scarp
