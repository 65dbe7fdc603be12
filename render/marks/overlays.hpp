// A vector file's areas, lines and points on the ground.
#pragma once

#include <span>
#include <vector>

#include "scarp/core/features/features.hpp"
#include "scarp/render/marks/labels.hpp"
#include "scarp/render/marks/overlook.hpp"

namespace scarp {

/// Returns the names of the features that show, to be placed once every mark is on the board.
std::vector<Callout> draw_overlay(Board& board, const Overlook& overlook, const OverlaySettings& settings,
                                  std::span<const Feature> features);

}  // namespace scarp
