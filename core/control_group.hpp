// The memory that a container or a batch job is allowed, under version 2 of Linux's control groups.
#pragma once

#include <filesystem>
#include <optional>

namespace scarp {

/// The bytes left under the tightest limit on `group` and on the groups above it, in the tree mounted at
/// `root`. Cached files do not count, since the kernel drops them first. Empty where there is no limit.
std::optional<double> control_group_headroom(const std::filesystem::path& root,
                                             const std::filesystem::path& group);

}  // namespace scarp
