// A locator: a small globe or a wider map in a corner, with the terrain's outline on it.
#include <fmt/core.h>

#include "scarp/core/drawing/type.hpp"
#include "scarp/core/features/vector_file.hpp"
#include "scarp/core/files.hpp"
#include "scarp/core/geo/crs.hpp"
#include "scarp/core/geo/reprojection.hpp"
#include "scarp/core/rasters/laid_raster.hpp"
#include "scarp/core/rasters/raster.hpp"
#include "scarp/core/settings/combinators.hpp"
#include "scarp/render/marks/axis_scale.hpp"
#include "scarp/render/marks/mark.hpp"
#include "scarp/render/marks/overlays.hpp"

namespace scarp::marks {
namespace {

namespace fs = std::filesystem;

constexpr Colour sea_tint = rgb(0xd6e6f2);
constexpr Colour lowland_tint = rgb(0xe3dcc8);
constexpr Colour upland_tint = rgb(0xb9a98c);
constexpr Colour line_ink = rgb(0x6f7882);
constexpr double least_outline_ems = 0.6;  // A smaller outline would be a blot, so it becomes a square.
constexpr int most_pixels = 1200;
constexpr int world_pixels = 2048;
constexpr std::size_t most_files = 8;

enum class InsetCorner { top_left, top_right, bottom_left, bottom_right };

struct InsetSettings {
  bool show = false;
  std::optional<std::vector<fs::path>> files;
  std::optional<double> span;
  InsetCorner corner = InsetCorner::top_left;
  double size = 0.3;
  Colour colour = rgb(0xd1261c);

  void declare(Parameters& p) {
    p.add("show", show, takes::on_off(), "Draws a locator. It is on wherever a scene has this table.");
    p.add("file", files, takes::one_or_more({"a file's path, or a list of them"}, takes::path(), most_files),
          "What it shows of the world: a vector file of land or lines, a picture, or heights, whose land is "
          "above 0. Later files go over earlier ones. Unset, a graticule alone.");
    p.add("span", span, takes::number(100, 2e7),
          "Makes it a map, this many metres across. Unset, it is a globe.");
    p.add("corner", corner,
          takes::choice<InsetCorner>({"top-left", "top-right", "bottom-left", "bottom-right"}),
          "Where it goes.");
    p.add("size", size, takes::number(0.05, 0.9), "Its width, as a share of the picture's shorter side.");
    p.add("colour", colour, takes::colour(), "Of the terrain's outline.");
  }
};

/// The edge of the terrain; or of the picture, where that is a map that shows only a part of it.
std::vector<LonLat> outline_of(const PageProjector& projector) {
  constexpr int steps = 32;  // Along each side.
  const MapFrame& frame = projector.frame();
  const auto round = [](const PageBox& box, const auto& place_at) {
    std::vector<LonLat> ring;
    const Polyline corners = box.corners();
    for (int i = 0; i < 4 * steps; ++i) {
      const auto place =
          place_at(part_way(corners[i / steps], corners[(i / steps + 1) % 4], 1.0 * (i % steps) / steps));
      if (place) ring.push_back(*place);
    }
    return ring;
  };
  std::vector<LonLat> shown = round(projector.box().grown(-projector.pixel() / 2), [&](Point at) {
    return projector.view().camera() || !projector.sample_at(at)
               ? std::nullopt
               : projector.view().lon_lat_at(projector.in_picture(at));
  });
  if (std::ssize(shown) == std::ptrdiff_t{4} * steps) return shown;
  return round({-0.5, -0.5, frame.size().width - 0.5, frame.size().height - 0.5},
               [&](Point sample) { return frame.lon_lat_of(sample); });
}

/// The inset's own pixels, as a blank terrain that files can be carried onto.
Terrain inset_ground(const Georeference& ground, LonLat centre, std::optional<double> span, int pixels) {
  const GdalSession session;
  const double radius = OSRGetSemiMajor(parse_crs(degree_grid_on(ground).crs).get(), nullptr);
  Georeference grid = grid_in(fmt::format("+proj={} +lon_0={} +lat_0={} +R={}", span ? "laea" : "ortho",
                                          centre.lon, centre.lat, radius),
                              ground);
  grid.north = span ? *span / 2 : radius;
  grid.west = -grid.north;
  grid.x_step = grid.y_step = 2 * grid.north / pixels;
  return {.heights = Grid<float>({pixels, pixels}), .georeference = grid};
}

/// Pale, so that the outline stands out: flat sea, and land that darkens with height and is lit from the
/// north-west.
Image tinted(const LaidRaster& raster) {
  constexpr float relief = 2;  // The change in brightness for a step of the whole range across two pixels.
  constexpr float most_shade = 0.25f;
  const Grid<float>& heights = raster.values;
  if (heights.empty()) return raster.picture;
  const float low = std::max(raster.range.low, 0.f);
  const auto share = [&](int x, int y) {
    const float height =
        heights(std::clamp(x, 0, heights.width() - 1), std::clamp(y, 0, heights.height() - 1));
    return height > low ? (height - low) / (raster.range.high - low) : 0;
  };
  Image image(heights.size(), {0, 0, 0, 0});
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      if (!(heights(x, y) > 0)) continue;
      const float light =
          1 + std::clamp(relief * (share(x + 1, y + 1) - share(x - 1, y - 1)), -most_shade, most_shade);
      const Rgb colour = blend(linear(lowland_tint), linear(upland_tint), share(x, y)) * light;
      image(x, y) = {colour.x, colour.y, colour.z};
    }
  }
  return image;
}

