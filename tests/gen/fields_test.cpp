// The noises and the faults.
#include <numbers>

#include "scarp/core/height_file.hpp"
#include "scarp/gen/catalogue.hpp"
#include "scarp/gen/fields/fault_planes.hpp"
#include "scarp/gen/fields/noise.hpp"
#include "scarp/gen/measure/experiments.hpp"
#include "scarp/tests/gen/support.hpp"

namespace scarp::test {
namespace {

using std::numbers::pi;
using Place = std::array<double, 4>;

double noise_at(std::uint64_t seed, int dimensions, const Place& place) {
  Places places(1);
  for (int axis = 0; axis < dimensions; ++axis) places.fill(axis, static_cast<float>(place[axis]));
  Noise(seed, dimensions, {.octaves = 3}).evaluate(places);
  return places.heights()[0];
}

/// Where a sample lies, at frequency 1.
Place place_of(const Terrain& terrain, int x, int y) {
  const Size size = terrain.heights.size();
  if (terrain.domain == Domain::plane)
    return {2.0 * x / (size.width - 1) - 1, 1 - 2.0 * y / (size.height - 1)};
  const double longitude = 2 * pi * (x + 0.5) / size.width - pi;
  const double latitude = pi / 2 - pi * (y + 0.5) / size.height;
  return {std::cos(latitude) * std::cos(longitude), std::cos(latitude) * std::sin(longitude),
          std::sin(latitude)};
}

void expect_everywhere(const Terrain& terrain, const std::function<double(int x, int y)>& expected,
                       double tolerance) {
  EXPECT_LE(greatest_difference(terrain, terrain_of(terrain.heights.size(), expected)), tolerance);
}

TEST(Noises, HaveNoJumpsAndNoSpecialOrigin) {
  for (const std::string recipe : {"algorithm = 'simplex'", "algorithm = 'perlin'", "algorithm = 'value'",
                                   "algorithm = 'voronoi'", "algorithm = 'voronoi', feature = 'peaks'"}) {
    const Estimate ratio =
        over_seeds(keys("{}, size = 9, octaves = 4", recipe), 1500, [](const Terrain& terrain) {
          return Ratio{std::pow(terrain.heights(4, 4), 2), std::pow(terrain.heights(1, 7), 2)};
        });
    EXPECT_NEAR(ratio.value, 1, 0.17) << recipe;

    // No octave of unit frequency is steeper than this.
    const Terrain line = generated("{}, size = '20001x2', octaves = 1, frequency = 20", recipe);
    for (int x = 1; x < 20001; ++x)
      ASSERT_LT(std::abs(line.heights(x, 0) - line.heights(x - 1, 0)), 7 * 0.002) << recipe;
  }
}

TEST(Spheres, HaveNoSeamAtTheDateline) {
  for (const AlgorithmInfo& info : algorithm_catalogue()) {
    if (!info.works_on(Domain::sphere)) continue;
    const Value table = keys("algorithm = '{}', size = 64, {}", info.name,
                             info.takes("domain")   ? "domain = 'sphere'"
                             : info.takes("faults") ? "faults = 500"
                                                    : "seed = 1");
    const Estimate ratio = over_seeds(table, 150, [](const Terrain& sphere) {
      Ratio squares{0, 0};
      for (int y = 0; y < 32; ++y) {
        squares.numerator += std::pow(sphere.heights(0, y) - sphere.heights(63, y), 2);
        squares.denominator += std::pow(sphere.heights(20, y) - sphere.heights(19, y), 2);
      }
      return squares;
    });
    EXPECT_NEAR(ratio.value, 1, 0.3) << info.name;
  }
}

TEST(IteratedSimplex, IsPlainSimplexAtZeroIterations) {
  for (const std::string domain : {"plane", "sphere"}) {
    EXPECT_TRUE(same_bits(
        generated("algorithm = 'iterated-simplex', iterations = 0, size = 70, domain = '{}'", domain),
        generated("algorithm = 'simplex', size = 70, domain = '{}'", domain)));
  }
}

TEST(IteratedSimplex, FollowsItsRecurrencePointByPoint) {
  for (const std::string domain : {"plane", "sphere"}) {
    for (const bool same : {true, false}) {
      const Terrain terrain = generated(
          "algorithm = 'iterated-simplex', seed = 5, size = 16, octaves = 3, frequency = 1, iterations = 3, "
          "prev-scale = -1, iter-scale = -3, same-noise = {}, domain = '{}'",
          same, domain);
      const auto recurrence = [&](int x, int y) {
        const Place p = place_of(terrain, x, y);
        double h = noise_at(5, domain == "plane" ? 2 : 3, p);
        for (int i = 1; i <= 3; ++i) {
          const double shift = i / 8.0 / std::sqrt(3);
          h = noise_at(feedback_seed(5, same ? 1 : i), 4,
                       domain == "plane" ? Place{p[0], p[1], h / 2, i / 8.0}
                                         : Place{p[0] + shift, p[1] + shift, p[2] + shift, h / 2});
        }
        return h;
      };
      expect_everywhere(terrain, recurrence, 2e-4);
    }
  }
}

TEST(IteratedSimplex, HasMoreSteepGroundInItsCliffsThanPlainSimplexHas) {
  const auto steep_share = [](const Terrain& terrain) {
    // Steep is a tenth of the whole range within one hundredth of the width.
    const double steep = height_range(terrain.heights).span() / 10 * 100 / 256;
    Ratio share{0, 256 * 256};
    for (int y = 0; y < 256; ++y) {
      for (int x = 0; x < 256; ++x) {
        const float here = terrain.heights(x, y);
        share.numerator +=
            std::hypot(terrain.heights(x + 1, y) - here, terrain.heights(x, y + 1) - here) > steep ? 1 : 0;
      }
    }
    return share;
  };
  const Estimate cliffs =
      over_seeds(keys("algorithm = 'iterated-simplex', preset = 'cliffs', size = 257"), 12, steep_share);
  const Estimate plain = over_seeds(keys("algorithm = 'simplex', size = 257"), 12, steep_share);
  EXPECT_GT(cliffs.value - cliffs.margin, 2 * (plain.value + plain.margin));
}

TEST(IteratedSimplex, LetsAKeyOverrideItsPreset) {
  const Value resolved =
      Recipe(keys("algorithm = 'iterated-simplex', iterations = 9, preset = 'clouds'")).resolved();
  EXPECT_EQ(*resolved.find("iterations"), Value(9));
  EXPECT_GT(*resolved.find("prev-scale")->as<double>(), 0);
}

TEST(PipedSimplex, FollowsItsFormulaPointByPointOnBothDomains) {
  const std::string pipe =
      "algorithm = 'piped-simplex', seed = 5, size = 16, octaves = 3, frequency = 1, pipe-scale = -2";
  const auto check = [&](const Terrain& terrain, const Terrain& input) {
    const int dimensions = terrain.domain == Domain::sphere ? 4 : 3;
    const auto formula = [&](int x, int y) {
      Place place = place_of(terrain, x, y);
      place[dimensions - 1] = input.heights(x, y) / 4;
      return noise_at(feedback_seed(5, 0), dimensions, place);
    };
    expect_everywhere(terrain, formula, 2e-5);
  };
  check(generated("{}", pipe), generated("algorithm = 'simplex', seed = 5, size = 16, domain = 'sphere'"));
  check(generated("{}, input = 'lewis'", pipe), generated("algorithm = 'lewis', seed = 5, size = '16x8'"));
  check(generated("{}, domain = 'plane', input = {{ algorithm = 'voronoi', seed = 2 }}", pipe),
        generated("algorithm = 'voronoi', seed = 2, size = 16"));
}

TEST(PipedSimplex, TakesAFileAndKeepsItsHolesAndNoMore) {
  const Scratch scratch;
  write_height_file(scratch / "in.exr",
                    terrain_of({20, 20}, [](int x, int y) { return x == 4 && y == 9 ? NAN : 300.0 * x; }));
  const Terrain piped = generated("algorithm = 'piped-simplex', domain = 'plane', size = 20, input = '{}'",
                                  (scratch / "in.exr").string());
  EXPECT_TRUE(std::isnan(piped.heights(4, 9)));
  EXPECT_EQ(summarise(piped).missing, 1U);
}

TEST(Faults, EqualTheSumOverEveryPlaneAtEveryPixel) {
  for (const FaultPlanes planes : {FaultPlanes::great, FaultPlanes::offset}) {
    const Terrain sphere = generated("algorithm = 'faults', faults = 300, size = 70, planes = '{}'",
                                     planes == FaultPlanes::great ? "great" : "offset");
    const auto sum = [&](int x, int y) {
      const Place p = place_of(sphere, x, y);
      int height = 0;
      for (int index = 0; index < 300; ++index) {
        const FaultPlane plane = fault_plane(1, index, planes);
        const double across =
            p[0] * std::cos(2 * pi * plane.longitude) + p[1] * std::sin(2 * pi * plane.longitude);
        height +=
            std::sqrt(1 - plane.north * plane.north) * across + plane.north * p[2] > plane.distance ? 1 : -1;
      }
      return height;
    };
    expect_everywhere(sphere, sum, 0);
  }
}

TEST(Faults, HaveAVariogramLinearInAngleAtPoleAndEquator) {
  for (const std::string planes : {"great", "offset"}) {
    const Value table = keys("algorithm = 'faults', faults = 200, size = 72, planes = '{}'", planes);
    for (const int rows : {1, 4, 16}) {
      const double angle = pi * rows / 36;
      const double exact = 200 * (planes == "great" ? 4 * angle / pi : 2 * std::sin(angle / 2));
      const auto check = [&](int east, int south, int row) {
        const Estimate ratio = over_seeds(table, 400, [&](const Terrain& sphere) {
          return Ratio{mean_squared_difference(sphere, east, south, row, 1), exact};
        });
        EXPECT_NEAR(ratio.value, 1, 1.7 * ratio.margin) << planes << ", " << rows << " from row " << row;
        EXPECT_LT(ratio.margin, 0.11);
      };
      check(0, rows, 0);
      check(0, rows, 18 - rows / 2);
      check(rows, 0, 18);
    }
  }
}

TEST(Faults, MirrorTheirAntipodesOnlyWithGreatCircles) {
  const Terrain great = generated("algorithm = 'faults', planes = 'great', size = 128");
  expect_everywhere(
      great, [&](int x, int y) { return -great.heights((x + 64) % 128, 63 - y); }, 0);
  EXPECT_NEAR(
      over_seeds(keys("algorithm = 'faults', faults = 500, size = 48"), 600, antipodal_correlation).value,
      -0.5, 0.04);
}

}  // namespace
}  // namespace scarp::test
