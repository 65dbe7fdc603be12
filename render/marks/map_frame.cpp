#include <algorithm>
#include <cmath>

#include "scarp/core/drawing/type.hpp"
#include "scarp/render/marks/axes.hpp"
#include "scarp/render/marks/axis_scale.hpp"

namespace scarp {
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

void draw_side(Board& board, const Overlook& overlook, const Side& side, bool in_degrees, bool has_grid) {
  const double em = board.em();
  TextStyle style = board.margin_style();
  style.angle = side.is_east ? 0 : -90;
  if (!(side.values.max > side.values.min)) return;
  const double step =
      side.scale.step_for(side.values.min, side.values.max, distance_between(side.from, side.to), style);
  for (const double value : multiples(step, side.values.min, side.values.max)) {
    const auto place = [&](double along) {
      // A little past each end, so that a curved line reaches the frame.
      constexpr double overshoot = 0.02;
      const double other =
          std::lerp(side.others.min, side.others.max, std::lerp(-overshoot, 1 + overshoot, along));
      return side.is_east ? MapPoint{value, other} : MapPoint{other, value};
    };
    const MapGrid& grid = *overlook.view().map_grid();
    std::vector<Polyline> runs;
    if (in_degrees && !grid.sheet().system.in_degrees) {
      const auto degrees = [&](double along) {
        return LonLat{place(along).x, std::clamp(place(along).y, -90., 90.)};
      };
      runs = overlook.showing(degrees(0), degrees(1));
    } else {
      overlook.follow([&](double along) { return overlook.on_page(Located{grid.place_of(place(along))}); }, 1,
                      runs);
      runs = overlook.tidied(std::move(runs));
    }
    if (has_grid)
      board.sketch().lines(runs, {.stroke = black_ink, .width = 0.6 * board.rule().width, .opacity = 0.55});
    for (const Polyline& run : runs) {
      for (const Point end : {run.front(), run.back()}) {
        const double beyond = (end.x - side.from.x) * side.outward.x + (end.y - side.from.y) * side.outward.y;
        if (beyond < -overlook.pixel()) continue;
        const Point foot = moved(end, side.outward, -beyond);
        // A number at a corner would run off the page, so it slides along the frame.
        const Point inward = way_between(foot, part_way(side.from, side.to, 0.5));
        const std::string label = side.scale.label(value, step);
        if (board.write_near(moved(foot, side.outward, to_numbers_ems * em), inward,
                             text_width(label, style) / em / 2, label, style)) {
          board.sketch().line({foot, moved(foot, side.outward, tick_ems * em)}, board.rule());
        }
      }
    }
  }
  board.write_near(moved(part_way(side.from, side.to, 0.5), side.outward, to_title_ems * em), side.outward, 1,
                   side.scale.title, style);
}

}  // namespace

void draw_map_frame(Board& board, const Overlook& overlook, bool in_degrees, bool has_grid) {
  const MapFrame& frame = overlook.view().map_grid()->pixels();
  const PageBox& box = overlook.box();
  const auto coordinates_at = [&](Point at) {
    const Vec2 place = overlook.in_picture(at);
    return frame.coordinates_of({place.x - 0.5, place.y - 0.5});
  };
  const MapPoint first = coordinates_at({box.left, box.bottom});
  const MapPoint last = coordinates_at({box.right, box.top});
  const Extent extent = in_degrees && !frame.georeference().in_degrees
                            ? overlook.degrees_shown()
                            : Extent{first.x, first.y, last.x, last.y};
  const Bounds east{extent.west, extent.east};
  const Bounds north{extent.south, extent.north};
  const Point corner{box.left, box.bottom};
  draw_side(board, overlook,
            {east_scale(frame, in_degrees), corner, {box.right, box.bottom}, {0, 1}, east, north, true},
            in_degrees, has_grid);
  draw_side(board, overlook,
            {north_scale(frame, in_degrees), corner, {box.left, box.top}, {-1, 0}, north, east, false},
            in_degrees, has_grid);
  board.sketch().box(box, board.rule());
}

}  // namespace scarp