/// Draws in its own pixels' frame, on a sketch that is `width` across.
class Locator {
 public:
  Locator(const InsetSettings& settings, const MarkContext& context, double width)
      : settings_(settings),
        canvas_(context.canvas),
        projector_(context.projector),
        outline_(outline_of(projector_)),
        centre_(projector_.view()
                    .lon_lat_at(projector_.in_picture(projector_.box().centre()))
                    .value_or(centre_of(projector_.frame()))),
        ground_(inset_ground(projector_.frame().georeference(), centre_, settings.span,
                             std::clamp(static_cast<int>(width / projector_.pixel()), 16, most_pixels))),
        frame_(ground_),
        pixel_(width / frame_.size().width),
        sketch_{width, width} {}

  Sketch draw(bool is_grey) {
    draw_edge({.fill = settings_.files ? canvas_.printed(sea_tint) : white_paper});
    for (const fs::path& file : settings_.files.value_or(std::vector<fs::path>())) {
      if (has_vector_extension(file)) {
        draw_features(file);
      } else {
        draw_raster(file, is_grey);
      }
    }
    draw_graticule();
    draw_edge({.stroke = black_ink, .width = canvas_.rule().width});
    draw_outline();
    return std::move(sketch_);
  }

 private:
  Point on_page(Point sample) const { return {(sample.x + 0.5) * pixel_, (sample.y + 0.5) * pixel_}; }

  /// The parts on the near side.
  std::vector<Polyline> on_page(const std::vector<LonLat>& places) const {
    std::vector<Polyline> runs;
    std::optional<Point> last;
    for (const LonLat place : places) {
      const std::optional<Point> next = frame_.sample_at(place);
      if (last && next) add_step(on_page(*last), on_page(*next), runs);
      last = next;
    }
    return runs;
  }

  void draw_edge(const Pen& pen) {
    const PageBox inner = sketch_.page().grown(-canvas_.rule().width / 2);
    if (settings_.span) return sketch_.box(inner, pen);
    sketch_.circle(inner.centre(), inner.width() / 2, pen);
  }

