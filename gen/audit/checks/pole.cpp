#include <fmt/core.h>

#include <algorithm>

#include "scarp/gen/audit/check.hpp"
#include "scarp/gen/maths/sphere.hpp"
#include "scarp/gen/measure/experiments.hpp"

namespace scarp::checks {

using namespace audit;

namespace {

constexpr int lag = 2;  // Rows. Along a row, as many columns are taken as span the same ground.
constexpr int zone_degrees = 10;
constexpr int zones = 16;  // From 80° N to 80° S. Nearer a pole, a row curves too tightly.
constexpr int polar_zones = 2;
constexpr int tropical_zones = 2;  // Like the last, in each hemisphere.
constexpr int pole_sectors = 8;
/// Whole lags and curved rows cost a clean sphere this factor.
constexpr double sampling_error = 1.15;
/// Deviations. It is Student's t for the 15 degrees of freedom that one surface gives, at `false_alarm`.
constexpr double pole_margin = 4;

/// The mean squared second difference in each sector of each zone.
Grid<Ratio> roughness(const Grid<float>& ground, bool is_along_rows) {
  const auto [width, height] = ground.size();
  Grid<Ratio> cells({pole_sectors, zones}, {0, 0});
  for (int y = lag; y < height - lag; ++y) {
    const auto zone = static_cast<int>(180 * (y + 0.5) / height / zone_degrees) - 1;
    if (zone < 0 || zone >= zones) continue;
    const auto east =
        is_along_rows
            ? static_cast<int>(std::lround(lag * width / (2.0 * height) / latitude_of(y, height).cos))
            : 0;
    const int south = is_along_rows ? 0 : lag;
    for (int x = 0; x < width; ++x) {
      const double bend = ground((x + width - east) % width, y - south) - 2.0 * ground(x, y) +
                          ground((x + east) % width, y + south);
      Ratio& cell = cells(x * pole_sectors / width, zone);
      if (!std::isnan(bend)) cell = {cell.numerator + bend * bend, cell.denominator + 1};
    }
  }
  return cells;
}

/// The logarithm of the mean roughness in `count` zones from `first` and in their mirror images. Its margin
/// comes from the scatter between sectors.
Estimate level_of(const std::vector<Grid<Ratio>>& surfaces, int first, int count, bool mirrored = true) {
  std::vector<Ratio> parts;
  Ratio all{0, 0};
  for (const Grid<Ratio>& cells : surfaces) {
    for (int part = 0; part < (mirrored ? 2 : 1) * pole_sectors; ++part) {
      Ratio& sum = parts.emplace_back(Ratio{0, 0});
      for (int zone = first; zone < first + count; ++zone) {
        const Ratio cell = cells(part % pole_sectors, part < pole_sectors ? zone : zones - 1 - zone);
        sum = {sum.numerator + cell.numerator, sum.denominator + cell.denominator};
      }
      all = {all.numerator + sum.numerator, all.denominator + sum.denominator};
    }
  }
  const double mean = all.numerator / all.denominator;
  double squares = 0;
  for (const Ratio part : parts) squares += std::pow(part.numerator - mean * part.denominator, 2);
  return {std::log(mean), pole_margin * std::sqrt(squares) / all.numerator};
}

Finding check_pole(const Sample& sample) {
  if (sample.surfaces.front().domain != Domain::sphere) return undecided("it is not a sphere");
  Finding worst = undecided("there is too little ground near the poles or the equator");
  Graph graph{"Latitude in degrees", "Roughness over the equator’s"};
  for (const bool is_along_rows : {true, false}) {
    std::vector<Grid<Ratio>> cells;
    for (const Surface& surface : sample.surfaces) cells.push_back(roughness(surface.ground, is_along_rows));
    const Estimate polar = level_of(cells, 0, polar_zones);
    const Estimate tropical = level_of(cells, zones / 2 - tropical_zones, tropical_zones);
    const char* way = is_along_rows ? "east to west" : "north to south";
    Curve& curve = graph.curves.emplace_back(fmt::format("From {}", way), Curve()).second;
    for (int zone = 0; zone < zones; ++zone) {
      const double ratio = std::exp(level_of(cells, zone, 1, false).value - tropical.value);
      if (std::isnormal(ratio)) curve.push_back({zone_degrees * ((zones - 1) / 2.0 - zone), ratio});
    }
    const double value = std::exp(std::abs(polar.value - tropical.value));
    const double limit = sampling_error * std::exp(std::hypot(polar.margin, tropical.margin));
    if (!std::isfinite(value) || value / limit <= worst.value / worst.limit) continue;
    worst = {
        value, limit,
        fmt::format("{} from {} near the poles", polar.value > tropical.value ? "rougher" : "smoother", way)};
  }
  if (worst.is_decided()) worst.evidence = {graph};
  return worst;
}

}  // namespace

Check pole() {
  return {
      .name = "pole",
      .place = 8,
      .title = "Pinched poles",
      .statistic =
          "On a sphere, the factor by which roughness between 60° and 80° of latitude differs from "
          "that near the equator, over equal distances on the ground.",
      .cause = "A flat map was wrapped round the sphere, so its features narrow as the meridians meet.",
      .cure =
          "Sample noise in three dimensions at points of the sphere, or use a method made for the sphere.",
      .picture =
          "Mean squared second differences against latitude. On a clean sphere both curves stay near 1.",
      .loosest_limit = 3,
      .run = check_pole};
}

}  // namespace scarp::checks
