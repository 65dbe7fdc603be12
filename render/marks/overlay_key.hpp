// The key that says what an overlay's marks stand for.
#pragma once

#include "scarp/render/marks/legend.hpp"
#include "scarp/render/marks/overlay_style.hpp"

namespace scarp {

/// A sample of each entry's marks, and its text beside it.
Sketch draw_key(const StyledOverlay& overlay, const OverlayKey& key, const LegendRoom& room);

}  // namespace scarp
