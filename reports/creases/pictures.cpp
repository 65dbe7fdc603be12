#include "scarp/reports/creases/pictures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "scarp/core/drawing/output.hpp"
#include "scarp/core/heights/height_formats.hpp"
#include "scarp/gen/subdivision/displacement.hpp"
#include "scarp/render/marks/bars.hpp"
#include "scarp/render/surfaces/value_colours.hpp"
#include "scarp/reports/creases/numbers.hpp"
#include "scarp/reports/creases/specimen.hpp"
#include "scarp/reports/escape.hpp"
#include "scarp/reports/plots/base_diagram.hpp"
#include "scarp/reports/plots/sheet.hpp"

namespace scarp {
namespace {

using namespace plots;

constexpr int columns = 4;
constexpr int base_levels = 3;
constexpr int map_pixels = 520;
constexpr const char* map_title = "Curvature² over its median";

ColourBar map_scale() {
  return {named_ramp("ember").colours, 0.7, 5, "", map_title, ColourBar::Kind::logarithmic};
}

/// Ground of median curvature stays pale, or its relief would not show.
ColourBar drape_scale() {
  return {{rgb(0xbcbfc2), rgb(0xe89030), rgb(0xc8201a), rgb(0x6a0a1e)},
          1,
          3,
          "",
          map_title,
          ColourBar::Kind::logarithmic};
}

Figure key_of(const ColourBar& bar, const std::string& name) {
  constexpr int side = 290;
  constexpr double margin = 20;
  Sketch sheet = blank_sheet({side, side}, map_title);
  draw_colour_bar(sheet, bar, {margin, 0.38 * side}, side - 2 * margin, {.size = 18, .colour = ink});
  return {name,
          "Colour scale",
          "Values past an end take its colour.",
          "The colour scale of the crease maps",
          to_drawing(std::move(sheet)),
          FigureRole::key};
}

Grid<float> with_border(const Creasing& result) {
  const int border = result.border;
  Grid<float> whole({result.map.width() + 2 * border, result.map.height() + 2 * border}, std::nanf(""));
  for (int y = 0; y < result.map.height(); ++y)
    std::ranges::copy(result.map.row(y), &whole(border, border + y));
  return whole;
}

/// The map covers the same ground as the clay picture, so that the two can be laid over each other.
Image map_picture(const Creasing& result, std::optional<Point> ringed) {
  const Grid<float> map = with_border(result);
  const int zoom = std::max(1, map_pixels / std::max(map.width(), map.height()));
  const Image colours = coloured(map, map_scale());
  Image image({map.width() * zoom, map.height() * zoom});
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x)
      image(x, y) = std::isnan(map(x / zoom, y / zoom)) ? Rgba{1, 1, 1} : colours(x / zoom, y / zoom);
  }
  if (!ringed) return image;
  const double pen = std::max(image.width(), image.height()) / 400.0;
  Sketch ring{1.0 * image.width(), 1.0 * image.height()};
  ring.circle({(ringed->x + 0.5) * zoom, (ringed->y + 0.5) * zoom}, 16 * pen,
              {.stroke = paper, .width = 1.5 * pen});
  paint(ring, image);
  return image;
}

CreasePictures captioned(const CreaseComparison& comparison) {
  return {
      .clay =
          {.caption = fmt::format(
               "Clay in raking light from the north-west, seen from above. Creases show as straight steps in "
               "brightness. Algorithms share their H and schemes their base spacing, and all are scaled to "
               "the "
               "same roughness of slope. Each is the surface, of up to {} tried, that bends most at its "
               "worst "
               "place.",
               specimen_candidates)},
      .maps = {.caption =
                   fmt::format("{} on one colour scale: mean squared curvature across all seeds, over its "
                               "median. Creases are "
                               "bright lines and spikes bright points. The ring marks the worst place.",
                               comparison.is_exact() ? "Exact crease maps" : "Crease maps")},
      .draped = {.caption =
                     "The same maps, draped on the surfaces of the clay pictures. The lines and points stay "
                     "where they are for every seed, whatever hills rise under them."},
      .insets = {.caption =
                     "The clay surfaces, magnified about the ringed places. A spike is a cone or a pit, lit "
                     "on one side."},
      .wireframes = {.caption =
                         "The same surfaces as wireframes. Each scheme is stopped early and drawn in its "
                         "own cells."},
      .bases = {.columns = base_levels,
                .column_labels = {"Base", "Level 1", "Level 2"},
                .caption =
                    "The first levels of each file of rules. Two new points in each panel are joined to "
                    "their parents."}};
}

