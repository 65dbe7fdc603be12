#include "scarp/reports/plots/chart.hpp"

#include <fmt/core.h>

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
class Ruler {
 public:
  Ruler(std::vector<double> values, Scale scale, double from, double to)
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

  std::vector<double> marks() const {
    return scale_ == Scale::linear ? ticks(low_, high_, scale_)
                                   : ticks(std::exp(low_), std::exp(high_), scale_);
  }

 private:
  double warped(double value) const { return scale_ == Scale::linear ? value : std::log(value); }

  Scale scale_;
  double from_;
  double to_;
  double low_ = 0;
  double high_ = 0;
};

void draw_marks(Svg& svg, const Series& series, std::span<const Point> line, std::span<const Point> dots,
                int shape) {
  if (series.marks != Marks::dots) {
    svg.line(line, {.stroke = series.colour, .width = 1.5, .dashed = series.marks == Marks::dashes});
  }
  if (series.marks != Marks::dots && series.marks != Marks::line_and_dots) return;
  for (const Point at : dots) {
    draw_dot(svg, at, 4, static_cast<DotShape>(shape % 4),
             {.stroke = paper, .fill = series.colour, .width = 0.7});
  }
}

/// Flows the entries in rows from `corner`, and returns where the last row ends.
double draw_legend(Svg& svg, const std::vector<Series>& all, Point corner, double right) {
  Point at = corner;
  bool any = false;
  for (int index = 0; index < std::ssize(all); ++index) {
    const Series& series = all[index];
    if (series.label.empty()) continue;
    const double width = 30 + text_width(series.label, {.size = tick_size});
    if (any && at.x + width > right) at = {corner.x, at.y + legend_row};
    draw_marks(svg, series, std::array{at, Point{at.x + 22, at.y}}, std::array{Point{at.x + 11, at.y}},
               index);
    svg.text({at.x + 28, at.y}, series.label, {.anchor = Anchor::start, .size = tick_size});
    at.x += width + 10;
    any = true;
  }
  return any ? at.y + legend_row : corner.y;
}

}  // namespace

void draw_dot(Svg& svg, Point at, double radius, DotShape shape, const Pen& pen) {
  if (shape == DotShape::circle) return svg.circle(at, radius, pen);
  const int corners = shape == DotShape::triangle ? 3 : 4;
  const double reach = radius * (shape == DotShape::triangle ? 1.45 : 1.3);  // To look as large as a circle.
  Polyline outline;
  for (int n = 0; n < corners; ++n) {
    const double angle = 2 * std::numbers::pi * (n + (shape == DotShape::square ? 0.5 : 0)) / corners;
    outline.push_back({at.x + reach * std::sin(angle), at.y - reach * std::cos(angle)});
  }
  svg.polygon(outline, pen);
}

std::vector<double> ticks(double low, double high, Scale scale) {
  std::vector<double> values;
  if (scale == Scale::logarithmic && high > 4 * low) {
    const double decades = std::log10(high / low);
    const int stride = static_cast<int>(decades / 7) + 1;
    const std::vector<double> leads = decades > 2.8   ? std::vector{1.0}
                                      : decades > 1.3 ? std::vector{1.0, 2.0, 5.0}
                                                      : std::vector{1.0, 1.5, 2.0, 3.0, 5.0, 7.0};
    for (int power = static_cast<int>(std::floor(std::log10(low))); power <= std::log10(high);
         power += stride) {
      for (const double lead : leads) values.push_back(lead * std::pow(10, power));
    }
    std::erase_if(values, [=](double value) { return value < low || value > high; });
    return values;
  }
  const double rough = (high - low) / 7;
  const double unit = std::pow(10, std::floor(std::log10(rough)));
  const double step = unit * (rough <= unit ? 1 : rough <= 2 * unit ? 2 : rough <= 5 * unit ? 5 : 10);
  for (auto n = static_cast<long>(std::ceil(low / step)); static_cast<double>(n) * step <= high; ++n) {
    values.push_back(static_cast<double>(n) * step);
  }
  return values;
}

