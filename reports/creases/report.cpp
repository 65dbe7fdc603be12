#include "scarp/reports/creases/report.hpp"

#include <algorithm>

#include "scarp/reports/creases/graphs.hpp"
#include "scarp/reports/creases/labels.hpp"
#include "scarp/reports/creases/numbers.hpp"
#include "scarp/reports/creases/pictures.hpp"
#include "scarp/reports/creases/verdicts.hpp"

namespace scarp {
namespace {

Paragraph definition(const CreaseComparison& comparison) {
  return {
      std::string(
          "A crease is a line along which a method bends the surface more than elsewhere, whatever the "
          "seed; a spike is such a point. Each index is the worst place's mean squared curvature over "
          "the usual. ") +
      (comparison.is_exact()
           ? "A scheme's surface is a sum of independent offsets, so that mean over all seeds is worked out "
             "exactly, with none drawn."
           : "The mean is taken on the heights, across many seeds.")};
}

/// Both sweeps, without the points that they share.
CreaseSweep joined(CreaseSweep by_hurst, const CreaseSweep& by_scale, double scale) {
  const CreaseSweep first = by_hurst;
  for (const SweepPoint& point : by_scale) {
    if (point.scale != scale || std::ranges::count(first, point.subject, &SweepPoint::subject) == 0)
      by_hurst.push_back(point);
  }
  return by_hurst;
}

CreaseComparison without_absolute_names(CreaseComparison comparison) {
  const std::vector<std::string> names = without_absolute_paths(comparison.names());
  for (std::size_t index = 0; index < names.size(); ++index) comparison.subjects[index].name = names[index];
  label_subjects(comparison);
  return comparison;
}

}  // namespace

std::vector<std::string> crease_report_prefixes() {
  return {"creases.", "crease-ind", "spike-index-", "rose",    "map-",
          "clay-",    "wireframe-", "inset-",       "draped-", "base-"};
}

Content crease_report(const CreaseComparison& measured, Quality quality, const Progress& progress) {
  const CreaseComparison comparison = without_absolute_names(measured);
  CreasePictures pictures = crease_pictures(comparison, quality);
  Content content;
  const auto add = [&](auto... blocks) { (content.emplace_back(std::move(blocks)), ...); };
  for (std::string& paragraph : crease_answer(comparison)) add(Paragraph{std::move(paragraph)});
  add(definition(comparison), crease_table(comparison), std::move(pictures.clay), std::move(pictures.maps),
      std::move(pictures.draped));

  const std::vector<Verdict> verdicts = crease_verdicts(comparison);
  if (!verdicts.empty()) add(Heading{"The textbook claims"});
  for (const Verdict& verdict : verdicts) add(Paragraph{verdict.text()});

  add(Heading{"Up close"}, std::move(pictures.insets), std::move(pictures.wireframes));
  if (!pictures.bases.figures.empty()) add(std::move(pictures.bases));

  const CreaseSweep by_scale = sweep_scale(comparison, quality, progress);
  const CreaseSweep by_hurst = sweep_hurst(comparison, quality, progress);
  add(Heading{by_hurst.empty() ? "By scale and direction" : "By scale, roughness and direction"},
      charts_against_scale(comparison, by_scale));
  if (!by_hurst.empty()) add(charts_against_hurst(comparison, by_hurst));
  add(rose_grid(comparison), rose_file(comparison),
      DataFile{"creases.json", "The indices, as JSON", crease_json(comparison)},
      DataFile{"creases.csv", "The indices at every H and scale, as CSV",
               crease_csv(comparison, joined(by_hurst, by_scale, comparison.scale))});
  for (DataFile& array : pictures.arrays) add(std::move(array));
  return content;
}

}  // namespace scarp
