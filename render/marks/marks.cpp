#include "scarp/render/marks/marks.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numbers>
#include <utility>

#include "scarp/core/drawing/type.hpp"
#include "scarp/render/marks/axes.hpp"
#include "scarp/render/marks/bearings.hpp"
#include "scarp/render/marks/contours.hpp"
#include "scarp/render/marks/overlays.hpp"
#include "scarp/render/marks/page.hpp"
#include "scarp/render/marks/wires.hpp"
#include "scarp/render/maths/lines.hpp"
#include "scarp/render/maths/projection.hpp"

namespace scarp {
namespace {

constexpr std::array usual_steps = {30., 15., 10., 5., 2., 1., 0.5};  // Of a graticule, in degrees.
constexpr double least_weight = 0.32 * millimetres_per_point;  // Journals ask for lines of a quarter point.
constexpr double graticule_weight = 0.8;                       // Beside a contour's.
constexpr double label_dot_ems = 0.22;

bool is_bare_wireframe(const Scene& scene) {
  return scene.view.kind == ViewKind::wireframe && !scene.wireframe.shaded;
}

bool is_in_perspective(const Scene& scene, const World& world) {
  return world.land && !is_plan(scene.view.kind) && !scene.camera.orthographic;
}

/// That of the figure's axes.
Georeference map_system(const Scene& scene, const World& world) {
  if (!is_projected(scene.view)) return own_coordinates(*world.terrain);
  return projected_sheet(MapFrame(*world.terrain), world.terrain->domain, scene.view.projection).system;
}

AxesKind axes_of(const Scene& scene, const World& world, const MapFrame& frame) {
  if (!scene.legend.axes) return AxesKind::none;
  const bool has_system = is_projected(scene.view) && is_coordinate_system(scene.view.projection);
  if (world.planet && !has_system) return AxesKind::graticule;
  if (!is_plan(scene.view.kind)) return scene.view.base == Base::landscape ? AxesKind::none : AxesKind::block;
  if (scene.legend.coordinates == AxisCoordinates::own) {
    return map_system(scene, world).in_degrees ? AxesKind::degrees_frame : AxesKind::frame;
  }
  if (!frame.is_on_planet())
    refuse("legend.coordinates = degrees needs a terrain with a place on a planet, and this one has none");
  return AxesKind::degrees_frame;
}

// Version 1 paints its contours and its graticule on the ground, unless they are to be labelled.
bool draws_contours(const Scene& scene) {
  return (scene.version >= 2 || scene.legend.contours) && !is_bare_wireframe(scene);
}

/// The step in degrees; 0 for none.
double graticule_of(const Scene& scene, AxesKind axes) {
  if (axes == AxesKind::graticule && scene.view.graticule == 0) {
    return *std::ranges::min_element(usual_steps, {}, [&](double step) {
      return std::abs(std::log(step * scene.camera.zoom / usual_steps[0]));
    });
  }
  if (axes == AxesKind::graticule) return scene.view.graticule;
  return scene.version >= 2 ? scene.view.graticule : 0;
}

std::string exaggeration_of(const Scene& scene, const World& world) {
  std::optional<double> factor;
  if (world.land) {
    factor = world.land->field().footing().exaggeration();
  } else if (const auto radius = planet_radius(*world.terrain)) {
    factor = world.planet->ball().radii_per_height() * *radius;
  }
  if (!factor || *factor == 0 || std::abs(*factor - 1) < 0.005) return "";
  const std::string number = fmt::format(fmt::runtime(*factor < 100 ? "{:.3g}" : "{:.0f}"), *factor);
  return fmt::format("Vertical exaggeration {}×{}", number,
                     is_plan(scene.view.kind) ? " in the shading" : "");
}

std::vector<ColourBar> colour_bars_of(const Scene& scene, const Coat& coat) {
  std::vector<ColourBar> bars;
  std::optional<ColourBar> heights = coat.height_bar();
  if (heights) heights->title = scene.legend.height_title.value_or(heights->title);
  for (const std::optional<ColourBar>& bar : {heights, coat.drape_bar()}) {
    if (!bar || is_bare_wireframe(scene)) continue;
    std::vector<Colour>& colours = bars.emplace_back(*bar).colours;
    if (scene.image.monochrome) std::ranges::transform(colours, colours.begin(), grey_of);
  }
  return bars;
}

std::vector<OverlayFeatures> overlays_of(const Scene& scene, const MapFrame& frame) {
  std::vector<OverlayFeatures> overlays;
  for (const OverlaySettings& overlay : scene.overlays) overlays.push_back(read_overlay(overlay, frame));
  return overlays;
}

}  // namespace

struct Annotator::Parts {
  Parts(const Scene& whole, const World& world)
      : scene(whole),
        frame(*world.terrain),
        axes(axes_of(scene, world, frame)),
        colour_bars(colour_bars_of(scene, world.coat())),
        exaggeration(exaggeration_of(scene, world)),
        contours(trace_contours(
            world.terrain->heights, world.coat().levels,
            draws_contours(scene) ? scene.surface : SurfaceSettings(),
            std::max(picture_size(scene).width, picture_size(scene).height) * scene.camera.zoom)),
        graticule(graticule_of(scene, axes)),
        overlays(overlays_of(scene, frame)),
        footer(planned_footer(world)),
        page(scene, axes, footer) {
    for (const LabelSettings& label : scene.labels) {
      places.push_back(locate(*label.at, *world.terrain, fmt::format("label.{}.at", places.size() + 1)));
    }
    if (draws_contours(scene)) {
      scene.surface.contours = 0;
      scene.surface.contour_interval.reset();
    }
    if (graticule > 0) scene.view.graticule = 0;
    if (page.picture.size != page.size) {
      scene.image.size = {1.0 * page.picture.size.width, 1.0 * page.picture.size.height};
    }
  }

