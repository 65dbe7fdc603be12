// Simplex, Perlin and value noise.
#include "scarp/gen/fields/noise.hpp"

#include <hwy/targets.h>

#include <complex>

#include "scarp/tests/gen/support.hpp"

namespace scarp::test {
namespace {

using Place = std::array<double, 4>;

constexpr std::array noise_bases = {Basis::simplex, Basis::even_simplex, Basis::perlin, Basis::value};

/// One octave whose lattice is the whole numbers.
double octave_at(Basis basis, int dimensions, const Place& place) {
  Places places(1);
  for (int axis = 0; axis < dimensions; ++axis) places.fill(axis, static_cast<float>(place[axis]));
  Noise(3, dimensions, {.octaves = 1, .aligned = true}, basis).evaluate(places);
  return places.heights()[0];
}

Place lattice_point(int index) {
  Place point{};
  for (int axis = 0; axis < 4; ++axis) point[axis] = static_cast<double>(hash(index, axis) % 512) - 256;
  return point;
}

Place gradient_at(Basis basis, int dimensions, const Place& point) {
  constexpr double step = 0x1p-10;
  Place gradient{};
  for (int axis = 0; axis < dimensions; ++axis) {
    Place near = point;
    near[axis] += step;
    gradient[axis] = (octave_at(basis, dimensions, near) - octave_at(basis, dimensions, point)) / step;
  }
  return gradient;
}

/// Along an oblique line.
std::vector<float> along_line(Basis basis, int dimensions, double step,
                              const Fractal& fractal = {.octaves = 1}) {
  constexpr int count = 100'000;
  Places places(count);
  for (int axis = 0; axis < dimensions; ++axis) {
    for (int n = 0; n < count; ++n)
      places.axis(axis)[n] = static_cast<float>((n - count / 2.0) * step * (1 + 0.37 * axis));
  }
  Noise(2, dimensions, fractal, basis).evaluate(places);
  return {places.heights().begin(), places.heights().end()};
}

TEST(Noise, GivesTheSameBitsOnEveryInstructionSet) {
  for (const std::string name : {"'simplex'", "'simplex', gradients = 'even'", "'perlin'", "'value'"}) {
    for (const std::string more :
         {"dimensions = 2", "dimensions = 3, ridged = true", "dimensions = 4, slice = -7.5",
          "domain = 'sphere', frequency = 256, octaves = 20, hurst = 0"}) {
      const Terrain best = generated("algorithm = {}, size = 101, {}", name, more);
      for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        EXPECT_TRUE(same_bits(generated("algorithm = {}, size = 101, {}", name, more), best))
            << hwy::TargetName(target) << ", " << name << ", " << more;
      }
      hwy::SetSupportedTargetsForTest(0);
    }
  }
}

TEST(Noise, HasNoJumpAtTheBordersOfItsCells) {
  // Along a line through many cells, a jump of 10⁻⁴ would stand out from a smooth curve's second differences.
  for (const Basis basis : noise_bases) {
    for (const int dimensions : {2, 3, 4}) {
      const std::vector<float> h = along_line(basis, dimensions, 1e-4);
      float worst = 0;
      for (std::size_t n = 2; n < h.size(); ++n)
        worst = std::max(worst, std::abs(h[n - 2] - 2 * h[n - 1] + h[n]));
      EXPECT_LT(worst, 3e-5) << dimensions;
      EXPECT_GT(std::ranges::max(h), 0.3);
    }
  }
}

TEST(Noise, HasOneDeviationInEveryBasisAndDimension) {
  for (const Basis basis : noise_bases) {
    for (const int dimensions : {2, 3, 4}) {
      const std::vector<float> heights = along_line(basis, dimensions, 0.5);
      double squares = 0;
      for (const float height : heights) squares += height * height;
      EXPECT_NEAR(std::sqrt(squares / static_cast<double>(heights.size())), 0.3,
                  is_simplex(basis) ? 0.012 : 0.004)
          << dimensions;
    }
  }
}

TEST(Noise, HasDifferencesThatGrowAsThePowerH) {
  for (const Basis basis : noise_bases) {
    for (const double hurst : {0.3, 0.6, 0.9}) {
      // Both lags are far from the largest octave and from the smallest.
      const std::vector<float> h = along_line(basis, 2, 0x1p-9, {.octaves = 18, .hurst = hurst});
      const auto squares = [&](std::size_t lag) {
        double sum = 0;
        for (std::size_t n = 64; n < h.size(); ++n)
          sum += std::pow(h[n] - 2 * h[n - lag] + h[n - 2 * lag], 2);
        return sum;
      };
      EXPECT_NEAR(std::log(squares(32) / squares(2)) / std::log(16) / 2, hurst, 0.025);
    }
  }
}

TEST(Noise, OnACubicLatticeIsTheQuinticBlendOfItsCorners) {
  const Place within = {0.25, 0.625, 0.8125, 0.4375};
  for (const Basis basis : {Basis::perlin, Basis::value}) {
    for (int index = 0; index < 30; ++index) {
      const int dimensions = 2 + index % 3;
      Place place = lattice_point(index);
      double blend = 0;
      for (int corner = 0; corner < 1 << dimensions; ++corner) {
        Place point = place;
        for (int axis = 0; axis < dimensions; ++axis) point[axis] += corner >> axis & 1;
        const Place gradient = gradient_at(basis, dimensions, point);
        double height = octave_at(basis, dimensions, point);
        // Perlin noise is 0 on its lattice, and value noise is level there.
        EXPECT_NEAR(basis == Basis::perlin ? height : gradient[0], 0, basis == Basis::perlin ? 0 : 1e-4);
        double weight = 1;
        for (int axis = 0; axis < dimensions; ++axis) {
          const double offset = place[axis] + within[axis] - point[axis];
          const double t = 1 - std::abs(offset);
          weight *= 6 * std::pow(t, 5) - 15 * std::pow(t, 4) + 10 * std::pow(t, 3);
          height += gradient[axis] * offset;
        }
        blend += weight * height;
      }
      std::ranges::transform(place, within, place.begin(), std::plus());
      EXPECT_NEAR(octave_at(basis, dimensions, place), blend, 1e-4) << dimensions;
    }
  }
}

TEST(Noise, HasEvenGradientsOfOneLength) {
  constexpr int count = 4000;
  const auto length = [](const Place& g) { return std::hypot(std::hypot(g[0], g[1]), g[2], g[3]); };
  for (const int n : {2, 3, 4}) {
    const double first = length(gradient_at(Basis::perlin, n, {}));
    Place means{};
    Place fourths{};
    for (int index = 0; index < count; ++index) {
      const Place gradient = gradient_at(Basis::perlin, n, lattice_point(index));
      ASSERT_NEAR(length(gradient) / first, 1, 1.5e-3);
      for (int axis = 0; axis < n; ++axis) {
        means[axis] += gradient[axis] / first / count;
        fourths[axis] += std::pow(gradient[axis] / first, 4) / count;
      }
    }
    for (int axis = 0; axis < n; ++axis) {
      EXPECT_NEAR(means[axis], 0, 0.035);
      EXPECT_NEAR(fourths[axis], 3.0 / (n * (n + 2)), 0.016) << n;
    }
  }
}

TEST(Noise, AlignedOctavesOfPerlinShareTheirZeros) {
  const Terrain terrain = generated("algorithm = 'perlin', aligned = true, frequency = 2, size = 65");
  EXPECT_EQ(greatest_difference(terrain_of({5, 5}, [](int, int) { return 0; }), terrain, 16), 0);
}

TEST(Noise, EvenGradientsRidSimplexOfItsFourfoldSlopes) {
  const auto bias = [](const std::string& gradients) {
    const Grid<float> h =
        generated("algorithm = 'simplex', octaves = 1, frequency = 40, size = 1025, gradients = '{}'",
                  gradients)
            .heights;
    // The fourth moment of the slope, as a complex number, over that of its size.
    std::complex<double> sum;
    double sizes = 0;
    for (int y = 1; y < 1024; ++y) {
      for (int x = 1; x < 1024; ++x) {
        const std::complex<double> slope(h(x + 1, y) - h(x - 1, y), h(x, y + 1) - h(x, y - 1));
        sum += slope * slope * slope * slope;
        sizes += std::norm(slope * slope);
      }
    }
    return 2 * std::abs(sum) / sizes;
  };
  EXPECT_GT(bias("cube"), 0.3);
  EXPECT_LT(bias("even"), 0.03);
}

}  // namespace
}  // namespace scarp::test
