#include "scarp/render/marks/overlays.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "scarp/core/drawing/type.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/gen/measure/statistics.hpp"

namespace scarp {
namespace {

constexpr double most_survey_cells = 2e6;
constexpr double least_dot_radius = 0.8 * millimetres_per_point;
constexpr double dot_radius_per_width = 1.2;

/// Whether a sample is inside any of some rings, by their winding number.
class Region {
 public:
  /// `turn` is the period of x, or 0.
  Region(std::span<const Polyline> rings, int rows, double turn)
      : bands_(std::min(rows, 4096)), bands_per_row_(static_cast<double>(bands_.size()) / rows), turn_(turn) {
    for (const Polyline& ring : rings) {
      std::optional<Point> last;
      const auto reach = [&](Point next) {
        if (!std::isfinite(next.x + next.y)) return;
        if (last && last->y != next.y) {
          for (auto i = band(std::min(last->y, next.y)); i <= band(std::max(last->y, next.y)); ++i) {
            bands_[i].push_back({*last, next});
          }
        }
        last = next;
      };
      std::ranges::for_each(ring, reach);
      // Its start may have been lost to the projection.
      const auto first = std::ranges::find_if(ring, [](Point at) { return std::isfinite(at.x + at.y); });
      if (first != ring.end()) reach(*first);
    }
  }

  bool holds(Point at) const {
    const int beyond = turn_ > 0 ? winding({at.x - turn_, at.y}) + winding({at.x + turn_, at.y}) : 0;
    return winding(at) + beyond != 0;
  }

 private:
  std::size_t band(double y) const {
    return static_cast<std::size_t>(
        std::clamp((y + 0.5) * bands_per_row_, 0.0, static_cast<double>(bands_.size() - 1)));
  }

  int winding(Point at) const {
    int turns = 0;
    for (const auto& [from, to] : bands_[band(at.y)]) {
      if ((from.y <= at.y) == (to.y <= at.y)) continue;
      if (from.x + (to.x - from.x) * (at.y - from.y) / (to.y - from.y) > at.x)
        turns += from.y < to.y ? 1 : -1;
    }
    return turns;
  }

  std::vector<std::vector<std::pair<Point, Point>>> bands_;
  double bands_per_row_;
  double turn_;
};

Region region_of(std::span<const Polyline> rings, const Overlook& overlook) {
  const Size size = overlook.frame().size();
  return {rings, size.height, overlook.wraps() ? size.width : 0.0};
}

/// What shows of an area is bounded by ridges as well as by its rings, so it is found from the picture's
/// side: by which ground each pixel sees.
std::vector<Polyline> showing_area(std::span<const Polyline> rings, const Overlook& overlook) {
  const Region region = region_of(rings, overlook);
  const PageBox& box = overlook.box();
  const double cell = std::max(overlook.pixel(), std::sqrt(box.width() * box.height() / most_survey_cells));
  Grid<float> inside({std::max(1, static_cast<int>(std::lround(box.width() / cell))),
                      std::max(1, static_cast<int>(std::lround(box.height() / cell)))});
  const auto on_page = [&](Point place) {
    return Point{box.left + box.width() * (place.x + 0.5) / inside.width(),
                 box.top + box.height() * (place.y + 0.5) / inside.height()};
  };
  parallel_for(inside.height(), [&](int y) {
    for (int x = 0; x < inside.width(); ++x) {
      const std::optional<Point> sample = overlook.sample_at(on_page({1.0 * x, 1.0 * y}));
      inside(x, y) = sample && region.holds(*sample) ? 1 : 0;
    }
  });
  std::vector<Polyline> outlines = coastlines(inside, 0.5f);
  for (Polyline& outline : outlines) {
    outline.push_back(outline.front());
    std::ranges::transform(outline, outline.begin(), on_page);
  }
  return overlook.tidied(std::move(outlines));
}

/// Places along the longest run, from its middle outward.
std::vector<Point> anchors_on(const std::vector<Polyline>& runs) {
  const auto length_of = [](const Polyline& run) {
    double length = 0;
    for (std::size_t i = 1; i < run.size(); ++i) length += distance_between(run[i - 1], run[i]);
    return length;
  };
  if (runs.empty()) return {};
  const Polyline& run = *std::ranges::max_element(runs, {}, length_of);
  std::vector<Point> anchors;
  for (const double share : {0.5, 0.35, 0.65, 0.2, 0.8}) {
    double rest = share * length_of(run);
    for (std::size_t i = 1; i < run.size() && rest > 0; ++i) {
      const double step = distance_between(run[i - 1], run[i]);
      if (rest <= step) anchors.push_back(part_way(run[i - 1], run[i], rest / step));
      rest -= step;
    }
  }
  return anchors;
}

/// Places inside an area that show, nearest to their own middle first.
std::vector<Point> anchors_in(const Feature& feature, const Overlook& overlook) {
  constexpr int side = 15;
  constexpr std::size_t most_anchors = 5;
  const Size size = overlook.frame().size();
  PageBox bounds{HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
  for (const Polyline& ring : feature.rings) {
    for (const Point at : ring) {
      bounds = {std::fmin(bounds.left, at.x), std::fmin(bounds.top, at.y), std::fmax(bounds.right, at.x),
                std::fmax(bounds.bottom, at.y)};
    }
  }
  if (!overlook.wraps()) {
    bounds = {std::max(bounds.left, 0.0), std::max(bounds.top, 0.0), std::min(bounds.right, size.width - 1.0),
              std::min(bounds.bottom, size.height - 1.0)};
  }
  if (!(bounds.width() >= 0 && bounds.height() >= 0)) return {};
  const Region region(feature.rings, 1, 0);
  std::vector<Point> anchors;
  Point sum;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const Point sample{bounds.left + bounds.width() * (column + 0.5) / side,
                         bounds.top + bounds.height() * (row + 0.5) / side};
      const std::optional<Glimpse> seen = region.holds(sample) ? overlook.locate(sample) : std::nullopt;
      if (seen && seen->shows) sum = moved(sum, anchors.emplace_back(seen->at), 1);
    }
  }
  if (anchors.empty()) return {};
  const Point middle = moved({}, sum, 1 / static_cast<double>(anchors.size()));
  std::ranges::sort(anchors, {}, [&](Point at) { return distance_between(at, middle); });
  anchors.resize(std::min(anchors.size(), most_anchors));
  return anchors;
}

/// `names` has one for each point, which may be empty.
void report_lost_points(std::vector<std::string> names, std::string_view where,
                        std::vector<std::string>& doubts) {
  constexpr std::size_t most_named = 5;
  const std::size_t count = names.size();
  if (count == 0) return;
  std::erase(names, "");
  if (names.size() > most_named) {
    names.resize(most_named);
    names.emplace_back("…");
  }
  std::ranges::transform(names, names.begin(), plain_line);
  doubts.push_back(fmt::format("has {} point{} {}{}{}.", count, count > 1 ? "s" : "", where,
                               names.empty() ? "" : ": ", fmt::join(names, ", ")));
}

}  // namespace

