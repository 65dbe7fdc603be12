// A comparison as pictures and prose.
#pragma once

#include <string>
#include <vector>

#include "scarp/reports/content.hpp"
#include "scarp/reports/creases/comparison.hpp"

namespace scarp {

/// Measures again at other scales and values of H, for the plots.
Content crease_report(const CreaseComparison& measured, Quality quality, const Progress& progress = {});

/// Every name in a report begins with one of these.
std::vector<std::string> crease_report_prefixes();

}  // namespace scarp
