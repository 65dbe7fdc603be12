#include "scarp/reports/creases/numbers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "scarp/core/toml.hpp"
#include "scarp/reports/creases/labels.hpp"
#include "scarp/reports/escape.hpp"

namespace scarp {
namespace {

using Json = nlohmann::ordered_json;

constexpr double least_difference = 0.01;

/// A file goes by its name alone, so that no local path is published.
Json json_of(const Value& value) {
  if (const auto* table = value.as<Value::Table>()) {
    Json object = Json::object();
    for (const auto& [key, member] : *table) object[key] = json_of(member);
    return object;
  }
  if (const auto* array = value.as<Value::Array>()) {
    Json list = Json::array();
    for (const Value& element : *array) list.push_back(json_of(element));
    return list;
  }
  if (const auto* on = value.as<bool>()) return *on;
  if (const auto* whole = value.as<std::int64_t>()) return *whole;
  if (const auto* number = value.as<double>()) return *number;
  return to_display_text(value);
}

std::string size_text(Size size) { return fmt::format("{}×{}", size.width, size.height); }

/// "For a and b: hurst = 0.9, cells = 2.", for each set of parameters.
std::string parameters_text(const CreaseComparison& comparison) {
  std::vector<std::pair<std::string, std::vector<std::string>>> groups;
  for (const CreaseSubject& subject : comparison.subjects) {
    std::string text;
    const Value parameters = subject.parameters();
    for (const auto& [key, value] : *parameters.as<Value::Table>()) {
      if (key != "rules" || subject.kind != SubjectKind::rules)
        text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", key, to_display_text(value));
    }
    if (text.empty()) continue;
    auto group = std::ranges::find(groups, text, &decltype(groups)::value_type::first);
    if (group == groups.end()) group = groups.insert(group, {text, {}});
    group->second.push_back(subject.label);
  }
  std::string sentences;
  for (const auto& [text, labels] : groups) sentences += fmt::format(" For {}: {}.", list_all(labels), text);
  for (const CreaseSubject& subject : comparison.subjects) {
    if (!comparison.is_floor(subject) && subject.label != subject.name)
      sentences += fmt::format(" “{}” is {}.", subject.label, subject.name);
  }
  return sentences;
}

std::string caption_of(const CreaseComparison& comparison, bool alike) {
  const Ensemble& first = comparison.subjects.front().ensemble;
  const std::string smoothing =
      fmt::format("at a scale of σ = {} sample{}", comparison.scale, comparison.scale == 1 ? "" : "s");
  const std::string method =
      comparison.is_exact()
          ? fmt::format(
                "Exact crease and spike indices, with no seeds, at {} and {}. A stationary surface is the "
                "floor, and "
                "scores 1. Unbroken is the crease index of a line's weakest point.",
                size_text(first.size), smoothing)
          : fmt::format(
                "Crease and spike indices with 95% confidence intervals, {}{}. A floor is what spectral, "
                "which is "
                "stationary, scores from sampling noise alone{}.",
                alike ? fmt::format("over {} seeds at {} and ", first.count, size_text(first.size)) : "",
                smoothing, alike ? "" : "; each method has that of its own seeds and size");
  return method +
         " The angle is the worst crease's, clockwise from north, where that stands above the floor." +
         parameters_text(comparison);
}

}  // namespace

bool exceeds(Estimate a, Estimate b) {
  return a.value - b.value > std::max(std::hypot(a.margin, b.margin), least_difference);
}

std::string with_margin(Estimate estimate, int decimals) {
  return fmt::format("{0}{1:.{3}f} ± {2:.{3}f}", estimate.value < 0 ? "−" : "", std::abs(estimate.value),
                     estimate.margin, decimals);
}

std::string index_text(const CreaseComparison& comparison, Estimate index) {
  return comparison.is_exact() ? fmt::format("{:.3f}", index.value) : with_margin(index);
}

Table crease_table(const CreaseComparison& comparison) {
  const bool alike = std::ranges::all_of(comparison.subjects, [&](const CreaseSubject& subject) {
    return subject.floor == comparison.subjects.front().floor;
  });
  Table table{.name = "crease-indices", .caption = caption_of(comparison, alike), .columns = {{"Method"}}};
  for (const CreaseSubject& subject : comparison.subjects) {
    const Creasing& result = subject.result;
    std::vector<std::string>& row = table.rows.emplace_back(1, subject.label);
    const auto cell = [&](const char* heading, std::string text) {
      if (table.rows.size() == 1) table.columns.push_back({heading, Align::right});
      row.push_back(std::move(text));
    };
    cell("Crease", index_text(comparison, result.crease));
    if (comparison.is_exact()) cell("Unbroken", index_text(comparison, {result.unbroken}));
    const bool creased = exceeds(result.crease, comparison.floor_of(subject).result.crease);
    cell("Angle", creased ? fmt::format("{:.1f}°", result.angle) : "–");
    cell("Spike", index_text(comparison, result.spike));
    cell("Measured H", result.hurst ? fmt::format("{:.2f}", *result.hurst) : "–");
    if (alike) continue;
    cell("Seeds", std::to_string(subject.ensemble.count));
    cell("Size", size_text(subject.ensemble.size));
  }
  return table;
}

std::string crease_json(const CreaseComparison& comparison) {
  const auto interval = [](Estimate index) {
    return Json{index.value - index.margin, index.value + index.margin};
  };
  Json list = Json::array();
  for (const CreaseSubject& subject : comparison.subjects) {
    const Creasing& result = subject.result;
    const Creasing& floor = comparison.floor_of(subject).result;
    Json floor_of = Json::array();
    for (const CreaseSubject* above : comparison.above(subject)) floor_of.push_back(above->name);
    list.push_back({{"name", subject.name},
                    {"crease", result.crease.value},
                    {"spike", result.spike.value},
                    {"angle", result.angle},
                    {"crease_interval", interval(result.crease)},
                    {"spike_interval", interval(result.spike)},
                    {"crease_floor", floor.crease.value},
                    {"spike_floor", floor.spike.value},
                    {"crease_at", {{"column", result.crease_at.x}, {"row", result.crease_at.y}}},
                    {"spike_at", {{"column", result.spike_at.x}, {"row", result.spike_at.y}}},
                    {"hurst", result.hurst ? Json(*result.hurst) : Json()},
                    {"seeds", comparison.seeds_of(subject)},
                    {"width", subject.ensemble.size.width},
                    {"height", subject.ensemble.size.height},
                    {"exact", comparison.is_exact()},
                    {"unbroken", comparison.is_exact() ? Json(result.unbroken) : Json()},
                    {"scale", comparison.scale},
                    {"border", result.border},
                    {"label", subject.label},
                    {"is_floor", comparison.is_floor(subject)},
                    {"floor_of", floor_of},
                    {"parameters", json_of(subject.parameters())}});
  }
  return list.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string crease_csv(const CreaseComparison& comparison, const CreaseSweep& points) {
  std::string text =
      "name,hurst,seeds,width,height,crease,crease_margin,angle,spike,spike_margin,measured_hurst,scale,"
      "unbroken,"
      "label\n";
  for (const auto& [subject, hurst, scale, result] : points) {
    text += fmt::format(
        "{},{},{},{},{},{:.4f},{:.4f},{},{:.4f},{:.4f},{},{},{},{}\n", escape_csv(subject->name),
        subject->terrain.find("hurst") ? fmt::format("{}", hurst) : "", comparison.seeds_of(*subject),
        subject->ensemble.size.width, subject->ensemble.size.height, result.crease.value,
        result.crease.margin, result.angle, result.spike.value, result.spike.margin,
        result.hurst ? fmt::format("{:.4f}", *result.hurst) : "", scale,
        comparison.is_exact() ? fmt::format("{:.4f}", result.unbroken) : "", escape_csv(subject->label));
  }
  return text;
}

}  // namespace scarp
