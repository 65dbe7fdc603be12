#include "scarp/reports/audit/numbers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "scarp/reports/escape.hpp"
#include "scarp/reports/pages/tables.hpp"
#include "scarp/reports/subjects/names.hpp"

namespace scarp {
namespace {

using audit::all_checks;
using audit::Check;
using audit::Finding;
using Json = nlohmann::ordered_json;

constexpr const char* nothing = "–";

std::string number_text(double value) {
  return std::isnan(value) ? nothing
                           : fmt::format("{:.{}f}", value,
                                         value < 1     ? 3
                                         : value < 10  ? 2
                                         : value < 100 ? 1
                                                       : 0);
}

const char* verdict_word(const Finding& finding) {
  return !finding.is_decided() ? "undecided" : finding.is_flagged() ? "flagged" : "passed";
}

std::string sample_text(const AuditSubject& subject) {
  const int count = subject.result.surfaces;
  return fmt::format("{} {}{} of {}×{}", count, subject.domain == Domain::sphere ? "sphere" : "surface",
                     count == 1 ? "" : "s", subject.ensemble.size.width, subject.ensemble.size.height);
}

/// Texts, each with the things that it is said of, in the order first met.
class Groups {
 public:
  void add(const std::string& text, const std::string& member) {
    auto group = std::ranges::find(groups_, text, &Group::first);
    if (group == groups_.end()) group = groups_.insert(group, {text, {}});
    group->second.push_back(member);
  }
  auto begin() const { return groups_.begin(); }
  auto end() const { return groups_.end(); }

