#include "scarp/reports/plots/chart.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "scarp/core/drawing/output.hpp"
#include "scarp/core/drawing/type.hpp"

namespace scarp::plots {
namespace {

// At these sizes a chart's text is still 10 pixels high across a phone.
constexpr double tick_size = 16;
constexpr double title_size = 17;
constexpr double legend_row = 23;

/// Maps data to pixels along one axis.
class AxisMapping {
 public:
  AxisMapping(std::vector<double> values, Scale scale, double from, double to)
      : scale_(scale), from_(from), to_(to) {
    if (values.empty()) values.push_back(1);
    const auto [least, most] = std::ranges::minmax(values);
    const double span = warped(most) - warped(least);
    const double padding = span > 0 ? 0.05 * span : std::max(0.5, std::abs(warped(most)) / 10);
    low_ = warped(least) - padding;
    high_ = warped(most) + padding;
  }

  double operator()(double value) const {
    return from_ + (to_ - from_) * (warped(value) - low_) / (high_ - low_);
  }

  /// Round values, each with its label.
  std::vector<Tick> ticks() const {
    return scale_ == Scale::linear ? linear_ticks(low_, high_)
                                   : logarithmic_ticks(std::exp(low_), std::exp(high_));
  }

 private:
  double warped(double value) const { return scale_ == Scale::linear ? value : std::log(value); }