double spot_radius(const OverlaySettings& settings) {
  return least_dot_radius + dot_radius_per_width * settings.width * millimetres_per_point;
}

DrawnOverlay draw_overlay(Board& board, const Overlook& overlook, const OverlaySettings& settings,
                          const OverlayFeatures& overlay) {
  const std::vector<Feature>& features = overlay.features;
  const double width = settings.width * millimetres_per_point;
  const Colour colour = board.printed(settings.colour);
  std::vector<Polyline> rings;
  std::vector<Polyline> lines;
  for (const Feature& feature : features) {
    rings.insert(rings.end(), feature.rings.begin(), feature.rings.end());
    lines.insert(lines.end(), feature.lines.begin(), feature.lines.end());
  }
  if (!rings.empty() && settings.fill > 0) {
    board.sketch().shape(showing_area(rings, overlook), {.fill = colour, .opacity = settings.fill});
  }
  if (width > 0) {
    lines.insert(lines.end(), rings.begin(), rings.end());
    std::vector<Polyline> runs = overlook.showing(lines);
    for (const Polyline& run : runs) board.take(run, Taken::by_line);
    // Without its hue, a line needs a casing to stand out from grey ground.
    if (colour != settings.colour) board.sketch().lines(runs, {.stroke = white_paper, .width = 1.8 * width});
    board.sketch().lines(std::move(runs), {.stroke = colour, .width = width, .dashed = settings.dashed});
  }

  const double radius = spot_radius(settings);
  DrawnOverlay drawn;
  std::vector<std::string> hidden;
  for (const Feature& feature : features) {
    Callout callout{feature.name, {}, radius};
    for (const Point sample : feature.points) {
      const std::optional<Glimpse> seen = overlook.locate(sample);
      if (seen && seen->shows) {
        draw_spot(board, callout.anchors.emplace_back(seen->at), radius, settings.colour);
      } else {
        hidden.push_back(feature.name);
      }
    }
    if (feature.name.empty()) continue;
    if (callout.anchors.empty()) {
      callout.anchors =
          feature.lines.empty() ? anchors_in(feature, overlook) : anchors_on(overlook.showing(feature.lines));
      callout.clearance = width / 2;
    }
    if (!callout.anchors.empty()) drawn.callouts.push_back(std::move(callout));
  }
  if (settings.label && std::ranges::all_of(features, &std::string::empty, &Feature::name))
    drawn.doubts.push_back(
        fmt::format("has no labels, because its field '{}' is empty on this terrain.", *settings.label));
  report_lost_points(overlay.far_points, "off the terrain", drawn.doubts);
  report_lost_points(hidden, "hidden or out of the picture", drawn.doubts);
  return drawn;
}

}  // namespace scarp
