#include "scarp/render/marks/overlays.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "scarp/core/parallel.hpp"
#include "scarp/gen/measure/statistics.hpp"

namespace scarp {
namespace {

constexpr double most_survey_cells = 2e6;
constexpr double least_dot_radius = 0.8 * millimetres_per_point;
constexpr double dot_radius_per_width = 1.2;

/// What shows of an area is bounded by ridges as well as by its rings, so it is found from the picture's
/// side: by which ground each pixel sees.
std::vector<Polyline> showing_area(const OverlayFeatures& overlay, const PageProjector& projector) {
  return projector.tidied(area_outlines(overlay, projector.box(), projector.pixel(),
                                        [&](Point at) { return projector.sample_at(at); }));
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
std::vector<Point> anchors_in(const Feature& feature, const PageProjector& projector) {
  constexpr std::size_t most_anchors = 5;
  std::vector<Point> anchors;
  Point sum;
  for (const Point sample : feature.interior) {
    const std::optional<PagePoint> seen = projector.locate(sample);
    if (seen && seen->shows) sum = moved(sum, anchors.emplace_back(seen->at), 1);
  }
  if (anchors.empty()) return {};
  const Point middle = moved({}, sum, 1 / static_cast<double>(anchors.size()));
  std::ranges::sort(anchors, {}, [&](Point at) { return distance_between(at, middle); });
  anchors.resize(std::min(anchors.size(), most_anchors));
  return anchors;
}

}  // namespace

std::vector<Polyline> area_outlines(const OverlayFeatures& overlay, const PageBox& box, double pixel,
                                    const std::function<std::optional<Point>(Point)>& sample_at) {
  const double cell = std::max(pixel, std::sqrt(box.width() * box.height() / most_survey_cells));
  Grid<float> inside({std::max(1, static_cast<int>(std::lround(box.width() / cell))),
                      std::max(1, static_cast<int>(std::lround(box.height() / cell)))});
  const auto on_page = [&](Point place) {
    return Point{box.left + box.width() * (place.x + 0.5) / inside.width(),
                 box.top + box.height() * (place.y + 0.5) / inside.height()};
  };
  parallel_for(inside.height(), [&](int y) {
    std::vector<Point> samples(inside.width());
    for (int x = 0; x < inside.width(); ++x)
      samples[x] = sample_at(on_page({1.0 * x, 1.0 * y})).value_or(Point{NAN, NAN});
    for (const OverlayFeatures::AreaTest& test : overlay.areas) test(samples, inside.row(y));
  });
  std::vector<Polyline> outlines = coastlines(inside, 0.5f);
  for (Polyline& outline : outlines) {
    outline.push_back(outline.front());
    std::ranges::transform(outline, outline.begin(), on_page);
  }
  return outlines;
}

OverlayFeatures read_overlay(const OverlaySettings& settings, const MapFrame& frame) {
  return read_features(
      *settings.file,
      {settings.label.value_or(""), settings.layer.value_or(""), settings.crs.value_or(""), settings.join},
      frame);
}

double dot_radius(const OverlaySettings& settings) {
  return least_dot_radius + dot_radius_per_width * settings.width * millimetres_per_point;
}

DrawnOverlay draw_overlay(MarkCanvas& canvas, const PageProjector& projector, const OverlaySettings& settings,
                          const OverlayFeatures& overlay) {
  const std::vector<Feature>& features = overlay.features;
  const double width = settings.width * millimetres_per_point;
  const Colour colour = canvas.printed(settings.colour);
  if (!overlay.areas.empty() && settings.fill > 0)
    canvas.sketch().shape(showing_area(overlay, projector), {.fill = colour, .opacity = settings.fill});
  if (width > 0) {
    std::vector<Polyline> runs = projector.showing(overlay.strokes());
    for (const Polyline& run : runs) canvas.take(run, Occupancy::by_line);
    // Without its hue, a line needs a casing to stand out from grey ground.
    if (colour != settings.colour) canvas.sketch().lines(runs, {.stroke = white_paper, .width = 1.8 * width});
    canvas.sketch().lines(std::move(runs), {.stroke = colour, .width = width, .dashed = settings.dashed});
  }

  const double radius = dot_radius(settings);
  DrawnOverlay drawn{.warnings = overlay.notes};
  NoteCount hidden;
  for (const Feature& feature : features) {
    Callout callout{feature.name, {}, radius};
    for (const Point sample : feature.points) {
      const std::optional<PagePoint> seen = projector.locate(sample);
      if (seen && seen->shows) {
        draw_dot(canvas, callout.anchors.emplace_back(seen->at), radius, settings.colour);
      } else {
        hidden.add(feature.name);
      }
    }
    if (feature.name.empty()) continue;
    if (callout.anchors.empty()) {
      callout.anchors = feature.lines.empty() ? anchors_in(feature, projector)
                                              : anchors_on(projector.showing(feature.lines));
      callout.clearance = width / 2;
    }
    if (!callout.anchors.empty()) drawn.callouts.push_back(std::move(callout));
  }
  if (settings.label && std::ranges::all_of(features, &std::string::empty, &Feature::name))
    drawn.warnings.push_back(
        fmt::format("has no labels, because its field '{}' is empty on this terrain.", *settings.label));
  hidden.report("point", "hidden or out of the picture", drawn.warnings);
  return drawn;
}

}  // namespace scarp
