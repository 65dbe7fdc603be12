// Meridians and parallels on a globe or a map, and the edge and labels of a planet that has no frame.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "scarp/core/drawing/type.hpp"
#include "scarp/render/marks/axis_scale.hpp"
#include "scarp/render/marks/mark.hpp"

namespace scarp::marks {
namespace {

// Degrees. A map is cut along a meridian, and may draw a pole as a line.
constexpr double just_short = 1e-3;
constexpr double last_latitude = 90 - just_short;

constexpr int most_lines = 720;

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

void draw_graticule(MarkCanvas& canvas, const PageProjector& projector, double step, const Pen& pen) {
  // Meridians would blot where they meet, so only those a right angle apart run on to the poles.
  const auto is_point = [&](double latitude) {
    const auto one = projector.locate(LonLat{0, latitude});
    const auto other = projector.locate(LonLat{90, latitude});
    return one && other && one->shows && distance_between(one->at, other->at) < canvas.em();
  };
  const bool poles_are_points =
      projector.view().camera() || is_point(last_latitude) || is_point(-last_latitude);
  const double last_parallel = std::max(std::floor(last_latitude / step) * step, 80.0);
  const Extent shown = projector.world().is_planet() ? Extent{-180, -90, 180, 90} : projector.degrees_shown();
  const Extent span{shown.west - step, std::max(shown.south - step, -last_latitude),
                    std::min(shown.east + step, shown.west - step + 360),
                    std::min(shown.north + step, last_latitude)};
  if (std::max(shown.east - shown.west, shown.north - shown.south) > most_lines * step)
    refuse(fmt::format("view.graticule = {} gives more than {} lines each way", step, most_lines));
  std::vector<std::pair<LonLat, LonLat>> lines;
  for (const double longitude : multiples(step, span.west, span.east - just_short)) {
    const double reach = poles_are_points && std::fmod(longitude, 90) != 0 ? last_parallel : last_latitude;
    lines.push_back({{longitude, std::max(span.south, -reach)}, {longitude, std::min(span.north, reach)}});
  }
  for (const double latitude : multiples(step, span.south, span.north))
    lines.push_back({{span.west, latitude}, {span.east, latitude}});
  std::vector<Polyline> runs;
  for (const auto& [from, to] : lines)
    std::ranges::move(projector.showing(from, to), std::back_inserter(runs));
  canvas.sketch().lines(std::move(runs), pen);
}

void label_graticule(MarkCanvas& canvas, const PageProjector& projector, double step) {
  const double em = canvas.em();
  const auto seen_at = [&](double longitude, double latitude) {
    const std::optional<PagePoint> seen = projector.locate(LonLat{longitude, latitude});
    return seen && seen->shows ? std::optional(seen->at) : std::nullopt;
  };
  // Rounded, so that single precision does not move it across a line.
  LonLat centre =
      projector.view().lon_lat_at(projector.in_picture(projector.box().centre())).value_or(LonLat());
  centre = {std::round(centre.lon / just_short) * just_short,
            std::round(centre.lat / just_short) * just_short};
  const auto degrees_in = [&](double ems) {
    const auto from = seen_at(centre.lon, centre.lat);
    const auto to = seen_at(centre.lon, centre.lat - std::copysign(1.0, centre.lat));
    return from && to ? ems * em / distance_between(*from, *to) : step;
  };
  const double meridian_step = coarsened(step, degrees_in(4));
  const double parallel_step = coarsened(step, degrees_in(1.6));
  const bool is_upright_map = !projector.view().camera() && centre.lat == 0;
  const double west_edge = centre.lon - 180 + just_short;

  // A map takes its labels at its edge. Otherwise they go on the lines, between crossings near the centre.
  const auto pole_west = seen_at(centre.lon - 90, -last_latitude);
  const auto pole_east = seen_at(centre.lon + 90, -last_latitude);
  const bool has_foot = is_upright_map && pole_west && pole_east &&
                        distance_between(*pole_west, *pole_east) > projector.box().width() / 5;
  double label_latitude = std::clamp((std::floor(centre.lat / parallel_step) - 0.5) * parallel_step,
                                     parallel_step - 90, 90 - parallel_step);
  double label_longitude = (std::floor(centre.lon / meridian_step) + 0.5) * meridian_step;
  if (!seen_at(centre.lon, label_latitude)) label_latitude = centre.lat;
  if (!seen_at(label_longitude, centre.lat)) label_longitude = centre.lon;

  TextStyle at_edge = canvas.margin_style();
  at_edge.anchor = Anchor::end;
  for (const double latitude : latitudes(parallel_step)) {
    const std::string label = AxisScale{Quantity::latitude}.label(latitude, parallel_step);
    const std::optional<Point> edge = is_upright_map ? seen_at(west_edge, latitude) : std::nullopt;
    if (edge) {
      // Where the edge slants, the label must clear it at its corner.
      const Point nearer = seen_at(west_edge, latitude * 0.98).value_or(*edge);
      const double slant =
          std::min(std::abs(nearer.x - edge->x) / std::max(std::abs(nearer.y - edge->y), 1e-9), 3.0);
      canvas.write({edge->x - (0.3 + 0.4 * slant) * em, edge->y + at_edge.half_height()}, label, at_edge);
    } else if (const auto at = seen_at(label_longitude, latitude)) {
      canvas.write_about(*at, label, canvas.picture_style());
    }
  }
  const double foot_step =
      has_foot ? coarsened(step, 3.2 * em * 180 / distance_between(*pole_west, *pole_east)) : meridian_step;
  for (const double longitude : longitudes(foot_step, centre.lon)) {
    const std::string label = AxisScale{Quantity::longitude}.label(longitude, foot_step);
    const bool is_on_limb = projector.view().camera() &&
                            std::abs(std::remainder(longitude - centre.lon, 360)) > 65 &&
                            std::abs(centre.lat) < 60;
    // The meridian that a map is cut along is at both its edges.
    for (const double nudge : {just_short, -just_short}) {
      const std::optional<Point> at = seen_at(longitude + nudge, has_foot ? -last_latitude : label_latitude);
      if (!at || is_on_limb) continue;
      canvas.write_about({at->x, at->y + (has_foot ? 0.85 * em : 0)}, label,
                         has_foot ? canvas.margin_style() : canvas.picture_style());
    }
  }
}

void draw_outline(MarkContext& context) {
  constexpr double weight = 1.5;  // Beside a contour's.
  std::vector<Polyline> lines = context.projector.view().outline();
  for (Polyline& line : lines) {
    for (Point& at : line) at = context.projector.on_page(Vec2(Imath::V2d(at.x, at.y)));
  }
  context.canvas.sketch().lines(
      context.projector.tidied(std::move(lines)),
      {.stroke = context.canvas.rule().stroke, .width = weight * context.line_weight});
}

MarkPainter plan_graticule(const FigurePlan& figure, const World& world, PageRequest& page) {
  constexpr std::array usual_steps = {30., 15., 10., 5., 2., 1., 0.5};  // Degrees.
  constexpr double weight = 0.8;                                        // Beside a contour's.
  const bool is_labelled = figure.legend.axes && world.is_planet() && !figure.takes_frame(world);
  if (is_labelled && figure.view.is_map()) page.margins = {2.9, 0.4, 1.5, 1.6};
  double step = figure.graticule;
  if (is_labelled && step == 0) {
    step = std::ranges::min(usual_steps, {}, [&](double usual) {
      return std::abs(std::log(usual * figure.zoom / usual_steps[0]));
    });
  }
  const StyleEntry& style = *world.material().style;
  // A sheet with no axes may become a GeoTIFF, so it is left bare.
  const bool has_outline =
      world.is_planet() && figure.view.is_map() && style.is_lit && (!figure.sheet || is_labelled);
  if (step == 0 || figure.view.viewing == Viewing::oblique || !MapFrame(*world.terrain).is_on_planet())
    return has_outline ? draw_outline : MarkPainter();
  return [step, is_labelled, has_outline,
          ink = figure.view.viewing == Viewing::from_space ? style.globe_ink
                                                           : style.map_ink](MarkContext& context) {
    draw_graticule(context.canvas, context.projector, step,
                   {.stroke = context.canvas.printed(encoded(ink.colour)),
                    .width = weight * context.line_weight,
                    .opacity = ink.opacity});
    if (has_outline) draw_outline(context);
    if (is_labelled)
      context.lettering.emplace_back(
          [&context, step] { label_graticule(context.canvas, context.projector, step); });
  };
}

KeyUses graticule_key_uses(const PictureSettings& /*settings*/, const SceneFacts& facts) {
  return {reads_if(facts.is_planet || (facts.frame && facts.view.viewing == Viewing::overhead),
                   "it is for a globe, or a map with a place on a planet", {"view.graticule"})};
}

}  // namespace

MarkEntry graticule() {
  return {.layer = MarkLayer::graticule, .keys = {graticule_key_uses}, .plan = plan_graticule};
}

}  // namespace scarp::marks
