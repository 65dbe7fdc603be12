#include "scarp/reports/creases/seed_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "scarp/core/files.hpp"
#include "scarp/core/height_file.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/gen/measure/creases.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    const bool hidden = entry.path().filename().string().starts_with('.');
    if (!hidden && !entry.is_directory(error)) files.push_back(entry.path());
  }
  if (error && files.empty())
    refuse(fmt::format("cannot read the folder {}: {}", folder.string(), error.message()));
  std::ranges::sort(files);
  return files;
}

/// Notes and logs often lie beside the heights, in formats that can hold heights too. So such a format
/// counts only if at least half of the files are in it.
bool is_heights(const fs::path& file, const std::map<std::string, int>& counts, int total) {
  const std::string extension = extension_of(file);
  const bool may_be_notes =
      extension == ".txt" || extension == ".csv" || extension == ".tsv" || extension == ".dat";
  return has_height_extension(file) && (!may_be_notes || 2 * counts.at(extension) >= total);
}

void refuse_repeats(const std::vector<fs::path>& files,
                    const std::function<std::string(const fs::path&)>& identity, std::string_view likeness) {
  std::map<std::string, fs::path> seen;
  std::string message;
  for (const fs::path& file : files) {
    const auto [first, is_new] = seen.emplace(identity(file), file);
    if (is_new || !message.empty()) continue;
    message = fmt::format("{} and {} {}. Keep one file for each seed.", first->second.string(), file.string(),
                          likeness);
  }
  // Where all are alike, the measure itself says more: that they are flat, or that the seed has no effect.
  if (!message.empty() && seen.size() > 1) refuse(message);
}

}  // namespace

SeedFolder read_seed_folder(const fs::path& folder, std::optional<int> most) {
  const std::vector<fs::path> all = files_in(folder);
  std::map<std::string, int> counts;
  for (const fs::path& file : all) ++counts[extension_of(file)];
  const auto total = static_cast<int>(std::ranges::count_if(all, has_height_extension));
  SeedFolder found;
  for (const fs::path& file : all)
    (is_heights(file, counts, total) ? found.files : found.skipped).push_back(file);

  if (found.files.size() < crease_batches) {
    const auto foreign = std::ranges::find_if_not(found.skipped, has_height_extension);
    refuse(fmt::format(
        "{} has too few height files ({}). Creases are measured across seeds, which needs at least "
        "{} files, one for each seed; 256 is standard.{}",
        folder.string(), found.files.size(), crease_batches,
        foreign == found.skipped.end()
            ? ""
            : fmt::format(" Files such as {} are in no height format; `scarp convert --help` lists those.",
                          foreign->filename().string())));
  }
  refuse_repeats(
      found.files, [](const fs::path& file) { return file.stem().string(); },
      "look like one surface in two formats");
  if (most) found.files.resize(std::min<std::size_t>(found.files.size(), *most));
  refuse_repeats(found.files, file_digest, "are copies of each other");
  return found;
}

}  // namespace scarp
