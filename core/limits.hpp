#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace scarp {

inline constexpr int max_raster_side = 32769;  ///< Samples along one side of a terrain.
inline constexpr int max_image_side = 32768;   ///< Pixels along one side of a picture.

/// Refuses work that needs more memory than is free, before it is allocated. `what` opens the message:
/// "a 20000×20000 terrain".
void require_memory(double bytes, std::string_view what);

/// For version 2 of Linux's control groups: the bytes left under the tightest limit on `group` and on the
/// groups above it, in the tree mounted at `root`. Cached files do not count, since the kernel drops them
/// first. Empty where there is no limit.
std::optional<double> control_group_headroom(const std::filesystem::path& root,
                                             const std::filesystem::path& group);

}  // namespace scarp
