// Lines at round heights, and their labels.
#pragma once

#include <map>
#include <vector>

#include "scarp/render/marks/board.hpp"
#include "scarp/render/marks/overlook.hpp"

namespace scarp {

/// The lines on land, or those under the sea.
struct ContourLines {
  double interval = 0;  ///< In the terrain's own units.
  bool is_under_sea = false;
  std::map<long, std::vector<Polyline>> levels;  ///< By their height in intervals.
};

/// In samples, as fine as a picture `pixels` across can show. A set with no lines is left out.
std::vector<ContourLines> trace_contours(const Grid<float>& heights, const Levels& levels,
                                         const SurfaceSettings& surface, double pixels);

/// Returns the parts that show, on the page. `weight` is a fine line's width.
ContourLines draw_contours(Board& board, const Overlook& overlook, const ContourLines& contours,
                           double weight);

void label_contours(Board& board, const ContourLines& drawn);

}  // namespace scarp
