// Which side files belong to a raster, and so go stale when it is replaced.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

namespace scarp {

/// The side files that writing `file` makes stale: statistics, overviews, masks, world files, projections and
/// headers. One that another file may read is never among them.
std::vector<std::filesystem::path> stale_side_files(const std::filesystem::path& file);

/// Another file beside `file`, with the same stem, that may read the side file `side`.
std::optional<std::filesystem::path> other_owner(const std::filesystem::path& side,
                                                 const std::filesystem::path& file);

/// The usual name of a picture's world file: .pgw for .png, .jgw for .jpg and .tfw for .tif.
std::filesystem::path world_file_of(const std::filesystem::path& picture);

}  // namespace scarp
