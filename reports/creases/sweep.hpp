// The indices of a comparison at other values of H, and at other scales.
#pragma once

#include <string>
#include <vector>

#include "scarp/reports/creases/comparison.hpp"

namespace scarp {

struct SweepPoint {
  const CreaseSubject* subject = nullptr;
  double hurst = 0;
  double scale = 0;
  Creasing result;  ///< Without its map.
};

/// By subject, and then rising. A subject that cannot be measured at some value has no point there.
using CreaseSweep = std::vector<SweepPoint>;

/// Of the subjects that have an H, and their floors.
CreaseSweep sweep_hurst(const CreaseComparison& comparison, Quality quality, const Progress& progress = {});
CreaseSweep sweep_scale(const CreaseComparison& comparison, Quality quality, const Progress& progress = {});

}  // namespace scarp
