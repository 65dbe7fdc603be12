// Heights that the ground must have, and the samples that they fall on.
#pragma once

#include "scarp/core/features/spot_heights.hpp"
#include "scarp/gen/maths/scattered.hpp"

namespace scarp {

/// Vertices in samples. A point is a line of one.
using PinnedLine = std::vector<SpotHeight>;

struct Pins {
  std::vector<Scattered> heights;  ///< At most one near each sample. None is nearest to a hole.
  std::vector<std::string> notes;
};

/// The points that are nearest to one sample become their mean. A line pins the samples that it crosses.
/// Refuses two vertices at one place with different heights.
Pins pins_on(const Terrain& terrain, std::span<const PinnedLine> lines);

/// The terrain's linear interpolation at a pin's place, holes aside.
double height_under(const Terrain& terrain, Point place);

/// Moves the samples around each pin as little as lets that interpolation meet it. Pins that share samples
/// are met in turn, several times over (Kaczmarz's method), and so only nearly.
void meet(Terrain& terrain, std::span<const Scattered> pins);

}  // namespace scarp
