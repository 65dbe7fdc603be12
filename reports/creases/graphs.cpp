#include "scarp/reports/creases/graphs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scarp/reports/escape.hpp"
#include "scarp/reports/plots/chart.hpp"

namespace scarp {
namespace {

using namespace plots;

constexpr int rose_columns = 4;

Colour colour_of(const CreaseComparison& comparison, const CreaseSubject& subject) {
  if (comparison.is_floor(subject)) {
    // Among several floors, one that serves a single subject takes its colour.
    const std::vector<const CreaseSubject*> above = comparison.above(subject);
    return above.size() == 1 && comparison.subjects.size() > 2 ? colour_of(comparison, *above.front())
                                                               : soft_ink;
  }
  // Black comes after the six hues, so that seven series differ.
  constexpr int hues = 6;
  const int index = static_cast<int>(&subject - comparison.subjects.data()) % (hues + 1);
  return index == hues ? ink : series_colour(index);
}

struct SweepAxis {
  std::string name;
  Axis axis;
  double SweepPoint::*value;
};

Figure chart_of(const CreaseComparison& comparison, const CreaseSweep& sweep, const SweepAxis& against,
                Estimate Creasing::*index, const std::string& label) {
  Chart chart{label + " against " + against.name, against.axis, {label, Scale::logarithmic}};
  const CreaseSubject* subject = nullptr;
  for (const SweepPoint& point : sweep) {
    if (point.subject != subject) {
      subject = point.subject;
      chart.series.push_back({subject->label,
                              {},
                              colour_of(comparison, *subject),
                              comparison.is_floor(*subject) ? Marks::dashes : Marks::line_and_dots});
    }
    const Estimate estimate = point.result.*index;
    chart.series.back().points.push_back({point.*against.value, estimate.value});
    if (!comparison.is_exact()) chart.series.back().margins.push_back(estimate.margin);
  }
  return {slug(chart.title), chart.title, "", "A line chart: " + chart.title + ", for each method",
          draw_chart(chart)};
}

FigureGrid charts_of(const CreaseComparison& comparison, const CreaseSweep& sweep, const SweepAxis& against,
                     const std::string& caption) {
  return {.figures = {chart_of(comparison, sweep, against, &Creasing::crease, "Crease index"),
                      chart_of(comparison, sweep, against, &Creasing::spike, "Spike index")},
          .columns = 2,
          .caption = caption + (comparison.is_exact()
                                    ? " Every point is exact."
                                    : " The seeds stay the same. Bars are 95% confidence intervals.")};
}

std::vector<Rose> roses_of(const CreaseComparison& comparison) {
  std::vector<Rose> roses;
  for (const CreaseSubject& subject : comparison.subjects)
    roses.push_back({subject.label, subject.result.by_direction, colour_of(comparison, subject)});
  return roses;
}

}  // namespace

FigureGrid charts_against_hurst(const CreaseComparison& comparison, const CreaseSweep& sweep) {
  return charts_of(comparison, sweep, {"H", {"Hurst exponent H"}, &SweepPoint::hurst},
                   fmt::format("Each index against H, at σ = {}.", comparison.scale));
}

FigureGrid charts_against_scale(const CreaseComparison& comparison, const CreaseSweep& sweep) {
  return charts_of(
      comparison, sweep, {"scale", {"Scale σ, in samples", Scale::logarithmic}, &SweepPoint::scale},
      fmt::format("Each index against the σ of the smoothing, which sets how broad a crease or spike it "
                  "sees. A segment stays {} samples long. A lattice repeats itself as its spacing halves, "
                  "and a curve may "
                  "ripple in step.",
                  crease_segment));
}

FigureGrid rose_grid(const CreaseComparison& comparison) {
  const std::vector<Rose> roses = roses_of(comparison);
  std::vector<Figure> figures;
  for (Drawing& drawing : draw_roses(roses)) {
    const std::string& label = roses[figures.size()].label;
    figures.push_back({fmt::format("rose-{}", figures.size() + 1), label, "",
                       "A rose with a petal along each direction in which " + label + " creases",
                       std::move(drawing)});
  }
  return {
      .figures = std::move(figures),
      .columns = std::clamp(static_cast<int>(roses.size()), 2, rose_columns),
      .caption = fmt::format("The crease index in each direction alone, on a logarithmic scale. A stationary "
                             "surface is a circle {} 1.",
                             comparison.is_exact() ? "at" : "just outside")};
}

DataFile rose_file(const CreaseComparison& comparison) {
  return {"roses.svg", "The roses as one drawing", rose_sheet(roses_of(comparison), rose_columns)};
}

}  // namespace scarp
