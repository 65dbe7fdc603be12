// A section's figures, multiplied by its `vary` and set in rows and columns.
#pragma once

#include "scarp/reports/study/idle_tally.hpp"
#include "scarp/reports/study/naming.hpp"
#include "scarp/reports/study/study_keys.hpp"

namespace scarp {

/// `variants` are the figures as listed. `table` is the section's, for the lines in refusals.
FigureGrid grid_of(std::vector<Variant> variants, const SectionKeys& keys, const Value& table, Naming naming,
                   IdleTally& idle);

}  // namespace scarp
