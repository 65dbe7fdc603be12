// An arrow to true north, on a disc that lies as level ground does.
#include "scarp/render/marks/mark.hpp"

namespace scarp::marks {
namespace {

constexpr double least_tilt =
    0.3;  // The disc's height over its width. Under a level camera it would be a line.
constexpr double disc_ems = 1.1;

/// North on the page, before level ground is foreshortened by `tilt`.
struct Compass {
  Point north{0, -1};
  double tilt = 1;
};

Compass compass_of(const PageProjector& projector) {
  constexpr double step_degrees = 0.01;
  if (const auto centre = projector.view().lon_lat_at(projector.in_picture(projector.box().centre()))) {
    const auto south = projector.locate(LonLat{centre->lon, std::max(centre->lat - step_degrees, -90.)});
    const auto north = projector.locate(LonLat{centre->lon, std::min(centre->lat + step_degrees, 90.)});
    if (south && north) return {way_between(south->at, north->at)};
  }
  if (projector.world().is_planet() || projector.is_flat_map()) return {};
  const Size size = projector.frame().size();
  const Point here = projector.sample_at(projector.box().centre()).value_or(projector.frame().middle());
  const Vec2 half = projector.world().land().field().transform().half_extent;
  const Point step = projector.frame().north_at(here);
  const Vec3 north =
      unit(Vec3(Imath::V3d(step.x * half.x / (size.width - 1), -step.y * half.y / (size.height - 1), 0)));
  return {{north.dot(projector.view().camera()->right()),
           -north.dot(zenith.cross(projector.view().camera()->right()))},
          std::max<double>(-projector.view().camera()->forward().z, least_tilt)};
}

/// Round a pole, north is another way on every side.
bool is_centred_on_pole(const PageProjector& projector) {
  const double near = projector.box().width() / (projector.view().camera() ? 50 : 5);
  return std::ranges::any_of(std::array{-90.0, 90.0}, [&](double pole) {
    const auto seen = projector.locate(LonLat{0, pole});
    return seen && seen->shows && distance_between(seen->at, projector.box().centre()) < near &&
           projector.box().grown(-projector.pixel()).holds(seen->at);
  });
}

Sketch draw_north(const LegendRoom& room) {
  const double em = room.style.size;
  // At a side it has room for any bearing.
  const double furthest = (disc_ems + 1.25) * em;
  Sketch sketch = room.is_corner() ? Sketch() : Sketch{2 * furthest, 2 * furthest};
  if (!room.projector || is_centred_on_pole(*room.projector)) return sketch;
  const Compass compass = compass_of(*room.projector);
  const double radius = disc_ems * em;
  const auto offset = [&](double ahead, double aside) {
    return Point{radius * (compass.north.x * ahead - compass.north.y * aside),
                 radius * (compass.north.y * ahead + compass.north.x * aside) * compass.tilt};
  };
  const Point letter = moved(offset(1, 0), way_between({}, offset(1, 0)), 0.75 * em);
  const PageBox reach{
      std::min(-radius, letter.x - em / 2), std::min(-radius * compass.tilt, letter.y - em / 2),
      std::max(radius, letter.x + em / 2), std::max(radius * compass.tilt, letter.y + em / 2)};
  if (room.is_corner()) sketch = {reach.width(), reach.height()};
  const Point centre = moved(sketch.page().centre(), reach.centre(), -1);
  const auto at = [&](double ahead, double aside) { return moved(centre, offset(ahead, aside), 1); };

  constexpr int corners = 64;
  Polyline disc;
  for (int i = 0; i < corners; ++i) {
    disc.push_back(
        at(std::cos(2 * std::numbers::pi * i / corners), std::sin(2 * std::numbers::pi * i / corners)));
  }
  sketch.shape({disc}, {.stroke = black_ink, .fill = white_paper, .width = 0.06 * em});
  sketch.shape({{at(0.94, 0), at(-0.72, 0.46), at(-0.38, 0), at(-0.72, -0.46)}}, {.fill = black_ink});
  const TextStyle style{
      .size = em, .anchor = Anchor::middle, .bold = true, .halo = white_paper, .font = room.style.font};
  sketch.text({centre.x + letter.x, centre.y + letter.y + style.half_height()}, "N", style);
  return sketch;
}

MarkPainter plan_north_arrow(const FigurePlan& figure, const World& /*world*/, PageRequest& page) {
  if (!figure.legend.north) return {};
  page.legend.push_back({figure.legend.north_corner, LegendItem::Kind::drawing, draw_north});
  return [](MarkContext& context) {
    if (is_centred_on_pole(context.projector))
      context.annotations.warnings.emplace_back(
          "The north arrow is left out, because the picture is centred on a pole.");
  };
}

KeyUses north_arrow_key_uses(const PictureSettings& settings, const SceneFacts& /*facts*/) {
  return {reads_if(settings.legend.north, "legend.north is false", {"legend.north-corner"})};
}

}  // namespace

MarkEntry north_arrow() {
  return {.layer = MarkLayer::legend, .keys = {north_arrow_key_uses}, .plan = plan_north_arrow};
}

}  // namespace scarp::marks
