#include "scarp/reports/build/store.hpp"

#include <algorithm>

#include "scarp/core/error.hpp"
#include "scarp/core/files.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/core/toml.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view records_folder = ".scarp";

bool stays_inside(const fs::path& file) {
  return file.is_relative() && std::ranges::find(file, fs::path("..")) == file.end();
}

std::vector<fs::path> files_in(const fs::path& folder) {
  std::error_code absent;
  return {fs::directory_iterator(folder, absent), fs::directory_iterator()};
}

void remove_file(const fs::path& file) {
  std::error_code error;
  fs::remove(file, error);
  if (error) fail("cannot remove " + file.string() + ": " + error.message());
}

}  // namespace

Output bytes_output(std::string file, std::string bytes) {
  return {std::move(file), [bytes = std::move(bytes)](const fs::path& path) {
            if (!fs::is_regular_file(path) || read_file(path) != bytes) write_file(path, bytes);
          }};
}

Output copied_output(std::string file, fs::path original) {
  return {std::move(file), [original = std::move(original)](const fs::path& path) {
            write_atomically(path, [&](const fs::path& temporary) { fs::copy_file(original, temporary); });
          }};
}

Store::Store(fs::path folder) : folder_(std::move(folder)) {
  for (const fs::path& file : files_in(folder_ / records_folder)) {
    if (is_temporary(file) || file.extension() != ".toml") continue;
    std::string name = file.stem().string();
    std::ranges::replace(name, '.', '/');
    records_[name] = read_record(file);
  }
}

Store::Record Store::read_record(const fs::path& file) {
  Value saved;
  try {
    saved = parse_toml(read_file(file));
  } catch (const Error&) {
    return {.is_damaged = true};
  }
  const Value* key = saved.find("key");
  const Value* files = saved.find("files");
  const Value* note = saved.find("note");
  if (!key || !note || !files || !files->as<Value::Table>()) return {.is_damaged = true};
  Record record{.key = to_display_text(*key), .note = *note};
  for (const auto& [name, recorded] : *files->as<Value::Table>()) {
    if (stays_inside(name)) record.files[name] = to_display_text(recorded);
  }
  return record;
}

fs::path Store::record_path(std::string name) const {
  std::ranges::replace(name, '/', '.');
  return folder_ / records_folder / (name + ".toml");
}

Store::Record Store::record_of(const std::string& name) const {
  const std::lock_guard lock(mutex_);
  const auto found = records_.find(name);
  return found == records_.end() ? Record() : found->second;
}

void Store::write_record(const std::string& name, const Record& record) {
  Value::Table files;
  for (const auto& [file, recorded] : record.files) files.push_back({file, recorded});
  write_file(record_path(name),
             to_toml(Value::Table{{"key", record.key}, {"files", files}, {"note", record.note}}));
  const std::lock_guard lock(mutex_);
  records_[name] = record;
}

bool Store::holds(const std::string& file, const std::string& wanted_digest) const {
  std::error_code absent;
  return fs::is_regular_file(folder_ / file, absent) && file_digest(folder_ / file) == wanted_digest;
}

std::optional<Value> Store::find(const std::string& name, const std::string& key) const {
  const Record record = record_of(name);
  const auto is_intact = [&](const auto& file) { return holds(file.first, file.second); };
  if (record.key != key || !std::ranges::all_of(record.files, is_intact)) return std::nullopt;
  return record.note;
}

bool Store::copy_cached(const std::string& name, const std::string& key) {
  std::map<std::string, Record> matches;
  {
    const std::lock_guard lock(mutex_);
    std::ranges::copy_if(records_, std::inserter(matches, matches.end()),
                         [&](const auto& work) { return work.second.key == key; });
  }
  for (const auto& [cached, record] : matches) {
    std::vector<Output> outputs;
    for (const auto& [file, recorded] : record.files) {
      if (!file.starts_with(cached) || !fs::is_regular_file(folder_ / file)) break;
      // The very bytes that are copied are checked, since another shard may be replacing the file.
      std::string bytes = read_file(folder_ / file);
      if (digest(bytes) != recorded) break;
      outputs.push_back(bytes_output(name + file.substr(cached.size()), std::move(bytes)));
    }
    if (outputs.size() < record.files.size()) continue;
    save(name, key, outputs, record.note);
    return true;
  }
  return false;
}

