// Small vector files, and frames to read them onto.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "scarp/core/features/features.hpp"
#include "scarp/core/files.hpp"
#include "scarp/tests/support.hpp"

namespace scarp::test {

/// A sample's column is its longitude plus 179.5, and its row is 89.5 less its latitude.
inline MapFrame world_frame() { return {{-180, 90, 1, 1, "EPSG:4326", true}, {360, 180}}; }

inline double length_of(const std::vector<std::vector<Point>>& lines) {
  double length = 0;
  for (const auto& line : lines) {
    for (std::size_t i = 1; i < line.size(); ++i)
      length += std::hypot(line[i].x - line[i - 1].x, line[i].y - line[i - 1].y);
  }
  return length;
}

class VectorTest : public testing::Test {
 protected:
  OverlayFeatures read(const std::string& name, std::string_view bytes, const FeatureOptions& options = {},
                       const MapFrame& frame = world_frame()) const {
    write_file(folder_ / name, bytes);
    return read_features(folder_ / name, options, frame);
  }

  Scratch folder_;
};

}  // namespace scarp::test
