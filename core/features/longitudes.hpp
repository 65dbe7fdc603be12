// Lines and rings in degrees, made continuous across the dateline. Their x may then run past any limit.
#pragma once

#include "scarp/core/features/vector_file.hpp"

namespace scarp {

inline constexpr double full_turn = 360;

/// With y upward.
bool is_clockwise(const std::vector<Point>& ring);

/// Which way round the planet an edge was taken, where its file may have meant the other.
enum class Guess { none, long_way, short_way };

/// Takes each edge the short way round, but for those of boxes wider than 180°. A ring round a pole then ends
/// a whole turn from its start.
Guess unwrap(StoredFeature& feature);

/// Adds vertices along the great circle of each edge. Refuses one between antipodes, which has many.
void follow_great_circles(std::vector<Point>& line);

/// Closes such a ring by way of the nearer pole.
void close_over_pole(std::vector<Point>& ring);

/// The stretches of an area's rings that bound it on the planet, without the cuts that let it lie flat: those
/// along a pole, and along the dateline if it has them on both sides.
std::vector<std::span<const Point>> uncut_outlines(const std::vector<Ring>& rings);

}  // namespace scarp
