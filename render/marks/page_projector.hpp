// A view as the page sees it: between the terrain's samples and millimetres, and which parts of a line show.
#pragma once

#include <cmath>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "scarp/core/drawing/sketch.hpp"
#include "scarp/core/geo/frame.hpp"
#include "scarp/core/geo/lines.hpp"
#include "scarp/render/views/view.hpp"

namespace scarp {

inline Point moved(Point from, Point way, double by) { return {from.x + way.x * by, from.y + way.y * by}; }
/// Of length 1; straight up the page where the two are one.
Point way_between(Point from, Point to);
/// The angle of text that runs along `way` or against it, whichever is not upside down.
double reading_angle(Point way);

/// Where a point is on the page.
struct PagePoint {
  Point at;
  bool shows = false;
};

/// A curve, from 0 to 1. Empty where it has no place on the page.
using PageCurve = std::function<std::optional<PagePoint>(double along)>;

class PageProjector {
 public:
  /// The view's picture fills `picture`, with pixels `pixel` wide. All that is passed must outlast this.
  PageProjector(const View& view, const World& world, const MapFrame& frame, const PageBox& picture,
                double pixel);

  const View& view() const { return view_; }
  const World& world() const { return world_; }
  const MapFrame& frame() const { return frame_; }
  /// The picture, or the part of it that a flat map fills.
  const PageBox& box() const { return box_; }
  double pixel() const { return pixel_; }
  /// Whether the terrain is a whole sphere, whose columns run round.
  bool wraps() const { return world_.terrain->domain == Domain::sphere; }
  bool is_flat_map() const { return !world_.is_planet() && !view_.camera(); }

  Point on_page(const Vec2& place) const {
    return {corner_.x + place.x * pixel_, corner_.y + place.y * pixel_};
  }
  Vec2 in_picture(Point at) const { return Vec2(Imath::V2d(at.x - corner_.x, at.y - corner_.y) / pixel_); }

  /// It does not show if it is hidden, off the terrain or outside `box`.
  std::optional<PagePoint> locate(Point sample) const;
  std::optional<PagePoint> locate(LonLat place) const { return on_page(view_.locate_on_planet(place)); }
  std::optional<PagePoint> on_page(const std::optional<PicturePoint>& found) const;
  /// The longitudes and latitudes that a map or a globe shows. East may pass 180.
  Extent degrees_shown() const;
  /// For a view with a camera: any point of the world, whether it shows or not.
  std::optional<Point> project(const Vec3& point) const;
  /// The sample that is seen at a place on the page.
  std::optional<Point> sample_at(Point at) const { return view_.sample_at(in_picture(at)); }

  /// The parts that show of lines which follow the ground, given in samples.
  std::vector<Polyline> showing(std::span<const Polyline> lines) const;
  /// The same for a meridian or a parallel.
  std::vector<Polyline> showing(LonLat from, LonLat to) const;
  /// Adds the parts of a curve that show to `runs`. It looks at `steps` places, and at every second pixel.
  void follow(const PageCurve& curve, int steps, std::vector<Polyline>& runs) const;
  /// Joins runs end to start, and drops the points that make no visible bend.
  std::vector<Polyline> tidied(std::vector<Polyline> runs) const;

 private:
  void follow_ground(Point from, Point to, std::vector<Polyline>& runs) const;

  const View& view_;
  const World& world_;
  const MapFrame& frame_;
  Point corner_;
  PageBox box_;
  double pixel_;
};

}  // namespace scarp
