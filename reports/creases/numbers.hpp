// A comparison as a table, and as data.
#pragma once

#include <string>

#include "scarp/reports/content.hpp"
#include "scarp/reports/creases/sweep.hpp"

namespace scarp {

/// Whether the 95% interval of the difference lies above zero. Exact values must differ as they are printed.
bool exceeds(Estimate a, Estimate b);

/// "4.64 ± 0.38".
std::string with_margin(Estimate estimate, int decimals = 2);
/// An index of `comparison`: with its margin, unless it is exact.
std::string index_text(const CreaseComparison& comparison, Estimate index);

/// Its caption records every parameter.
Table crease_table(const CreaseComparison& comparison);
std::string crease_json(const CreaseComparison& comparison);
/// One row for each point, with one number to a field.
std::string crease_csv(const CreaseComparison& comparison, const CreaseSweep& points);

}  // namespace scarp
