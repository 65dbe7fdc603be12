// Points, lines and areas from a vector file, carried onto a terrain.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "scarp/core/geo/frame.hpp"

namespace scarp {

/// In the terrain's samples. A vertex that cannot be carried there is NaN, and breaks its line. Lines are cut
/// finely enough to bend with the projection. On a terrain that circles its planet, x runs on past the
/// dateline.
struct Feature {
  std::vector<Point> points;
  std::vector<std::vector<Point>> lines;
  std::vector<std::vector<Point>> rings;  ///< Closed. Outer ones turn one way, and holes the other.
  std::string name;
};

struct FeatureOptions {
  std::string field;  ///< Whose text names each feature; empty for none.
  std::string layer;  ///< Empty for all.
  std::string crs;    ///< In place of the file's own.
  bool join = false;  ///< Makes one line of each layer's points, in order.
};

struct OverlayFeatures {
  std::vector<Feature> features;
  std::vector<std::string> far_points;  ///< The names, if any, of the points that lie off the terrain.
};

/// Refuses a file that has nothing on the terrain, saying where each lies.
OverlayFeatures read_features(const std::filesystem::path& file, const FeatureOptions& options,
                              const MapFrame& frame);

}  // namespace scarp
