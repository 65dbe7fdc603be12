// The numbers along one axis.
#pragma once

#include <string>

#include "scarp/core/drawing/sketch.hpp"
#include "scarp/core/geo/frame.hpp"

namespace scarp {

// From an axis outward, in ems.
inline constexpr double tick_ems = 0.35;
inline constexpr double to_numbers_ems = 1.05;
inline constexpr double to_title_ems = 2.35;

enum class Quantity { number, longitude, latitude };

struct AxisScale {
  Quantity quantity = Quantity::number;
  std::string title;  ///< Empty where the labels say it all.

  /// "2000", "46.5°N".
  std::string label(double value, double step) const;
  /// The finest round step at which labels fit end to end along `length`.
  double step_for(double low, double high, double length, const TextStyle& style) const;
};

/// "Height (m)", or the title alone if there is no unit.
std::string with_unit(const std::string& title, const std::string& unit);

/// Its EPSG code, for a note on the axes; empty if it has none.
std::string system_code(const MapFrame& frame);

/// For x and y in the terrain's own coordinates, or in degrees.
AxisScale east_scale(const MapFrame& frame, bool in_degrees);
AxisScale north_scale(const MapFrame& frame, bool in_degrees);

}  // namespace scarp
