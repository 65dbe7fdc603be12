// Searches small stencils for the weights with the least creases and spikes at the right H.
//
//   find_base FOLDER [STENCIL…]
//
// It writes the best of each stencil to FOLDER as a file of rules, and prints their scores as Markdown.
// The indices are maxima, and have corners. So what is minimised is a sum of squares that is zero only where
// both are 1: at every sample, the logarithm of the bending in each of four directions over its mean.
// An isotropic entrant adds the misfits of isotropy.hpp.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <numbers>
#include <numeric>

#include "scarp/core/files.hpp"
#include "scarp/gen/maths/solve.hpp"
#include "scarp/gen/measure/creases.hpp"
#include "scarp/gen/measure/exact_moments.hpp"
#include "scarp/gen/subdivision/responses.hpp"
#include "scarp/tests/search/family.hpp"
#include "scarp/tests/search/isotropy.hpp"

namespace scarp::search {
namespace {

using Vector = std::vector<double>;

constexpr double hurst = 0.9;
constexpr double low_hurst = 0.3;  // Isotropy is held here too, since one set of weights serves every H.
constexpr int side = 257;
/// With the finer alone, a scheme could hide its creases under a layer of white noise.
constexpr std::array scales = {1.0, 3.0};
/// What is as bad as a misfit of 1% at every sample: a misfit of this in H between neighbouring lags, or of
/// this between the bending along the axes and along the diagonals.
constexpr double tolerated_hurst = 0.03;
constexpr double tolerated_anisotropy = 0.1;
constexpr double usual_misfit = 0.01;
/// A misfit of this size counts double, so that a few spikes are not lost among many good samples.
constexpr double outlier = 0.03;
constexpr int max_steps = 30;
constexpr double least_gain = 0.005;

enum class Aim { uncreased, isotropic };

struct Entrant {
  OldPoints old_points;
  int parents;
  Aim aim = Aim::uncreased;

