// The WebP files that pages show in place of a PNG: its small copies, and the frames that lead up to it.
#pragma once

#include "scarp/reports/build/store.hpp"
#include "scarp/reports/content.hpp"

namespace scarp {

std::vector<Output> thumbnail_outputs(const std::string& png, const Image& image);

/// Each frame, and then one animation of them all, which carries `recipe`. They must be written in order.
/// A frame is painted as it is written, so that they are never all in memory.
std::vector<Output> motion_outputs(const std::string& png, const Motion& motion,
                                   const std::string& recipe = "");

}  // namespace scarp