  std::string contour_note(const Coat& coat) const {
    std::string note;
    for (const ContourLines& set : scene.legend.contours ? contours : std::vector<ContourLines>()) {
      const std::string step =
          number_label(set.interval, set.interval) + (coat.unit.empty() ? "" : " ") + coat.unit;
      if (note.empty()) {
        note = "Contour interval " + step;
      } else if (set.interval != contours.front().interval) {
        note += ", and " + step + " under the sea";
      }
    }
    return note;
  }

  Footer planned_footer(const World& world) const {
    std::vector<KeyEntry> key;
    for (std::size_t i = 0; i < overlays.size(); ++i) {
      if (scene.overlays[i].title)
        key.emplace_back(scene.overlays[i], overlays[i].features, scene.image.monochrome);
    }
    if (!scene.legend.shows_any()) return {.key = key};
    const std::string system = axes == AxesKind::frame || axes == AxesKind::block
                                   ? MapFrame(map_system(scene, world), {}).crs_name()
                                   : "";
    std::vector<std::string> notes = {contour_note(world.coat()), exaggeration,
                                      system.starts_with("EPSG") ? system : ""};
    std::erase(notes, "");
    const bool is_oblique = world.land && !is_plan(scene.view.kind);
    return {.has_scale = scene.legend.scale && !is_in_perspective(scene, world),
            .scale_remark = world.planet || is_projected(scene.view) ? "at the centre"
                            : is_oblique                             ? "across the picture"
                                                                     : "",
            .colour_bars = scene.legend.colours ? colour_bars : std::vector<ColourBar>(),
            .notes = fmt::format("{}", fmt::join(notes, " · ")),
            .key = key};
  }

  /// Returns the contours that show.
  std::vector<ContourLines> draw_base_lines(Board& board, const Overlook& overlook) const {
    const World& world = overlook.world();
    const double weight = std::max(line_width(page.picture.size) * page.pixel, least_weight);
    std::vector<ContourLines> drawn;
    for (const ContourLines& set : contours) drawn.push_back(draw_contours(board, overlook, set, weight));
    if (const StyleEntry& style = *world.coat().style;
        graticule > 0 && (world.planet || (overlook.is_flat_map() && frame.is_on_planet()))) {
      const Ink& ink = world.globe ? style.globe_ink : style.map_ink;
      draw_graticule(board, overlook, graticule,
                     {.stroke = board.printed(encoded(ink.colour)),
                      .width = graticule_weight * weight,
                      .opacity = ink.opacity});
    }
    return drawn;
  }

  void draw_axes(Board& board, const Overlook& overlook) const {
    if (axes == AxesKind::block)
      draw_block_axes(board, overlook, scene.legend.height_title.value_or("Height"));
    if (axes == AxesKind::frame || axes == AxesKind::degrees_frame) {
      draw_map_frame(board, overlook, axes == AxesKind::degrees_frame, scene.legend.grid);
    }
  }

  void draw_footer(Board& board, const Overlook& overlook) const {
    const PageBox& box = overlook.box();
    const Point corner{0, box.bottom + page.margin_below};
    const double height =
        footer.draw(board.sketch(), corner, page.width(), page.style, central_scale(overlook));
    if (height > 0) board.take({0, corner.y + board.em() / 2, page.width(), page.height()});
    // A figure with no legend has no footer, and keeps all its room for the picture.
    if (!scene.legend.shows_any()) {
      const double inset = board.em() / 2;
      board.write({box.left + inset, box.bottom - inset}, contour_note(overlook.world().coat()),
                  board.picture_style());
    }
  }

