#include "scarp/gen/filter_list.hpp"

#include <fmt/core.h>

#include <sstream>

namespace scarp {
namespace {

constexpr int max_filters = 64;

std::vector<std::string> filter_names() {
  std::vector<std::string> names;
  for (const FilterInfo& info : filter_catalogue()) names.push_back(info.name);
  return names;
}

/// A filter is a table with a `kind`, or the bare name of a kind.
ChosenFilter read_filter(const Value& given) {
  const bool is_table = given.as<Value::Table>() != nullptr;
  const Value* kind = is_table ? given.find("kind") : &given;
  const std::vector<std::string> names = filter_names();
  if (!kind) refuse(given.origin.prefix() + "a filter needs a kind: " + list_alternatives(names));
  const std::string& name = names[decode_or_refuse("terrain.filters.kind", *kind, takes::name_index(names))];

  std::shared_ptr<Filter> filter = make_filter(name);
  const Parameters parameters = parameters_of(*filter);
  if (is_table) parameters.read(given, name, {"kind"});
  Value resolved(Value::Table{{"kind", name}});
  resolved.merge(parameters.write());
  return {filter, resolved};
}

/// One filter stands for a list of one, and "island,erosion" for a list of two.
Value::Array as_list(const Value& value) {
  if (const auto* list = value.as<Value::Array>()) return *list;
  if (!value.as<std::string>()) return Value::Array(1, value);
  Value::Array list;
  std::istringstream names(*value.as<std::string>());
  for (std::string name; std::getline(names >> std::ws, name, ',');)
    list.emplace_back(name).origin = value.origin;
  return list;
}

}  // namespace

Codec<FilterList> filter_list_codec() {
  return {{fmt::format("at most {} of {}: names between commas, or a list of tables with a kind", max_filters,
                       list_alternatives(filter_names()))},
          [](const Value& value) -> std::optional<FilterList> {
            const Value::Array list = as_list(value);
            if (list.size() > max_filters) return std::nullopt;
            FilterList filters;
            for (const Value& given : list) filters.push_back(read_filter(given));
            return filters;
          },
          [](const FilterList& filters) {
            Value::Array list;
            for (const ChosenFilter& filter : filters) list.push_back(filter.resolved);
            return Value(list);
          }};
}

}  // namespace scarp
