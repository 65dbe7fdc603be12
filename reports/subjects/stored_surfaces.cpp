#include "scarp/reports/subjects/stored_surfaces.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <string_view>

#include "scarp/core/files.hpp"
#include "scarp/core/height_file.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/core/raster_array.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

struct SeedFolder {
  std::vector<fs::path> files;    ///< In order of name.
  std::vector<fs::path> skipped;  ///< Neither heights nor hidden.
};

std::vector<fs::path> visible_files(const fs::path& folder) {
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
  // If all are alike, a better message comes later: they are flat, or the seed has no effect.
  if (!message.empty() && seen.size() > 1) refuse(message);
}

SeedFolder read_seed_folder(const fs::path& folder, std::optional<int> most) {
  const std::vector<fs::path> all = visible_files(folder);
  std::map<std::string, int> counts;
  for (const fs::path& file : all) ++counts[extension_of(file)];
  const auto total = static_cast<int>(std::ranges::count_if(all, has_height_extension));
  SeedFolder found;
  for (const fs::path& file : all)
    (is_heights(file, counts, total) ? found.files : found.skipped).push_back(file);

  if (found.files.empty()) {
    const auto foreign = std::ranges::find_if_not(found.skipped, has_height_extension);
    refuse(fmt::format(
        "{} has no height files.{}", folder.string(),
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

Value first_recipe(const fs::path& file, HeightFileOptions reading) {
  Value table = Value::Table{{"file", marked_path({}, file)}};
  table.merge(parameters_of(reading).write());
  return table;
}

/// Where the seeds run along the last axis, a "surface" is almost the next and so is each of its rows, but
/// its columns are unrelated.
void require_seeds_first(const Ensemble& stack) {
  constexpr double far_less = 0.1;  // Independent surfaces give 1 or more.
  if (stack.count < 3) return;
  const Grid<float> one = stack.surface(stack.count / 2).heights;
  const Grid<float> next = stack.surface(stack.count / 2 + 1).heights;
  const auto square = [](double step) { return std::isnan(step) ? 0 : step * step; };
  double surfaces = 0;
  double rows = 0;
  double columns = 0;
  for (int y = 1; y < one.height(); ++y) {
    for (int x = 1; x < one.width(); ++x) {
      surfaces += square(next(x, y) - one(x, y));
      rows += square(one(x, y - 1) - one(x, y));
      columns += square(one(x - 1, y) - one(x, y));
    }
  }
  if (surfaces > 0 && std::max(surfaces, rows) < far_less * columns) {
    refuse(fmt::format(
        "{} seems to hold its seeds along the last axis. A stack's shape is (seeds, rows, columns): "
        "use numpy.moveaxis(array, -1, 0).",
        stack.name));
  }
}

/// Those that differ from their defaults.
Value changed_keys(HeightFileOptions reading) {
  HeightFileOptions defaults;
  const Value usual = parameters_of(defaults).write();
  Value keys = parameters_of(reading).write();
  for (const auto& [key, value] : *usual.as<Value::Table>()) {
    if (*keys.find(key) == value) keys.erase(key);
  }
  return keys;
}

void refuse_repeats(const Ensemble& stack) {
  if (stack.count == 1) return;
  std::map<std::string, int> seen;
  std::string message;
  for (int index = 0; index < stack.count; ++index) {
    const Grid<float> heights = stack.surface(index).heights;
    const std::string_view bytes(reinterpret_cast<const char*>(heights.values().data()),
                                 heights.values().size_bytes());
    const auto [first, is_new] = seen.emplace(digest(bytes), index);
    if (is_new || !message.empty()) continue;
    message = fmt::format(
        "{}: surfaces {} and {}, counting from 0, are copies of each other. Keep one for each seed.",
        stack.name, first->second, index);
  }
  if (!message.empty() && seen.size() > 1) refuse(message);
}

}  // namespace

Subject folder_subject(const std::string& name, std::optional<int> most, const HeightFileOptions& reading) {
  const SeedFolder folder = read_seed_folder(name, most);
  const std::vector<fs::path>& files = folder.files;
  const HeightFileInfo first = probe_height_file(files.front(), reading);
  const Size size = first.size;
  for (const fs::path& file : files) {
    const HeightFileInfo info = probe_height_file(file, reading);
    if (info.size == size) continue;
    refuse(fmt::format("{} is {}×{} but {} is {}×{}. The files must all be the same size.", file.string(),
                       info.size.width, info.size.height, files.front().string(), size.width, size.height));
  }
  return {.name = name,
          .kind = SubjectKind::folder,
          .terrain = first_recipe(files.front(), reading),
          .files = files,
          .ensemble = {name, size, static_cast<int>(files.size()),
                       [=](int index) { return read_height_file(files[index], reading); }},
          .skipped = folder.skipped,
          .domain = first.domain};
}

Subject file_subject(const std::string& name, std::optional<int> most, const HeightFileOptions& reading) {
  const auto of_band = [reading](int band) {
    HeightFileOptions options = reading;
    options.band = band;
    return options;
  };
  const HeightFileInfo info = probe_height_file(name, reading.band ? reading : of_band(1));
  constexpr int most_channels = 4;
  const bool is_picture = info.bands <= most_channels && extension_of(name) != ".npy";
  const bool is_stack = info.bands > 1 && !reading.band && !is_picture;
  const Ensemble stack{
      name, info.size, is_stack ? std::min(info.bands, most.value_or(info.bands)) : 1,
      [=](int index) { return read_height_file(name, is_stack ? of_band(index + 1) : reading); }};
  require_seeds_first(stack);
  refuse_repeats(stack);
  return {.name = name,
          .kind = is_stack ? SubjectKind::stack : SubjectKind::file,
          .terrain = first_recipe(name, is_stack ? of_band(1) : reading),
          .ensemble = stack,
          .domain = info.domain};
}

Subject arrays_subject(const std::string& name, const Value::Array& surfaces, std::optional<int> most,
                       const HeightFileOptions& reading) {
  const auto count = static_cast<int>(surfaces.size());
  if (count == 0) refuse(name + " has too few surfaces: none");
  const auto samples = [surfaces](int index) -> const RasterArray& { return *surfaces[index].origin.array; };
  const Size size = samples(0).bands.front().size();
  for (int index = 0; index < count; ++index) {
    const HeightFileInfo info = probe_height_array(samples(index), reading);
    if (info.size == size) continue;
    refuse(fmt::format("{}: surface {} is {}×{} but the first is {}×{}. They must all be the same size.",
                       name, index, info.size.width, info.size.height, size.width, size.height));
  }
  const Ensemble stack{name, size, std::min(count, most.value_or(count)),
                       [=](int index) { return read_height_array(samples(index), reading); }};
  require_seeds_first(stack);
  refuse_repeats(stack);
  return {.name = name,
          .kind = SubjectKind::arrays,
          .terrain = changed_keys(reading),
          .ensemble = stack,
          .domain = probe_height_array(samples(0), reading).domain};
}

}  // namespace scarp