  std::string name() const {
    return fmt::format("{}-{}{}", old_points == OldPoints::kept ? "keep" : "replace", parents,
                       aim == Aim::isotropic ? "-isotropic" : "");
  }
};

double dot(const Vector& a, const Vector& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

void add_unevenness(const CurvatureSums& means, Vector& misfits) {
  constexpr double diagonal = std::numbers::sqrt2 / 2;
  constexpr std::array<Point, 4> ways = {{{1, 0}, {0, 1}, {diagonal, diagonal}, {diagonal, -diagonal}}};
  const double share = 1 / std::sqrt(static_cast<double>(ways.size() * scales.size() * means.size().area()));
  Grid<float> squares(means.size());
  Vector usual;
  for (const Point way : ways) {
    means.along(way, squares);
    const std::span<const float> values = squares.values();
    usual.push_back(std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size()));
    for (const float value : values) {
      const double misfit = std::log(value / usual.back());
      misfits.push_back(share * misfit * std::sqrt(1 + std::abs(misfit) / outlier) / usual_misfit);
    }
  }
  misfits.push_back(std::log(usual[0] * usual[1] / (usual[2] * usual[3])) / 2 / tolerated_anisotropy);
}

Vector misfits_of(const Scheme& scheme, Aim aim) {
  const Displacement algorithm([&](double /*hurst*/) { return scheme; }, 0);
  const WindowedLattice seen = algorithm.windowed(0, {side, side});
  Vector misfits;
  for (const double scale : scales) add_unevenness(exact_curvatures(seen, scale), misfits);
  // H is measured from lag 4 on.
  const Curve variogram = exact_variogram(seen);
  for (std::size_t n = 3; n < variogram.size(); ++n)
    misfits.push_back((std::log2(variogram[n].y / variogram[n - 1].y) / 2 - hurst) / tolerated_hurst);
  if (aim == Aim::uncreased) return misfits;
  for (const double each : {low_hurst, hurst}) add_isotropy(scheme, each, misfits);
  return misfits;
}

/// The change in each misfit with each number.
std::vector<Vector> slopes_at(const Stencils& stencils, Aim aim, const Vector& numbers,
                              const Vector& misfits) {
  constexpr double nudge = 2e-4;  // Well above the rounding of floats.
  std::vector<Vector> slopes;
  for (std::size_t n = 0; n < numbers.size(); ++n) {
    Vector nudged = numbers;
    nudged[n] += nudge;
    Vector& slope = slopes.emplace_back(misfits_of(stencils.scheme(nudged), aim));
    for (std::size_t k = 0; k < slope.size(); ++k) slope[k] = (slope[k] - misfits[k]) / nudge;
  }
  return slopes;
}

/// Levenberg and Marquardt's method.
Scheme best_of(const Stencils& stencils, Aim aim) {
  constexpr double max_damping = 1e3;
  constexpr double max_growth = 1.01;
  Vector numbers = stencils.start();
  Vector misfits = misfits_of(stencils.scheme(numbers), aim);
  double damping = 0.1;
  for (int step = 0; step < max_steps && damping < max_damping; ++step) {
    const std::vector<Vector> slopes = slopes_at(stencils, aim, numbers, misfits);
    std::vector<Vector> normal;
    for (const Vector& slope : slopes) {
      Vector& row = normal.emplace_back();
      for (const Vector& other : slopes) row.push_back(dot(slope, other));
      row.push_back(-dot(slope, misfits));
    }
    const double before = dot(misfits, misfits);
    while (damping < max_damping) {
      std::vector<Vector> damped = normal;
      for (std::size_t n = 0; n < numbers.size(); ++n) damped[n][n] *= 1 + damping;
      damping *= 4;  // For the next try, should this one fail.
      Vector tried = solve(damped);
      std::ranges::transform(tried, numbers, tried.begin(), std::plus());
      if (!(growth_per_round(stencils.scheme(tried)) < max_growth)) continue;
      Vector result = misfits_of(stencils.scheme(tried), aim);
      if (!(dot(result, result) < before)) continue;
      numbers = std::move(tried);
      misfits = std::move(result);
      damping /= 32;
      break;
    }
    if (dot(misfits, misfits) > (1 - least_gain) * before) break;
  }
  return stencils.scheme(numbers);
}

void search(const Entrant& entrant, const std::filesystem::path& folder) {
  const Scheme best = best_of(Stencils(entrant.old_points, entrant.parents), entrant.aim);
  const std::filesystem::path file = std::filesystem::absolute(folder / (entrant.name() + ".toml"));
  write_file(file,
             fmt::format("# The best that find_base found at H = {}, with at most {} parents to a point.\n{}",
                         hurst, entrant.parents, rules_text(best)));
  // The file is scored, so that the figures include its rounding.
  const Creasing score =
      exact_creases(Value::Table{{"algorithm", "scheme"}, {"rules", file}, {"size", side}});
  std::size_t products = 0;
  for (const Rule& rule : best.rules) products += rule.parents.size();
  fmt::print("| `{}` | {} | {:.3f} | {:.3f} | {:.3f} |\n", entrant.name(), products, score.crease.value,
             score.spike.value, score.hurst.value_or(0));
  std::fflush(stdout);
}

}  // namespace
}  // namespace scarp::search

int main(int count, char** arguments) try {
  using namespace scarp::search;
  if (count < 2) scarp::refuse("usage: find_base FOLDER [STENCIL…]");
  const std::vector<std::string> wanted(arguments + 2, arguments + count);
  fmt::print("| Rules | Products for a cell | Crease | Spike | Measured H |\n|---|--:|--:|--:|--:|\n");
  for (const Entrant entrant : {Entrant{OldPoints::kept, 4},
                                {OldPoints::kept, 12},
                                {OldPoints::kept, 20},
                                {OldPoints::replaced, 4},
                                {OldPoints::replaced, 6},
                                {OldPoints::replaced, 8},
                                {OldPoints::replaced, 11},
                                {OldPoints::replaced, 13},
                                {OldPoints::replaced, 13, Aim::isotropic},
                                {OldPoints::replaced, 17, Aim::isotropic}}) {
    if (wanted.empty() || std::ranges::count(wanted, entrant.name()) > 0) search(entrant, arguments[1]);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "find_base: %s\n", error.what());
  return 1;
}
