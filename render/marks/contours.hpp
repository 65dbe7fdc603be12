// Lines at round heights, and their labels.
#pragma once

#include <map>
#include <vector>

#include "scarp/render/marks/board.hpp"
#include "scarp/render/marks/overlook.hpp"

namespace scarp {

struct ContourLines {
  double interval = 0;                           ///< In the terrain's own units; 0 where there are none.
  std::map<long, std::vector<Polyline>> levels;  ///< By their height in intervals.
};

/// `interval` apart across the land, in samples, as fine as a picture `pixels` across can show.
ContourLines trace_contours(const Grid<float>& heights, const Levels& levels, double interval, double pixels);

/// Returns the parts that show, on the page. `weight` is a fine line's width.
ContourLines draw_contours(Board& board, const Overlook& overlook, const ContourLines& contours,
                           double weight);

void label_contours(Board& board, const ContourLines& drawn);

}  // namespace scarp
