// A scene's drapes and contours. One of either may be a plain table, and several are a list.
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

/// `fault_of` says what is wrong with one of so many entries, or is empty.
template <class Settings>
void read_list(const Value& settings, const std::string& table, std::vector<Settings>& list,
               std::string (*fault_of)(const Settings&, std::size_t count)) {
  const Value* given = settings.find(table);
  if (!given) return;
  const Value::Array entries = entries_of(*given);
  // As in a merge of settings, a list replaces and a table changes.
  if (given->as<Value::Array>()) list.clear();
  list.resize(std::max(list.size(), entries.size()));
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const std::string name = entries.size() == 1 ? table : fmt::format("{}.{}", table, i + 1);
    parameters_of(list[i]).read(entries[i], name);
    const DrapeSource& source = list[i].source;
    std::string fault = fault_of(list[i], entries.size());
    if (source.file && source.layer) fault = "takes a file or a layer, and not both";
    if (source.array && (source.file || source.layer)) fault = "is an array, and so takes no file or layer";
    if (!fault.empty()) refuse(fmt::format("{}{} {}", entries[i].origin.prefix(), name, fault));
    if (source.file) require_readable(*source.file);
  }
}

std::string drape_fault(const DrapeSettings& drape, std::size_t count) {
  if (count > 1 && !drape.source.is_set()) return "needs a `file` or a `layer`";
  return drape.source.classes && drape.source.categories ? "takes classes or categories, and not both" : "";
}

std::string contour_fault(const ContourSettings& contours, std::size_t /*count*/) {
  if (contours.source.band && !contours.source.file && !contours.source.array)
    return "has a band, and no `file`";
  return contours.levels && contours.interval ? "takes levels or an interval, and not both" : "";
}

template <class Settings>
void write_list(std::vector<Settings> list, const char* table, Value& settings) {
  Value::Array entries;
  for (Settings& entry : list) entries.push_back(parameters_of(entry).write());
  if (!entries.empty()) settings.set(table, entries.size() == 1 ? entries.front() : Value(entries));
}

}  // namespace

void read_raster_lists(const Value& settings, Scene& scene) {
  read_list(settings, "drape", scene.drapes, drape_fault);
  std::erase_if(scene.drapes, [](const DrapeSettings& drape) { return !drape.source.is_set(); });
  read_list(settings, "contours", scene.contours, contour_fault);
}

void write_raster_lists(const Scene& scene, Value& settings) {
  write_list(scene.drapes, "drape", settings);
  write_list(scene.contours, "contours", settings);
}

}  // namespace scarp
