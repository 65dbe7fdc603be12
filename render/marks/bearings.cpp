#include "scarp/render/marks/bearings.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "scarp/core/heights/placement.hpp"

namespace scarp {
namespace {

constexpr double least_tilt = 0.3;  // A sine. Under a level camera the disc would be a line.
constexpr double disc_ems = 1.1;

/// A camera's own directions, from its rays.
struct Heading {
  Vec3 forward;
  Vec3 right;

  explicit Heading(const Overlook& overlook) {
    const Camera& camera = *overlook.view().camera();
    const Vec2 centre = overlook.in_picture(overlook.box().centre());
    forward = camera.ray(centre).direction;
    right = unit(camera.ray(centre + Vec2(centre.x, 0)).at(1) - camera.ray(centre - Vec2(centre.x, 0)).at(1));
  }
};

/// North on the page, before level ground is foreshortened by `tilt`.
struct Compass {
  Point north{0, -1};
  double tilt = 1;
};

Compass compass_of(const Overlook& overlook) {
  constexpr double step_degrees = 0.01;
  if (const auto centre = overlook.view().lon_lat_at(overlook.in_picture(overlook.box().centre()))) {
    const auto south = overlook.locate(LonLat{centre->lon, std::max(centre->lat - step_degrees, -90.)});
    const auto north = overlook.locate(LonLat{centre->lon, std::min(centre->lat + step_degrees, 90.)});
    if (south && north) return {way_between(south->at, north->at)};
  }
  if (overlook.world().planet || overlook.is_flat_map()) return {};
  const Size size = overlook.frame().size();
  const Point here = overlook.sample_at(overlook.box().centre())
                         .value_or(Point{(size.width - 1) / 2.0, (size.height - 1) / 2.0});
  const Vec2 half = overlook.world().land->field().footing().half_extent;
  const Point step = overlook.frame().north_at(here);
  const Vec3 north =
      unit(Vec3(Imath::V3d(step.x * half.x / (size.width - 1), -step.y * half.y / (size.height - 1), 0)));
  const Heading heading(overlook);
  return {{north.dot(heading.right), -north.dot(zenith.cross(heading.right))},
          std::max<double>(-heading.forward.z, least_tilt)};
}

GroundScale scale_of_land(const Overlook& overlook, double units_per_millimetre) {
  const std::optional<double> metres = overlook.world().land->field().footing().metres_per_unit;
  return {units_per_millimetre * metres.value_or(1), metres ? GroundUnit::metres : GroundUnit::scene};
}

/// How far ahead of the camera the ground is, at a place on the page.
std::optional<double> depth_at(const Overlook& overlook, const Heading& heading, Point at) {
  const std::optional<Point> sample = overlook.box().holds(at) ? overlook.sample_at(at) : std::nullopt;
  if (!sample) return std::nullopt;
  const double depth =
      (overlook.world().land->surface_at(*sample) - overlook.view().camera()->eye()).dot(heading.forward);
  return depth > 0 ? std::optional(depth) : std::nullopt;
}

}  // namespace

bool draw_north(Board& board, const Overlook& overlook) {
  constexpr double polar = 89.9;  // Degrees.
  const auto middle = overlook.view().lon_lat_at(overlook.in_picture(overlook.box().centre()));
  if (middle && std::abs(middle->lat) > polar) return false;
  const Compass compass = compass_of(overlook);
  const double em = board.em();
  const double radius = disc_ems * em;
  const auto offset = [&](double ahead, double aside) {
    return Point{radius * (compass.north.x * ahead - compass.north.y * aside),
                 radius * (compass.north.y * ahead + compass.north.x * aside) * compass.tilt};
  };
  const Point letter = moved(offset(1, 0), way_between({}, offset(1, 0)), 0.75 * em);
  const double margin = 0.5 * em;
  const PageBox reach{
      std::min(-radius, letter.x - em / 2), std::min(-radius * compass.tilt, letter.y - em / 2),
      std::max(radius, letter.x + em / 2), std::max(radius * compass.tilt, letter.y + em / 2)};
  const Point centre{overlook.box().right - margin - reach.right, overlook.box().top + margin - reach.top};
  const auto at = [&](double ahead, double aside) { return moved(centre, offset(ahead, aside), 1); };

  constexpr int corners = 64;
  Polyline disc;
  for (int i = 0; i < corners; ++i) {
    disc.push_back(
        at(std::cos(2 * std::numbers::pi * i / corners), std::sin(2 * std::numbers::pi * i / corners)));
  }
  Sketch& sketch = board.sketch();
  sketch.shape({disc}, {.stroke = black_ink, .fill = white_paper, .width = board.rule().width});
  sketch.shape({{at(0.94, 0), at(-0.72, 0.46), at(-0.38, 0), at(-0.72, -0.46)}}, {.fill = black_ink});
  TextStyle style = board.picture_style();
  style.anchor = Anchor::middle;
  style.bold = true;
  sketch.text({centre.x + letter.x, centre.y + letter.y + style.half_height()}, "N", style);
  board.take({centre.x + reach.left, centre.y + reach.top, centre.x + reach.right, centre.y + reach.bottom});
  return true;
}

std::optional<GroundScale> central_scale(const Overlook& overlook) {
  const Terrain& terrain = *overlook.world().terrain;
  if (overlook.world().planet) {
    const Point centre = overlook.box().centre();
    const double step = overlook.box().width() / 200;
    const auto west = overlook.view().lon_lat_at(overlook.in_picture({centre.x - step / 2, centre.y}));
    const auto east = overlook.view().lon_lat_at(overlook.in_picture({centre.x + step / 2, centre.y}));
    const double angle = west && east ? angle_between(*west, *east) : 0;
    if (angle == 0) return std::nullopt;
    if (const auto radius = planet_radius(terrain))
      return GroundScale{angle * *radius * terrain.metres_per_unit / step};
    return GroundScale{angle * 180 / std::numbers::pi / step, GroundUnit::degrees};
  }
  if (const Camera* camera = overlook.view().camera()) {
    return scale_of_land(overlook,
                         camera->footprint((camera->target() - camera->eye()).length()) / overlook.pixel());
  }
  // The terrain's cell size holds at its middle. The map's own system tells how it differs at the picture's.
  const MapFrame& pixels = overlook.view().map_grid()->pixels();
  const MapFrame& frame = overlook.frame();
  const double cells = frame.is_on_planet() ? ground_cell(pixels.georeference(), pixels.size())->east /
                                                  ground_cell(frame.georeference(), frame.size())->east
                                            : pixels.georeference().x_step / frame.georeference().x_step;
  const double cell = 2. * overlook.world().land->field().footing().half_extent.x / (frame.size().width - 1);
  return scale_of_land(overlook, cells * cell / overlook.pixel());
}

bool lay_scale_bar(Board& board, const Overlook& overlook) {
  constexpr int tries = 32;               // Each way across the picture.
  constexpr double longest_share = 0.26;  // Of the picture's width.
  constexpr double liking_for_low = 1.5;  // Beside ground whose depth varies by the bar's own length.
  const Heading heading(overlook);
  const PageBox& box = overlook.box();
  const double em = board.em();
  struct Berth {
    ScaleBar bar;
    Point start;
    PageBox room;
    double fault = HUGE_VAL;
  } best;

  for (int row = 1; row < tries; ++row) {
    for (int column = 1; column < tries; ++column) {
      const Point middle{box.left + box.width() * column / tries, box.top + box.height() * row / tries};
      const std::optional<double> depth = depth_at(overlook, heading, middle);
      if (!depth) continue;
      const double units = overlook.view().camera()->footprint(static_cast<float>(*depth)) / overlook.pixel();
      Berth site{scale_bar_within(longest_share * box.width(), scale_of_land(overlook, units))};
      site.start = {middle.x - site.bar.length / 2, middle.y};
      site.room = {site.start.x - em / 2, middle.y - em / 2, site.start.x + site.bar.length + em / 2,
                   middle.y + scale_bar_ems * em};
      if (!box.holds(site.room) || !board.is_free(site.room)) continue;
      double unevenness = 0;
      for (const double share : {0.0, 0.25, 0.75, 1.0}) {
        const auto there = depth_at(overlook, heading, {site.start.x + share * site.bar.length, middle.y});
        unevenness = std::max(
            unevenness, there ? std::abs(*there - *depth) / (site.bar.length * units) : 2 * liking_for_low);
      }
      site.fault =
          unevenness + liking_for_low * (tries - row) / tries + (board.is_free(site.room, Taken::no) ? 0 : 1);
      if (site.fault < best.fault) best = site;
    }
  }
  if (std::isinf(best.fault)) return false;
  draw_scale_bar(board.sketch(), best.bar, best.start, board.picture_style());
  board.take(best.room);
  return true;
}

}  // namespace scarp