 private:
  using Group = std::pair<std::string, std::vector<std::string>>;
  std::vector<Group> groups_;
};

/// The labels, or a word for all or most of the audit's.
std::string who(const Audit& audit, const std::vector<std::string>& labels) {
  if (labels.size() < 4 || 2 * labels.size() <= audit.subjects.size()) return list_all(labels);
  std::vector<std::string> others;
  for (const Subject& subject : audit.subjects) {
    if (std::ranges::count(labels, subject.label) == 0) others.push_back(subject.label);
  }
  return others.empty() ? "all" : "all but " + list_all(others);
}

void link_cell(Table& table, const Audit& audit, const AuditSubject& subject, const Check& check) {
  const Finding& finding = subject.result.finding(check.name);
  if (finding.evidence.empty()) return;
  table.links.push_back({static_cast<int>(table.rows.size()) - 1,
                         static_cast<int>(table.rows.back().size()) - 1, evidence_name(audit, subject, check),
                         finding.is_flagged() ? Emphasis::warning : Emphasis::none});
}

constexpr const char* calibration =
    "A value above its limit is flagged. The limits let at most one clean source in twenty be flagged by any "
    "check.";

Table checks_table(const Audit& audit) {
  const AuditSubject& subject = audit.subjects.front();
  Table table{"audit-checks",
              fmt::format("The audit of {}, on {}. {}", subject.name, sample_text(subject), calibration),
              {{"Check"}, {"Value", Align::right}, {"Limit", Align::right}, {"Verdict"}, {"Remark"}}};
  for (const Check& check : all_checks()) {
    const Finding& finding = subject.result.finding(check.name);
    table.rows.push_back(
        {check.name, number_text(finding.value), number_text(finding.limit), verdict_word(finding)});
    link_cell(table, audit, subject, check);
    table.rows.back().push_back(finding.is_decided() && !finding.is_flagged() ? "" : finding.remark);
  }
  return table;
}

Table scoreboard(const Audit& audit) {
  Table table{"audit-checks",
              fmt::format("Each source against each check. {} A star marks it, and a dash is undecided.",
                          calibration),
              {{"Source"}}};
  for (const Check& check : all_checks()) table.columns.push_back({check.name, Align::right});
  Groups samples;
  for (const AuditSubject& subject : audit.subjects) {
    table.rows.push_back({subject.label});
    for (const Check& check : all_checks()) {
      const Finding& finding = subject.result.finding(check.name);
      table.rows.back().push_back((finding.is_flagged() ? "*" : "") + number_text(finding.value));
      link_cell(table, audit, subject, check);
    }
    if (subject.result.surfaces > 0) samples.add(sample_text(subject), subject.label);
  }
  for (const auto& [text, labels] : samples)
    table.caption += fmt::format(" For {}: {}.", who(audit, labels), text);
  for (const Subject& subject : audit.subjects) {
    if (subject.label != subject.name)
      table.caption += fmt::format(" “{}” is {}.", subject.label, subject.name);
  }
  return table;
}

/// NaN is written as null.
Json realism_json(const audit::Realism& realism) {
  return {{"basins", realism.basins},
          {"concavity", realism.concavity},
          {"spectrum", realism.spectrum},
          {"hypsometry", realism.hypsometry}};
}

}  // namespace

Table audit_table(const Audit& audit) {
  return audit.subjects.size() == 1 ? checks_table(audit) : scoreboard(audit);
}

Table realism_table(const Audit& audit) {
  Table table{
      "audit-realism",
      "Likeness to real ground: the land in closed hollows; the exponents with which slope falls with "
      "drained "
      "area, and the two-dimensional spectrum with frequency; and the mean height as a share of the relief.",
      {{"Source"},
       {"Basins", Align::right},
       {"Concavity", Align::right},
       {"Spectrum", Align::right},
       {"Hypsometry", Align::right}}};
  const auto text = [](double value, int decimals, const char* unit = "") {
    return std::isnan(value)
               ? nothing
               : fmt::format("{}{:.{}f}{}", value < 0 ? "−" : "", std::abs(value), decimals, unit);
  };
  for (const auto* group : {&audit.subjects, &audit.references}) {
    for (const AuditSubject& subject : *group) {
      const audit::Realism& realism = subject.result.realism;
      table.rows.push_back({subject.label + (group == &audit.references ? " (reference)" : ""),
                            text(100 * realism.basins, 1, "%"), text(realism.concavity, 2),
                            text(realism.spectrum, 1), text(realism.hypsometry, 2)});
    }
  }
  return table;
}

std::vector<std::string> audit_answer(const Audit& audit) {
  Groups verdicts;
  Groups doubts;
  for (const AuditSubject& subject : audit.subjects) {
    std::vector<std::string> flagged;
    Groups reasons;
    for (const Check& check : all_checks()) {
      const Finding& finding = subject.result.finding(check.name);
      if (finding.is_flagged()) flagged.push_back(check.name);
      if (!finding.is_decided()) reasons.add(finding.remark, check.name);
    }
    if (std::ranges::any_of(subject.result.findings, &Finding::is_decided))
      verdicts.add(list_all(flagged), subject.label);
    for (const auto& [reason, checks] : reasons)
      doubts.add(fmt::format("{}, since {}",
                             checks.size() == all_checks().size() ? "every check" : list_all(checks), reason),
                 subject.label);
  }
  std::string clean;
  std::string flawed;
  for (const auto& [checks, labels] : verdicts) {
    if (checks.empty()) {
      clean = fmt::format("No check flags {}.", list_all(labels));
    } else {
      flawed += fmt::format("{}{} {} flagged for {}.", flawed.empty() ? "" : " ", list_all(labels),
                            labels.size() > 1 ? "are" : "is", checks);
    }
  }
  std::string open;
  for (const auto& [text, labels] : doubts)
    open += fmt::format("{}Undecided{}: {}.", open.empty() ? "" : " ",
                        audit.subjects.size() > 1 ? " for " + who(audit, labels) : "", text);
  std::vector<std::string> paragraphs = {clean, flawed, open};
  std::erase(paragraphs, "");
  return paragraphs;
}

std::string verdict_text(const Finding& finding) {
  if (!finding.is_decided()) return fmt::format("Undecided, since {}.", finding.remark);
  const std::string score =
      fmt::format("{} against a limit of {}", number_text(finding.value), number_text(finding.limit));
  return finding.is_flagged() ? fmt::format("Flagged: {}; {}.", score, finding.remark)
                              : fmt::format("Passed: {}.", score);
}

std::string evidence_name(const Audit& audit, const AuditSubject& subject, const Check& check) {
  return slug(fmt::format("audit {} {} {}", check.name, &subject - audit.subjects.data() + 1, subject.label));
}

std::string audit_json(const Audit& audit) {
  Json references = Json::array();
  for (const AuditSubject& reference : audit.references)
    references.push_back({{"name", reference.name}, {"realism", realism_json(reference.result.realism)}});
  Json list = Json::array();
  for (const AuditSubject& subject : audit.subjects) {
    Json checks;
    Json reasons = Json::object();
    for (const Check& check : all_checks()) {
      const Finding& finding = subject.result.finding(check.name);
      checks[check.name] =
          finding.is_decided()
              ? Json{{"value", finding.value}, {"limit", finding.limit}, {"flagged", finding.is_flagged()}}
              : Json();
      if (finding.is_flagged() || !finding.is_decided()) reasons[check.name] = finding.remark;
    }
    list.push_back({{"name", subject.name},
                    {"surfaces", subject.result.surfaces},
                    {"width", subject.ensemble.size.width},
                    {"height", subject.ensemble.size.height},
                    {"checks", checks},
                    {"remarks", reasons},
                    {"realism", realism_json(subject.result.realism)},
                    {"against", references}});
  }
  return list.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string audit_csv(const Audit& audit) {
  Table table{.columns = {{"name"}, {"surfaces"}, {"check"}, {"value"}, {"limit"}, {"verdict"}, {"remark"}}};
  const auto field = [](double value) { return std::isnan(value) ? "" : fmt::format("{:.5g}", value); };
  for (const AuditSubject& subject : audit.subjects) {
    for (const Check& check : all_checks()) {
      const Finding& finding = subject.result.finding(check.name);
      table.rows.push_back({subject.name, std::to_string(subject.result.surfaces), check.name,
                            field(finding.value), field(finding.limit), verdict_word(finding),
                            finding.is_decided() && !finding.is_flagged() ? "" : finding.remark});
    }
  }
  return to_csv(table);
}

}  // namespace scarp
