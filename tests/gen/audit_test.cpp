#include "scarp/gen/audit/audit.hpp"

#include <numbers>

#include "scarp/core/hash.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/gen/maths/fourier.hpp"
#include "scarp/gen/measure/experiments.hpp"
#include "scarp/gen/measure/quantile.hpp"
#include "scarp/tests/gen/support.hpp"

namespace scarp::test {
namespace {

using std::numbers::pi;

/// A Gaussian surface with a power-law spectrum, drawn out along its rows by `stretch`. It tiles.
Terrain gaussian(int seed, Size size, double hurst, double stretch = 1) {
  Terrain terrain{Grid<float>(size)};
  const auto variance = [&](int kx, int ky) {
    return kx + ky == 0
               ? 0
               : std::pow(std::hypot(stretch * kx / size.width, 1.0 * ky / size.height), -2 * hurst - 2);
  };
  gaussian_field(seed, size, size.height, variance,
                 [&](int y, std::span<const double> row) { std::ranges::copy(row, &terrain.heights(0, y)); });
  return terrain;
}

Terrain rounded(Terrain terrain, int bits) {
  const HeightRange range = height_range(terrain.heights);
  for (float& height : terrain.heights.values())
    height = std::round(static_cast<float>((height - range.min) / range.span() * ((1 << bits) - 1)));
  return terrain;
}

audit::Result audit_of(const Terrain& terrain) {
  return audit::audit_ensemble({"it", terrain.heights.size(), 1, [&](int) { return terrain; }});
}

audit::Finding check_of(std::string_view name, const Terrain& terrain) {
  const auto check = std::ranges::find(audit::all_checks(), name, &audit::Check::name);
  return check->run({{*audit::surface_of(terrain)}});
}

std::string flags_of(const audit::Result& result) {
  std::string names;
  for (const audit::Check& check : audit::all_checks())
    names += result.finding(check.name).is_flagged() ? check.name + " " : "";
  return names;
}

TEST(Audit, FlagsAtMostOneCleanSourceInTwenty) {
  constexpr int sources = 160;
  constexpr std::array<Size, 5> sizes = {{{64, 64}, {96, 160}, {120, 120}, {200, 72}, {128, 128}}};
  std::vector<std::string> flags(sources);
  parallel_for(sources, [&](int source) {
    const double hurst = 0.3 + 0.65 * (source % 7) / 6;
    const int count = source % 32 == 0 ? 8 : source % 8 == 1 ? 3 : 1;
    const Size size = count == 8 ? Size{96, 96} : sizes[source % sizes.size()];
    const auto surface = [&](int index) {
      Terrain terrain = gaussian(100 * source + index, size, hurst);
      if (source % 3 == 1) terrain = rounded(terrain, 16);
      if (source % 4 == 2) {
        const float sea = area_quantile(terrain.heights, Domain::plane, 0.3);
        for (float& height : terrain.heights.values()) height = std::max(height, sea);
      }
      for (int y = 20; source % 4 == 3 && y < 36; ++y) std::fill_n(&terrain.heights(10, y), 40, NAN);
      return terrain;
    };
    flags[source] = flags_of(audit::audit_ensemble({"clean", size, count, surface}));
  });
  std::erase(flags, "");
  EXPECT_LE(flags.size(), sources / 20U) << testing::PrintToString(flags);
}

/// Passes if the check flags nine in ten 256² images that `flawed` makes, over the range of H.
testing::AssertionResult finds(const char* check,
                               const std::function<Terrain(int seed, double hurst)>& flawed,
                               const char* remark) {
  std::vector<audit::Finding> findings(10);
  parallel_for(10, [&](int seed) { findings[seed] = check_of(check, flawed(seed, 0.3 + 0.65 * seed / 9)); });
  const auto found = std::ranges::count_if(findings, [&](const audit::Finding& one) {
    return one.is_flagged() && one.remark.find(remark) != std::string::npos;
  });
  return testing::AssertionResult(found >= 9) << found << " found, such as " << findings.back().remark;
}

constexpr Size image{256, 256};

TEST(Audit, FindsEachFlawInOneImage) {
  EXPECT_TRUE(finds(
      "direction", [](int seed, double hurst) { return gaussian(seed, image, hurst, 1.2); }, "twofold"));
  EXPECT_TRUE(finds(
      "terrace", [](int seed, double hurst) { return rounded(gaussian(seed, image, hurst), 8); },
      "distinct"));
  const auto repeated = [](int seed, double hurst) {
    const Terrain tile = gaussian(seed, {96, 96}, hurst);
    return terrain_of(image, [&](int x, int y) { return tile.heights(x % 96, y % 96); });
  };
  EXPECT_TRUE(finds("repeat", repeated, "96 columns and 0 rows"));
  const auto stepped = [](int seed, double hurst) {
    const Terrain clean = gaussian(seed, image, hurst);
    const double step = 2.5 * std::sqrt(mean_squared_difference(clean, 0, 1));
    return terrain_of(image, [&](int x, int y) { return clean.heights(x, y) + (y > 150 ? step : 0); });
  };
  EXPECT_TRUE(finds("seam", stepped, "rows 150 and 151"));
  EXPECT_EQ(flags_of(audit_of(stepped(1, 0.9))), "seam ");
  const auto value_noise = [](int seed, double hurst) {
    return terrain_of(image, [&](int x, int y) {
      double sum = 0;
      for (int cell = 4; cell <= 64; cell *= 2) {
        const auto fade = [&](int at) { return (1 - std::cos(pi * (at % cell) / cell)) / 2; };
        const auto node = [&](int i, int j) {
          return static_cast<double>(hash(seed, cell, x / cell + i, y / cell + j) % 1000);
        };
        sum += std::pow(cell, hurst) * std::lerp(std::lerp(node(0, 0), node(1, 0), fade(x)),
                                                 std::lerp(node(0, 1), node(1, 1), fade(x)), fade(y));
      }
      return sum;
    });
  };
  EXPECT_TRUE(finds("lattice", value_noise, "recurs"));
}

TEST(Audit, MeasuresAStretchAsTheoryPredicts) {
  // With H = 0 the power goes as 1/(s²cos²θ + sin²θ), whose second harmonic is 2(s − 1)/(s + 1) of its mean.
  const audit::Finding finding = check_of("direction", gaussian(1, {512, 512}, 0, 1.5));
  EXPECT_NEAR(finding.value, 0.4, 0.04);
  EXPECT_NEAR(std::stod(finding.remark.substr(finding.remark.rfind(' '))), 90, 4) << finding.remark;
}

TEST(Audit, JudgesDirectionOnTheGroundAndNotOnTheRaster) {
  Terrain terrain = gaussian(2, image, 0.7, 1.5);
  terrain.cell_size = {20, 30};
  EXPECT_EQ(flags_of(audit_of(terrain)), "");
}

TEST(Audit, FindsCreasesAndSpikesAcrossSeedsAndLeavesThemUndecidedInOne) {
  const Ensemble ensemble = ensemble_of(keys("algorithm = 'diamond-square', size = 129"), 32);
  const audit::Result result = audit::audit_ensemble(ensemble);
  EXPECT_TRUE(result.finding("crease").is_flagged() && result.finding("spike").is_flagged());
  EXPECT_EQ(result.finding("crease").value, measure_creases(ensemble, {.intervals = false}).crease.value);
  const audit::Result one = audit_of(ensemble.surface(0));
  for (const char* name : {"crease", "spike", "pole"}) EXPECT_FALSE(one.finding(name).is_decided()) << name;
  EXPECT_FALSE(audit_of(gaussian(1, {48, 48}, 0.7)).finding("direction").is_decided());
}

TEST(Audit, FindsAStraySampleInOneImage) {
  Terrain terrain = gaussian(1, {128, 128}, 0.7);
  terrain.heights(40, 90) += static_cast<float>(height_range(terrain.heights).span());
  const audit::Result result = audit_of(terrain);
  EXPECT_TRUE(result.finding("spike").is_flagged());
  EXPECT_EQ(result.finding("spike").remark, "a stray sample at column 40, row 90");
}

TEST(Audit, TakesNoSeasThatMoveWithTheSeedForCreases) {
  for (int source = 0; source < 4; ++source) {
    const auto flooded = [&](int index) {
      Terrain terrain = gaussian(100 * source + index, {128, 128}, 0.8);
      const float sea = area_quantile(terrain.heights, Domain::plane, 0.4);
      for (float& height : terrain.heights.values()) height = std::max(height, sea);
      return terrain;
    };
    EXPECT_EQ(flags_of(audit::audit_ensemble({"flooded", {128, 128}, 16, flooded})), "") << source;
  }
}

TEST(Audit, FindsThePolesAndDatelineOfAWrappedMap) {
  EXPECT_EQ(flags_of(audit_of(generated("algorithm = 'faults', faults = 20000, size = 256"))).find("pole"),
            std::string::npos);
  Terrain wrapped = gaussian(3, {512, 256}, 0.5);
  wrapped.domain = Domain::sphere;
  EXPECT_EQ(flags_of(audit_of(wrapped)), "pole ");
  wrapped.heights = audit::part_of(gaussian(3, {1024, 256}, 0.5).heights, 0, 0, {512, 256});
  const audit::Finding seam = check_of("seam", wrapped);
  EXPECT_TRUE(seam.is_flagged());
  EXPECT_EQ(seam.remark, "at the dateline");
}

TEST(Audit, RefusesWhatItCannotJudge) {
  const auto refuses = [](const Terrain& terrain, const char* phrase) {
    return refused([&] { audit_of(terrain); }, {phrase});
  };
  const Terrain rough = gaussian(1, {128, 128}, 0.7);
  EXPECT_TRUE(refuses(gaussian(1, {16, 200}, 0.7), "too small"));
  EXPECT_TRUE(refuses(terrain_of({64, 64}, [](int, int) { return 3; }), "flat"));
  EXPECT_TRUE(refuses(terrain_of({64, 64}, [](int x, int y) { return 0.1 * x + 0.37 * y; }), "flat"));
  EXPECT_TRUE(
      refuses(terrain_of({128, 128}, [&](int x, int y) { return x < 12 ? rough.heights(x, y) : NAN; }),
              "mostly empty"));
  EXPECT_TRUE(refused(
      [&] {
        audit::audit_ensemble({"it", {128, 128}, 3, [&](int) -> const Terrain& { return rough; }});
      },
      {"all the same"}));
}

TEST(Realism, MatchesExactAnswers) {
  // A crater's rim is a circle, and all within it is hollow.
  const auto crater = [](int x, int y) { return -std::abs(std::hypot(x - 100, y - 100) - 50); };
  EXPECT_NEAR(audit_of(terrain_of({201, 201}, crater)).realism.basins, pi * 50 * 50 / (201 * 201), 0.008);
  // Each row is a stream, whose slope after n cells is n^−0.5. Its mean height is a third of its fall.
  const audit::Realism streams =
      audit_of(terrain_of({1024, 48}, [](int x, int) { return -std::sqrt(x + 0.5); })).realism;
  EXPECT_EQ(streams.basins, 0);
  EXPECT_NEAR(streams.concavity, 0.5, 0.02);
  EXPECT_NEAR(streams.hypsometry, 1.0 / 3, 0.01);
  for (const double hurst : {0.3, 0.9})
    EXPECT_NEAR(audit_of(gaussian(1, {512, 512}, hurst)).realism.spectrum, 2 * hurst + 2, 0.12);
}

TEST(Isotropic, PassesEveryCheckOfTheAudit) {
  for (const double hurst : {0.3, 0.95}) {
    const audit::Result result = audit::audit_ensemble(
        ensemble_of(keys("algorithm = 'isotropic', size = 257, hurst = {}", hurst), 32));
    EXPECT_FALSE(result.is_flagged()) << hurst;
    EXPECT_LT(result.finding("direction").value, 0.02) << hurst;
  }
  // At this size the samples drift between the lattice's points.
  EXPECT_FALSE(audit_of(generated("algorithm = 'isotropic', size = 1024")).is_flagged());
}

}  // namespace
}  // namespace scarp::test
