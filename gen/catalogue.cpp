#include "scarp/gen/catalogue.hpp"

#include <algorithm>
#include <deque>

#include "scarp/gen/filter_list.hpp"

// CMake lists the files of each folder in these.
#include "algorithms.inc"
#include "filters.inc"

namespace scarp {
namespace {

template <auto all>
const auto& entries() {
  static const auto list = all();
  return list;
}

std::deque<FilterEntry> masked_filters() {
  std::deque<FilterEntry> list = filters::all();
  for (FilterEntry& entry : list) entry.make = [bare = entry.make] { return with_mask(bare()); };
  return list;
}

template <class Entry>
auto described(const std::deque<Entry>& list) {
  std::vector<decltype(Entry::info)> infos;
  for (const Entry& entry : list) {
    const auto defaults = entry.make();
    infos.push_back(entry.info);
    infos.back().parameters = parameters_of(*defaults).describe();
  }
  return infos;
}

template <class Entry>
const Entry& named(const std::deque<Entry>& list, std::string_view kind, std::string_view name) {
  std::vector<std::string> names;
  for (const Entry& entry : list) {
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
    auto sorted = described(entries<algorithms::all>());
    std::ranges::sort(sorted, {}, [](const AlgorithmInfo& info) { return std::tie(info.family, info.name); });
    return sorted;
  }();
  return infos;
}

const std::vector<FilterInfo>& filter_catalogue() {
  static const std::vector<FilterInfo> infos = described(entries<masked_filters>());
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
  return *find_algorithm(named(entries<algorithms::all>(), "algorithm", name).info.name);
}

std::unique_ptr<Algorithm> make_algorithm(std::string_view name) {
  return named(entries<algorithms::all>(), "algorithm", name).make();
}

std::unique_ptr<Filter> make_filter(std::string_view name) {
  return named(entries<masked_filters>(), "filter", name).make();
}

}  // namespace scarp
