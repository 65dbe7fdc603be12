#include "scarp/render/marks/overlays.hpp"

#include <Imath/ImathBox.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "scarp/core/parallel.hpp"
#include "scarp/gen/measure/statistics.hpp"

namespace scarp {
namespace {

constexpr double most_survey_cells = 2e6;
constexpr double casing = 0.3 * millimetres_per_point;  // On each side of a line.
constexpr double stem_width = 0.3 * millimetres_per_point;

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

void draw_lines(MarkCanvas& canvas, const PageProjector& projector, const StyledOverlay& overlay) {
  std::vector<Sketch::Lines> strokes = strokes_by_pen(overlay);
  parallel_for(static_cast<int>(strokes.size()),
               [&](int i) { strokes[i].lines = projector.showing(strokes[i].lines); });
  const OverlaySettings& settings = overlay.settings;
  const auto* colour = std::get_if<Colour>(&settings.colour);
  // Without its hue, a line needs a casing to stand out from grey ground.
  const bool has_lost_hue = overlay.is_grey && (!colour || grey_of(*colour) != *colour);
  const Colour under = overlay.printed(settings.outline.value_or(white_paper));
  for (const auto& [runs, pen, is_closed] : strokes) {
    for (const Polyline& run : runs) canvas.take(run, Occupancy::by_line);
    if ((settings.outline || has_lost_hue) && pen.stroke != under)
      canvas.sketch().lines(runs,
                            {.stroke = under, .width = pen.width + 2 * std::max(casing, 0.25 * pen.width)});
  }
  for (Sketch::Lines& stroke : strokes) canvas.sketch().lines(std::move(stroke.lines), stroke.pen);
}

/// One under the ground or the sea shows through them, or it never would.
std::optional<PagePoint> locate_at_height(const PageProjector& projector, Point sample, double height) {
  const Land& land = projector.world().land();
  Vec3 point = land.surface_at(sample);
  const float ground = std::exchange(point.z, land.field().transform().z(height));
  std::optional<PicturePoint> seen = projector.view().locate_point(point);
  if (seen && !(point.z > ground)) seen->is_hidden = false;
  return projector.on_page(seen);
}

}  // namespace

std::vector<Sketch::Lines> area_fills(const StyledOverlay& overlay, const PageBox& box, double pixel,
                                      const std::function<std::optional<Point>(Point)>& sample_at) {
  if (overlay.found.areas.empty() || overlay.settings.fill == 0) return {};
  const double cell = std::max(pixel, std::sqrt(box.width() * box.height() / most_survey_cells));
  Grid<int> holders({std::max(1, static_cast<int>(std::lround(box.width() / cell))),
                     std::max(1, static_cast<int>(std::lround(box.height() / cell)))},
                    -1);
  const auto on_page = [&](double x, double y) {
    return Point{box.left + box.width() * (x + 0.5) / holders.width(),
                 box.top + box.height() * (y + 0.5) / holders.height()};
  };
  parallel_for(holders.height(), [&](int y) {
    std::vector<Point> samples(holders.width());
    for (int x = 0; x < holders.width(); ++x) samples[x] = sample_at(on_page(x, y)).value_or(Point{NAN, NAN});
    std::ranges::copy(overlay.found.holders_of(samples), holders.row(y).begin());
  });

  // Areas of one colour are one shape, which has no seams. Otherwise each is traced within its own bounds.
  const bool is_plain = std::holds_alternative<Colour>(overlay.settings.colour);
  std::map<int, Imath::Box2i> bounds;
  for (int y = 0; y < holders.height(); ++y) {
    for (int x = 0; int& holder : holders.row(y)) {
      if (holder >= 0 && !overlay.styles[holder]) holder = -1;
      if (holder >= 0 && is_plain && !bounds.empty()) holder = bounds.begin()->first;
      if (holder >= 0) bounds[holder].extendBy({x, y});
      ++x;
    }
  }
  const std::vector<std::pair<int, Imath::Box2i>> areas(bounds.begin(), bounds.end());
  std::vector<Sketch::Lines> fills(areas.size());
  parallel_for(static_cast<int>(areas.size()), [&](int index) {
    const auto& [holder, cells] = areas[index];
    Grid<float> inside({cells.size().x + 1, cells.size().y + 1});
    for (int y = 0; y < inside.height(); ++y) {
      for (int x = 0; x < inside.width(); ++x)
        inside(x, y) = holders(cells.min.x + x, cells.min.y + y) == holder ? 1 : 0;
    }
    fills[index] = {coastlines(inside, 0.5f), overlay.fill_pen(*overlay.styles[holder]), true};
    for (Polyline& outline : fills[index].lines) {
      outline.push_back(outline.front());
      for (Point& at : outline) at = on_page(cells.min.x + at.x, cells.min.y + at.y);
    }
  });
  return fills;
}

std::vector<Sketch::Lines> strokes_by_pen(const StyledOverlay& overlay) {
  std::map<std::pair<double, std::string>, Sketch::Lines> gathered;
  for (std::size_t i = 0; i < overlay.styles.size(); ++i) {
    const std::optional<MarkStyle>& style = overlay.styles[i];
    const auto add = [&](const std::vector<Polyline>& lines, FeatureShape shape) {
      if (lines.empty() || !style || style->width == 0) return;
      const Pen pen = overlay.line_pen(*style, shape);
      Sketch::Lines& stroke = gathered[{-pen.width, to_hex(pen.stroke.value_or(black_ink))}];
      stroke.pen = pen;
      stroke.lines.insert(stroke.lines.end(), lines.begin(), lines.end());
    };
    add(overlay.found.features[i].lines, FeatureShape::line);
    add(overlay.found.features[i].outlines, FeatureShape::area);
  }
  std::vector<Sketch::Lines> strokes;
  for (auto& [look, stroke] : gathered) strokes.push_back(std::move(stroke));
  return strokes;
}

DrawnOverlay draw_overlay(MarkCanvas& canvas, const PageProjector& projector, const StyledOverlay& overlay) {
  const OverlaySettings& settings = overlay.settings;
  const std::vector<Feature>& features = overlay.found.features;
  for (Sketch::Lines& fill : area_fills(overlay, projector.box(), projector.pixel(),
                                        [&](Point at) { return projector.sample_at(at); }))
    canvas.sketch().shape(projector.tidied(std::move(fill.lines)), fill.pen);
  draw_lines(canvas, projector, overlay);

  DrawnOverlay drawn{.warnings = overlay.found.notes};
  NoteCount hidden;
  std::vector<std::pair<Point, const MarkStyle*>> symbols;
  std::vector<Polyline> stems;
  for (std::size_t i = 0; i < features.size(); ++i) {
    const Feature& feature = features[i];
    const std::optional<MarkStyle>& style = overlay.styles[i];
    if (!style) continue;
    Callout callout{feature.name, {}, style->size / 2};
    for (const Point sample : feature.points) {
      const std::optional<PagePoint> seen =
          style->height ? locate_at_height(projector, sample, *style->height) : projector.locate(sample);
      if (!seen || !seen->shows) {
        hidden.add(feature.name);
        continue;
      }
      symbols.emplace_back(callout.anchors.emplace_back(seen->at), &*style);
      const auto foot = settings.height && settings.height->stems ? projector.locate(sample) : std::nullopt;
      if (foot && projector.box().holds(foot->at)) stems.push_back({foot->at, seen->at});
    }
    if (feature.name.empty()) continue;
    if (callout.anchors.empty()) {
      callout.anchors = feature.lines.empty() ? anchors_in(feature, projector)
                                              : anchors_on(projector.showing(feature.lines));
      callout.clearance = style->width / 2;
    }
    if (!callout.anchors.empty()) drawn.callouts.push_back(std::move(callout));
  }
  canvas.sketch().lines(std::move(stems), {.stroke = overlay.printed(settings.outline.value_or(overlay.ink)),
                                           .width = stem_width});
  // Large symbols go first, so that they bury no small ones.
  std::ranges::stable_sort(symbols, {}, [](const auto& symbol) { return -symbol.second->size; });
  for (const auto& [at, style] : symbols) {
    if (style->size > 0) overlay.draw_symbol(canvas.sketch(), at, *style);
    if (settings.label || settings.has_dots()) {
      canvas.take_dot(at, style->size / 2);
    } else {
      canvas.take_symbol(at, style->size / 2);
    }
  }
  if (settings.label && std::ranges::all_of(features, &std::string::empty, &Feature::name))
    drawn.warnings.push_back(
        fmt::format("has no labels, because its field '{}' is empty on this terrain.", *settings.label));
  hidden.report("point", "hidden or out of the picture", drawn.warnings);
  return drawn;
}

}  // namespace scarp
