#include "scarp/reports/creases/sweep.hpp"

#include <algorithm>
#include <set>

namespace scarp {
namespace {

/// Exact values are cheap, so H is sampled more finely, most of all where the curves are steep.
std::set<double> hursts_for(const CreaseComparison& comparison, Quality quality) {
  if (quality == Quality::draft) return {0.5, 0.7, 0.9};
  if (!comparison.is_exact()) return {0.3, 0.5, 0.7, 0.9};
  return {0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95};
}

std::set<double> scales_for(const CreaseComparison& comparison, Quality quality) {
  if (quality == Quality::draft) return {1, 2, 4};
  if (!comparison.is_exact()) return {1, 2, 4, 8};
  return {1, 1.4, 2, 2.8, 4, 5.7, 8};
}

CreaseSweep measured(const CreaseComparison& comparison, const CreaseSweep& wanted, StepCounter counter) {
  CreaseSweep sweep;
  for (SweepPoint point : wanted) {
    try {
      point.result = point.hurst == comparison.hurst && point.scale == comparison.scale
                         ? point.subject->result
                         : measure_subject(comparison, *point.subject, point.hurst,
                                           {.scale = point.scale, .hurst = point.scale == comparison.scale});
      point.result.map = {};
      sweep.push_back(std::move(point));
    } catch (const Error& error) {
      // If a raster is too small or too flat at one scale, only that point is left out.
      if (error.kind() != Error::Kind::refused) throw;
    }
    counter.step();
  }
  return sweep;
}

}  // namespace

CreaseSweep sweep_hurst(const CreaseComparison& comparison, Quality quality, const Progress& progress) {
  std::set<double> hursts = hursts_for(comparison, quality);
  hursts.insert(comparison.hurst);
  const auto has_hurst = [](const CreaseSubject* subject) {
    return subject->terrain.find("hurst") != nullptr;
  };
  CreaseSweep wanted;
  for (const CreaseSubject& subject : comparison.subjects) {
    if (comparison.is_floor(subject) ? std::ranges::none_of(comparison.above(subject), has_hurst)
                                     : !has_hurst(&subject))
      continue;
    for (const double hurst : hursts) wanted.push_back({&subject, hurst, comparison.scale});
  }
  if (wanted.empty()) return {};
  return measured(comparison, wanted, {progress, "creases against H", std::ssize(wanted)});
}

CreaseSweep sweep_scale(const CreaseComparison& comparison, Quality quality, const Progress& progress) {
  std::set<double> scales = scales_for(comparison, quality);
  scales.insert(comparison.scale);
  CreaseSweep wanted;
  for (const CreaseSubject& subject : comparison.subjects) {
    for (const double scale : scales) wanted.push_back({&subject, comparison.hurst, scale});
  }
  return measured(comparison, wanted, {progress, "creases against scale", std::ssize(wanted)});
}

}  // namespace scarp
