#include <algorithm>
#include <cmath>

#include "scarp/core/drawing/type.hpp"
#include "scarp/render/marks/axes.hpp"
#include "scarp/render/marks/axis_scale.hpp"

namespace scarp {
namespace {

constexpr int steps_along = 64;  // A meridian or a parallel is curved.

/// Between samples and the coordinates that the frame shows.
class Shown {
 public:
  Shown(const MapFrame& frame, bool in_degrees)
      : frame_(frame), converts_(in_degrees && !frame.georeference().in_degrees) {}

  Point sample_at(MapPoint at) const {
    if (converts_) return frame_.sample_at(LonLat{std::remainder(at.x, 360), at.y}).value_or(Point{NAN, NAN});
    // By hand, since the frame would take a longitude at its edge round to the other side.
    const Georeference& place = frame_.georeference();
    return {(at.x - place.west) / place.x_step - 0.5, (place.north - at.y) / place.y_step - 0.5};
  }

  Extent extent_in(const Overlook& overlook) const {
    const PageBox& box = overlook.box();
    const Point first = overlook.locate({0, 0})->at;
    const Point last = overlook.locate({frame_.size().width - 1.0, frame_.size().height - 1.0})->at;
    Extent extent{HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    for (int row = 0; row <= steps_along; ++row) {
      for (int column = 0; column <= steps_along; ++column) {
        const Point at{box.left + box.width() * column / steps_along,
                       box.top + box.height() * row / steps_along};
        const Point sample{(at.x - first.x) / (last.x - first.x) * (frame_.size().width - 1),
                           (at.y - first.y) / (last.y - first.y) * (frame_.size().height - 1)};
        MapPoint place = frame_.coordinates_of(sample);
        if (converts_) {
          const std::optional<LonLat> degrees = frame_.lon_lat_of(sample);
          if (!degrees) continue;
          // Within half a turn of the rest, so that a map may cross the dateline.
          const double near = std::isinf(extent.west) ? degrees->lon : (extent.west + extent.east) / 2;
          place = {near + std::remainder(degrees->lon - near, 360), degrees->lat};
        }
        extent = {std::min(extent.west, place.x), std::min(extent.south, place.y),
                  std::max(extent.east, place.x), std::max(extent.north, place.y)};
      }
    }
    return extent;
  }

 private:
  const MapFrame& frame_;
  bool converts_;
};

struct Side {
  AxisScale scale;
  Point from;
  Point to;
  Point outward;
  Bounds values;
  Bounds others;  ///< What the other coordinate spans.
  bool is_east;
};

void draw_side(Board& board, const Overlook& overlook, const Shown& shown, const Side& side, bool has_grid) {
  const double em = board.em();
  TextStyle style = board.margin_style();
  style.angle = side.is_east ? 0 : -90;
  if (!(side.values.max > side.values.min)) return;
  const double step =
      side.scale.step_for(side.values.min, side.values.max, distance_between(side.from, side.to), style);
  for (const double value : multiples(step, side.values.min, side.values.max)) {
    std::vector<Polyline> line(1);
    for (int i = -1; i <= steps_along + 1; ++i) {
      const double other = std::lerp(side.others.min, side.others.max, static_cast<double>(i) / steps_along);
      line[0].push_back(shown.sample_at(side.is_east ? MapPoint{value, other} : MapPoint{other, value}));
    }
    const std::vector<Polyline> runs = overlook.showing(line);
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
  const MapFrame& frame = overlook.frame();
  const PageBox& box = overlook.box();
  const Shown shown(frame, in_degrees);
  const Extent extent = shown.extent_in(overlook);
  const Bounds east{extent.west, extent.east};
  const Bounds north{extent.south, extent.north};
  const Point corner{box.left, box.bottom};
  draw_side(board, overlook, shown,
            {east_scale(frame, in_degrees), corner, {box.right, box.bottom}, {0, 1}, east, north, true},
            has_grid);
  draw_side(board, overlook, shown,
            {north_scale(frame, in_degrees), corner, {box.left, box.top}, {-1, 0}, north, east, false},
            has_grid);
  board.sketch().box(box, board.rule());
}

}  // namespace scarp