void Store::require_own(const std::string& name, const std::string& file) const {
  std::error_code absent;
  if (!fs::exists(fs::symlink_status(folder_ / file, absent)) || record_of(name).files.contains(file)) return;
  // Read afresh, since a shard that was started twice may have done this work meanwhile.
  if (!fs::exists(record_path(name), absent)) refuse_in_the_way(file);
  // A damaged record still shows that scarp has done this work here.
  const Record record = read_record(record_path(name));
  if (!record.is_damaged && !record.files.contains(file)) refuse_in_the_way(file);
}

void Store::require_own_names(const std::string& inner, const std::string& prefix) const {
  if (std::ranges::any_of(records_, [](const auto& work) { return work.second.is_damaged; })) return;
  const std::set<std::string> own = recorded_files();
  for (const fs::path& path : files_in(folder_ / inner)) {
    const std::string name = path.filename().string();
    const std::string file = (fs::path(inner) / name).string();
    if (name.starts_with(prefix) && !fs::is_directory(path) && !own.contains(file)) refuse_in_the_way(file);
  }
}

void Store::require_not_own(const std::set<fs::path>& inputs) const {
  const std::set<std::string> own = recorded_files();
  for (const fs::path& input : inputs) {
    std::error_code unreachable;
    if (!own.contains(fs::relative(input, folder_, unreachable).string())) continue;
    refuse(input.string() + " is an input, but scarp wrote it in this folder and may replace or remove it; " +
           "copy it elsewhere, or choose another folder");
  }
}

std::set<std::string> Store::recorded_files() const {
  std::set<std::string> files;
  for (const auto& [name, record] : records_) {
    for (const auto& [file, recorded] : record.files) files.insert(file);
  }
  return files;
}

void Store::refuse_in_the_way(const std::string& file) const {
  refuse((folder_ / file).string() +
         " is in the way, and scarp has no record of writing it; move it, or choose another folder");
}

void Store::remove_own(const std::string& file, const std::string& recorded_digest) const {
  // Someone has since put a file of their own there.
  if (!recorded_digest.empty() && !holds(file, recorded_digest)) return;
  if (!fs::is_directory(folder_ / file)) remove_file(folder_ / file);
}

void Store::save(const std::string& name, const std::string& key, const std::vector<Output>& outputs,
                 const Value& note) {
  Record claim{.files = record_of(name).files};
  for (const Output& output : outputs) {
    if (!stays_inside(output.file)) fail(output.file + " lies outside the gallery");
    require_own(name, output.file);
    claim.files[output.file] = "";
  }
  write_record(name, claim);

  Record finished{.key = key, .note = note};
  for (const Output& output : outputs) {
    output.write(folder_ / output.file);
    finished.files[output.file] = file_digest(folder_ / output.file);
  }
  for (const auto& [file, recorded] : claim.files) {
    if (!finished.files.contains(file)) remove_own(file, recorded);
  }
  write_record(name, finished);
}

std::vector<std::string> Store::others(const std::set<std::string>& wanted) const {
  std::vector<std::string> names;
  for (const auto& [name, record] : records_) {
    if (!wanted.contains(name)) names.push_back(name);
  }
  return names;
}

void Store::keep_only(const std::set<std::string>& wanted) {
  std::set<fs::path, std::greater<>> folders = {records_folder};
  for (const auto& [name, record] : records_) {
    for (const auto& file : record.files) {
      for (fs::path up = file.first; !up.empty();) folders.insert(up = up.parent_path());
    }
  }
  for (const std::string& name : others(wanted)) {
    for (const auto& [file, recorded] : records_[name].files) remove_own(file, recorded);
    remove_file(record_path(name));
    records_.erase(name);
  }
  for (const fs::path& inner : folders) {  // Each comes before the folder that holds it.
    const fs::path folder = folder_ / inner;
    for (const fs::path& file : files_in(folder)) {
      if (is_temporary(file)) remove_file(file);
    }
    std::error_code absent;
    if (fs::is_directory(fs::symlink_status(folder, absent)) && fs::is_empty(folder)) remove_file(folder);
  }
}

}  // namespace scarp
