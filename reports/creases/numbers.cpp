// The comparison as a table, as data, and as verdicts.
#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "scarp/reports/creases/comparison.hpp"
#include "scarp/reports/escape.hpp"

namespace scarp {
namespace {

/// An index that is surely within this factor of its floor counts as being at the floor.
constexpr double near_floor = 1.15;

Verdict on_triangles(const Creasing& triangle, const Creasing& floor) {
  const bool creased = exceeds(triangle.crease, floor.crease);
  return {"Triangles crease", creased ? "Supported" : "Not settled",
          fmt::format("Their crease index is {}, {} the floor of {}.", with_margin(triangle.crease),
                      creased ? fmt::format("{:.1f} times", triangle.crease.value / floor.crease.value)
                              : "which cannot be told from",
                      with_margin(floor.crease))};
}

Verdict on_squares(const Creasing& square, const Creasing& triangle, const CreaseSubject* diamond) {
  const bool less = exceeds(triangle.crease, square.crease);
  const bool more = exceeds(square.crease, triangle.crease);
  Verdict verdict{"Squares crease less",
                  less   ? "Supported"
                  : more ? "Contradicted"
                         : "Not settled",
                  fmt::format("Plain squares score {}, {} the triangles' {}.", with_margin(square.crease),
                              less   ? "less than"
                              : more ? "more than"
                                     : "which cannot be told from",
                              with_margin(triangle.crease))};
  if (diamond && exceeds(triangle.crease, diamond->result.crease)) {
    verdict.evidence +=
        fmt::format(" The claim holds for diamond-square, at {}", with_margin(diamond->result.crease));
    verdict.evidence += exceeds(diamond->result.spike, triangle.spike)
                            ? fmt::format(", but its spike index is {} against the triangles' {}.",
                                          with_margin(diamond->result.spike), with_margin(triangle.spike))
                            : ".";
  }
  return verdict;
}

Verdict on_hexagons(const Creasing& hexagon, const Creasing& floor, const CreaseSubject* triangle) {
  const bool creased = exceeds(hexagon.crease, floor.crease);
  // Too few seeds to find a crease are no evidence that there is none.
  const bool smooth = exceeds({near_floor * floor.crease.value, floor.crease.margin}, hexagon.crease);
  Verdict verdict{
      "Hexagons never crease",
      creased  ? "Contradicted"
      : smooth ? "Supported"
               : "Not settled",
      fmt::format("Their crease index is {}, {} the floor of {}.", with_margin(hexagon.crease),
                  creased ? "above" : "which these seeds cannot tell from", with_margin(floor.crease))};
  if (creased && triangle && exceeds(triangle->result.crease, hexagon.crease)) {
    verdict.evidence += fmt::format(" That excess is {:.0f}% of the triangles'.",
                                    100 * (hexagon.crease.value - floor.crease.value) /
                                        (triangle->result.crease.value - floor.crease.value));
  }
  if (exceeds(hexagon.spike, floor.spike)) {
    verdict.evidence += fmt::format(" They have spikes: that index is {} against a floor of {}.",
                                    with_margin(hexagon.spike), with_margin(floor.spike));
  }
  return verdict;
}

}  // namespace

bool exceeds(Estimate a, Estimate b) { return a.value - b.value > std::hypot(a.margin, b.margin); }

std::string with_margin(Estimate estimate, int decimals) {
  return fmt::format("{0}{1:.{3}f} ± {2:.{3}f}", estimate.value < 0 ? "−" : "", std::abs(estimate.value),
                     estimate.margin, decimals);
}

Table crease_table(const CreaseComparison& comparison) {
  const Ensemble& first = comparison.subjects.front().ensemble;
  const bool alike = std::ranges::all_of(comparison.subjects, [&](const CreaseSubject& subject) {
    return subject.floor == comparison.subjects.front().floor;
  });
  Table table{.name = "crease-indices", .columns = {{"Method"}}};
  table.caption = fmt::format(
      "Crease and spike indices with 95% confidence intervals{}. Algorithms are at H = {}. The floor is what "
      "a stationary surface scores from sampling noise alone. The angle is the worst crease's, clockwise "
      "from north, where that stands above the floor.",
      alike ? fmt::format(", over {} seeds at {}×{}", first.count, first.size.width, first.size.height) : "",
      comparison.hurst);
  for (const char* heading : {"Crease", "Crease floor", "Angle", "Spike", "Spike floor", "Measured H"}) {
    table.columns.push_back({heading, Align::right});
  }
  if (!alike) table.columns.insert(table.columns.end(), {{"Seeds", Align::right}, {"Size", Align::right}});

  for (const CreaseSubject& subject : comparison.subjects) {
    const Creasing& result = subject.result;
    const Creasing& floor = comparison.floor_of(subject).result;
    std::vector<std::string>& row = table.rows.emplace_back();
    row = {subject.name + (comparison.is_floor(subject) ? " (floor)" : ""),
           with_margin(result.crease),
           fmt::format("{:.2f}", floor.crease.value),
           exceeds(result.crease, floor.crease) ? fmt::format("{:.1f}°", result.angle) : "–",
           with_margin(result.spike),
           fmt::format("{:.2f}", floor.spike.value),
           result.hurst ? fmt::format("{:.2f}", *result.hurst) : "none"};
    if (alike) continue;
    row.push_back(std::to_string(subject.ensemble.count));
    row.push_back(fmt::format("{}×{}", subject.ensemble.size.width, subject.ensemble.size.height));
  }
  return table;
}

std::string crease_json(const CreaseComparison& comparison) {
  using Json = nlohmann::ordered_json;
  const auto interval = [](Estimate index) {
    return Json{index.value - index.margin, index.value + index.margin};
  };
  Json list = Json::array();
  for (const CreaseSubject& subject : comparison.subjects) {
    const Creasing& result = subject.result;
    const Creasing& floor = comparison.floor_of(subject).result;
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
                    {"seeds", subject.ensemble.count},
                    {"width", subject.ensemble.size.width},
                    {"height", subject.ensemble.size.height}});
  }
  return list.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string crease_csv(const std::vector<CreaseComparison>& comparisons) {
  std::string text =
      "name,hurst,seeds,width,height,crease,crease_margin,angle,spike,spike_margin,measured_hurst\n";
  for (const CreaseComparison& comparison : comparisons) {
    for (const CreaseSubject& subject : comparison.subjects) {
      const Creasing& result = subject.result;
      text += fmt::format("{},{},{},{},{},{:.4f},{:.4f},{},{:.4f},{:.4f},{}\n", escape_csv(subject.name),
                          subject.terrain.find("hurst") ? fmt::format("{}", comparison.hurst) : "",
                          subject.ensemble.count, subject.ensemble.size.width, subject.ensemble.size.height,
                          result.crease.value, result.crease.margin, result.angle, result.spike.value,
                          result.spike.margin, result.hurst ? fmt::format("{:.4f}", *result.hurst) : "");
    }
  }
  return text;
}

std::vector<Verdict> crease_verdicts(const CreaseComparison& comparison) {
  const CreaseSubject* triangle = comparison.find("triangle");
  const CreaseSubject* square = comparison.find("square");
  const CreaseSubject* hexagon = comparison.find("hexagon");
  std::vector<Verdict> verdicts;
  if (triangle) verdicts.push_back(on_triangles(triangle->result, comparison.floor_of(*triangle).result));
  if (triangle && square)
    verdicts.push_back(on_squares(square->result, triangle->result, comparison.find("diamond-square")));
  if (hexagon)
    verdicts.push_back(on_hexagons(hexagon->result, comparison.floor_of(*hexagon).result, triangle));
  for (Verdict& verdict : verdicts) {
    if (verdict.finding == "Not settled") verdict.evidence += " More seeds narrow the intervals.";
  }
  return verdicts;
}

}  // namespace scarp