  Scale scale_;
  double from_;
  double to_;
  double low_ = 0;
  double high_ = 0;
};

void draw_marks(Sketch& sheet, const Series& series, const Polyline& line, const Polyline& dots, int shape) {
  if (series.marks != Marks::dots) {
    sheet.line(line, {.stroke = series.colour, .width = 1.5, .dashed = series.marks == Marks::dashes});
  }
  if (series.marks != Marks::dots && series.marks != Marks::line_and_dots) return;
  for (const Point at : dots) {
    draw_dot(sheet, at, 4, static_cast<DotShape>(shape % 4),
             {.stroke = paper, .fill = series.colour, .width = 0.7});
  }
}

/// Flows the entries in rows from `corner`, and returns where the last row ends.
double draw_legend(Sketch& sheet, const std::vector<Series>& all, Point corner, double right) {
  Point at = corner;
  bool any = false;
  for (int index = 0; index < std::ssize(all); ++index) {
    const Series& series = all[index];
    if (series.label.empty()) continue;
    const double width = 30 + text_width(series.label, {.size = tick_size});
    if (any && at.x + width > right) at = {corner.x, at.y + legend_row};
    draw_marks(sheet, series, {at, {at.x + 22, at.y}}, {{at.x + 11, at.y}}, index);
    draw_label(sheet, {at.x + 28, at.y}, series.label, tick_size, Anchor::start);
    at.x += width + 10;
    any = true;
  }
  return any ? at.y + legend_row : corner.y;
}

}  // namespace

void draw_dot(Sketch& sheet, Point at, double radius, DotShape shape, const Pen& pen) {
  if (shape == DotShape::circle) return sheet.circle(at, radius, pen);
  const int corners = shape == DotShape::triangle ? 3 : 4;
  const double reach = radius * (shape == DotShape::triangle ? 1.45 : 1.3);  // To look as large as a circle.
  Polyline outline;
  for (int n = 0; n < corners; ++n) {
    const double angle = 2 * std::numbers::pi * (n + (shape == DotShape::square ? 0.5 : 0)) / corners;
    outline.push_back({at.x + reach * std::sin(angle), at.y - reach * std::cos(angle)});
  }
  sheet.shape({outline}, pen);
}

Drawing draw_chart(const Chart& chart, Size size) {
  Sketch sheet = blank_sheet(size, chart.title);
  const double left = 78;
  const double right = size.width - 18.0;
  const double bottom = size.height - 56.0;
  const double top = draw_legend(sheet, chart.series, {left / 2, 16}, right);

  std::vector<double> xs;
  std::vector<double> ys;
  // An error bar that would leave a logarithmic axis is cut short.
  const auto bar = [&](const Series& series, std::size_t n) {
    const double y = series.points[n].y;
    const double margin = series.margins.empty() ? 0 : series.margins[n];
    return std::array{chart.y.scale == Scale::linear ? y - margin : std::max(y - margin, y / 2), y + margin};
  };
  for (const Series& series : chart.series) {
    for (std::size_t n = 0; n < series.points.size(); ++n) {
      xs.push_back(series.points[n].x);
      for (const double end : bar(series, n)) ys.push_back(end);
    }
  }
  const AxisMapping across(xs, chart.x.scale, left, right);
  const AxisMapping up(ys, chart.y.scale, bottom, top);

  for (const auto& [value, label] : across.ticks()) {
    sheet.line({{across(value), bottom}, {across(value), bottom + 5}}, {.stroke = ink});
    draw_label(sheet, {across(value), bottom + 18}, label, tick_size);
  }
  for (const auto& [value, label] : up.ticks()) {
    sheet.line({{left, up(value)}, {right, up(value)}}, {.stroke = grid_line, .width = 0.7});
    sheet.line({{left - 5, up(value)}, {left, up(value)}}, {.stroke = ink});
    draw_label(sheet, {left - 8, up(value)}, label, tick_size, Anchor::end);
  }
  sheet.line({{left, top}, {left, bottom}, {right, bottom}}, {.stroke = ink});
  draw_label(sheet, {(left + right) / 2, size.height - 14.0}, chart.x.label, title_size);
  sheet.text({20, (top + bottom) / 2}, chart.y.label, {title_size, Anchor::middle, ink, -90});

  for (int index = 0; index < std::ssize(chart.series); ++index) {
    const Series& series = chart.series[index];
    std::vector<Point> places;
    for (std::size_t n = 0; n < series.points.size(); ++n) {
      const Point at = places.emplace_back(Point{across(series.points[n].x), up(series.points[n].y)});
      const auto [low, high] = bar(series, n);
      if (high > low) sheet.line({{at.x, up(low)}, {at.x, up(high)}}, {.stroke = series.colour});
    }
    draw_marks(sheet, series, places, places, index);
  }
  return to_drawing(std::move(sheet));
}

std::vector<Drawing> draw_roses(const std::vector<Rose>& roses) {
  constexpr int cell = 290;
  constexpr double radius = 118;
  constexpr double centre_value = 0.5;
  double outer_value = 2;
  for (const Rose& rose : roses) {
    while (outer_value < std::ranges::max(rose.values)) outer_value *= 2;
  }
  const auto reach = [&](double value) {
    return radius * std::log(std::max(value / centre_value, 1.0)) / std::log(outer_value / centre_value);
  };

  std::vector<Drawing> drawings;
  for (const Rose& rose : roses) {
    Sketch sheet = blank_sheet({cell, cell}, rose.label);
    const Point centre{cell / 2.0 - 4, cell / 2.0 + 8};
    const auto at = [&](double degrees, double distance) {
      const double angle = degrees * std::numbers::pi / 180;
      return Point{centre.x + distance * std::sin(angle), centre.y - distance * std::cos(angle)};
    };
    for (int degrees = 0; degrees < 180; degrees += 30) {
      sheet.line({at(degrees, radius), at(degrees, -radius)}, {.stroke = grid_line, .width = 0.7});
    }
    for (int ring = 1; ring <= outer_value; ring *= 2)
      sheet.circle(centre, reach(ring), {.stroke = grid_line});

    std::vector<Point> outline;
    const std::size_t half = rose.values.size();
    for (std::size_t n = 0; n < 2 * half; ++n) {
      outline.push_back(
          at(180.0 * static_cast<double>(n) / static_cast<double>(half), reach(rose.values[n % half])));
    }
    sheet.shape({outline}, {.fill = rose.colour, .opacity = 0.22});
    sheet.shape({outline}, {.stroke = rose.colour, .width = 1.5});

    // The labels lie at a bearing where no lattice has creases, so the curve does not cover them.
    for (int ring = 1; ring <= outer_value; ring *= 2) {
      draw_label(sheet, at(106, reach(ring) - 8), std::to_string(ring), 19, Anchor::middle, soft_ink);
    }
    draw_label(sheet, at(0, radius + 14), "N", 19, Anchor::middle, soft_ink);
    draw_label(sheet, at(90, radius + 14), "E", 19, Anchor::middle, soft_ink);
    drawings.push_back(to_drawing(std::move(sheet)));
  }
  return drawings;
}

std::string rose_sheet(const std::vector<Rose>& roses, int columns) {
  const std::vector<Drawing> drawings = draw_roses(roses);
  Sketch sheet{.title = "Crease strength by direction", .measure = Sketch::Measure::pixels};
  for (int index = 0; index < std::ssize(drawings); ++index) {
    const Sketch& rose = *drawings[index].sketch;
    const int row = index / columns;
    const Point corner{index % columns * rose.width, row * (rose.height + legend_row)};
    const PageBox box{corner.x, corner.y, corner.x + rose.width, corner.y + rose.height};
    sheet.inset(box, drawings[index].sketch);
    sheet.text({box.centre().x, box.bottom + title_size}, rose.title, {title_size, Anchor::middle, ink});
    sheet.width = std::max(sheet.width, box.right);
    sheet.height = box.bottom + legend_row;
  }
  return to_svg(sheet);
}

}  // namespace scarp::plots
