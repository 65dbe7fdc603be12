// The comparison as pictures and prose.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "scarp/reports/creases/comparison.hpp"
#include "scarp/reports/creases/specimen.hpp"
#include "scarp/reports/escape.hpp"
#include "scarp/reports/plots/colour_scale.hpp"

namespace scarp {
namespace {

using namespace plots;

constexpr int columns = 4;

const ColourScale& map_scale() {
  static const ColourScale scale{named_ramp("ember").colours, 0.7, 5, Scale::logarithmic};
  return scale;
}

Colour colour_of(const CreaseComparison& comparison, const CreaseSubject& subject) {
  return comparison.is_floor(subject)
             ? soft_ink
             : series_colour(static_cast<int>(&subject - comparison.subjects.data()));
}

Image map_picture(const Creasing& result, Point worst) {
  const int zoom = std::max(1, 512 / std::max(result.map.width(), result.map.height()));
  Image image = coloured(result.map, map_scale(), zoom);
  const Point centre{(worst.x - crease_border + 0.5) * zoom, (worst.y - crease_border + 0.5) * zoom};
  const double pen = std::max(image.width(), image.height()) / 400.0;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      const double off_ring = std::abs(std::hypot(x + 0.5 - centre.x, y + 0.5 - centre.y) - 16 * pen);
      image(x, y) = mixed(image(x, y), {1, 1, 1}, static_cast<float>(std::clamp(pen - off_ring, 0.0, 1.0)));
    }
  }
  return image;
}

struct Pictures {
  FigureGrid clay{
      .caption = fmt::format(
          "Clay in raking light from the north-west, seen from above. Creases show as straight steps in "
          "brightness. Algorithms share their H and schemes their base spacing, and all are scaled to the "
          "same "
          "roughness of slope. Each is the surface, of up to {} tried, that bends most at its worst place.",
          specimen_candidates)};
  FigureGrid wireframes{
      .caption = "The same surfaces as wireframes. Each scheme is stopped early and drawn in its own cells."};
  FigureGrid maps{
      .caption =
          "Crease maps on one colour scale: mean squared curvature across all seeds, over its median. "
          "Creases are bright lines and spikes bright points. The ring marks the worst place."};
  FigureGrid insets{.caption =
                        "The clay surfaces, magnified about the ringed places. A spike is a cone or a pit, "
                        "lit on one side."};

  void add(const CreaseSubject& subject, const Creasing& floor, const std::string& stem, Quality quality) {
    const Creasing& result = subject.result;
    const Specimen specimen = specimen_of(subject, floor, quality);
    const Point worst = specimen.worst;
    const std::string& name = subject.name;
    const std::string indices =
        fmt::format("Crease {:.2f}, spike {:.2f}.", result.crease.value, result.spike.value);
    const bool at_floor = !exceeds(result.crease, floor.crease) && !exceeds(result.spike, floor.spike);
    const std::string place = fmt::format("{} at column {:.0f}, row {:.0f}.",
                                          at_floor            ? "Within sampling noise of the floor; worst"
                                          : specimen.is_spike ? "Spike"
                                                              : "Crease",
                                          worst.x, worst.y);
    clay.figures.push_back(
        {"clay-" + stem, name, indices, "A clay surface in raking light: " + name, specimen.clay});
    wireframes.figures.push_back({"wireframe-" + stem, name, "", "A wireframe: " + name, specimen.wireframe});
    maps.figures.push_back({"map-" + stem, name, indices,
                            fmt::format("The crease map of {}. {}", name, indices),
                            map_picture(result, worst)});
    insets.figures.push_back(
        {"inset-" + stem, name, place, "The worst place, magnified: " + name, specimen.inset});
  }
};

Pictures pictures_of(const CreaseComparison& comparison, Quality quality) {
  Pictures pictures;
  for (std::size_t index = 0; index < comparison.subjects.size(); ++index) {
    const CreaseSubject& subject = comparison.subjects[index];
    const bool name_is_unique = comparison.find(subject.name) == &subject;
    pictures.add(subject, comparison.floor_of(subject).result,
                 name_is_unique ? subject.name : slug(fmt::format("{} {:.40}", index + 1, subject.name)),
                 quality);
  }
  pictures.maps.figures.push_back({"map-scale", "Colour scale", "", "The colour scale of the crease maps",
                                   draw_colour_bar(map_scale(), "Curvature² over its median", {290, 290}),
                                   FigureRole::key});
  for (FigureGrid* grid : {&pictures.clay, &pictures.wireframes, &pictures.maps, &pictures.insets}) {
    grid->columns = std::min(columns, static_cast<int>(grid->figures.size()));
  }
  return pictures;
}

