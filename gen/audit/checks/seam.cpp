#include <fmt/core.h>

#include <algorithm>

#include "scarp/core/hash.hpp"
#include "scarp/gen/audit/check.hpp"

namespace scarp::checks {

using namespace audit;

namespace {

constexpr double seam_latitudes = 60;  // Nearer a pole, a row holds too few independent samples.
constexpr std::size_t least_length = 32;
constexpr int neighbours = 16;  // Lines each way, which set the usual.
/// The deviation of the logarithm of the median of n squared normal numbers, times √n.
constexpr double seam_noise = 2.33;
constexpr double deviations_per_median = 1.4826;  // Of a normal number's magnitude.
constexpr int seam_picture_side = 256;

struct Line {
  int before = 0;     ///< The row above it.
  double length = 0;  ///< Holes aside.
  double level = 0;   ///< The logarithm of its median squared third difference.
  double excess = 0;  ///< That, less its neighbours'.
};

/// The least step between neighbours.
double quantum_of(const Grid<float>& heights) {
  double least = HUGE_VAL;
  for (std::size_t n = 1; n < heights.values().size(); ++n) {
    const double step = std::abs(0.0 + heights.values()[n] - heights.values()[n - 1]);
    if (step > 0) least = std::min(least, step);
  }
  return least;
}

/// The lines between rows.
std::vector<Line> lines_of(const Grid<float>& heights, bool wraps) {
  const int rows = heights.height();
  const double quantum = quantum_of(heights);
  std::vector<Line> lines;
  std::vector<double> values;
  for (int y = wraps ? 0 : 1; y < (wraps ? rows : rows - 2); ++y) {
    const auto row = [&](int offset) { return heights.row((y + offset + rows) % rows); };
    const std::array near = {row(-1), row(0), row(1), row(2)};
    values.clear();
    for (int x = 0; x < heights.width(); ++x) {
      // Without the dither, the median of whole numbers would jump from one to the next.
      const double dither = quantum * (static_cast<double>(hash(y, x) >> 11) * 0x1p-53 - 0.5);
      const double third = 3.0 * near[1][x] - 3.0 * near[2][x] + near[3][x] - near[0][x] + dither;
      if (!std::isnan(third)) values.push_back(std::abs(third));
    }
    if (values.size() >= least_length)
      lines.push_back({y, static_cast<double>(values.size()), 2 * std::log(middle_of(values))});
  }
  const auto count = static_cast<int>(lines.size());
  for (int n = 0; n < count; ++n) {
    values.clear();
    for (int other = std::max(0, n - neighbours); other < std::min(count, n + neighbours + 1); ++other)
      values.push_back(lines[other].level);
    lines[n].excess = lines[n].level - middle_of(values);
  }
  return lines;
}

Finding judge_seam(const Surface& surface, double chance) {
  const Grid<float> band = surface.band(seam_latitudes);
  const bool is_sphere = surface.domain == Domain::sphere;
  const auto score = [](const Line& line) { return line.excess * std::sqrt(line.length); };
  Finding worst = undecided("there is too little unbroken ground");
  for (const bool is_upright : {true, false}) {
    const std::vector<Line> lines =
        is_upright ? lines_of(transposed(band), is_sphere) : lines_of(band, false);
    if (std::ssize(lines) < neighbours) continue;
    // Smooth ground has fewer independent values along a line, which shows in the lines' own scatter.
    std::vector<double> scatter;
    for (const Line& line : lines) scatter.push_back(std::abs(score(line)));
    const double noise = std::max(seam_noise, deviations_per_median * middle_of(scatter));
    const Line line = std::ranges::max(lines, {}, score);
    const double limit = std::exp(normal_limit(2.0 * static_cast<double>(lines.size()), chance) * noise /
                                  std::sqrt(line.length));
    if (std::exp(line.excess) / limit <= worst.value / worst.limit) continue;

    const auto [width, height] = surface.ground.size();
    const int before = line.before + (is_upright ? 0 : (height - band.height()) / 2);
    worst = {std::exp(line.excess), limit,
             fmt::format("between {} {} and {}", is_upright ? "columns" : "rows", before, before + 1)};
    Grid<float> ground = surface.ground;
    double at = before + 0.5;
    int turn = 0;
    if (is_upright && before + 1 == width) {
      worst.remark = "at the dateline";
      turn = width / 2;
      for (int y = 0; y < height; ++y) std::ranges::rotate(ground.row(y), ground.row(y).begin() + turn);
    }
    HeatMap relief = relief_about(
        ground, is_upright ? Point{at - turn, height / 2.0} : Point{width / 2.0, at}, seam_picture_side);
    Extent& edges = relief.edges;
    edges = {edges.west + turn, edges.south, edges.east + turn, edges.north};
    relief.lines = {is_upright ? std::array<Point, 2>{{{at, edges.north}, {at, edges.south}}}
                               : std::array<Point, 2>{{{edges.west, at}, {edges.east, at}}}};
    worst.evidence = {std::move(relief)};
  }
  return worst;
}

}  // namespace

Check seam() {
  return {
      .name = "seam",
      .place = 6,
      .title = "Seams",
      .statistic =
          "The median squared third difference across the worst column or row, over that of its "
          "neighbours. On a sphere the dateline is one of them.",
      .cause =
          "Tiles were made or scaled apart and then joined, a map that does not wrap was put on a sphere, "
          "or a crease along the grid is sharp enough to show in one surface.",
      .cure =
          "Sample one function of world coordinates in every tile, scale all tiles alike, and on a sphere "
          "sample noise in three dimensions.",
      .picture = "The ground in raking light from the north-west. A seam is a straight bright or dark line.",
      .loosest_limit = 8,
      .run = [](const Sample& sample) { return median_finding(sample, judge_seam); }};
}

}  // namespace scarp::checks
