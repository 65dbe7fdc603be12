#include "scarp/reports/creases/verdicts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "scarp/reports/creases/labels.hpp"
#include "scarp/reports/creases/numbers.hpp"

namespace scarp {
namespace {

/// Resampling acts along rows and columns, and cannot favour a bearing this many degrees from both.
constexpr double oblique = 20;
/// A segment must be this many times the scale to hold several spikes and the gaps between them.
constexpr double scales_per_segment = 16;

double oblique_crease(const Creasing& result) {
  double strongest = 0;
  for (std::size_t n = 0; n < result.by_direction.size(); ++n) {
    const double bearing = 180.0 * static_cast<double>(n) / static_cast<double>(result.by_direction.size());
    if (std::abs(std::remainder(bearing, 90)) >= oblique)
      strongest = std::max(strongest, result.by_direction[n]);
  }
  return strongest;
}

class ClaimTests {
 public:
  explicit ClaimTests(const CreaseComparison& comparison) : comparison_(comparison) {}

  Verdict on_triangles(const CreaseSubject& subject) const {
    const Estimate crease = subject.result.crease;
    const Estimate floor = comparison_.floor_of(subject).result.crease;
    if (!exceeds(crease, floor)) {
      return {"Triangles crease", Outcome::not_settled,
              fmt::format("Their crease index is {}, which cannot be told from the floor of {}.{}",
                          text(crease), text(floor), more_seeds())};
    }
    return {"Triangles crease", Outcome::supported,
            fmt::format("Their crease index is {}, against a floor of {}.", text(crease), text(floor))};
  }

  Verdict on_squares(const Creasing& square, const Creasing& triangle) const {
    const bool less = exceeds(triangle.crease, square.crease);
    const bool more = exceeds(square.crease, triangle.crease);
    Verdict verdict{"Squares crease less",
                    less   ? Outcome::supported
                    : more ? Outcome::contradicted
                           : Outcome::not_settled,
                    fmt::format("Plain squares score {}, {} the triangles' {}.{}", text(square.crease),
                                less   ? "less than"
                                : more ? "more than"
                                       : "which cannot be told from",
                                text(triangle.crease), less || more ? "" : more_seeds())};
    const CreaseSubject* diamond = comparison_.find("diamond-square");
    if (diamond && exceeds(triangle.crease, diamond->result.crease)) {
      verdict.evidence +=
          fmt::format(" The claim holds for diamond-square, at {}", text(diamond->result.crease));
      verdict.evidence += exceeds(diamond->result.spike, triangle.spike)
                              ? fmt::format(", but its spike index is {} against the triangles' {}.",
                                            text(diamond->result.spike), text(triangle.spike))
                              : ".";
    }
    return verdict;
  }

  Verdict on_hexagons(const CreaseSubject& subject) const {
    const Creasing& hexagon = subject.result;
    const Creasing& floor = comparison_.floor_of(subject).result;
    Verdict verdict =
        comparison_.is_exact() ? on_exact_hexagons(hexagon) : on_sampled_hexagons(hexagon, floor);
    verdict.claim = "Hexagons never crease";
    if (exceeds(hexagon.spike, floor.spike)) {
      verdict.evidence += fmt::format(" They do have spikes: that index is {}, against a floor of {}.",
                                      text(hexagon.spike), text(floor.spike));
    }
    return verdict;
  }

 private:
  std::string text(Estimate index) const { return index_text(comparison_, index); }
  const char* more_seeds() const { return comparison_.is_exact() ? "" : " More seeds narrow the intervals."; }

  Verdict on_exact_hexagons(const Creasing& hexagon) const {
    const std::string opening = fmt::format("Their crease index is {}", text(hexagon.crease));
    const std::string unbroken = text({hexagon.unbroken});
    if (hexagon.crease.value < near_floor)
      return {"", Outcome::supported, opening + ", which is close to the floor."};
    if (hexagon.unbroken >= near_floor) {
      const bool too_broad = scales_per_segment * comparison_.scale > crease_segment;
      return {
          "", too_broad ? Outcome::not_settled : Outcome::contradicted,
          fmt::format(
              "{}, and a line that is unbroken still scores {}.{}", opening, unbroken,
              too_broad ? " At this scale a segment is too short to tell a fold from a spike's tail." : "")};
    }
    std::vector<std::string> folds;
    for (const char* name : {"diamond-square", "triangle"}) {
      if (const CreaseSubject* other = comparison_.find(name))
        folds.push_back(fmt::format("{} for {}", text({other->result.unbroken}), name));
    }
    std::string evidence = fmt::format(
        "{}, but that is the tails of spikes in a row, and no fold. Every such line has gaps: scored by its "
        "weakest point, the strongest reaches {}{}.",
        opening, unbroken, folds.empty() ? "" : ", against " + list_all(folds));
    if (oblique_crease(hexagon) >= near_floor) {
      evidence +=
          fmt::format(" Nor is it the resampling, which acts along rows and columns: oblique lines score {}.",
                      text({oblique_crease(hexagon)}));
    }
    return {"", Outcome::supported, evidence};
  }

  Verdict on_sampled_hexagons(const Creasing& hexagon, const Creasing& floor) const {
    const bool creased = exceeds(hexagon.crease, floor.crease);
    const std::string opening =
        fmt::format("Their crease index is {}, {} the floor of {}.", text(hexagon.crease),
                    creased ? "above" : "which these seeds cannot tell from", text(floor.crease));
    if (creased && !exceeds(hexagon.spike, floor.spike)) return {"", Outcome::contradicted, opening};
    if (creased) {
      return {"", Outcome::not_settled,
              opening +
                  " Spikes in a row would raise it as a faint fold would; exact values tell the two apart."};
    }
    // Too few seeds to find a crease are no evidence that there is none.
    if (exceeds({near_floor * floor.crease.value, floor.crease.margin}, hexagon.crease))
      return {"", Outcome::supported, opening};
    return {"", Outcome::not_settled, opening + more_seeds()};
  }

  const CreaseComparison& comparison_;
};

}  // namespace

std::string Verdict::text() const {
  constexpr std::array names = {"Supported", "Contradicted", "Not settled"};
  return fmt::format("“{}.” {}. {}", claim, names.at(static_cast<int>(finding)), evidence);
}

std::vector<Verdict> crease_verdicts(const CreaseComparison& comparison) {
  const CreaseSubject* triangle = comparison.find("triangle");
  const CreaseSubject* square = comparison.find("square");
  const CreaseSubject* hexagon = comparison.find("hexagon");
  const ClaimTests judge(comparison);
  std::vector<Verdict> verdicts;
  if (triangle) verdicts.push_back(judge.on_triangles(*triangle));
  if (triangle && square) verdicts.push_back(judge.on_squares(square->result, triangle->result));
  if (hexagon) verdicts.push_back(judge.on_hexagons(*hexagon));
  return verdicts;
}

}  // namespace scarp
