// The ranked answer with which a report opens.
#include <fmt/core.h>

#include <algorithm>

#include "scarp/reports/creases/labels.hpp"
#include "scarp/reports/creases/numbers.hpp"
#include "scarp/reports/creases/verdicts.hpp"

namespace scarp {
namespace {

using Subjects = std::vector<const CreaseSubject*>;

/// One of the two indices, each subject's taken against its own floor.
struct Ranking {
  const CreaseComparison& comparison;
  Estimate Creasing::*index;

  Estimate floor(const CreaseSubject& subject) const { return comparison.floor_of(subject).result.*index; }
  bool stands_out(const CreaseSubject& subject) const {
    return exceeds(subject.result.*index, floor(subject));
  }
  /// Too few seeds to find a crease are no evidence that there is none.
  bool is_clean(const CreaseSubject& subject) const {
    return !stands_out(subject) &&
           exceeds({near_floor * floor(subject).value, floor(subject).margin}, subject.result.*index);
  }
  Estimate over_floor(const CreaseSubject& subject) const {
    const auto [value, margin] = subject.result.*index;
    return {value / floor(subject).value, margin / floor(subject).value};
  }

  /// From the lowest, without the floors.
  Subjects order() const {
    Subjects subjects;
    for (const CreaseSubject& subject : comparison.subjects) {
      if (!comparison.is_floor(subject)) subjects.push_back(&subject);
    }
    std::ranges::sort(subjects, {},
                      [&](const CreaseSubject* one) { return std::pair(over_floor(*one).value, one); });
    return subjects;
  }

  bool has_one_floor() const {
    const Subjects all = order();
    return comparison.is_exact() || comparison.above(comparison.floor_of(*all.front())).size() == all.size();
  }

  /// Where floors differ, the scores alone would seem out of order.
  std::string listed() const {
    std::vector<std::string> items;
    for (const CreaseSubject* subject : order()) {
      items.push_back(fmt::format("{} ({:.2f}{})", subject->label, (subject->result.*index).value,
                                  has_one_floor() ? "" : fmt::format(" over {:.2f}", floor(*subject).value)));
    }
    return list_all(items);
  }

  /// " That is more than a and less than b.", for the nearest that surely differ.
  std::string neighbours(const CreaseSubject& subject) const {
    const CreaseSubject* below = nullptr;
    const CreaseSubject* above = nullptr;
    for (const CreaseSubject* other : order()) {
      if (exceeds(over_floor(subject), over_floor(*other))) below = other;
      if (!above && exceeds(over_floor(*other), over_floor(subject))) above = other;
    }
    std::vector<std::string> parts;
    if (below) parts.push_back("more than " + below->label);
    if (above) parts.push_back("less than " + above->label);
    return parts.empty() ? "" : fmt::format(" That is {}.", list_all(parts));
  }

  /// "4.41 ± 0.34 against a floor of 1.06 ± 0.04".
  std::string score(const CreaseSubject& subject) const {
    return fmt::format("{} against a floor of {}", index_text(comparison, subject.result.*index),
                       comparison.is_exact() ? "1" : with_margin(floor(subject)));
  }
};

std::string on_the_floor(const Ranking& creases, const Ranking& spikes) {
  const CreaseComparison& comparison = creases.comparison;
  const Subjects all = creases.order();
  Subjects clean;
  for (const CreaseSubject* subject : all) {
    if (!creases.stands_out(*subject) && !spikes.stands_out(*subject)) clean.push_back(subject);
  }
  const std::string names = clean.empty() ? "none of them" : list_all(labels_of(clean));
  if (comparison.is_exact()) {
    return fmt::format(
        "A surface with no special places scores exactly 1, and {} {} within 1% of that on both.", names,
        clean.size() > 1 ? "come" : "comes");
  }
  const std::string floor =
      creases.has_one_floor()
          ? fmt::format("Sampling noise alone scores {:.2f} and {:.2f}, which is the floor.",
                        creases.floor(*all.front()).value, spikes.floor(*all.front()).value)
          : "Each is ranked by how far it stands above its own floor, which is what sampling noise alone "
            "scores with its seeds and size.";
  if (clean.empty()) return floor + " Every one stands above the floor on at least one index.";
  std::erase_if(clean,
                [&](const CreaseSubject* one) { return creases.is_clean(*one) && spikes.is_clean(*one); });
  return floor + fmt::format(" These seeds cannot tell {} from the floor on either index.", names) +
         (clean.empty() ? ""
                        : fmt::format(" The intervals are wide, so that leaves {} undecided.",
                                      list_all(labels_of(clean))));
}

std::string on_one(const CreaseSubject& subject, const Ranking& creases, const Ranking& spikes) {
  const Creasing& result = subject.result;
  const bool exact = creases.comparison.is_exact();
  const char* caveat = exact ? "" : " that these seeds can find";
  const auto place = [](Point at) { return fmt::format("column {:.0f}, row {:.0f}", at.x, at.y); };
  const auto not_found = [&](const Ranking& ranking, const char* flaws) {
    return ranking.is_clean(subject)
               ? fmt::format("{} has no {}{}: it scores {}.", subject.label, flaws, caveat,
                             ranking.score(subject))
               : fmt::format(
                     "Whether {} has {} is undecided: it scores {}, and only more seeds can narrow that.",
                     subject.label, flaws, ranking.score(subject));
  };
  std::string text =
      creases.stands_out(subject)
          ? fmt::format("{} has creases{}: it scores {}, on a line at {:.1f}° through {}.", subject.label,
                        creases.over_floor(subject).value < near_floor ? ", but faint ones" : "",
                        creases.score(subject), result.angle, place(result.crease_at))
          : not_found(creases, "creases");
  text += creases.neighbours(subject);
  if (exact && result.crease.value > near_floor && result.unbroken < near_floor) {
    text += fmt::format(" Every such line has gaps, and the best unbroken one scores only {:.3f}.",
                        result.unbroken);
  }
  text += spikes.stands_out(subject) ? fmt::format(" Its spike index is {}, worst at {}.",
                                                   spikes.score(subject), place(result.spike_at))
                                     : " " + not_found(spikes, "spikes");
  return text + spikes.neighbours(subject);
}

}  // namespace

std::vector<std::string> crease_answer(const CreaseComparison& comparison) {
  const Ranking creases{comparison, &Creasing::crease};
  const Ranking spikes{comparison, &Creasing::spike};
  const Subjects ranked = creases.order();
  std::vector<std::string> paragraphs;
  if (ranked.size() > 1) {
    paragraphs.push_back(fmt::format("From least creased to most, the order is {}. By spikes it is {}. {}",
                                     creases.listed(), spikes.listed(), on_the_floor(creases, spikes)));
  }
  for (const CreaseSubject* subject : ranked) {
    if (ranked.size() == 1 || subject->kind != SubjectKind::algorithm)
      paragraphs.push_back(on_one(*subject, creases, spikes));
  }
  return paragraphs;
}

}  // namespace scarp
