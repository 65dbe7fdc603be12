// Which of a folder's files are heights, one for each seed.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

namespace scarp {

struct SeedFolder {
  std::vector<std::filesystem::path> files;    ///< In order of name.
  std::vector<std::filesystem::path> skipped;  ///< Neither heights nor hidden.
};

/// Takes at most `most` files. Refuses too few to measure, and a surface that is there twice, which would
/// pass for a crease.
SeedFolder read_seed_folder(const std::filesystem::path& folder, std::optional<int> most);

}  // namespace scarp
