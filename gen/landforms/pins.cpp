#include "scarp/gen/landforms/pins.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "scarp/core/error.hpp"
#include "scarp/core/geo/lines.hpp"
#include "scarp/core/limits.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/gen/maths/tile.hpp"

namespace scarp {
namespace {

constexpr std::size_t most_pins = 4'000'000;

/// In the pins' own range of heights over the longer side. No ground is so steep.
constexpr double contradicting_slope = 1000;

enum class Rank { point, vertex, between };

struct Candidate {
  int y;
  int x;
  Rank rank;
  SpotHeight spot;

  auto order() const { return std::tuple(y, x, rank == Rank::between, spot.place.y, spot.place.x); }
};

/// The part of a step from `start` that lies from −1 to `end`, as shares of the step.
void clip(double start, double step, double end, double& first, double& last) {
  if (step == 0) last = start < -1 || start > end ? -1 : last;
  if (step == 0) return;
  const auto [enter, leave] = std::minmax({(-1 - start) / step, (end - start) / step});
  first = std::max(first, enter);
  last = std::min(last, leave);
}

std::vector<Candidate> candidates_of(const Terrain& terrain, std::span<const PinnedLine> lines,
                                     NoteCount& lost) {
  const MapFrame frame(terrain);
  const Size size = terrain.heights.size();
  const Size period = period_of(terrain);
  const bool is_sphere = terrain.domain == Domain::sphere;
  std::vector<Candidate> all;
  const auto add = [&](SpotHeight spot, Rank rank) {
    if (is_sphere) spot.place.x -= size.width * std::floor((spot.place.x + 0.5) / size.width);
    const auto nearest = [](double at, int count) {
      return std::clamp(static_cast<int>(std::lround(at)), 0, count - 1);
    };
    const int x = nearest(spot.place.x, size.width) % period.width;
    const int y = nearest(spot.place.y, size.height) % period.height;
    if (frame.covers(spot.place) && !std::isnan(terrain.heights(x, y)))
      return all.push_back({y, x, rank, spot});
    if (rank != Rank::between) lost.add();
  };
  for (const PinnedLine& line : lines) {
    for (const SpotHeight& vertex : line) add(vertex, line.size() == 1 ? Rank::point : Rank::vertex);
    for (std::size_t n = 1; n < line.size() && all.size() <= most_pins; ++n) {
      const auto [from, height] = line[n - 1];
      Point step{line[n].place.x - from.x, line[n].place.y - from.y};
      if (is_sphere) step.x = std::remainder(step.x, size.width);
      double first = 0;
      double last = std::isnan(step.x + step.y) ? -1 : 1;
      if (!is_sphere) clip(from.x, step.x, size.width, first, last);
      clip(from.y, step.y, size.height, first, last);
      const int count =
          first < last
              ? static_cast<int>(std::ceil((last - first) * std::max(std::abs(step.x), std::abs(step.y))))
              : 0;
      for (int part = 1; part < count; ++part) {
        const double share = first + (last - first) * part / count;
        add({{from.x + share * step.x, from.y + share * step.y}, height + share * (line[n].height - height)},
            Rank::between);
      }
    }
    if (all.size() > most_pins)
      refuse(fmt::format("there are more than {} pins, which is the limit", most_pins));
  }
  std::ranges::stable_sort(all, {}, &Candidate::order);
  return all;
}

struct Corner {
  int x;
  int y;
  double weight;
};

/// The weights sum to 1, and a hole has none.
std::array<Corner, 4> corners_of(const Terrain& terrain, Point place) {
  // A place that is this near a column or a row was meant to lie on it.
  constexpr double rounding = 1e-6;
  const Size period = period_of(terrain);
  const auto on_axis = [](double at, int step, int count, bool wraps) {
    at = std::abs(at - std::round(at)) < rounding ? std::round(at) : at;
    const int sample = static_cast<int>(std::floor(at)) + step;
    return std::pair(wraps ? (sample + count) % count : std::min(sample, count - 1),
                     1 - std::abs(at - sample));
  };
  std::array<Corner, 4> corners{};
  double sum = 0;
  for (int n = 0; n < 4; ++n) {
    const auto [x, across] =
        on_axis(place.x, n % 2, period.width, terrain.is_periodic || terrain.domain == Domain::sphere);
    const auto [y, down] = on_axis(place.y, n / 2, period.height, terrain.is_periodic);
    corners[n] = {x, y, std::isnan(terrain.heights(x, y)) ? 0 : across * down};
    sum += corners[n].weight;
  }
  for (Corner& corner : corners) corner.weight /= sum;
  return corners;
}

double height_at(const Grid<float>& heights, const std::array<Corner, 4>& corners) {
  double sum = 0;
  for (const auto& [x, y, weight] : corners) sum += weight > 0 ? weight * heights(x, y) : 0;
  return sum;
}

}  // namespace

double height_under(const Terrain& terrain, Point place) {
  return height_at(terrain.heights, corners_of(terrain, place));
}

void meet(Terrain& terrain, std::span<const Scattered> pins) {
  constexpr int sweeps = 12;
  std::vector<std::array<Corner, 4>> around;
  for (const Scattered& pin : pins) around.push_back(corners_of(terrain, pin.place));
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (std::size_t n = 0; n < pins.size(); ++n) {
      double squares = 0;
      for (const Corner& corner : around[n]) squares += corner.weight * corner.weight;
      const double step = (pins[n].value - height_at(terrain.heights, around[n])) / squares;
      for (const auto& [x, y, weight] : around[n])
        terrain.heights(x, y) = static_cast<float>(terrain.heights(x, y) + step * weight);
    }
  }
}

