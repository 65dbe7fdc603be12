// The points and lines of a vector file that have heights, carried onto a terrain.
#pragma once

#include "scarp/core/features/features.hpp"

namespace scarp {

struct SpotHeight {
  Point place;
  double height = 0;
};

bool has_vector_extension(const std::filesystem::path& file);

/// Each line's vertices in the terrain's samples; a point is a line of one. They may lie off the terrain, but
/// not all. A feature's height is its field's, or else each vertex has its own. Refuses a vertex with
/// neither.
std::vector<std::vector<SpotHeight>> read_spot_heights(const std::filesystem::path& file,
                                                       const FeatureOptions& options, const MapFrame& frame);

}  // namespace scarp