  /// For a raster that names no system: it is in degrees, or else is the whole world.
  Image from_world(const fs::path& file) const {
    const Terrain planet{Grid<float>({2, 1}), Domain::sphere};
    const Image world = tinted(lay_raster(file, planet, {world_pixels}));
    Image image(frame_.size(), {0, 0, 0, 0});
    for (int y = 0; y < image.height(); ++y) {
      for (int x = 0; x < image.width(); ++x) {
        const std::optional<LonLat> place = frame_.lon_lat_of({1.0 * x, 1.0 * y});
        const auto cell = [](double share, int count) {
          return std::min(static_cast<int>(share * count), count - 1);
        };
        if (place)
          image(x, y) = world(cell(0.5 + place->lon / 360, world.width()),
                              cell(0.5 - place->lat / 180, world.height()));
      }
    }
    return image;
  }

  void draw_raster(const fs::path& file, bool is_grey) {
    const Raster header = reading(file, [&] { return open_raster(file, {}); });
    const bool is_placed = header.transform || !header.control_points.empty();
    if (!is_placed && std::abs(header.size.width - 2 * header.size.height) > 2)
      refuse(file.filename().string() +
             " has no place, and is not twice as wide as tall, as a map of the world is");
    Image image =
        header.crs.empty() ? from_world(file) : tinted(lay_raster(file, ground_, {frame_.size().width}));
    for (Rgba& pixel : is_grey ? image.values() : std::span<Rgba>())
      pixel.red = pixel.green = pixel.blue = luminance(Rgb(pixel.red, pixel.green, pixel.blue));
    sketch_.picture(sketch_.page(), image);
  }

  void draw_features(const fs::path& file) {
    const bool names_system =
        reading(file, [&] { return !read_vector_file(file, {}).layers.front().crs.empty(); });
    const StyledOverlay overlay(
        {.file = file, .crs = names_system ? std::optional<std::string>() : wgs84_degrees}, frame_);
    const OverlayFeatures& found = overlay.found;
    // Areas over an earlier file are borders.
    if (file == settings_.files->front()) {
      const auto sample_at = [&](Point at) { return Point{at.x / pixel_ - 0.5, at.y / pixel_ - 0.5}; };
      for (Sketch::Lines& land : area_fills(overlay, sketch_.page(), pixel_, sample_at))
        sketch_.shape(projector_.tidied(std::move(land.lines)), {.fill = canvas_.printed(lowland_tint)});
    }
    const Pen pen{.stroke = canvas_.printed(line_ink), .width = 0.55 * canvas_.rule().width};
    std::vector<Polyline> lines = found.strokes();
    for (Polyline& line : lines) {
      for (Point& at : line) at = on_page(at);
    }
    sketch_.lines(projector_.tidied(std::move(lines)), pen);
    for (const Feature& feature : found.features) {
      for (const Point at : feature.points) sketch_.circle(on_page(at), 2 * pen.width, {.fill = pen.stroke});
    }
  }

  void draw_graticule() {
    constexpr double coarsest = 30;  // Degrees.
    constexpr int steps = 180;
    const double cell = angle_between(*frame_.lon_lat_of(frame_.middle()),
                                      *frame_.lon_lat_of({frame_.middle().x + 1, frame_.middle().y}));
    // From the centre to a little past a corner, in degrees of arc and of longitude.
    const double reach = settings_.span ? 0.8 * frame_.size().width * cell * 180 / std::numbers::pi : 90;
    const double south = std::max(centre_.lat - reach, -90.0);
    const double north = std::min(centre_.lat + reach, 90.0);
    const double wide = std::min(180.0, reach / std::cos(std::max(-south, north) * std::numbers::pi / 180));
    const auto step_for = [&](double half) {
      return half > 2 * coarsest ? coarsest : round_below(half / 1.5);
    };
    std::vector<Polyline> lines;
    const auto add = [&](LonLat from, LonLat to) {
      std::vector<LonLat> places;
      for (int i = 0; i <= steps; ++i)
        places.push_back(
            {std::lerp(from.lon, to.lon, 1.0 * i / steps), std::lerp(from.lat, to.lat, 1.0 * i / steps)});
      for (Polyline& run : on_page(places)) {
        // A map's far corners are drawn out, and would cross it.
        if (std::ranges::any_of(run, [&](Point at) { return sketch_.page().holds(at); }))
          lines.push_back(std::move(run));
      }
    };
    for (const double lon : multiples(step_for(wide), centre_.lon - wide, centre_.lon + wide))
      add({lon, south}, {lon, north});
    for (const double lat : multiples(step_for(reach), south, north))
      add({centre_.lon - wide, lat}, {centre_.lon + wide, lat});
    sketch_.lines(
        projector_.tidied(std::move(lines)),
        {.stroke = canvas_.printed(line_ink), .width = 0.55 * canvas_.rule().width, .opacity = 0.45});
  }

