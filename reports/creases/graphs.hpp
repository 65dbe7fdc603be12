// A comparison's plots. A subject has one colour in all of them.
#pragma once

#include "scarp/reports/content.hpp"
#include "scarp/reports/creases/sweep.hpp"

namespace scarp {

FigureGrid charts_against_hurst(const CreaseComparison& comparison, const CreaseSweep& sweep);
FigureGrid charts_against_scale(const CreaseComparison& comparison, const CreaseSweep& sweep);

/// The crease index by direction: a figure for each subject, and all as one drawing.
FigureGrid rose_grid(const CreaseComparison& comparison);
DataFile rose_file(const CreaseComparison& comparison);

}  // namespace scarp
