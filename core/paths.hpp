// The paths of inputs, and how much of them may be written into a file that other people see.
//
// A resolved path is absolute. As in rsync, "/./" marks where the part that the user typed begins:
// /home/ann/./data/dem.tif. A path that was typed whole has no mark, and only its file name is published.
#pragma once

#include <filesystem>
#include <vector>

namespace scarp {

/// The absolute, marked path of `typed`, which starts from `folder`, or from the working folder if that is
/// empty. A mark in an absolute `folder` stays the only one.
std::filesystem::path marked_path(const std::filesystem::path& folder, const std::filesystem::path& typed);

/// What follows the mark, in normal form. Without a mark, the file's name.
std::filesystem::path typed_part(const std::filesystem::path& file);

/// What precedes the mark. Empty without one.
std::filesystem::path untyped_part(const std::filesystem::path& file);

/// In normal form on each side of the mark.
std::filesystem::path normal_path(const std::filesystem::path& file);

/// The same file without the mark, for messages.
std::filesystem::path unmarked(const std::filesystem::path& file);

/// A path that opens `file` from `folder`, and keeps the names of links. It is absolute where the two share
/// only the root, since they are then unlikely to move together.
std::filesystem::path route_to(const std::filesystem::path& file, const std::filesystem::path& folder);

/// That route if it names only folders that the user typed. Otherwise the typed part.
std::filesystem::path published_path(const std::filesystem::path& file, const std::filesystem::path& folder);

/// The files with the typed part or the name of `named` in the folder of `carrier`, the working folder and
/// the carrier's parent folder, and `depth` levels of folders below those. The nearest come first.
std::vector<std::filesystem::path> namesakes_near(const std::filesystem::path& named,
                                                  const std::filesystem::path& carrier, int depth);

}  // namespace scarp
