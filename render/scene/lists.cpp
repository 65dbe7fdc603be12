// A scene's drapes, contours, overlays and labels. One of any may be a plain table, and several are a list.
#include <fmt/format.h>

#include "scarp/core/files.hpp"
#include "scarp/render/scene/tables.hpp"

namespace scarp {
namespace {

/// `--set drape.2.file=…` on a plain table gives it the key "2", beside the keys of the first entry.
Value::Array entries_of(const Value& given) {
  if (const auto* list = given.as<Value::Array>()) return *list;
  Value::Array entries = {given};
  if (const Value* first = given.find("1")) entries.front().merge(*first);
  while (const Value* next = given.find(std::to_string(entries.size() + 1))) entries.push_back(*next);
  for (std::size_t number = 1; number <= entries.size(); ++number)
    entries.front().erase(std::to_string(number));
  return entries;
}

// Each of these says what is wrong with one of so many entries, or is empty.

std::string fault_of(const DrapeSource& source) {
  if (source.array && (source.file || source.layer)) return "is an array, and so takes no file or layer";
  if (source.file && source.layer) return "takes a file or a layer, and not both";
  if (source.file) require_readable(*source.file);
  return "";
}

std::string fault_of(const DrapeSettings& drape, std::size_t count) {
  if (count > 1 && !drape.source.is_set()) return "needs a `file` or a `layer`";
  if (drape.source.classes && drape.source.categories) return "takes classes or categories, and not both";
  return fault_of(drape.source);
}

std::string fault_of(const ContourSettings& contours, std::size_t /*count*/) {
  if (contours.source.band && !contours.source.file && !contours.source.array)
    return "has a band, and no `file`";
  return contours.levels && contours.interval ? "takes levels or an interval, and not both"
                                              : fault_of(contours.source);
}

std::string fault_of(const OverlaySettings& overlay, std::size_t /*count*/) {
  return overlay.file ? "" : "needs `file`";
}

std::string fault_of(const LabelSettings& label, std::size_t /*count*/) {
  if (!label.text) return "needs `text`";
  return label.at || label.corner ? "" : "needs `at` or `corner`";
}

template <class Settings>
void read_list(const Value& settings, const std::string& table, std::vector<Settings>& list) {
  const Value* given = settings.find(table);
  if (!given) return;
  const Value::Array entries = entries_of(*given);
  // As in a merge of settings, a list replaces and a table changes.
  if (given->as<Value::Array>()) list.clear();
  list.resize(std::max(list.size(), entries.size()));
  const bool is_numbered = given->as<Value::Array>() || given->find("1") || entries.size() > 1;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const std::string name = is_numbered ? fmt::format("{}.{}", table, i + 1) : table;
    parameters_of(list[i]).read(entries[i], name);
    if (const std::string fault = fault_of(list[i], entries.size()); !fault.empty())
      refuse(fmt::format("{}{} {}", entries[i].origin.prefix(), name, fault));
  }
}

enum class LoneEntry { listed, plain };

template <class Settings>
void write_list(std::vector<Settings> list, const char* table, LoneEntry lone, Value& settings) {
  Value::Array entries;
  for (Settings& entry : list) entries.push_back(parameters_of(entry).write());
  if (!entries.empty())
    settings.set(table, entries.size() == 1 && lone == LoneEntry::plain ? entries.front() : Value(entries));
}

}  // namespace

void read_lists(const Value& settings, Scene& scene) {
  read_list(settings, "drape", scene.drapes);
  std::erase_if(scene.drapes, [](const DrapeSettings& drape) { return !drape.source.is_set(); });
  read_list(settings, "contours", scene.contours);
  read_list(settings, "overlay", scene.overlays);
  read_list(settings, "label", scene.labels);
}

void write_lists(const Scene& scene, Value& settings) {
  write_list(scene.drapes, "drape", LoneEntry::plain, settings);
  write_list(scene.contours, "contours", LoneEntry::plain, settings);
  write_list(scene.overlays, "overlay", LoneEntry::listed, settings);
  write_list(scene.labels, "label", LoneEntry::listed, settings);
}

}  // namespace scarp