std::string tick_label(double value, Scale scale) {
  if (value < 0) return "−" + tick_label(-value, scale);
  if (scale == Scale::linear || (value > 0.00099 && value < 99999)) return fmt::format("{:.7g}", value);
  const int power = static_cast<int>(std::floor(std::log10(value) + 1e-9));
  const std::string lead = fmt::format("{:.3g}", value / std::pow(10, power));
  return (lead == "1" ? "" : lead + "×") + power_label(power);
}

Drawing draw_chart(const Chart& chart, Size size) {
  Svg svg(size, chart.title);
  const double left = 78;
  const double right = size.width - 18.0;
  const double bottom = size.height - 56.0;
  const double top = draw_legend(svg, chart.series, {left / 2, 16}, right);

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
  const Ruler across(xs, chart.x.scale, left, right);
  const Ruler up(ys, chart.y.scale, bottom, top);

  for (const double value : across.marks()) {
    svg.line({across(value), bottom}, {across(value), bottom + 5}, {.stroke = ink});
    svg.text({across(value), bottom + 18}, tick_label(value, chart.x.scale), {.size = tick_size});
  }
  for (const double value : up.marks()) {
    svg.line({left, up(value)}, {right, up(value)}, {.stroke = grid_line, .width = 0.7});
    svg.line({left - 5, up(value)}, {left, up(value)}, {.stroke = ink});
    svg.text({left - 8, up(value)}, tick_label(value, chart.y.scale),
             {.anchor = Anchor::end, .size = tick_size});
  }
  svg.line(std::array<Point, 3>{{{left, top}, {left, bottom}, {right, bottom}}}, {.stroke = ink});
  svg.text({(left + right) / 2, size.height - 14.0}, chart.x.label, {.size = title_size});
  svg.text({14, (top + bottom) / 2}, chart.y.label, {.size = title_size, .upright = false});

  for (int index = 0; index < std::ssize(chart.series); ++index) {
    const Series& series = chart.series[index];
    std::vector<Point> places;
    for (std::size_t n = 0; n < series.points.size(); ++n) {
      const Point at = places.emplace_back(Point{across(series.points[n].x), up(series.points[n].y)});
      const auto [low, high] = bar(series, n);
      if (high > low) svg.line({at.x, up(low)}, {at.x, up(high)}, {.stroke = series.colour});
    }
    draw_marks(svg, series, places, places, index);
  }
  return svg.finish();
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
    Svg svg({cell, cell}, rose.label);
    const Point centre{cell / 2.0 - 4, cell / 2.0 + 8};
    const auto at = [&](double degrees, double distance) {
      const double angle = degrees * std::numbers::pi / 180;
      return Point{centre.x + distance * std::sin(angle), centre.y - distance * std::cos(angle)};
    };
    for (int degrees = 0; degrees < 180; degrees += 30) {
      svg.line(at(degrees, radius), at(degrees, -radius), {.stroke = grid_line, .width = 0.7});
    }
    for (int ring = 1; ring <= outer_value; ring *= 2) svg.circle(centre, reach(ring), {.stroke = grid_line});

    std::vector<Point> outline;
    const std::size_t half = rose.values.size();
    for (std::size_t n = 0; n < 2 * half; ++n) {
      outline.push_back(
          at(180.0 * static_cast<double>(n) / static_cast<double>(half), reach(rose.values[n % half])));
    }
    svg.polygon(outline, {.fill = rose.colour, .opacity = 0.22});
    svg.polygon(outline, {.stroke = rose.colour, .width = 1.5});

    // No lattice has a petal at this bearing to hide the labels.
    for (int ring = 1; ring <= outer_value; ring *= 2) {
      svg.text(at(106, reach(ring) - 8), std::to_string(ring), {.colour = soft_ink, .size = 19});
    }
    svg.text(at(0, radius + 14), "N", {.colour = soft_ink, .size = 19});
    svg.text(at(90, radius + 14), "E", {.colour = soft_ink, .size = 19});
    drawings.push_back(svg.finish());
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
