#include "scarp/render/marks/page_projector.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <numbers>
#include <utility>

#include "scarp/core/parallel.hpp"

namespace scarp {
namespace {

// All in pixels.
constexpr double longest_step = 2;
constexpr double end_precision = 1.0 / 16;
constexpr double unseen_bend = 0.1;

constexpr int most_halvings = 20;  // A gap that is still there is a cut in the projection.
constexpr std::size_t segments_a_task = 512;

/// Halves a curve until its pieces are short, and closes in on each place where it comes into sight.
struct CurveTracer {
  struct Stop {
    double along;
    std::optional<PagePoint> seen;

    bool shows() const { return seen && seen->shows; }
  };

  const PageCurve& curve;
  const PageBox& box;
  double pixel;
  std::vector<Polyline>& runs;

  Stop stop_at(double along) const { return {along, curve(along)}; }

  void follow(const Stop& from, const Stop& to, int halvings) const {
    if (!from.seen && !to.seen) return;
    if (from.seen && to.seen) {
      const Point a = from.seen->at;
      const Point b = to.seen->at;
      const double length = distance_between(a, b);
      if (!box.grown(length).holds(a) && !box.grown(length).holds(b)) return;
      if (length <= pixel * (from.shows() == to.shows() ? longest_step : end_precision)) {
        if (from.shows() && to.shows()) add_step(a, b, runs);
        return;
      }
    }
    if (halvings == most_halvings) return;
    const Stop middle = stop_at((from.along + to.along) / 2);
    follow(from, middle, halvings + 1);
    follow(middle, to, halvings + 1);
  }
};

/// Douglas and Peucker's method. Adds all that it keeps but the first point.
void add_bends(std::span<const Point> line, double tolerance, Polyline& kept) {
  std::size_t farthest = 0;
  double most = tolerance * tolerance;
  for (std::size_t i = 1; i + 1 < line.size(); ++i) {
    if (const double square = squared_distance_to_segment(line[i], line.front(), line.back()); square > most)
      std::tie(most, farthest) = std::pair(square, i);
  }
  if (farthest == 0) return kept.push_back(line.back());
  add_bends(line.first(farthest + 1), tolerance, kept);
  add_bends(line.subspan(farthest), tolerance, kept);
}

Polyline simplified(std::span<const Point> line, double tolerance) {
  constexpr std::size_t stretch = 1024;  // Bounds the time and the depth on a line that is all bends.
  Polyline kept{line.front()};
  for (std::size_t first = 0; first + 1 < line.size(); first += stretch)
    add_bends(line.subspan(first, std::min(stretch + 1, line.size() - first)), tolerance, kept);
  return kept;
}

}  // namespace

Point way_between(Point from, Point to) {
  const double length = distance_between(from, to);
  return length > 0 ? Point{(to.x - from.x) / length, (to.y - from.y) / length} : Point{0, -1};
}

double reading_angle(Point way) {
  constexpr double upright = 1e-6;
  return std::abs(way.x) < upright ? -90 : std::atan(way.y / way.x) * 180 / std::numbers::pi;
}

PageProjector::PageProjector(const View& view, const World& world, const MapFrame& frame,
                             const PageBox& picture, double pixel)
    : view_(view),
      world_(world),
      frame_(frame),
      corner_{picture.left, picture.top},
      box_(picture),
      pixel_(pixel) {
  if (!view.map_grid()) return;
  const Point first = on_page(view.map_grid()->corners().first);
  const Point last = on_page(view.map_grid()->corners().second);
  box_ = {std::max(box_.left, first.x), std::max(box_.top, first.y), std::min(box_.right, last.x),
          std::min(box_.bottom, last.y)};
}

std::optional<PagePoint> PageProjector::on_page(const std::optional<PicturePoint>& found) const {
  if (!found) return std::nullopt;
  const Point at = on_page(found->pixel);
  return PagePoint{at, !found->is_hidden && box_.grown(end_precision * pixel_).holds(at)};
}

std::optional<PagePoint> PageProjector::locate(Point sample) const {
  std::optional<PagePoint> seen =
      std::isfinite(sample.x + sample.y) ? on_page(view_.locate(sample)) : std::nullopt;
  if (seen && !wraps()) seen->shows &= frame_.covers(sample);
  return seen;
}

Extent PageProjector::degrees_shown() const {
  constexpr int steps = 64;
  Extent shown{HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
  const double middle = view_.lon_lat_at(in_picture(box_.centre())).value_or(LonLat()).lon;
  for (int row = 0; row <= steps; ++row) {
    for (int column = 0; column <= steps; ++column) {
      const std::optional<LonLat> place = view_.lon_lat_at(
          in_picture({box_.left + box_.width() * column / steps, box_.top + box_.height() * row / steps}));
      if (!place) continue;
      // Within half a turn of the middle, so that a map may cross the dateline.
      const double lon = middle + std::remainder(place->lon - middle, 360);
      shown = {std::min(shown.west, lon), std::min(shown.south, place->lat), std::max(shown.east, lon),
               std::max(shown.north, place->lat)};
    }
  }
  for (const double pole : {-90, 90}) {
    const std::optional<PagePoint> seen = locate(LonLat{middle, pole});
    if (seen && seen->shows && box_.grown(-pixel_).holds(seen->at))
      shown = {middle - 180, std::min(shown.south, pole), middle + 180, std::max(shown.north, pole)};
  }
  return shown;
}

std::vector<Polyline> PageProjector::showing(LonLat from, LonLat to) const {
  constexpr int steps = 256;
  std::vector<Polyline> runs;
  follow(
      [&](double along) {
        return locate(LonLat{std::lerp(from.lon, to.lon, along), std::lerp(from.lat, to.lat, along)});
      },
      steps, runs);
  return tidied(std::move(runs));
}

std::optional<Point> PageProjector::project(const Vec3& point) const {
  const std::optional<Vec2> place = view_.camera()->place_of(point);
  return place ? std::optional(on_page(*place)) : std::nullopt;
}

void PageProjector::follow(const PageCurve& curve, int steps, std::vector<Polyline>& runs) const {
  const CurveTracer follower{curve, box_, pixel_, runs};
  CurveTracer::Stop last = follower.stop_at(0);
  for (int step = 1; step <= steps; ++step) {
    const CurveTracer::Stop next = follower.stop_at(static_cast<double>(step) / steps);
    follower.follow(std::exchange(last, next), next, 0);
  }
}

void PageProjector::follow_ground(Point from, Point to, std::vector<Polyline>& runs) const {
  if (!std::isfinite(from.x + from.y + to.x + to.y)) return;
  const Size size = frame_.size();
  Span inside{0, 1};
  const auto keep_within = [&](double start, double end, int samples) {
    if (start == end) return start >= -1 && start <= samples;
    const auto [enter, leave] =
        std::minmax({(-1 - start) / (end - start), (samples - start) / (end - start)});
    inside = {std::max(inside.enter, static_cast<float>(enter)),
              std::min(inside.leave, static_cast<float>(leave))};
    return inside.enter < inside.leave;
  };
  if (!wraps() && !(keep_within(from.x, to.x, size.width) && keep_within(from.y, to.y, size.height))) return;
  const Point start = part_way(from, to, inside.enter);
  const Point end = part_way(from, to, inside.leave);
  // Seen end on, a line is short on the page however much ground it crosses.
  const double stride = std::max(size.width, size.height) / 256.0;
  follow([&](double along) { return locate(part_way(start, end, along)); },
         1 + static_cast<int>(distance_between(start, end) / stride), runs);
}

std::vector<Polyline> PageProjector::showing(std::span<const Polyline> lines) const {
  std::vector<std::span<const Point>> stretches;
  for (const Polyline& line : lines) {
    for (std::size_t first = 0; first + 1 < line.size(); first += segments_a_task) {
      stretches.push_back(std::span(line).subspan(first, std::min(segments_a_task + 1, line.size() - first)));
    }
  }
  std::vector<std::vector<Polyline>> found(stretches.size());
  parallel_for(static_cast<int>(stretches.size()), [&](int index) {
    const std::span<const Point> stretch = stretches[index];
    for (std::size_t i = 1; i < stretch.size(); ++i) follow_ground(stretch[i - 1], stretch[i], found[index]);
  });
  std::vector<Polyline> runs;
  for (std::vector<Polyline>& some : found) std::ranges::move(some, std::back_inserter(runs));
  return tidied(std::move(runs));
}

std::vector<Polyline> PageProjector::tidied(std::vector<Polyline> runs) const {
  std::multimap<std::pair<double, double>, std::size_t> by_start;
  for (std::size_t i = 0; i < runs.size(); ++i) by_start.emplace(std::pair(runs[i][0].x, runs[i][0].y), i);
  std::vector<Polyline> joined;
  for (Polyline& run : runs) {
    if (run.empty()) continue;
    Polyline& line = joined.emplace_back(std::exchange(run, {}));
    for (auto next = by_start.end();
         (next = by_start.find({line.back().x, line.back().y})) != by_start.end();) {
      const Polyline more = std::exchange(runs[next->second], {});
      if (!more.empty()) line.insert(line.end(), more.begin() + 1, more.end());
      by_start.erase(next);
    }
  }
  parallel_for(static_cast<int>(joined.size()),
               [&](int i) { joined[i] = simplified(joined[i], unseen_bend * pixel_); });
  return joined;
}

}  // namespace scarp
