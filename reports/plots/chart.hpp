// Line charts and roses.
#pragma once

#include "scarp/reports/plots/svg.hpp"

namespace scarp::plots {

enum class Scale { linear, logarithmic };

struct Axis {
  std::string label;
  Scale scale = Scale::linear;
};

enum class Marks { line, dashes, dots, line_and_dots };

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
Drawing draw_chart(const Chart& chart, Size size = {600, 420});

/// Round values from `low` to `high`.
std::vector<double> ticks(double low, double high, Scale scale);

/// "0.5", "−20" or "10⁻⁶".
std::string tick_label(double value, Scale scale);

struct Rose {
  std::string label;
  std::vector<double> values;  ///< Evenly from north round to south; the other half repeats them.
  Colour colour = ink;
};

/// Side by side, on one logarithmic scale whose innermost ring is 1.
Drawing draw_roses(const std::vector<Rose>& roses, std::string_view title, int columns);

}  // namespace scarp::plots
