#include "scarp/reports/audit/evidence.hpp"

#include <algorithm>
#include <cmath>

#include "scarp/core/drawing/type.hpp"
#include "scarp/gen/measure/quantile.hpp"
#include "scarp/render/marks/bars.hpp"
#include "scarp/render/surfaces/ramp.hpp"
#include "scarp/render/surfaces/value_colours.hpp"
#include "scarp/reports/plots/chart.hpp"

namespace scarp {
namespace {

using namespace plots;

// In pixels.
constexpr int sheet_width = 380;
constexpr PageBox room{68, 10, 364, 306};
constexpr double axis_height = 50;
constexpr double bar_height = 62;
constexpr double text_size = 16;
constexpr double ring_radius = 11;

constexpr int most_samples = 300;  // Across a picture of the ground.
constexpr int ticks_across = 4;
constexpr Colour mark_on_ground = rgb(0xd55e00);
constexpr Colour clean_colour = rgb(0x0072b2);
constexpr Colour mark_on_values = rgb(0x56d4ff);

/// The slope away from a low light in the north-west, as grey. Its contrast suits the ground's own slopes.
Image raking_light(const Grid<float>& heights) {
  constexpr double contrast = 2.5;  // Root mean square slopes from mid-grey to black.
  const int step = (std::max(heights.width(), heights.height()) + most_samples - 1) / most_samples;
  Grid<float> slopes({(heights.width() - 1) / step, (heights.height() - 1) / step});
  for (int y = 0; y < slopes.height(); ++y) {
    for (int x = 0; x < slopes.width(); ++x)
      slopes(x, y) = heights((x + 1) * step, (y + 1) * step) - heights(x * step, y * step);
  }
  if (std::isnan(median(slopes))) return Image(slopes.size(), {0, 0, 0, 0});
  const Summary summary = summarise({slopes});
  const double reach = summary.deviation > 0 ? contrast * summary.deviation : 1;
  return coloured(
      slopes, {{rgb(0x1a1a1a), rgb(0xa0a0a0), rgb(0xffffff)}, summary.mean - reach, summary.mean + reach});
}

/// Each sample as a block, so that a viewer's smoothing does not blur it.
Image enlarged(const Image& image) {
  const int zoom = std::max(1, most_samples / std::max(image.width(), image.height()));
  Image result({image.width() * zoom, image.height() * zoom});
  for (int y = 0; y < result.height(); ++y) {
    for (int x = 0; x < result.width(); ++x) result(x, y) = image(x / zoom, y / zoom);
  }
  return result;
}

/// As many as fit along an axis that long.
std::vector<Tick> ticks_between(double a, double b, double length) {
  std::vector<Tick> ticks = linear_ticks(std::min(a, b), std::max(a, b));
  if (ticks.size() < 2) return ticks;
  const double step = ticks[1].value - ticks[0].value;
  const double every =
      std::ceil(static_cast<double>(ticks.size() - 1) * room.width() / length / ticks_across);
  std::erase_if(ticks,
                [&](const Tick& tick) { return std::fmod(std::round(tick.value / step), every) != 0; });
  return ticks;
}

Drawing draw(const audit::HeatMap& field, const std::string& title, bool is_flaw) {
  const Extent edges = field.edges;
  const Point span{edges.east - edges.west, edges.south - edges.north};
  const double scale = room.width() / std::max(span.x, span.y);
  const PageBox box{room.left, room.top, room.left + scale * span.x, room.top + scale * span.y};
  const auto on_sheet = [&](Point at) {
    return Point{box.left + scale * (at.x - edges.west), box.top + scale * (at.y - edges.north)};
  };

  Sketch sheet = blank_sheet(
      {sheet_width, static_cast<int>(box.bottom + axis_height + (field.scale ? bar_height : 0))}, title);
  if (const auto& values = field.scale) {
    const ColourBar bar{named_ramp("inferno").colours,
                        values->low,
                        values->high,
                        "",
                        values->quantity,
                        values->is_logarithmic ? ColourBar::Kind::logarithmic : ColourBar::Kind::continuous};
    sheet.picture(box, enlarged(coloured(field.values, bar)));
    draw_colour_bar(sheet, bar, {room.left, box.bottom + axis_height + 4}, room.width(),
                    {.size = text_size, .colour = ink});
  } else {
    sheet.picture(box, enlarged(raking_light(field.values)));
  }
  sheet.box(box, {.stroke = ink});
  for (const auto& [value, label] : ticks_between(edges.west, edges.east, box.width())) {
    const double x = on_sheet({value, 0}).x;
    sheet.line({{x, box.bottom}, {x, box.bottom + 5}}, {.stroke = ink});
    draw_label(sheet, {x, box.bottom + 16}, label, text_size);
  }
  for (const auto& [value, label] : ticks_between(edges.north, edges.south, box.height())) {
    const double y = on_sheet({0, value}).y;
    sheet.line({{box.left - 5, y}, {box.left, y}}, {.stroke = ink});
    draw_label(sheet, {box.left - 8, y}, label, text_size, Anchor::end);
  }
  draw_label(sheet, {box.centre().x, box.bottom + 36}, field.x_label, text_size);
  sheet.text({16, std::max(box.centre().y, room.top + text_width(field.y_label, {.size = text_size}) / 2)},
             field.y_label, {text_size, Anchor::middle, ink, -90});
  if (!is_flaw) return to_drawing(std::move(sheet));

  const Pen pen{.stroke = field.scale ? mark_on_values : mark_on_ground, .width = 2};
  for (const Point at : field.rings) sheet.circle(on_sheet(at), ring_radius, pen);
  // A line is flanked and not covered, so that what it marks can be seen.
  for (const auto& [from, to] : field.lines) {
    const Point a = on_sheet(from);
    const Point b = on_sheet(to);
    for (const double side : {-ring_radius, ring_radius}) {
      const double share = side / std::hypot(b.x - a.x, b.y - a.y);
      const Point aside{share * (b.y - a.y), share * (a.x - b.x)};
      sheet.line({{a.x + aside.x, a.y + aside.y}, {b.x + aside.x, b.y + aside.y}}, pen);
    }
  }
  return to_drawing(std::move(sheet));
}

Drawing draw(const audit::Bearings& bearings, const std::string& title, bool is_flaw) {
  return draw_roses({{title, bearings.ratios, is_flaw ? mark_on_ground : clean_colour}}).front();
}

Drawing draw(const audit::Graph& graph, const std::string& title, bool /*is_flaw*/) {
  Chart chart{title, {graph.x_label}, {graph.y_label, Scale::logarithmic}};
  for (const auto& [label, curve] : graph.curves)
    chart.series.push_back({label, curve, series_colour(static_cast<int>(chart.series.size()))});
  // Unseen points keep the axis wide, or chance would fill it.
  chart.series.push_back({"", {{0, 0.5}}, paper, Marks::line});
  chart.series.push_back({"", {{0, 2}}, paper, Marks::line});
  return draw_chart(chart, {sheet_width, sheet_width});
}

}  // namespace

Drawing draw_evidence(const audit::Evidence& evidence, const std::string& title, bool is_flaw) {
  return std::visit([&](const auto& kind) { return draw(kind, title, is_flaw); }, evidence);
}

}  // namespace scarp