  void draw_outline() {
    const double em = canvas_.em();
    const Point middle = sketch_.page().centre();
    if (!outline_.empty()) outline_.push_back(outline_.front());
    const std::vector<Polyline> runs = on_page(outline_);
    double reach = 0;
    for (const Polyline& run : runs) {
      for (const Point at : run)
        reach = std::max({reach, std::abs(at.x - middle.x), std::abs(at.y - middle.y)});
    }
    const Colour colour = canvas_.printed(settings_.colour);
    if (2 * reach >= least_outline_ems * em) {
      draw_cased(sketch_, runs, {.stroke = colour, .width = 0.11 * em}, white_paper);
    } else {
      reach = least_outline_ems * em / 2;
      sketch_.box(PageBox{middle.x, middle.y, middle.x, middle.y}.grown(reach), dot_pen(reach, colour));
    }
    if (settings_.files) return;
    // A bare graticule tells a reader nothing without a place.
    TextStyle style = canvas_.picture_style();
    style.size *= 0.85;
    style.anchor = Anchor::middle;
    const auto words = [](Quantity quantity, double degrees) {
      return AxisScale{quantity}.label(std::round(10 * degrees) / 10, 0.1);
    };
    const double clearance = reach + 0.75 * style.size;
    for (const auto& [place, down] : {std::pair(words(Quantity::latitude, centre_.lat), -clearance),
                                      {words(Quantity::longitude, centre_.lon), clearance}}) {
      const Point at{middle.x, middle.y + down + style.half_height()};
      if (sketch_.page().holds(text_box(at, place, style))) sketch_.text(at, place, style);
    }
  }

  const InsetSettings& settings_;
  const MarkCanvas& canvas_;
  const PageProjector& projector_;
  std::vector<LonLat> outline_;
  LonLat centre_;
  Terrain ground_;
  MapFrame frame_;
  double pixel_;
  Sketch sketch_;
};

MarkPainter plan_inset(const FigurePlan& figure, const World& world, PageRequest& /*page*/) {
  const auto& settings = added_table<InsetSettings>(figure.added, "inset");
  if (!settings.show) return {};
  if (!MapFrame(*world.terrain).is_on_planet())
    refuse("an inset needs a terrain with a place on a planet, and this one has none");
  for (const fs::path& file : settings.files.value_or(std::vector<fs::path>())) require_readable(file);
  return [settings, is_grey = figure.is_monochrome](MarkContext& context) {
    const PageBox room = context.projector.box().grown(-context.canvas.em() / 2);
    const double width =
        settings.size * std::min(context.projector.box().width(), context.projector.box().height());
    const bool is_left =
        settings.corner == InsetCorner::top_left || settings.corner == InsetCorner::bottom_left;
    const Point corner{is_left ? room.left : room.right - width,
                       settings.corner <= InsetCorner::top_right ? room.top : room.bottom - width};
    const PageBox box{corner.x, corner.y, corner.x + width, corner.y + width};
    try {
      context.canvas.sketch().inset(
          box, std::make_shared<Sketch>(Locator(settings, context, width).draw(is_grey)));
    } catch (const Error& error) {
      throw Error(error.kind(), std::string("in the inset: ") + error.what());
    }
    context.canvas.cover(box);
  };
}

}  // namespace

MarkEntry inset() {
  return {
      .layer = MarkLayer::legend, .keys = {.table = table_of<InsetSettings>("inset")}, .plan = plan_inset};
}

}  // namespace scarp::marks
