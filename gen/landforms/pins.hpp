// Heights that the ground must have, and the samples that they fall on.
#pragma once

#include "scarp/core/features/spot_heights.hpp"
#include "scarp/gen/maths/scattered.hpp"

namespace scarp {

/// Vertices in samples. A point is a line of one.
using PinnedLine = std::vector<SpotHeight>;

struct Pins {
  std::vector<Scattered>
      samples;  ///< In reading order, each with its height. None is a hole or a tile's copy.
  std::vector<SpotHeight> alone;  ///< The points that have a sample to themselves.
  std::vector<std::string> notes;
};

/// A sample takes the mean height of the vertices that are nearest to it, or else of the lines that cross it.
/// Refuses two vertices at one place with different heights.
Pins pins_on(const Terrain& terrain, std::span<const PinnedLine> lines);

}  // namespace scarp
