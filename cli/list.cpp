#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "scarp/cli/console.hpp"
#include "scarp/cli/options.hpp"
#include "scarp/gen/catalogue.hpp"

namespace scarp::cli {
namespace {

using Json = nlohmann::ordered_json;

Json to_json(const Value& value) {
  if (const auto* on = value.as<bool>()) return *on;
  if (const auto* whole = value.as<std::int64_t>()) return *whole;
  if (const auto* number = value.as<double>()) return *number;
  return to_display_text(value);
}

Json to_json(const std::vector<ParameterInfo>& parameters) {
  Json list = Json::array();
  for (const ParameterInfo& info : parameters) {
    Json entry = {{"name", info.name},
                  {"help", info.help},
                  {"takes", info.allowed.text},
                  {"default", info.value ? to_json(*info.value) : Json()}};
    if (const auto& bounds = info.allowed.bounds) entry.update({{"min", bounds->min}, {"max", bounds->max}});
    if (!info.allowed.names.empty()) entry["choices"] = info.allowed.names;
    list.push_back(entry);
  }
  return list;
}

std::vector<std::string> domain_names(const AlgorithmInfo& info) {
  std::vector<std::string> names;
  names.reserve(info.domains.size());
  for (const Domain domain : info.domains) names.push_back(to_display_text(domain_codec().encode(domain)));
  return names;
}

Json to_json(const AlgorithmInfo& info) {
  return {{"name", info.name},
          {"summary", info.summary},
          {"family", family_name(info.family)},
          {"source", info.source},
          {"domains", domain_names(info)},
          {"tiles", tiles_name(info.tiles)},
          {"complexity", info.complexity},
          {"parameters", to_json(info.parameters)}};
}

std::string described(const std::vector<ParameterInfo>& parameters, std::string_view prefix) {
  std::string text;
  for (const ParameterInfo& info : parameters) {
    text +=
        fmt::format("  {}{}: {}{}\n      {}\n", prefix, info.name, info.allowed.text,
                    info.value ? fmt::format(" (default {})", to_display_text(*info.value)) : "", info.help);
  }
  return text;
}

std::string overview() {
  std::string text;
  std::optional<Family> family;
  for (const AlgorithmInfo& info : algorithm_catalogue()) {
    if (family != info.family) text += fmt::format("{}{}:\n", family ? "\n" : "", family_name(info.family));
    family = info.family;
    text += fmt::format("  {:<18}{}\n", info.name, info.summary);
  }
  text += "\nfilters, which follow any of them:\n";
  for (const FilterInfo& info : filter_catalogue())
    text += fmt::format("  {:<18}{}\n", info.name, info.summary);
  return text + "\n`scarp list NAME` shows the parameters of one.";
}

void list_one(const std::string& name, bool as_json) {
  const auto filter = std::ranges::find(filter_catalogue(), name, &FilterInfo::name);
  if (filter != filter_catalogue().end()) {
    const Json entry = {
        {"name", name}, {"summary", filter->summary}, {"parameters", to_json(filter->parameters)}};
    return print(as_json ? Json::array({entry}).dump(2)
                         : fmt::format("{0}: {1}\n\nKeys of filters = [{{ kind = \"{0}\", ... }}]:\n{2}",
                                       name, filter->summary, described(filter->parameters, "")));
  }
  const AlgorithmInfo* info = find_algorithm(name);
  if (!info) {
    std::vector<std::string> names = algorithm_names();
    for (const FilterInfo& other : filter_catalogue()) names.push_back(other.name);
    refuse(unknown_name("algorithm or filter", name, names));
  }
  print(as_json ? Json::array({to_json(*info)}).dump(2)
                : fmt::format("{}: {}\n\nSource: {}\nDomain: {}\nTiles: {}\nTime for n samples: {}\n\n"
                              "Flags of `scarp generate`, and keys of a scene's [terrain]:\n{}{}",
                              name, info->summary, info->source, list_alternatives(domain_names(*info)),
                              tiles_name(info->tiles), info->complexity, described(info->parameters, "--"),
                              described(common_parameters(), "--")));
}

void list(const Arguments& arguments) {
  if (!arguments.operands.empty()) return list_one(arguments.operands.front(), arguments.has("json"));
  if (!arguments.has("json")) return print(overview());
  Json all = Json::array();
  for (const AlgorithmInfo& info : algorithm_catalogue()) all.push_back(to_json(info));
  print(all.dump(2));
}

}  // namespace

Command list_command() {
  return {.name = "list",
          .summary = "List the algorithms and filters, or the parameters of one",
          .description = "With --json and no name, the list holds the algorithms alone.",
          .operands = {"ALGORITHM", Count::optional},
          .options = {json_option()},
          .examples = {"scarp list iterated-simplex", "scarp list erosion"},
          .run = list};
}

}  // namespace scarp::cli
