// A vector file's features, in its own coordinates.
#pragma once

#include "scarp/core/features/features.hpp"

namespace scarp {

struct VectorLayer {
  std::vector<Feature> features;
  std::string crs;  ///< Empty where the file names none.
  bool in_degrees = false;
  bool crs_is_assumed = false;  ///< GeoJSON is in degrees by default, but people write any numbers in it.
};

/// With y upward.
bool is_clockwise(const std::vector<Point>& ring);

/// Errors give the cause alone, so call this inside `reading`.
std::vector<VectorLayer> read_vector_layers(const std::filesystem::path& file, const FeatureOptions& options);

}  // namespace scarp
