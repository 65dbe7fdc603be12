#include "scarp/tests/search/family.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>

namespace scarp::search {
namespace {

constexpr int reach = 6;  // In fine steps: room for the 24 nearest of a lattice twice as coarse.

struct Candidate {
  Step offset;
  std::pair<int, int> apart;  ///< Along each axis, in half steps.

  int squared() const { return apart.first * apart.first + apart.second * apart.second; }
};

std::vector<Candidate> nearest(Step place, const std::vector<Step>& known, OldPoints old_points, int most) {
  // A lattice that replaces the old one lies half a step further along both axes.
  const int shift = old_points == OldPoints::replaced ? 1 : 0;
  std::vector<Candidate> all;
  for (int j = -reach; j <= reach; ++j) {
    for (int i = -reach; i <= reach; ++i) {
      if (std::ranges::count(known, Step{(place.i + i) & 1, (place.j + j) & 1}) > 0)
        all.push_back({{i, j}, {std::abs(2 * i - shift), std::abs(2 * j - shift)}});
    }
  }
  std::ranges::sort(
      all, {}, [](const Candidate& one) { return std::tuple(one.squared(), one.offset.j, one.offset.i); });
  const int too_far = all.at(most).squared();
  std::erase_if(all, [=](const Candidate& candidate) { return candidate.squared() >= too_far; });
  return all;
}

/// Weights are first those of linear interpolation, which makes a sound scheme to improve on.
double linear_weight(const Candidate& parent, OldPoints old_points, int nearest_squared) {
  if (old_points == OldPoints::kept) return parent.squared() == nearest_squared ? 0.25 : 0;
  return std::max(0.0, 1 - parent.apart.first / 4.0) * std::max(0.0, 1 - parent.apart.second / 4.0);
}

}  // namespace

Stencils::Stencils(OldPoints old_points, int most_parents) {
  plan_.replaces = old_points == OldPoints::replaced;
  base_slot_ = slot(1);
  std::vector<Step> known = {{0, 0}};
  std::map<std::pair<int, int>, int> shared;
  for (const Step place : {Step{1, 1}, {1, 0}, {0, 1}, {0, 0}}) {
    if (place == Step{} && !plan_.replaces) break;
    // The four rules that replace are mirror images. Those that keep each know more than the last.
    if (!plan_.replaces) shared.clear();
    Rule& rule = plan_.rules.emplace_back(Rule{place});
    Slots& slots = slots_.emplace_back();
    if (!plan_.replaces && slots_.size() > 1) slots.deviation = slot(1 / std::sqrt(2.0));
    const std::vector<Candidate> parents = nearest(place, known, old_points, most_parents);
    const auto kind_of = [&](const Candidate& parent) -> std::pair<int, int> {
      // Only a centre's surroundings are the same with the axes exchanged.
      if (known.size() > 1) return parent.apart;
      return std::minmax(parent.apart.first, parent.apart.second);
    };
    for (const Candidate& parent : parents) {
      rule.parents.push_back({parent.offset});
      const auto [entry, is_new] = shared.emplace(kind_of(parent), -1);
      if (is_new && &parent != &parents.front())
        entry->second = slot(linear_weight(parent, old_points, parents.front().squared()));
      slots.weights.push_back(entry->second);
    }
    if (!plan_.replaces) known.push_back(place);
  }
}

int Stencils::slot(double first_value) {
  start_.push_back(first_value);
  return static_cast<int>(start_.size()) - 1;
}

Scheme Stencils::scheme(const std::vector<double>& numbers) const {
  Scheme result = plan_;
  result.base_deviation = std::abs(numbers[base_slot_]);
  for (std::size_t index = 0; index < slots_.size(); ++index) {
    const auto& [weights, deviation] = slots_[index];
    Rule& rule = result.rules[index];
    if (deviation >= 0) rule.deviation = std::abs(numbers[deviation]);
    double rest = 1;
    for (const int weight : weights) rest -= weight < 0 ? 0 : numbers[weight];
    const double share = rest / static_cast<double>(std::ranges::count(weights, -1));
    for (std::size_t n = 0; n < weights.size(); ++n)
      rule.parents[n].weight = static_cast<float>(weights[n] < 0 ? share : numbers[weights[n]]);
  }
  return result;
}

std::string rules_text(const Scheme& scheme) {
  constexpr std::size_t parents_per_line = 4;
  std::string text = fmt::format("version = 2\nlattice = \"square\"\n{}base-deviation = {:.5g}\n",
                                 scheme.replaces ? "replaces = true\n" : "", scheme.base_deviation);
  for (const Rule& rule : scheme.rules) {
    text += fmt::format("\n[[rule]]\nplace = [{}, {}]\nparents = [", rule.place.i, rule.place.j);
    for (std::size_t n = 0; n < rule.parents.size(); ++n) {
      const auto [offset, weight] = rule.parents[n];
      text += fmt::format("{}[{}, {}, {:.5g}],", n % parents_per_line == 0 ? "\n  " : " ", offset.i, offset.j,
                          weight);
    }
    text += "\n]\n";
    if (rule.deviation != 1) text += fmt::format("deviation = {:.5g}\n", rule.deviation);
  }
  return text;
}

}  // namespace scarp::search
