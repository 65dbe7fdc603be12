// A scale bar: in the legend where the picture has one scale, and on the ground in perspective.
#include "scarp/core/heights/placement.hpp"
#include "scarp/render/marks/mark.hpp"

namespace scarp::marks {
namespace {

GroundScale scale_of_land(const PageProjector& projector, double units_per_millimetre) {
  const std::optional<double> metres = projector.world().land().field().transform().metres_per_unit;
  return {units_per_millimetre * metres.value_or(1), metres ? GroundUnit::metres : GroundUnit::scene};
}

/// How far ahead of the camera the ground is, at a place on the page.
std::optional<double> depth_at(const PageProjector& projector, Point at) {
  const std::optional<Point> sample = projector.box().holds(at) ? projector.sample_at(at) : std::nullopt;
  if (!sample) return std::nullopt;
  const double depth = (projector.world().land().surface_at(*sample) - projector.view().camera()->eye())
                           .dot(projector.view().camera()->forward());
  return depth > 0 ? std::optional(depth) : std::nullopt;
}

/// From west to east across the centre of the picture. Empty where a planet is not there.
std::optional<GroundScale> central_scale(const PageProjector& projector) {
  const Terrain& terrain = *projector.world().terrain;
  if (projector.world().is_planet()) {
    const Point centre = projector.box().centre();
    const double step = projector.box().width() / 200;
    const auto west = projector.view().lon_lat_at(projector.in_picture({centre.x - step / 2, centre.y}));
    const auto east = projector.view().lon_lat_at(projector.in_picture({centre.x + step / 2, centre.y}));
    const double angle = west && east ? angle_between(*west, *east) : 0;
    if (angle == 0) return std::nullopt;
    if (const auto radius = planet_radius(terrain))
      return GroundScale{angle * *radius * terrain.metres_per_unit / step};
    return GroundScale{angle * 180 / std::numbers::pi / step, GroundUnit::degrees};
  }
  if (const Camera* camera = projector.view().camera()) {
    return scale_of_land(projector,
                         camera->footprint((camera->target() - camera->eye()).length()) / projector.pixel());
  }
  if (!projector.view().map_grid()) return std::nullopt;
  // The terrain's cell size holds at its middle. The map's own system tells how it differs at the picture's.
  const MapFrame& pixels = projector.view().map_grid()->pixels();
  const MapFrame& frame = projector.frame();
  const double cells = frame.is_on_planet() ? ground_cell(pixels.georeference(), pixels.size())->east /
                                                  ground_cell(frame.georeference(), frame.size())->east
                                            : pixels.georeference().x_step / frame.georeference().x_step;
  const double cell =
      2. * projector.world().land().field().transform().half_extent.x / (frame.size().width - 1);
  return scale_of_land(projector, cells * cell / projector.pixel());
}

/// For perspective: a bar on the nearest ground that is all at one distance from the camera. False if too
/// little ground shows.
bool lay_scale_bar(MarkCanvas& canvas, const PageProjector& projector) {
  if (!projector.view().camera()) return false;
  constexpr int tries = 32;               // Each way across the picture.
  constexpr double longest_share = 0.26;  // Of the picture's width.
  constexpr double liking_for_low = 1.5;  // Beside ground whose depth varies by the bar's own length.
  const PageBox& box = projector.box();
  const double em = canvas.em();
  struct Placement {
    ScaleBar bar;
    Point start;
    PageBox room;
    double fault = HUGE_VAL;
  } best;

  for (int row = 1; row < tries; ++row) {
    for (int column = 1; column < tries; ++column) {
      const Point middle{box.left + box.width() * column / tries, box.top + box.height() * row / tries};
      const std::optional<double> depth = depth_at(projector, middle);
      if (!depth) continue;
      const double units =
          projector.view().camera()->footprint(static_cast<float>(*depth)) / projector.pixel();
      Placement place{scale_bar_within(longest_share * box.width(), scale_of_land(projector, units))};
      place.start = {middle.x - place.bar.length / 2, middle.y};
      place.room = {place.start.x - em / 2, middle.y - em / 2, place.start.x + place.bar.length + em / 2,
                    middle.y + scale_bar_ems * em};
      if (!box.holds(place.room) || !canvas.is_free(place.room)) continue;
      double unevenness = 0;
      for (const double share : {0.0, 0.25, 0.75, 1.0}) {
        const auto there = depth_at(projector, {place.start.x + share * place.bar.length, middle.y});
        unevenness = std::max(
            unevenness, there ? std::abs(*there - *depth) / (place.bar.length * units) : 2 * liking_for_low);
      }
      place.fault = unevenness + liking_for_low * (tries - row) / tries +
                    (canvas.is_free(place.room, Occupancy::no) ? 0 : 1);
      if (place.fault < best.fault) best = place;
    }
  }
  if (std::isinf(best.fault)) return false;
  draw_scale_bar(canvas.sketch(), best.bar, best.start, canvas.picture_style());
  canvas.take(best.room);
  return true;
}

/// `remark` says where its scale holds, if not everywhere.
Sketch draw_scale(const LegendRoom& room, const std::string& remark) {
  const double em = room.style.size;
  TextStyle centred = room.style;
  centred.anchor = Anchor::middle;
  const Sketch words = remark.empty() ? Sketch() : text_block(remark, centred, room.width);
  const double longest = room.is_row() ? room.width / 3 : room.width;
  const double top = room.is_row() ? 0.8 * em : 0.4 * em;
  Sketch sketch{std::max(longest, words.width), top + (scale_bar_ems - 0.45) * em + words.height};
  const std::optional<GroundScale> scale = room.projector ? central_scale(*room.projector) : std::nullopt;
  if (!scale) return room.is_corner() ? Sketch() : sketch;
  const ScaleBar bar = scale_bar_within(longest, *scale);
  if (room.is_corner()) sketch.width = std::max(bar.length, words.width);
  draw_scale_bar(sketch, bar, {(sketch.width - bar.length) / 2, top}, room.style);
  place(sketch, words, {(sketch.width - words.width) / 2, sketch.height - words.height});
  return sketch;
}

MarkPainter plan_scale_bar(const FigurePlan& figure, const World& world, PageRequest& page) {
  if (figure.is_in_perspective) {
    if (!figure.legend.scale) return {};
    return [](MarkContext& context) {
      if (!lay_scale_bar(context.canvas, context.projector))
        context.annotations.warnings.emplace_back(
            "The scale bar is left out, because too little of the terrain shows to lay it on.");
    };
  }
  std::string remark = figure.view.viewing == Viewing::oblique ? "across the picture" : "";
  const auto& sheet = figure.sheet;
  const bool is_tall = sheet && sheet->system.in_degrees && sheet->bounds.north - sheet->bounds.south > 1;
  if (world.is_planet() || is_tall || (sheet && sheet->is_reprojected)) remark = "at the centre";
  if (figure.legend.scale) {
    page.legend.push_back({figure.legend.scale_corner, LegendItem::Kind::scale,
                           [remark](const LegendRoom& room) { return draw_scale(room, remark); }});
  }
  if (world.is_planet()) return {};
  return [](MarkContext& context) { context.annotations.scale = central_scale(context.projector); };
}

KeyUses scale_bar_key_uses(const PictureSettings& settings, const SceneFacts& facts) {
  return {reads_if(settings.legend.scale, "legend.scale is false", {"legend.scale-corner"}),
          ignores_if(facts.view.viewing == Viewing::oblique && !settings.camera.orthographic,
                     "in perspective the bar lies on the ground", {"legend.scale-corner"})};
}

}  // namespace

MarkEntry scale_bar() {
  return {.layer = MarkLayer::legend, .keys = {scale_bar_key_uses}, .plan = plan_scale_bar};
}

}  // namespace scarp::marks
