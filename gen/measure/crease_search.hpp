// From mean curvatures, whether sampled or exact, to the worst spike and the worst crease.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "scarp/gen/measure/creases.hpp"
#include "scarp/gen/measure/curvature.hpp"

namespace scarp {

inline constexpr int crease_directions = 120;  ///< Every 1.5°.

inline Size inside_border(Size size, int border) {
  return {size.width - 2 * border, size.height - 2 * border};
}

void require_crease_scale(double scale);
/// Refuses a raster with no room for a segment inside the border.
void require_crease_room(const std::string& name, Size size, int border);

/// The map and its spike. Empty if the usual squared curvature is `negligible`.
std::optional<Creasing> find_spike(const CurvatureSums& means, int border, float negligible);

/// Adds the crease, and its strength in every direction, to what `find_spike` gave.
void find_crease(const CurvatureSums& means, float negligible, Creasing& result);

/// The crease index over some of the directions alone.
double strongest_crease(const CurvatureSums& means, float negligible, std::span<const int> among);

}  // namespace scarp
