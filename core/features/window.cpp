#include "scarp/core/features/window.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "scarp/core/features/longitudes.hpp"
#include "scarp/core/geo/lines.hpp"

namespace scarp {
namespace {

using Line = std::vector<Point>;

constexpr int probes_across = 64;
constexpr double margin_share = 1.0 / 16;  // Of the box: more than can lie between two probes.

// A line that is straight in its own system is cut into steps of this share of the window, and of a degree.
constexpr double longest_step_share = 1.0 / 256;
constexpr double longest_step_degrees = 0.25;
constexpr int most_cuts = 64;

// A step that is longer than this share of the terrain is halved. One that stays so is a cut in the
// projection.
constexpr double longest_leap_share = 1.0 / 128;
constexpr int most_halvings = 12;

bool is_finite(Point at) { return std::isfinite(at.x + at.y); }
double diagonal_of(const Extent& box) { return std::hypot(box.east - box.west, box.north - box.south); }

/// Sets the box's west and east to the shortest arc that holds every longitude.
void fit_longitudes(Line& points, Extent& box) {
  for (Point& at : points) at.x = std::remainder(at.x, full_turn);
  std::ranges::sort(points, {}, &Point::x);
  box.west = points.front().x;
  box.east = points.back().x;
  for (std::size_t i = 1; i < points.size(); ++i) {
    if (points[i - 1].x + full_turn - points[i].x >= box.east - box.west) continue;
    box.west = points[i].x;
    box.east = points[i - 1].x + full_turn;
  }
}

/// Empty if the terrain reaches beyond the edge of either system, so that probes cannot bound it.
std::optional<Extent> footprint(const FrameTransform& transform, bool in_degrees) {
  const Size size = transform.frame().size();
  Line probes;
  for (int row = 0; row <= probes_across; ++row) {
    for (int column = 0; column <= probes_across; ++column)
      probes.push_back(
          {1.0 * size.width * column / probes_across - 0.5, 1.0 * size.height * row / probes_across - 0.5});
  }
  transform.from_samples(probes);
  if (!std::ranges::all_of(probes, is_finite)) return std::nullopt;
  Extent box = extent_of(probes);
  if (in_degrees) fit_longitudes(probes, box);
  const Point margin{margin_share * (box.east - box.west), margin_share * (box.north - box.south)};
  box = {box.west - margin.x, box.south - margin.y, box.east + margin.x, box.north + margin.y};
  if (in_degrees && std::max(box.north, -box.south) >= 90) box.east = box.west + full_turn;
  return box;
}

}  // namespace

Extent extent_of(std::span<const Point> points, Extent box) {
  for (const Point at : points)
    box = {std::min(box.west, at.x), std::min(box.south, at.y), std::max(box.east, at.x),
           std::max(box.north, at.y)};
  return box;
}

Window::Window(FrameTransform transform, const Extent& layer, bool in_degrees)
    : transform_(std::move(transform)),
      in_degrees_(in_degrees),
      box_(footprint(transform_, in_degrees).value_or(in_degrees ? Extent{-180, -91, 180, 91} : layer)),
      longest_step_(longest_step_share * std::min(diagonal_of(box_), diagonal_of(layer))) {
  if (in_degrees) longest_step_ = std::min(longest_step_share * diagonal_of(box_), longest_step_degrees);
}

std::optional<Extent> Window::part_of(const Extent& extent) const {
  Extent part{extent.west, std::max(extent.south, box_.south), extent.east,
              std::min(extent.north, box_.north)};
  if (!(part.south <= part.north)) return std::nullopt;
  if (in_degrees_ && box_.east - box_.west >= full_turn) return part;
  const double apart = std::midpoint(extent.west, extent.east) - std::midpoint(box_.west, box_.east);
  const double shift = in_degrees_ ? full_turn * std::round(apart / full_turn) : 0;
  part.west = std::max(part.west, box_.west + shift);
  part.east = std::min(part.east, box_.east + shift);
  return part.west <= part.east ? std::optional(part) : std::nullopt;
}

Line Window::samples_at(Line points) const {
  for (Point& at : points) {
    if (in_degrees_) at = {std::remainder(at.x, full_turn), std::clamp(at.y, -90.0, 90.0)};
  }
  transform_.to_samples(points);
  return points;
}

Line Window::carry_points(std::span<const Point> points) const {
  const auto is_near = [&](Point at) { return part_of({at.x, at.y, at.x, at.y}).has_value(); };
  Line near;
  std::ranges::copy_if(points, std::back_inserter(near), is_near);
  near = samples_at(std::move(near));
  Line samples(points.size(), {NAN, NAN});
  for (std::size_t i = 0, next = 0; i < points.size(); ++i) {
    if (is_near(points[i]) && transform_.frame().covers(near[next++])) samples[i] = near[next - 1];
  }
  return samples;
}

void Window::cut(Point from, Point to, int halvings, std::vector<Line>& pieces) const {
  if (!part_of(extent_of(std::array{from, to}))) return;
  if (halvings == most_cuts || std::hypot(to.x - from.x, to.y - from.y) <= longest_step_)
    return add_step(from, to, pieces);
  cut(from, part_way(from, to, 0.5), halvings + 1, pieces);
  cut(part_way(from, to, 0.5), to, halvings + 1, pieces);
}

void Window::follow(const Vertex& from, const Vertex& to, int halvings, std::vector<Line>& runs) const {
  if (!is_finite(from.sample) && !is_finite(to.sample)) return;
  if (is_finite(from.sample) && is_finite(to.sample)) {
    const auto [width, height] = transform_.frame().size();
    const Extent step = extent_of(std::array{from.sample, to.sample});
    if (step.east < -1 || step.west > width || step.north < -1 || step.south > height) return;
    if (diagonal_of(step) <= longest_leap_share * std::hypot(width, height))
      return add_step(from.sample, to.sample, runs);
  }
  if (halvings == most_halvings) return;
  const Point stored = part_way(from.stored, to.stored, 0.5);
  const Vertex middle{stored, samples_at({stored}).front()};
  follow(from, middle, halvings + 1, runs);
  follow(middle, to, halvings + 1, runs);
}

void Window::carry_line(std::span<const Point> line, std::vector<Line>& runs) const {
  if (!part_of(extent_of(line))) return;
  std::vector<Line> pieces;
  for (std::size_t i = 1; i < line.size(); ++i) cut(line[i - 1], line[i], 0, pieces);
  for (const Line& piece : pieces) {
    const Line samples = samples_at(piece);
    for (std::size_t i = 1; i < piece.size(); ++i)
      follow({piece[i - 1], samples[i - 1]}, {piece[i], samples[i]}, 0, runs);
  }
}

RingIndex::RingIndex(std::span<const Ring> rings, const Window& window) : in_degrees_(window.in_degrees()) {
  constexpr std::size_t edges_a_band = 4;
  constexpr std::size_t most_bands = 4096;
  std::vector<Edge> edges;
  for (const auto& [points, is_hole, owner] : rings) {
    for (std::size_t i = 1; i < points.size(); ++i) {
      const auto [low, high] = std::minmax(points[i - 1].y, points[i].y);
      if (low == high || high < window.box().south || low > window.box().north) continue;
      edges.push_back({points[i - 1], points[i], owner});
      box_ = extent_of(std::span(points).subspan(i - 1, 2), box_);
    }
  }
  box_.south = std::max(box_.south, window.box().south);
  box_.north = std::min(box_.north, window.box().north);
  if (!(box_.south < box_.north)) return;
  bands_.resize(std::min(edges.size() / edges_a_band + 1, most_bands));
  for (const auto& edge : edges) {
    const auto [low, high] = std::minmax(edge.from.y, edge.to.y);
    for (std::size_t i = band(low); i <= band(high); ++i) bands_[i].push_back(edge);
  }
}

std::size_t RingIndex::band(double y) const {
  const auto count = static_cast<double>(bands_.size());
  const double place = count * (y - box_.south) / (box_.north - box_.south);
  return place > 0 ? static_cast<std::size_t>(std::min(place, count - 1)) : 0;
}

std::optional<int> RingIndex::holder(Point at) const {
  if (bands_.empty() || !is_finite(at) || at.y < box_.south || at.y > box_.north) return std::nullopt;
  // In degrees it is each of the points a whole turn apart, from the first that is east of the box's edge.
  if (in_degrees_) at.x += full_turn * std::ceil((box_.west - at.x) / full_turn);
  int winding = 0;
  int last = 0;
  for (const auto& [from, to, owner] : bands_[band(at.y)]) {
    if (owner != last && winding != 0) break;
    last = owner;
    if ((from.y <= at.y) == (to.y <= at.y)) continue;
    const double ahead = from.x + (to.x - from.x) * (at.y - from.y) / (to.y - from.y) - at.x;
    if (!(ahead > 0)) continue;
    const int crossings = in_degrees_ ? static_cast<int>(std::ceil(ahead / full_turn)) : 1;
    winding += from.y < to.y ? crossings : -crossings;
  }
  return winding != 0 ? std::optional(last) : std::nullopt;
}

}  // namespace scarp
