// Line charts and roses.
#pragma once

#include "scarp/reports/plots/sheet.hpp"

namespace scarp::plots {

enum class Scale { linear, logarithmic };

struct Axis {
  std::string label;
  Scale scale = Scale::linear;
};

enum class Marks { line, dashes, dots, line_and_dots };

enum class DotShape { circle, square, triangle, diamond };

/// Shapes tell series apart in print without colour.
void draw_dot(Sketch& sheet, Point at, double radius, DotShape shape, const Pen& pen);

struct Series {
  std::string label;  ///< Empty for none in the legend.
  std::vector<Point> points;
  Colour colour = ink;
  Marks marks = Marks::line_and_dots;
  std::vector<double> margins;  ///< None, or half the height of each point's error bar.
};

struct Chart {
  std::string title;
  Axis x;
  Axis y;
  std::vector<Series> series;
};

/// The axes fit the data. On a logarithmic axis every value must be positive.
Drawing draw_chart(const Chart& chart, Size size = {520, 400});

struct Rose {
  std::string label;
  std::vector<double> values;  ///< Evenly from north round to south; the other half repeats them.
  Colour colour = ink;
};

/// One drawing for each, on one logarithmic scale whose innermost ring is 1.
std::vector<Drawing> draw_roses(const std::vector<Rose>& roses);
/// The same side by side, each above its label, as one SVG for print.
std::string rose_sheet(const std::vector<Rose>& roses, int columns);

}  // namespace scarp::plots
