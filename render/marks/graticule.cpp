#include <algorithm>
#include <cmath>

#include "scarp/core/drawing/type.hpp"
#include "scarp/render/marks/axes.hpp"
#include "scarp/render/marks/axis_scale.hpp"

namespace scarp {
namespace {

// Degrees. A map is cut along a meridian, and may draw a pole as a line.
constexpr double just_short = 1e-3;
constexpr double last_latitude = 90 - just_short;

Point sample_for(const Overlook& overlook, double longitude, double latitude) {
  const Size size = overlook.frame().size();
  return {(longitude + 180) / 360 * size.width - 0.5, (90 - latitude) / 180 * size.height - 0.5};
}

Polyline meridian(const Overlook& overlook, double longitude, double reach) {
  return {sample_for(overlook, longitude, -reach), sample_for(overlook, longitude, reach)};
}

std::vector<double> longitudes(double step, double centre) {
  std::vector<double> values = multiples(step, -180, 180 - just_short);
  std::ranges::sort(values, {}, [&](double value) { return std::abs(std::remainder(value - centre, 360)); });
  return values;
}

std::vector<double> latitudes(double step) { return multiples(step, -last_latitude, last_latitude); }

/// The least multiple of `step` that is at least `degrees`, and divides a half turn if any near it does.
double coarsened(double step, double degrees) {
  const double least = std::max(1.0, std::ceil(degrees / step));
  for (int more = 0; more < least; ++more) {
    if (std::fmod(180, (least + more) * step) == 0) return (least + more) * step;
  }
  return least * step;
}

}  // namespace

void draw_graticule(Board& board, const Overlook& overlook, double step, const Pen& pen) {
  // Meridians would blot where they meet, so only those a right angle apart run on to the poles.
  const bool poles_are_points = overlook.view().camera() != nullptr;
  const double last_parallel = std::max(latitudes(step).back(), 80.0);
  std::vector<Polyline> lines;
  for (const double longitude : longitudes(step, 0)) {
    const bool stops_short = poles_are_points && std::fmod(longitude, 90) != 0;
    lines.push_back(meridian(overlook, longitude, stops_short ? last_parallel : last_latitude));
  }
  for (const double latitude : latitudes(step)) {
    lines.push_back({sample_for(overlook, -180, latitude), sample_for(overlook, 180, latitude)});
  }
  board.sketch().lines(overlook.showing(lines), pen);
}

void label_graticule(Board& board, const Overlook& overlook, double step, const ViewSettings& view) {
  const double em = board.em();
  const auto seen_at = [&](double longitude, double latitude) {
    const std::optional<Glimpse> seen = overlook.locate(sample_for(overlook, longitude, latitude));
    return seen && seen->shows ? std::optional(seen->at) : std::nullopt;
  };
  const auto degrees_in = [&](double ems) {
    const auto from = seen_at(view.longitude, view.latitude);
    const auto to = seen_at(view.longitude, view.latitude - std::copysign(1.0, view.latitude));
    return from && to ? ems * em / distance_between(*from, *to) : step;
  };
  const double precision = step == std::round(step) ? 1 : 0.1;
  const double meridian_step = coarsened(step, degrees_in(4));
  const double parallel_step = coarsened(step, degrees_in(1.6));
  const bool is_upright_map = !overlook.view().camera() && view.latitude == 0;
  const double west_edge = view.longitude - 180 + just_short;

  // A map takes its labels at its edge. Otherwise they go on the lines, between crossings near the centre.
  const auto pole_west = seen_at(view.longitude - 90, -last_latitude);
  const auto pole_east = seen_at(view.longitude + 90, -last_latitude);
  const bool has_foot = is_upright_map && pole_west && pole_east &&
                        distance_between(*pole_west, *pole_east) > overlook.box().width() / 5;
  const double label_latitude =
      std::clamp((std::floor(view.latitude / parallel_step) - 0.5) * parallel_step, -60.0, 60.0);
  const double label_longitude = (std::floor(view.longitude / meridian_step) + 0.5) * meridian_step;

  TextStyle at_edge = board.margin_style();
  at_edge.anchor = Anchor::end;
  for (const double latitude : latitudes(parallel_step)) {
    const std::string label = AxisScale{Quantity::latitude}.label(latitude, precision);
    const std::optional<Point> edge = is_upright_map ? seen_at(west_edge, latitude) : std::nullopt;
    if (edge) {
      // Where the edge slants, the label must clear it at its corner.
      const Point nearer = seen_at(west_edge, latitude * 0.98).value_or(*edge);
      const double slant =
          std::min(std::abs(nearer.x - edge->x) / std::max(std::abs(nearer.y - edge->y), 1e-9), 3.0);
      board.write({edge->x - (0.3 + 0.4 * slant) * em, edge->y + at_edge.half_height()}, label, at_edge);
    } else if (const auto at = seen_at(label_longitude, latitude)) {
      board.write_about(*at, label, board.picture_style());
    }
  }
  const double foot_step =
      has_foot ? coarsened(step, 4 * em * 180 / distance_between(*pole_west, *pole_east)) : meridian_step;
  for (const double longitude : longitudes(foot_step, view.longitude)) {
    const std::string label = AxisScale{Quantity::longitude}.label(longitude, precision);
    const bool is_on_limb = overlook.view().camera() &&
                            std::abs(std::remainder(longitude - view.longitude, 360)) > 65 &&
                            std::abs(view.latitude) < 60;
    const std::optional<Point> at = seen_at(longitude, has_foot ? -last_latitude : label_latitude);
    if (!at || is_on_limb) continue;
    board.write_about({at->x, at->y + (has_foot ? 0.85 * em : 0)}, label,
                      has_foot ? board.margin_style() : board.picture_style());
  }
}

}  // namespace scarp