Figure against_hurst(const CreaseComparison& main, const std::vector<CreaseComparison>& sweep,
                     Estimate Creasing::*index, const std::string& label) {
  Chart chart{label + " against H", {"Hurst exponent H"}, {label, Scale::logarithmic}};
  for (const CreaseSubject& subject : main.subjects) {
    if (main.find(subject.name) != &subject || !subject.terrain.find("hurst")) continue;
    const bool floor = main.is_floor(subject);
    Series series{subject.name + (floor ? " (floor)" : ""),
                  {},
                  colour_of(main, subject),
                  floor ? Marks::dashes : Marks::line_and_dots};
    for (const CreaseComparison& comparison : sweep) {
      const Estimate estimate = comparison.find(subject.name)->result.*index;
      series.points.push_back({comparison.hurst, estimate.value});
      series.margins.push_back(estimate.margin);
    }
    chart.series.push_back(std::move(series));
  }
  return {slug(chart.title), chart.title, "", "A line chart: " + chart.title + ", for each method",
          draw_chart(chart)};
}

std::vector<Rose> roses_of(const CreaseComparison& comparison) {
  std::vector<Rose> roses;
  for (const CreaseSubject& subject : comparison.subjects) {
    roses.push_back({subject.name + (comparison.is_floor(subject) ? " (floor)" : ""),
                     subject.result.by_direction, colour_of(comparison, subject)});
  }
  return roses;
}

FigureGrid rose_grid(const std::vector<Rose>& roses) {
  std::vector<Figure> figures;
  for (Drawing& drawing : draw_roses(roses)) {
    const std::string& label = roses[figures.size()].label;
    figures.push_back({fmt::format("rose-{}", figures.size() + 1), label, "",
                       "A rose with a petal along each direction in which " + label + " creases",
                       std::move(drawing)});
  }
  return {.figures = std::move(figures),
          .columns = std::clamp(static_cast<int>(roses.size()), 2, columns),
          .caption =
              "The crease index in each direction alone, on a logarithmic scale. A stationary surface is a "
              "circle just outside 1."};
}

}  // namespace

Content crease_report(const CreaseComparison& comparison, Quality quality, const Progress& progress) {
  Pictures pictures = pictures_of(comparison, quality);
  Content content = {
      Paragraph{"A crease is a line along which a method bends the surface more than elsewhere, whatever "
                "the seed; a spike is such a point. Both are measured on the heights, across many "
                "seeds. Each index is the worst place's mean squared curvature over the usual, so a "
                "surface with no special places scores just above 1."},
      std::move(pictures.clay), std::move(pictures.maps), crease_table(comparison)};

  const std::vector<Verdict> verdicts = crease_verdicts(comparison);
  if (!verdicts.empty()) content.emplace_back(Heading{"The textbook claims"});
  for (const Verdict& verdict : verdicts) {
    content.emplace_back(
        Paragraph{fmt::format("“{}.” {}. {}", verdict.claim, verdict.finding, verdict.evidence)});
  }

  content.insert(
      content.end(),
      {Heading{"Up close"}, std::move(pictures.insets), std::move(pictures.wireframes),
       Heading{"By direction and by roughness"}, rose_grid(roses_of(comparison)),
       DataFile{"roses.svg", "The roses as one drawing", rose_sheet(roses_of(comparison), columns)}});

  std::vector<CreaseComparison> sweep = {comparison};
  if (std::ranges::any_of(comparison.subjects, [&](const CreaseSubject& subject) {
        return subject.terrain.find("hurst") && !comparison.is_floor(subject);
      })) {
    for (const double hurst : {0.3, 0.5, 0.7, 0.9}) {
      const bool skipped = quality == Quality::draft && hurst == 0.3;
      if (hurst != comparison.hurst && !skipped) sweep.push_back(at_hurst(comparison, hurst, progress));
    }
    std::ranges::sort(sweep, {}, &CreaseComparison::hurst);
    content.emplace_back(FigureGrid{
        .figures = {against_hurst(comparison, sweep, &Creasing::crease, "Crease index"),
                    against_hurst(comparison, sweep, &Creasing::spike, "Spike index")},
        .columns = 2,
        .caption = "Each index against H, over the same seeds. Bars are 95% confidence intervals."});
  }
  content.emplace_back(DataFile{"creases.json", "The indices, as JSON", crease_json(comparison)});
  content.emplace_back(DataFile{"creases.csv", "The indices at every H, as CSV", crease_csv(sweep)});
  return content;
}

}  // namespace scarp
