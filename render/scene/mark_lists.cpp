#include <fmt/format.h>

#include "scarp/render/scene/tables.hpp"

namespace scarp {
namespace {

/// `--set overlay.1.file=…` makes a table with the key "1", where there was no list to pick from.
Value::Array entries_of(const Value& given, const std::string& name) {
  if (const auto* list = given.as<Value::Array>()) return *list;
  const auto* table = given.as<Value::Table>();
  Value::Array entries;
  while (const Value* next = table ? given.find(std::to_string(entries.size() + 1)) : nullptr)
    entries.push_back(*next);
  if (table && entries.size() == table->size()) return entries;
  refuse(fmt::format(
      "{0}{1} is a list: head each table [[{1}]], or number its keys from 1, as in --set {1}.1.colour=black",
      given.origin.prefix(), name));
}

template <class Settings>
void read_list(const Value& settings, const std::string& name, std::initializer_list<const char*> needed,
               std::vector<Settings>& list) {
  const Value* given = settings.find(name);
  if (!given) return;
  list.clear();
  for (const Value& entry : entries_of(*given, name)) {
    const std::string entry_name = fmt::format("{}.{}", name, list.size() + 1);
    parameters_of(list.emplace_back()).read(entry, entry_name);
    for (const char* key : needed) {
      if (!entry.find(key)) refuse(fmt::format("{}{} needs `{}`", entry.origin.prefix(), entry_name, key));
    }
  }
}

template <class Settings>
void write_list(std::vector<Settings> list, const char* name, Value& settings) {
  Value::Array entries;
  for (Settings& entry : list) entries.push_back(parameters_of(entry).write());
  if (!entries.empty()) settings.set(name, std::move(entries));
}

}  // namespace

void read_mark_lists(const Value& settings, Scene& scene) {
  read_list(settings, "overlay", {"file"}, scene.overlays);
  read_list(settings, "label", {"text"}, scene.labels);
  for (int number = 1; const LabelSettings& label : scene.labels) {
    if (!label.at && !label.corner)
      refuse(fmt::format("{}label.{} needs `at` or `corner`", origin_of(settings, "label"), number));
    ++number;
  }
}

void write_mark_lists(const Scene& scene, Value& settings) {
  write_list(scene.overlays, "overlay", settings);
  write_list(scene.labels, "label", settings);
}

}  // namespace scarp
