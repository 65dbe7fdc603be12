#pragma once

#include <string_view>

namespace scarp {

inline constexpr int max_raster_side = 32769;  ///< Samples along one side of a terrain.
inline constexpr int max_image_side = 32768;   ///< Pixels along one side of a picture.

/// Refuses work that needs more memory than is free, before it is allocated. `what` opens the message:
/// "a 20000×20000 terrain".
void require_memory(double bytes, std::string_view what);

}  // namespace scarp
