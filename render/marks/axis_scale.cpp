#include "scarp/render/marks/axis_scale.hpp"

#include <algorithm>
#include <cmath>

#include "scarp/core/drawing/type.hpp"

namespace scarp {
namespace {

std::string titled(const MapFrame& frame, const char* placed, const char* plain) {
  return with_unit(frame.georeference().crs.empty() ? plain : placed, frame.unit());
}

}  // namespace

std::string AxisScale::label(double value, double step) const {
  if (quantity == Quantity::number) return number_label(value, step);
  if (quantity == Quantity::longitude) value = std::remainder(value, 360);
  const std::string number = number_label(std::abs(value), step);
  const bool has_side = number != "0" && std::abs(value) < 180;
  const char* side = quantity == Quantity::longitude ? (value < 0 ? "W" : "E") : (value < 0 ? "S" : "N");
  return number + "°" + (has_side ? side : "");
}

double AxisScale::step_for(double low, double high, double length, const TextStyle& style) const {
  constexpr double gap_ems = 1.2;
  constexpr double most_steps = 8;
  const double span = high - low;
  for (const double round : round_steps(span / most_steps, span / 2)) {
    // Wide steps of degrees divide a half turn.
    const double step = quantity == Quantity::number || round < 50 ? round : round == 50 ? 60 : 90;
    const double widest = std::max(text_width(label(low, step), style), text_width(label(high, step), style));
    const bool fits = span / step <= most_steps && length * step / span >= widest + gap_ems * style.size;
    if (fits) return step;
  }
  return round_below(span);
}

std::string with_unit(const std::string& title, const std::string& unit) {
  return unit.empty() ? title : title + " (" + unit + ")";
}

std::string system_code(const MapFrame& frame) {
  const std::string name = frame.crs_name();
  return name.starts_with("EPSG") ? name : "";
}

AxisScale east_scale(const MapFrame& frame, bool in_degrees) {
  return in_degrees ? AxisScale{Quantity::longitude} : AxisScale{.title = titled(frame, "Easting", "x")};
}

AxisScale north_scale(const MapFrame& frame, bool in_degrees) {
  return in_degrees ? AxisScale{Quantity::latitude} : AxisScale{.title = titled(frame, "Northing", "y")};
}

}  // namespace scarp