void add_base(FigureGrid& grid, const CreaseSubject& subject, const std::string& stem) {
  const Scheme scheme = displacement_of(Recipe(subject.terrain).resolved())->scheme();
  grid.row_labels.push_back(subject.label);
  for (int level = 0; level < base_levels; ++level) {
    const std::string title = fmt::format("{}, level {}", subject.label, level);
    grid.figures.push_back({fmt::format("base-{}-{}", stem, level), title, "",
                            "The points and cells of " + title, draw_base_level(scheme, level, title)});
  }
}

Value with_drape(Value scene, const DataFile& map) {
  scene.set(own_drape_key, map.name);
  Value::Array colours;
  for (const Colour colour : drape_scale().colours) colours.push_back(takes::colour().encode(colour));
  scene.set("drape.ramp", colours);
  scene.set("drape.range", Value::Array{drape_scale().low, drape_scale().high});
  scene.set("drape.logarithmic", true);
  scene.set("drape.title", map_title);
  return scene;
}

void add_subject(CreasePictures& pictures, const CreaseComparison& comparison, const CreaseSubject& subject,
                 const std::string& stem, Quality quality) {
  const Creasing& result = subject.result;
  const Creasing& floor = comparison.floor_of(subject).result;
  const Specimen specimen = specimen_of(subject, floor, quality);
  const std::string& label = subject.label;
  const std::string indices =
      fmt::format("Crease {:.2f}, spike {:.2f}.", result.crease.value, result.spike.value);
  const bool stands_out = exceeds(result.crease, floor.crease) || exceeds(result.spike, floor.spike);
  const bool has_worst = !comparison.is_exact() || !comparison.is_floor(subject);
  const char* what = stands_out              ? (specimen.is_spike ? "Spike" : "Crease")
                     : comparison.is_exact() ? "Within 1% of the floor; worst"
                                             : "Within sampling noise of the floor; worst";
  const std::string place =
      has_worst ? fmt::format("{} at column {:.0f}, row {:.0f}.", what, specimen.worst.x, specimen.worst.y)
                : "No place is worse than another; this is the middle.";

  pictures.clay.figures.push_back(
      {"clay-" + stem, label, indices, "A clay surface in raking light: " + label, specimen.clay});
  pictures.wireframes.figures.push_back(
      {"wireframe-" + stem, label, "", "A wireframe: " + label, specimen.wireframe});
  pictures.maps.figures.push_back(
      {"map-" + stem, label, indices, fmt::format("The crease map of {}. {}", label, indices),
       map_picture(result, has_worst ? std::optional(specimen.worst) : std::nullopt)});
  pictures.insets.figures.push_back(
      {"inset-" + stem, label, place, "The worst place, magnified: " + label, specimen.inset});
  pictures.arrays.push_back({"map-" + stem + ".npy", fmt::format("The crease map of {}, as an array", label),
                             to_npy(with_border(result))});
  pictures.draped.figures.push_back({"draped-" + stem, label, "",
                                     "A block of terrain, coloured by its crease map: " + label,
                                     with_drape(specimen.draped, pictures.arrays.back())});
  if (subject.terrain.find("rules")) add_base(pictures.bases, subject, stem);
}

}  // namespace

CreasePictures crease_pictures(const CreaseComparison& comparison, Quality quality) {
  CreasePictures pictures = captioned(comparison);
  int number = 0;
  for (const CreaseSubject& subject : comparison.subjects) {
    ++number;
    const bool name_is_unique = comparison.find(subject.name) == &subject;
    add_subject(pictures, comparison, subject,
                name_is_unique ? subject.name : slug(fmt::format("{} {}", number, subject.label)), quality);
  }
  for (FigureGrid* grid :
       {&pictures.clay, &pictures.wireframes, &pictures.maps, &pictures.draped, &pictures.insets})
    grid->columns = std::min(columns, number);

  pictures.maps.figures.push_back(key_of(map_scale(), "map-scale"));
  pictures.draped.figures.push_back(key_of(drape_scale(), "draped-scale"));
  if (!pictures.bases.figures.empty()) {
    pictures.bases.figures.push_back(
        {"base-key", "Key", "", "What the diagrams' marks mean", draw_base_key(), FigureRole::key});
  }
  return pictures;
}

}  // namespace scarp
