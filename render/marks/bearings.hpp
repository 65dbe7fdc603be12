// Which way is north, and how large things are.
#pragma once

#include <optional>

#include "scarp/render/marks/bars.hpp"
#include "scarp/render/marks/board.hpp"
#include "scarp/render/marks/overlook.hpp"

namespace scarp {

/// An arrow in the top right corner, on a disc that lies as level ground does. False, with nothing drawn, if
/// the picture is centred on a pole.
bool draw_north(Board& board, const Overlook& overlook);

/// Across the centre of the picture. Empty where a planet is not there.
std::optional<GroundScale> central_scale(const Overlook& overlook);

/// For perspective: a bar on the nearest ground that is all at one distance from the camera. False if too
/// little ground shows.
bool lay_scale_bar(Board& board, const Overlook& overlook);

}  // namespace scarp