Pins pins_on(const Terrain& terrain, std::span<const PinnedLine> lines) {
  NoteCount lost;
  NoteCount crowded;
  const std::vector<Candidate> all = candidates_of(terrain, lines, lost);
  if (all.empty()) refuse("no pin lies on the terrain's ground. Its " + MapFrame(terrain).span_in_words());
  const auto [lowest, highest] =
      std::ranges::minmax(all, {}, [](const Candidate& pin) { return pin.spot.height; });
  const double steepest = contradicting_slope * (highest.spot.height - lowest.spot.height) /
                          std::max(terrain.heights.width(), terrain.heights.height());
  Pins pins;
  for (auto first = all.begin(), next = first; first != all.end(); first = next) {
    double sum = 0;
    Point offset;
    int count = 0;
    for (; next != all.end() && next->x == first->x && next->y == first->y; ++next) {
      if (next->rank == Rank::between && first->rank != Rank::between) continue;
      sum += next->spot.height;
      if (next->rank == Rank::point) {
        const Point at = next->spot.place;
        offset = {offset.x + (at.x - std::round(at.x)), offset.y + (at.y - std::round(at.y))};
      }
      if (count++ == 0 || next->rank == Rank::between) continue;
      const SpotHeight& other = std::prev(next)->spot;
      if (std::abs(next->spot.height - other.height) >
          steepest * distance_between(next->spot.place, other.place)) {
        const MapPoint at = MapFrame(terrain).coordinates_of(other.place);
        refuse(
            fmt::format("two pins contradict each other: at {:.8g}, {:.8g} they give the heights {} and {}",
                        at.x, at.y, other.height, next->spot.height));
      }
      if (next->spot.height != other.height && next->rank == Rank::point) crowded.add();
    }
    const auto [width, height] = terrain.heights.size();
    const double margin = terrain.domain == Domain::sphere || terrain.is_periodic ? 0.5 : 0;
    const Point place{
        std::clamp(first->x + offset.x / count, -margin, width - 1 + margin),
        std::clamp(first->y + offset.y / count, terrain.is_periodic ? -margin : 0, height - 1.0)};
    pins.heights.push_back({place, sum / count});
  }
  lost.report("pin", "off its ground, left out", pins.notes);
  crowded.report("pin", "on the same sample as another, which takes their mean; a larger size parts them",
                 pins.notes);
  for (std::string& note : pins.notes) note.insert(0, "The terrain ");
  return pins;
}

}  // namespace scarp
