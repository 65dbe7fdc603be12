// A map's frame, with ticks below and to the left.
#include <algorithm>
#include <cmath>

#include "scarp/core/drawing/type.hpp"
#include "scarp/render/marks/axis_scale.hpp"
#include "scarp/render/marks/mark.hpp"
#include "scarp/render/maths/projection.hpp"

namespace scarp::marks {
namespace {

struct Side {
  AxisScale scale;
  Point from;
  Point to;
  Point outward;
  Bounds values;
  Bounds others;  ///< What the other coordinate spans.
  bool is_east;
};

void draw_side(MarkCanvas& canvas, const PageProjector& projector, const Side& side, bool in_degrees,
               bool has_grid) {
  const double em = canvas.em();
  TextStyle style = canvas.margin_style();
  style.angle = side.is_east ? 0 : -90;
  if (!(side.values.max > side.values.min)) return;
  // Round a pole, the meridians are shared among all four sides.
  const bool circles_pole = in_degrees && side.values.max - side.values.min >= 360 &&
                            !projector.view().map_grid()->sheet().system.in_degrees &&
                            std::max(-side.others.min, side.others.max) >= 90;
  const double step = side.scale.step_for(
      side.values.min, side.values.max, distance_between(side.from, side.to) * (circles_pole ? 4 : 1), style);
  for (const double value : multiples(step, side.values.min, side.values.max)) {
    const auto place = [&](double along) {
      // A little past each end, so that a curved line reaches the frame.
      constexpr double overshoot = 0.02;
      const double other =
          std::lerp(side.others.min, side.others.max, std::lerp(-overshoot, 1 + overshoot, along));
      return side.is_east ? MapPoint{value, other} : MapPoint{other, value};
    };
    const MapGrid& grid = *projector.view().map_grid();
    std::vector<Polyline> runs;
    if (in_degrees && !grid.sheet().system.in_degrees) {
      const auto degrees = [&](double along) {
        return LonLat{place(along).x, std::clamp(place(along).y, -90., 90.)};
      };
      runs = projector.showing(degrees(0), degrees(1));
    } else {
      projector.follow(
          [&](double along) { return projector.on_page(PicturePoint{grid.place_of(place(along))}); }, 1,
          runs);
      runs = projector.tidied(std::move(runs));
    }
    if (has_grid)
      canvas.sketch().lines(runs, {.stroke = black_ink, .width = 0.6 * canvas.rule().width, .opacity = 0.55});
    for (const Polyline& run : runs) {
      for (const Point end : {run.front(), run.back()}) {
        const double beyond = (end.x - side.from.x) * side.outward.x + (end.y - side.from.y) * side.outward.y;
        if (beyond < -projector.pixel()) continue;
        const Point foot = moved(end, side.outward, -beyond);
        // A number at a corner would run off the page, so it slides along the frame.
        const Point inward = way_between(foot, part_way(side.from, side.to, 0.5));
        const std::string label = side.scale.label(value, step);
        if (canvas.write_near(moved(foot, side.outward, to_numbers_ems * em), inward,
                              text_width(label, style) / em / 2, label, style)) {
          canvas.sketch().line({foot, moved(foot, side.outward, tick_ems * em)}, canvas.rule());
        }
      }
    }
  }
  canvas.write_near(moved(part_way(side.from, side.to, 0.5), side.outward, to_title_ems * em), side.outward,
                    1, side.scale.title, style);
}

void draw_map_frame(MarkCanvas& canvas, const PageProjector& projector, bool in_degrees, bool has_grid) {
  if (!projector.view().map_grid()) return;
  const MapFrame& frame = projector.view().map_grid()->pixels();
  const PageBox& box = projector.box();
  const auto coordinates_at = [&](Point at) {
    const Vec2 place = projector.in_picture(at);
    return frame.coordinates_of({place.x - 0.5, place.y - 0.5});
  };
  const MapPoint first = coordinates_at({box.left, box.bottom});
  const MapPoint last = coordinates_at({box.right, box.top});
  const Extent extent = in_degrees && !frame.georeference().in_degrees
                            ? projector.degrees_shown()
                            : Extent{first.x, first.y, last.x, last.y};
  const Bounds east{extent.west, extent.east};
  const Bounds north{extent.south, extent.north};
  const Point corner{box.left, box.bottom};
  draw_side(canvas, projector,
            {east_scale(frame, in_degrees), corner, {box.right, box.bottom}, {0, 1}, east, north, true},
            in_degrees, has_grid);
  draw_side(canvas, projector,
            {north_scale(frame, in_degrees), corner, {box.left, box.top}, {-1, 0}, north, east, false},
            in_degrees, has_grid);
  canvas.sketch().box(box, canvas.rule());
}

MarkPainter plan_map_frame(const FigurePlan& figure, const World& world, PageRequest& page) {
  if (!figure.legend.axes || !figure.takes_frame(world)) return {};
  const MapFrame system(figure.sheet->system, {});
  const bool in_degrees =
      system.georeference().in_degrees || figure.legend.coordinates == AxisCoordinates::degrees;
  if (in_degrees && !system.is_on_planet())
    refuse("legend.coordinates = degrees needs a terrain with a place on a planet, and this one has none");
  page.margins = in_degrees ? Margins{1.8, 0.6, 1.4, 1.8} : Margins{3.1, 0.6, 1.4, 3.1};
  if (!in_degrees) page.footer.add_note(system_code(system));
  return [in_degrees, has_grid = figure.legend.grid](MarkContext& context) {
    draw_map_frame(context.canvas, context.projector, in_degrees, has_grid);
  };
}

KeyUses map_frame_key_uses(const PictureSettings& settings, const SceneFacts& facts) {
  const bool has_frame = facts.view.viewing == Viewing::overhead &&
                         (!facts.is_planet || (facts.projection && is_coordinate_system(*facts.projection)));
  return {reads_if(settings.legend.axes && has_frame, "it is for the frame of a map with legend.axes",
                   {"legend.coordinates", "legend.grid"})};
}

}  // namespace

MarkEntry map_frame() {
  return {.layer = MarkLayer::axes, .keys = {map_frame_key_uses}, .plan = plan_map_frame};
}

}  // namespace scarp::marks
