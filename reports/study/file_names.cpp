#include "scarp/reports/study/file_names.hpp"

#include <algorithm>

#include "scarp/core/files.hpp"
#include "scarp/core/paths.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

/// Until settings are resolved a path is a string, which only its key tells from any other.
bool takes_files(std::string_view key, const Value& value) {
  if (key == "ramp") return value.as<std::string>() && extension_of(*value.as<std::string>()) == ".cpt";
  if (key == "along") return !value.as<Value::Array>();  // A list is of places.
  return key == "file" || key == "rules" || key == "scene" || key == "clip";
}

void collect(const Value& value, const std::string& key, bool strings_are_files,
             std::vector<NamedFile>& found) {
  const std::string stem = key.empty() ? "" : key + ".";
  if (const auto* path = value.as<fs::path>()) {
    found.push_back({key, *path, normal_path(*path)});
  } else if (const auto* text = value.as<std::string>(); text && !text->empty() && strings_are_files) {
    found.push_back({key, *text, normal_path(marked_path(value.origin.folder, *text))});
  } else if (const auto* table = value.as<Value::Table>()) {
    for (const auto& [name, inner] : *table) collect(inner, stem + name, takes_files(name, inner), found);
  } else if (const auto* array = value.as<Value::Array>()) {
    int position = 0;
    for (const Value& inner : *array)
      collect(inner, stem + std::to_string(++position), strings_are_files, found);
  }
}

/// "c", "b/c" and "a/b/c" for /a/b/c. Of a marked path, only the typed part counts.
std::vector<std::string> endings_of(const fs::path& file) {
  std::vector<std::string> endings = {file.filename().string()};
  const fs::path shown = untyped_part(file).empty() ? file : typed_part(file);
  for (fs::path up = shown.parent_path(); up.has_relative_path(); up = up.parent_path()) {
    endings.push_back(up.filename().string() + "/" + endings.back());
  }
  return endings;
}

}  // namespace

std::vector<NamedFile> named_files(const Value& settings) {
  std::vector<NamedFile> found;
  collect(settings, "", false, found);
  return found;
}

Value with_file_names(Value settings, const std::function<std::string(const NamedFile&)>& name) {
  for (const NamedFile& named : named_files(settings)) settings.set(named.key, name(named));
  return settings;
}

std::map<fs::path, std::string> distinct_endings(const std::set<fs::path>& files) {
  std::map<std::string, int> uses;
  for (const fs::path& file : files) {
    for (const std::string& ending : endings_of(file)) ++uses[ending];
  }
  std::map<fs::path, std::string> shortest;
  for (const fs::path& file : files) {
    const std::vector<std::string> endings = endings_of(file);
    shortest[file] = *std::find_if(endings.begin(), endings.end() - 1,
                                   [&](const std::string& ending) { return uses[ending] == 1; });
  }
  return shortest;
}

}  // namespace scarp
