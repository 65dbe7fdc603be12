// A profile as a plot: its surfaces in one frame, and each drape in a strip below.
#pragma once

#include "scarp/render/marks/mark.hpp"

namespace scarp {

/// In place of every other mark.
PlannedMarks plan_profile(const PictureSettings& settings, const PageSetup& setup, const World& world);

}  // namespace scarp
