#include "scarp/reports/preview/exports.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "scarp/core/files.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/reports/escape.hpp"
#include "scarp/reports/preview/controls.hpp"

namespace scarp::preview {
namespace {

namespace fs = std::filesystem;

bool is_same(const Value& before, const Value& after) {
  const auto* text = before.as<std::string>();
  if (text && after.as<fs::path>()) return marked_path(before.origin.folder, *text) == *after.as<fs::path>();
  return before == after;
}

/// Adds the flags that make `after` of `before`. None can remove a key, so a table that has lost one is set
/// whole.
void add_flags(const std::string& key, const Value* before, const Value& after, std::string& command) {
  if (before && is_same(*before, after)) return;
  const auto* table = after.as<Value::Table>();
  const auto* old = before ? before->as<Value::Table>() : nullptr;
  const auto is_kept = [&](const Value::Entry& entry) { return after.find(entry.key) != nullptr; };
  const auto is_plain = [](const Value::Entry& entry) {
    return entry.key.find_first_of(".= ") == std::string::npos;
  };
  if (table && !table->empty() && std::ranges::all_of(*table, is_plain) &&
      (!before || (old && std::ranges::all_of(*old, is_kept)))) {
    for (const auto& [name, child] : *table)
      add_flags(fmt::format("{}.{}", key, name), before ? before->find(name) : nullptr, child, command);
  } else {
    command += " --set " + escape_shell(key + "=" + typed_text(after));
  }
}

}  // namespace

std::string scene_text(const Value& settings, Quality quality) {
  Value whole = with_whole_paths(settings, quality);
  // A file has no --quality, so it states what that has moved.
  const Value shown = write_scene(read_scene(settings, quality));
  const Value usual = write_scene(read_scene(settings));
  for (const std::string& key : leaf_keys(shown)) {
    const Value* value = shown.find(key);
    if (value && usual.find(key) && *usual.find(key) != *value) whole.set(key, *value);
  }
  return to_toml(whole);
}

std::string command_text(const Source& source, const Value& settings, Quality quality) {
  Value before = source.as_written;
  if (!before.find("version")) before.set("version", format_version);
  Value after = with_whole_paths(settings, quality);
  for (const auto& [name, value] : *before.as<Value::Table>()) {
    if (!after.find(name)) after.set(name, value.as<Value::Array>() ? Value(Value::Array()) : Value());
  }
  std::string name = source.name.starts_with('-') ? "./" + source.name : source.name;
  if (after.find("terrain.algorithm") && extension_of(name) != ".toml") {
    name = to_display_text(*after.find("terrain.algorithm"));
    before.set("terrain", *source_settings(name).find("terrain"));
  }
  std::string command = "scarp render " + escape_shell(name);
  if (quality != Quality::standard)
    command += " --quality " + to_display_text(quality_codec().encode(quality));
  for (const auto& [key, value] : *after.as<Value::Table>()) add_flags(key, before.find(key), value, command);
  return command + " -o picture.png";
}

std::string picture_file(const Film& film, const Scene& scene) {
  std::string folder = fs::temp_directory_path() / "scarp-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr)
    fail("cannot make a folder in " + fs::temp_directory_path().string());
  const auto remove = [](const std::string* made) {
    std::error_code ignored;
    fs::remove_all(*made, ignored);
  };
  const std::unique_ptr<std::string, decltype(remove)> removal(&folder, remove);
  const fs::path file = fs::path(folder) / "picture.png";
  save(film, scene, file);
  return read_file(file);
}

}  // namespace scarp::preview
