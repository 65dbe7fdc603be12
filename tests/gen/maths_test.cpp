#include <complex>
#include <numbers>

#include "scarp/gen/maths/blur.hpp"
#include "scarp/gen/maths/fourier.hpp"
#include "scarp/gen/maths/normal.hpp"
#include "scarp/gen/measure/quantile.hpp"
#include "scarp/tests/gen/support.hpp"

namespace scarp::test {
namespace {

using std::numbers::pi;

TEST(Portable, AgreesWithTheCLibrary) {
  for (int n = 0; n < 5000; ++n) {
    const double x = 40 * uniform(hash(1, n)) - 20;
    EXPECT_NEAR(portable::exp2(x) / std::exp2(x), 1, 1e-15);
    EXPECT_NEAR(portable::log(std::exp(x)), x, 1e-14);
    EXPECT_NEAR(portable::pow(std::abs(x), 1.7) / std::pow(std::abs(x), 1.7), 1, 1e-14);
    EXPECT_NEAR(portable::turn(x).cos, std::cos(2 * pi * std::remainder(x, 1)), 1e-15);
    EXPECT_NEAR(portable::turn(x).sin, std::sin(2 * pi * std::remainder(x, 1)), 1e-15);
  }
  EXPECT_EQ(portable::exp2(-3), 0.125);
  EXPECT_EQ(portable::log2(0.5), -1);
  EXPECT_EQ(portable::turn(0.75).sin, -1);
}

TEST(Normal, HasTheGaussianDistributionIntoItsTails) {
  constexpr int count = 2'000'000;
  constexpr std::array edges = {-4.0, -3.0, -1.5, -0.2, 0.0, 0.1, 0.7, 2.0, 3.6, 3.8};
  std::array<int, edges.size()> below{};
  for (int n = 0; n < count; ++n) {
    const double x = normal(nth_hash(hash(5), n));
    for (std::size_t edge = 0; edge < edges.size(); ++edge) below[edge] += x < edges[edge] ? 1 : 0;
  }
  for (std::size_t edge = 0; edge < edges.size(); ++edge) {
    const double share = std::erfc(-edges[edge] / std::numbers::sqrt2) / 2;
    EXPECT_NEAR(below[edge], count * share, 4 * std::sqrt(count * share * (1 - share))) << edges[edge];
  }
}

TEST(Fourier, EqualsTheDefiningSumAtAnyLength) {
  for (const int length : {1, 2, 3, 7, 8, 30, 64, 77, 101, 360}) {
    std::vector<ComplexLanes> values(length);
    for (int n = 0; n < length; ++n) {
      values[n].real[1] = normal(hash(length, n, 0));
      values[n].imaginary[1] = normal(hash(length, n, 1));
    }
    const std::vector<ComplexLanes> given = values;
    Fourier(length).transform(values);
    for (int k = 0; k < length; ++k) {
      std::complex<double> sum;
      for (int n = 0; n < length; ++n) {
        sum += std::complex<double>(given[n].real[1], given[n].imaginary[1]) *
               std::polar(1.0, 2 * pi * (k * n % length) / length);
      }
      EXPECT_LT(std::abs(sum - std::complex<double>(values[k].real[1], values[k].imaginary[1])), 1e-12)
          << length;
    }
  }
}

TEST(Quantile, EqualsTheSortedValue) {
  const Terrain noise = terrain_of({50, 20}, [](int x, int y) { return normal(hash(x, y)); });
  std::vector<float> sorted(noise.heights.values().begin(), noise.heights.values().end());
  std::ranges::sort(sorted);
  for (const int rank : {1, 125, 500, 750, 1000}) {
    EXPECT_EQ(area_quantile(noise.heights, Domain::plane, rank / 1000.0), sorted[rank - 1]);
  }
  EXPECT_EQ(median(noise.heights), sorted[499]);
  const auto ramp = [](int x, int y) { return y == 0 ? NAN : 1.0 * (x + 300 * (y - 1)); };
  EXPECT_EQ(median(terrain_of({300, 201}, ramp).heights), 29'999);
  EXPECT_EQ(median(terrain_of({3, 1}, [](int x, int) { return x == 0 ? 9 : x; }).heights), 2);
  EXPECT_TRUE(std::isnan(median(terrain_of({300, 1}, ramp).heights)));
}

TEST(Blur, DampsAWaveAsAGaussianDoesRoundTheWholeSphere) {
  constexpr double wave_number = 2 * pi * 8 / 128;
  const Terrain wave = terrain_of(
      {128, 64}, [](int x, int) { return std::cos(wave_number * x); }, Domain::sphere);
  const Grid<float> smooth = blurred(wave.heights, Domain::sphere, 2);
  for (const int y : {32, 10}) {
    const double sigma = 2 / std::cos(pi * (31.5 - y) / 64);
    for (const int x : {0, 64, 127}) {
      EXPECT_NEAR(smooth(x, y), wave.heights(x, y) * std::exp(-std::pow(wave_number * sigma, 2) / 2), 2e-3);
    }
  }
}

}  // namespace
}  // namespace scarp::test
