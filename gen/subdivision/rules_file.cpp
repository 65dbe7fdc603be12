#include "scarp/gen/subdivision/rules_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <optional>

#include "scarp/core/files.hpp"
#include "scarp/core/parameters.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/gen/maths/portable.hpp"
#include "scarp/gen/subdivision/responses.hpp"

namespace scarp {
namespace {

constexpr int max_offset = 8;  // In fine steps.
constexpr double max_weight = 100;
constexpr double max_deviation = 100;
constexpr std::uintmax_t max_file_bytes = 1 << 20;
/// Lets a third or a sixth be written to four places. What is left over is shared out.
constexpr double sum_tolerance = 5e-4;
/// The impulse response of a convergent scheme may still grow slightly after a few rounds.
constexpr double max_growth = 1.05;

std::string text_of(Step step) { return fmt::format("[{}, {}]", step.i, step.j); }

Codec<CellShape> lattice_codec() {
  Codec<CellShape> codec = takes::choice<CellShape>({"triangular", "square", "hexagonal"});
  // An algorithm's name is accepted for its shape.
  codec.decode = [adjective = codec.decode,
                  noun = takes::choice<CellShape>({"triangle", "square", "hexagon"}).decode](
                     const Value& value) { return noun(value) ? noun(value) : adjective(value); };
  return codec;
}

/// The first two elements of a list of `length`.
std::optional<Step> step_in(const Value& value, std::size_t length, int least, int most) {
  const auto* list = value.as<Value::Array>();
  if (!list || list->size() != length) return std::nullopt;
  const std::optional<int> i = takes::whole(least, most).decode((*list)[0]);
  const std::optional<int> j = takes::whole(least, most).decode((*list)[1]);
  return i && j ? std::optional(Step{*i, *j}) : std::nullopt;
}

const Value& required(const Value& table, std::string_view key, std::string_view example) {
  const Value* value = table.find(key);
  if (!value) refuse(fmt::format("{}{} is missing, as in {}", table.origin.prefix(), key, example));
  return *value;
}

const Value::Array& list_in(const Value& value, std::string_view key, std::string_view allowed) {
  const auto* list = value.as<Value::Array>();
  if (!list || list->empty()) refuse(not_allowed(key, value, {std::string(allowed)}));
  return *list;
}

bool is_made(const Scheme& scheme, Step place) {
  return std::ranges::count(scheme.rules, place, &Rule::place) > 0;
}

/// The first level of a round of hexagons fills the centres of the old triangles.
int level_of(const Scheme& scheme, Step place) {
  return scheme.shape == CellShape::hexagon && place.i != place.j ? 1 : 0;
}

Step read_place(const Value& table, const Scheme& so_far) {
  const Value& value = required(table, "place", "place = [1, 1]");
  const int last = so_far.factor() - 1;
  const std::optional<Step> place = step_in(value, 2, 0, last);
  if (!place) refuse(not_allowed("place", value, {fmt::format("two whole numbers from 0 to {}", last)}));
  const std::string opening = fmt::format("{}place {}", value.origin.prefix(), text_of(*place));
  if (*place == Step{} && !so_far.replaces)
    refuse(opening + " holds the old point; only a scheme with replaces = true makes it anew");
  if (is_made(so_far, *place)) refuse(opening + " already has a rule");
  if (!so_far.rules.empty() && level_of(so_far, *place) < so_far.rules.back().level)
    refuse(opening + " is of the hexagons' first level, so its rule must come before those of the second");
  return *place;
}

void require_existing(const Value& given, Step place, Step offset, const Scheme& so_far) {
  const int factor = so_far.factor();
  const auto in_cell = [=](int step) { return (step % factor + factor) % factor; };
  const Step lands{in_cell(place.i + offset.i), in_cell(place.j + offset.j)};
  if (lands == Step{} || (!so_far.replaces && is_made(so_far, lands))) return;
  refuse(fmt::format("{}the parent at {} from place {} does not exist yet: it falls on place {}, {}",
                     given.origin.prefix(), text_of(offset), text_of(place), text_of(lands),
                     so_far.replaces ? "and with replaces = true every parent is an old point, at [0, 0]"
                                     : "which no earlier rule makes"));
}

std::vector<Parent> read_parents(const Value& table, Step place, const Scheme& so_far) {
  const Value& value = required(table, "parents", "parents = [[-1, 0, 0.5], [1, 0, 0.5]]");
  const std::string form =
      fmt::format("[i, j, weight], with whole i and j from -{0} to {0} and a weight from -{1} to {1}",
                  max_offset, max_weight);
  std::vector<Parent> parents;
  double sum = 0;
  for (const Value& given : list_in(value, "parents", "a list of " + form)) {
    const std::optional<Step> offset = step_in(given, 3, -max_offset, max_offset);
    const std::optional<double> weight =
        offset ? takes::number(-max_weight, max_weight).decode(given.as<Value::Array>()->back())
               : std::nullopt;
    if (!weight) refuse(not_allowed("a parent", given, {form}));
    require_existing(given, place, *offset, so_far);
    if (std::ranges::count(parents, *offset, &Parent::offset) > 0)
      refuse(fmt::format("{}the parent at {} is listed twice", given.origin.prefix(), text_of(*offset)));
    parents.push_back({*offset, static_cast<float>(*weight)});
    sum += *weight;
  }
  if (std::abs(sum - 1) > sum_tolerance) {
    refuse(fmt::format(
        "{}the weights of place {} sum to {:.6g}. They must sum to 1, or level ground would not stay level.",
        value.origin.prefix(), text_of(place), sum));
  }
  for (Parent& parent : parents) parent.weight = static_cast<float>(parent.weight / sum);
  return parents;
}

void require_every_place(const Scheme& scheme, const Value& last_rule) {
  for (int j = 0; j < scheme.factor(); ++j) {
    for (int i = 0; i < scheme.factor(); ++i) {
      if (is_made(scheme, {i, j}) || (Step{i, j} == Step{} && !scheme.replaces)) continue;
      refuse(fmt::format("{}the rules end with place {} missing: each new point of a cell needs a [[rule]]",
                         last_rule.origin.prefix(), text_of({i, j})));
    }
  }
}

/// Only negative weights can amplify, so the error names the rule with the most.
void require_stable(const Scheme& scheme, const Value::Array& tables) {
  const double growth = growth_per_round(scheme);
  if (growth <= max_growth) return;
  const auto worst = std::ranges::max_element(scheme.rules, {}, [](const Rule& rule) {
    double gain = 0;
    for (const Parent& parent : rule.parents) gain += std::abs(parent.weight);
    return gain;
  });
  refuse(fmt::format(
      "{}the scheme blows up: a bump grows {:.3g} times with each subdivision. The weights of place {} "
      "overshoot "
      "most; bring its negative ones nearer to 0.",
      tables[worst - scheme.rules.begin()].find("parents")->origin.prefix(), growth, text_of(worst->place)));
}

}  // namespace

RulesFile::RulesFile(const Value& document) {
  check_format_version(document);
  required(document, "lattice",
           "lattice = \"square\"; a file of rules holds that and a [[rule]] for each new point");
  Parameters top;
  top.add("lattice", scheme_.shape, lattice_codec(), "How the points lie.");
  top.add("replaces", scheme_.replaces, takes::on_off(), "Whether the old points are dropped.");
  top.add("base-deviation", scheme_.base_deviation, takes::number(0, max_deviation), "Of the base points.");
  top.read(document, "", {"version", "rule"});
  if (scheme_.replaces && scheme_.shape != CellShape::square)
    refuse(document.find("replaces")->origin.prefix() + "replaces works on a square lattice only");

  const Value::Array& tables =
      list_in(required(document, "rule", "[[rule]]"), "rule", "tables headed [[rule]]");
  for (const Value& table : tables) {
    Rule rule;
    double spacing = 1;
    Parameters keys;
    keys.add("spacing", spacing, takes::number(1 / max_deviation, max_deviation), "In fine steps.");
    keys.add("deviation", rule.deviation, takes::number(0, max_deviation), "A factor on the offset.");
    keys.read(table, "rule", {"place", "parents"});
    rule.place = read_place(table, scheme_);
    rule.level = level_of(scheme_, rule.place);
    rule.parents = read_parents(table, rule.place, scheme_);
    scheme_.rules.push_back(std::move(rule));
    spacings_.push_back(spacing);
  }
  require_every_place(scheme_, tables.back());
  require_stable(scheme_, tables);
}

Scheme RulesFile::scheme(double hurst) const {
  Scheme result = scheme_;
  for (std::size_t n = 0; n < spacings_.size(); ++n)
    result.rules[n].deviation *= portable::pow(spacings_[n], hurst);
  return result;
}

RulesFile load_rules(const std::filesystem::path& file) {
  static std::mutex mutex;
  static std::string last_text;
  static std::optional<RulesFile> last_rules;
  const std::string text = read_text(file, max_file_bytes);
  const std::lock_guard lock(mutex);
  if (!last_rules || text != last_text) {
    last_rules = RulesFile(parse_toml(text, {.source = file.string()}));
    last_text = text;
  }
  return *last_rules;
}

}  // namespace scarp
