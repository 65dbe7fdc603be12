#include "scarp/gen/catalogue.hpp"

#include <algorithm>

#include "scarp/gen/algorithm.hpp"

namespace scarp {

#define SCARP_ENTRY(name) AlgorithmEntry name();
namespace algorithms {
#include "algorithms.inc"
}
#undef SCARP_ENTRY

#define SCARP_ENTRY(name) FilterEntry name();
namespace filters {
#include "filters.inc"
}
#undef SCARP_ENTRY

namespace {

#define SCARP_ENTRY(name) name(),
const std::vector<AlgorithmEntry>& algorithm_entries() {
  using namespace algorithms;
  static const std::vector<AlgorithmEntry> entries = {
#include "algorithms.inc"
  };
  return entries;
}

const std::vector<FilterEntry>& filter_entries() {
  using namespace filters;
  static const std::vector<FilterEntry> entries = {
#include "filters.inc"
  };
  return entries;
}
#undef SCARP_ENTRY

template <class Entry>
auto described(const std::vector<Entry>& entries) {
  std::vector<decltype(Entry::info)> infos;
  for (const Entry& entry : entries) {
    const auto defaults = entry.make();
    infos.push_back(entry.info);
    infos.back().parameters = parameters_of(*defaults).describe();
  }
  return infos;
}

template <class Entry>
const Entry& named(const std::vector<Entry>& entries, std::string_view kind, std::string_view name) {
  std::vector<std::string> names;
  for (const Entry& entry : entries) {
    if (entry.info.name == name) return entry;
    names.push_back(entry.info.name);
  }
  refuse(unknown_name(kind, name, names));
}

}  // namespace

std::string_view family_name(Family family) {
  constexpr std::array names = {"Brownian motion", "midpoint displacement", "noise", "faulting"};
  return names[static_cast<int>(family)];
}

std::string_view tiles_name(Tiles tiles) {
  constexpr std::array names = {"never", "on request", "always"};
  return names[static_cast<int>(tiles)];
}

bool AlgorithmInfo::works_on(Domain domain) const { return std::ranges::count(domains, domain) > 0; }

bool AlgorithmInfo::takes(std::string_view parameter) const {
  return std::ranges::count(parameters, parameter, &ParameterInfo::name) > 0;
}

const std::vector<AlgorithmInfo>& algorithm_catalogue() {
  static const std::vector<AlgorithmInfo> infos = [] {
    auto sorted = described(algorithm_entries());
    std::ranges::sort(sorted, {}, [](const AlgorithmInfo& info) { return std::tie(info.family, info.name); });
    return sorted;
  }();
  return infos;
}

const std::vector<FilterInfo>& filter_catalogue() {
  static const std::vector<FilterInfo> infos = described(filter_entries());
  return infos;
}

std::vector<std::string> lattice_schemes() {
  std::vector<std::string> names = {"triangle", "square",        "diamond-square",
                                    "hexagon",  "square-square", "lewis"};
  for (const AlgorithmInfo& info : algorithm_catalogue()) {
    if (info.lattice_rules == LatticeRules::built_in && std::ranges::count(names, info.name) == 0)
      names.push_back(info.name);
  }
  return names;
}

std::vector<std::string> algorithm_names() {
  std::vector<std::string> names;
  for (const AlgorithmInfo& info : algorithm_catalogue()) names.push_back(info.name);
  return names;
}

const AlgorithmInfo* find_algorithm(std::string_view name) {
  const auto found = std::ranges::find(algorithm_catalogue(), name, &AlgorithmInfo::name);
  return found == algorithm_catalogue().end() ? nullptr : &*found;
}

const AlgorithmInfo& algorithm_info(std::string_view name) {
  return *find_algorithm(named(algorithm_entries(), "algorithm", name).info.name);
}

std::unique_ptr<Algorithm> make_algorithm(std::string_view name) {
  return named(algorithm_entries(), "algorithm", name).make();
}

std::unique_ptr<Filter> make_filter(std::string_view name) {
  return named(filter_entries(), "filter", name).make();
}

}  // namespace scarp
