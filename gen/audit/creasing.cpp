#include "scarp/gen/audit/creasing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scarp/core/error.hpp"
#include "scarp/core/hash.hpp"

namespace scarp::audit {
namespace {

constexpr int least_slides = 2;
constexpr int most_slides = 8;
constexpr std::size_t slid_samples =
    1 << 17;                         // A small raster is quick and its indices noisy, so it is slid more.
constexpr double least_limit = 1.1;  // No eye sees less, however many seeds prove it.
constexpr int map_side = 256;

/// Slid round as on a torus. The join is a line of holes, since it is no part of the ground.
Grid<float> slid(const Grid<float>& heights, std::uint64_t key) {
  const auto [width, height] = heights.size();
  const auto right = static_cast<int>(hash(key, 0) % width);
  const auto down = static_cast<int>(hash(key, 1) % height);
  Grid<float> result(heights.size(), NAN);
  for (int y = 1; y < height; ++y) {
    const std::span<float> row = result.row((y + down) % height);
    std::ranges::rotate_copy(heights.row(y), heights.row(y).end() - right, row.begin());
    row[right] = NAN;
  }
  return result;
}

}  // namespace

CreasingTrial try_creasing(std::span<const Surface> surfaces) {
  const Size size = surfaces.front().band().size();
  const auto count = static_cast<int>(surfaces.size());
  if (count < crease_batches)
    return {.obstacle = fmt::format("at least {} surfaces are needed, one for each seed", crease_batches)};
  if (std::min(size.width, size.height) < min_crease_side)
    return {.obstacle = fmt::format("at least {} samples are needed each way{}", min_crease_side,
                                    surfaces.front().domain == Domain::sphere ? " in the tropics" : "")};
  const int slides = std::clamp(static_cast<int>(slid_samples / size.area()), least_slides, most_slides);
  const auto measure = [&](int slide) {
    const auto surface = [&](int index) {
      const Grid<float> heights = surfaces[index].band();
      return Terrain{slide == 0 ? heights : slid(heights, hash(slide, index))};
    };
    return measure_creases({"", size, count, surface}, {.intervals = false, .hurst = false});
  };
  try {
    CreasingTrial trial{.found = measure(0), .top = (surfaces.front().ground.height() - size.height) / 2};
    for (int slide = 1; slide <= slides; ++slide) {
      const Creasing chance = measure(slide);
      trial.crease_by_chance += chance.crease.value / slides;
      trial.spike_by_chance += chance.spike.value / slides;
    }
    return trial;
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::refused) throw;
    return {.obstacle = "too little of the ground is rough in most of the surfaces"};
  }
}

Finding creasing_finding(const CreasingTrial& trial, double index, const NullIndex& null) {
  constexpr double samples_per_place = 4;
  const Grid<float>& map = trial.found->map;
  const double places =
      std::max(static_cast<double>(known_count(map)), 1.0 * crease_segment) / samples_per_place;
  const double growth = std::pow(std::log(places / false_alarm) / std::log(places), null.tail);
  const double edge = trial.found->border - 0.5;
  return {.value = index,
          .limit = std::max(least_limit, std::lerp(null.typical, null.highest, growth)),
          .evidence = {
              HeatMap{.values = peaks_of(map, map_side),
                      .edges = {edge, trial.top + edge + map.height(), edge + map.width(), trial.top + edge},
                      .scale = ValueScale{"Curvature² over its median", 0.7, 5, true}}}};
}

}  // namespace scarp::audit
