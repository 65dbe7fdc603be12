#include "scarp/reports/preview/source.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>

#include "scarp/core/paths.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/core/settings/path_guard.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/render/scene/upgrade.hpp"

namespace scarp::preview {

namespace fs = std::filesystem;

Source read_source(const std::string& name, const std::vector<std::string>& assignments, Quality quality) {
  Source source{name, source_settings(name)};
  Value settings = source.as_written;
  for (const std::string& assignment : assignments) apply_assignment(settings, assignment);
  PathGuard::trusting([&] {
    const Scene scene = read_scene(settings, quality);
    source.inputs = input_files(write_scene(scene));
    settings = upgrade(settings, quality);
    if (scene.image.frames > 1 || !scene.animate.empty()) {
      settings.erase("animate");
      settings.erase("image.frames");
      source.notes.emplace_back("This is one picture: [animate] and image.frames are left out.");
    }
    source.settings = with_whole_paths(settings, quality);
  });
  return source;
}

Value with_whole_paths(Value settings, Quality quality) {
  const Value resolved = write_scene(read_scene(settings, quality));
  const std::vector<fs::path> inputs = input_files(resolved);
  for (const std::string& key : leaf_keys(settings, true)) {
    const Value* given = settings.find(key);
    if (!given || !given->as<std::string>()) continue;
    const fs::path file = marked_path(given->origin.folder, *given->as<std::string>());
    // A grid may be named by its folder.
    const auto is_named = [&](const fs::path& input) { return input == file || input.parent_path() == file; };
    if (std::ranges::none_of(inputs, is_named)) continue;
    // A title may spell a file's name too. Only the key's declaration can tell.
    Value trial = settings;
    trial.set(key, file);
    try {
      if (write_scene(read_scene(trial, quality)) == resolved) settings = trial;
    } catch (const Error&) {
      continue;
    }
  }
  return settings;
}

std::string stamp_of(const std::vector<fs::path>& files) {
  std::string stamp;
  for (const fs::path& file : files) {
    struct stat facts {};
    stat(file.c_str(), &facts);
    stamp += fmt::format("{} {} {}.{}\n", facts.st_ino, facts.st_size, facts.st_mtim.tv_sec,
                         facts.st_mtim.tv_nsec);
  }
  return stamp;
}

std::vector<std::string> leaf_keys(const Value& settings, bool enters_lists) {
  std::vector<std::string> keys;
  const auto add = [&](const std::string& name, const Value& child) {
    if (!child.as<Value::Table>() && !(enters_lists && child.as<Value::Array>())) keys.push_back(name);
    for (const std::string& key : leaf_keys(child, enters_lists))
      keys.push_back(fmt::format("{}.{}", name, key));
  };
  if (const auto* table = settings.as<Value::Table>()) {
    for (const auto& [name, child] : *table) add(name, child);
  } else if (const auto* list = settings.as<Value::Array>(); list && enters_lists) {
    for (std::size_t index = 0; index < list->size(); ++index) add(std::to_string(index + 1), (*list)[index]);
  }
  return keys;
}

}  // namespace scarp::preview