  /// The scene's own labels whose places show.
  std::vector<Callout> mark_places(Board& board, const Overlook& overlook,
                                   std::vector<std::string>& doubts) const {
    std::vector<Callout> callouts;
    for (std::size_t i = 0; i < places.size(); ++i) {
      const LabelSettings& label = scene.labels[i];
      const std::optional<Glimpse> seen = overlook.locate(places[i]);
      if (!seen || !seen->shows) {
        doubts.push_back(
            fmt::format("The label '{}' is left out, because its place is {}.", plain_line(*label.text),
                        seen && overlook.box().holds(seen->at) ? "hidden" : "not in the picture"));
        continue;
      }
      draw_spot(board, seen->at, label_dot_ems * board.em(), label.colour);
      callouts.push_back(
          {*label.text, {seen->at}, label_dot_ems * board.em(), label.colour, !is_plan(scene.view.kind)});
    }
    return callouts;
  }

  Scene scene;
  MapFrame frame;
  AxesKind axes;
  std::vector<ColourBar> colour_bars;
  std::string exaggeration;
  std::vector<ContourLines> contours;
  double graticule;
  std::vector<OverlayFeatures> overlays;
  Footer footer;
  FigurePage page;
  std::vector<Point> places;  ///< Of the labels.
};

Annotator::Annotator(const Scene& scene, const World& world)
    : parts_(std::make_unique<Parts>(scene, world)) {}
Annotator::~Annotator() = default;

const Scene& Annotator::inner_scene() const { return parts_->scene; }

Image Annotator::with_margins(Image inner) const {
  const FigurePage& page = parts_->page;
  if (inner.empty() || inner.size() == page.size) return inner;
  Image whole(page.size, {0, 0, 0, 0});
  for (int y = 0; y < inner.height(); ++y)
    std::ranges::copy(inner.row(y), &whole(page.picture.left, page.picture.top + y));
  return whole;
}

Annotations Annotator::annotate(const World& world, const View& view) const {
  const Parts& parts = *parts_;
  const Scene& scene = parts.scene;
  const FigurePage& page = parts.page;
  const Overlook overlook(view, world, parts.frame, page.picture_box(), page.pixel);
  Board board(page.width(), page.height(), page.style, page.paper, scene.image.monochrome);
  Annotations made{.colour_bars = parts.colour_bars};
  if (world.land && !is_in_perspective(scene, world)) made.scale = central_scale(overlook);
  if (!scene.legend.shows_any()) made.exaggeration = parts.exaggeration;

  if (world.facets) {
    draw_wires(board, overlook, scene.wireframe, scene.view.base);
    made.wires = std::exchange(board.sketch(), {page.width(), page.height()});
  }

  // Lines go first. Then letters, each kind in the room that the weightier ones have left.
  const std::vector<ContourLines> contours = parts.draw_base_lines(board, overlook);
  std::vector<Callout> names;
  for (std::size_t i = 0; i < parts.overlays.size(); ++i) {
    DrawnOverlay drawn = draw_overlay(board, overlook, scene.overlays[i], parts.overlays[i]);
    for (const std::string& doubt : drawn.doubts)
      made.doubts.push_back(fmt::format("Overlay {} {}", i + 1, doubt));
    std::ranges::move(drawn.callouts, std::back_inserter(names));
  }
  std::vector<Callout> callouts = parts.mark_places(board, overlook, made.doubts);
  std::ranges::move(names, std::back_inserter(callouts));
  parts.draw_axes(board, overlook);
  parts.draw_footer(board, overlook);
  if (scene.legend.north && !draw_north(board, overlook))
    made.doubts.emplace_back("The north arrow is left out, because the picture is centred on a pole.");
  if (scene.legend.scale && is_in_perspective(scene, world) && !lay_scale_bar(board, overlook)) {
    made.doubts.emplace_back(
        "The scale bar is left out, because too little of the terrain shows to lay it on.");
  }
  int crowded_out = 0;
  for (const Callout& callout : callouts)
    crowded_out += place_callout(board, callout, overlook.box()) ? 0 : 1;
  if (crowded_out > 0) {
    made.doubts.push_back(
        fmt::format("{} of {} labels found no room; lower legend.font-size, or enlarge the picture.",
                    crowded_out, callouts.size()));
  }
  if (parts.axes == AxesKind::graticule) label_graticule(board, overlook, parts.graticule);
  for (const ContourLines& set : contours) {
    if (scene.legend.contours) label_contours(board, set);
  }

  made.sketch = std::move(board.sketch());
  require_letters(made.sketch, "legend.font");
  return made;
}

}  // namespace scarp
