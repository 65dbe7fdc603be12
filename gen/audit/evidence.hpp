// What a check has to show, as data that a report draws.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "scarp/gen/measure/statistics.hpp"

namespace scarp::audit {

struct ValueScale {
  std::string quantity;
  double low = 0;
  double high = 1;
  bool is_logarithmic = false;
};

/// A raster between two axes, with marks in their units.
struct HeatMap {
  Grid<float> values;
  Extent edges;  ///< The axes' values at its left, bottom, right and top.
  std::string x_label = "Column";
  std::string y_label = "Row";
  std::optional<ValueScale> scale;  ///< Unset, the values are heights, to be shown in raking light.
  std::vector<Point> rings;
  std::vector<std::array<Point, 2>> lines;
};

/// A ratio by bearing, evenly from north round to south.
struct Bearings {
  std::vector<double> ratios;
};

struct Graph {
  std::string x_label;
  std::string y_label;
  std::vector<std::pair<std::string, Curve>> curves;
};

using Evidence = std::variant<HeatMap, Bearings, Graph>;

/// At most `side` samples each way, each the highest of those that it stands for, so that no peak is lost.
Grid<float> peaks_of(const Grid<float>& values, int side);

/// The heights within a square of that side about `centre`, moved to fit the raster.
HeatMap relief_about(const Grid<float>& heights, Point centre, int side);

}  // namespace scarp::audit
