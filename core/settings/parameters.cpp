#include "scarp/core/parameters.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scarp/core/toml.hpp"

namespace scarp {
namespace {

constexpr int max_problems_listed = 20;

}  // namespace

std::string not_allowed(std::string_view key, const Value& value, const Allowed& allowed) {
  const auto* word = value.as<std::string>();
  return fmt::format("{}{} = {:.200} is not allowed.{} It takes {}.", value.origin.prefix(), key,
                     to_inline_toml(value), word ? suggest_name(*word, allowed.names) : "", allowed.text);
}

void Parameters::bind(std::string_view name, std::string_view help, const Allowed& allowed, Assign assign,
                      Fetch fetch) {
  bindings_.push_back({{std::string(name), std::string(help), allowed}, std::move(assign), std::move(fetch)});
}

void Parameters::read(const Value& table, std::string_view table_name,
                      const std::vector<std::string>& other_keys) const {
  const auto* entries = table.as<Value::Table>();
  if (!entries) refuse(not_allowed(table_name, table, {"a table of keys"}));

  std::vector<std::string> names = other_keys;
  for (const Binding& binding : bindings_) names.push_back(binding.info.name);
  const std::string path = table_name.empty() ? "" : fmt::format("{}.", table_name);
  const std::string kind_of_key = table_name.empty() ? "key" : fmt::format("{} key", table_name);

  std::string problems;
  int count = 0;
  for (const Value::Entry& entry : *entries) {
    const auto position = std::ranges::find(names, entry.key) - names.begin() - std::ssize(other_keys);
    if (position < 0) continue;
    if (position == std::ssize(bindings_)) {
      problems += "\n" + entry.value.origin.prefix() + unknown_name(kind_of_key, entry.key, names);
    } else if (const Binding& binding = bindings_[position]; !binding.assign(entry.value)) {
      problems += "\n" + not_allowed(path + entry.key, entry.value, binding.info.allowed);
    } else {
      continue;
    }
    if (++count == max_problems_listed) break;
  }
  if (count > 0) refuse(problems.substr(1));
}

Value Parameters::write() const {
  Value::Table table;
  for (const Binding& binding : bindings_) {
    if (auto value = binding.fetch()) table.push_back({binding.info.name, std::move(*value)});
  }
  return table;
}

std::vector<ParameterInfo> Parameters::describe() const {
  std::vector<ParameterInfo> infos;
  for (const Binding& binding : bindings_) {
    infos.push_back(binding.info);
    infos.back().value = binding.fetch();
  }
  return infos;
}

}  // namespace scarp
