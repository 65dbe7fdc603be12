#include "scarp/reports/audit/report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scarp/reports/audit/evidence.hpp"
#include "scarp/reports/audit/numbers.hpp"
#include "scarp/reports/build/report.hpp"
#include "scarp/reports/plots/chart.hpp"
#include "scarp/reports/subjects/names.hpp"

namespace scarp {
namespace {

using namespace plots;

constexpr int least_columns = 3;
constexpr int most_columns = 4;
constexpr std::size_t most_curves = 6;  // Of sources in one chart. More could not be told apart.

std::string verdict_on(const Audit& audit, const audit::Check& check) {
  if (audit.subjects.size() == 1) return verdict_text(audit.subjects.front().result.finding(check.name));
  std::vector<std::string> flagged;
  int decided = 0;
  for (const AuditSubject& subject : audit.subjects) {
    const audit::Finding& finding = subject.result.finding(check.name);
    if (finding.is_flagged()) flagged.push_back(subject.label);
    decided += finding.is_decided() ? 1 : 0;
  }
  if (decided == 0) return "Undecided for every source.";
  return flagged.empty()
             ? fmt::format("No source is flagged, of the {} that this check could decide.", decided)
             : fmt::format("Flagged: {}.", list_all(flagged));
}

FigureGrid realism_grid(const Audit& audit) {
  struct Plot {
    const char* name;
    Chart chart;
    Curve audit::Realism::*curve;
  };
  constexpr Scale log = Scale::logarithmic;
  const std::array<Plot, 4> all = {{
      {"basins",
       {"Closed hollows",
        {"Depth, as a share of the relief", log},
        {"Share of the land that is deeper", log}},
       &audit::Realism::depths},
      {"concavity",
       {"Slope against area", {"Cells drained", log}, {"Slope, relative to 8 cells", log}},
       &audit::Realism::slopes},
      {"spectrum",
       {"The spectrum", {"Cycles a sample", log}, {"Power, relative to 0.1", log}},
       &audit::Realism::powers},
      {"hypsometry",
       {"Hypsometry", {"Share of the land that is higher"}, {"Height, as a share of the relief"}},
       &audit::Realism::heights},
  }};
  FigureGrid grid{.columns = 2, .caption = "The curves behind those numbers."};
  if (!audit.references.empty()) grid.caption += " The references are dashed.";
  for (std::size_t first = 0; first < audit.subjects.size(); first += most_curves) {
    for (auto [name, chart, curve] : all) {
      int drawn = 0;
      const auto add = [&, member = curve](Chart& to, const AuditSubject& subject, Marks marks) {
        const Curve& points = subject.result.realism.*member;
        const Colour colour = series_colour(drawn++);
        if (points.size() > 1) to.series.push_back({subject.label, points, colour, marks});
      };
      for (std::size_t n = first; n < std::min(first + most_curves, audit.subjects.size()); ++n)
        add(chart, audit.subjects[n], Marks::line);
      for (const AuditSubject& reference : audit.references) add(chart, reference, Marks::dashes);
      if (chart.series.empty()) continue;
      grid.figures.push_back({fmt::format("audit-{}-{}", name, first / most_curves + 1), chart.title, "",
                              fmt::format("{} against {}", chart.y.label, chart.x.label), draw_chart(chart)});
    }
  }
  return grid;
}

Content audit_report(const Audit& audit) {
  Content content;
  const auto add = [&](auto... blocks) { (content.emplace_back(std::move(blocks)), ...); };
  for (std::string& paragraph : audit_answer(audit)) add(Paragraph{std::move(paragraph)});
  add(audit_table(audit));
  for (const audit::Check& check : audit::all_checks()) {
    add(Heading{check.title}, Paragraph{verdict_on(audit, check)}, Paragraph{check.statistic},
        Paragraph{"Likely cause of a flag: " + check.cause}, Paragraph{"Usual cure: " + check.cure});
    if (FigureGrid grid = evidence_grid(audit, check); !grid.figures.empty()) add(std::move(grid));
  }
  add(Heading{"Is it like real ground?"},
      Paragraph{
          "Rain has cut real land so that nearly all of it drains, its streams flatten as they grow, and its "
          "short waves are faint. These measures give no verdict, since landscapes differ: compare them with "
          "ground of the kind that you are after, at a like resolution."},
      realism_table(audit));
  if (FigureGrid grid = realism_grid(audit); !grid.figures.empty()) add(std::move(grid));
  add(DataFile{"audit.json", "The audit, as JSON", audit_json(audit)},
      DataFile{"audit.csv", "Every value and limit, as CSV", audit_csv(audit)});
  return content;
}

}  // namespace

std::vector<Figure> evidence_figures(const Audit& audit, const AuditSubject& subject,
                                     const audit::Check& check) {
  const audit::Finding& finding = subject.result.finding(check.name);
  const std::string title = fmt::format("{}: {}", check.title, subject.label);
  const std::string verdict = verdict_text(finding);
  std::string name = evidence_name(audit, subject, check);
  std::vector<Figure> figures;
  for (const audit::Evidence& evidence : finding.evidence) {
    figures.push_back({name, subject.label, figures.empty() ? verdict : "",
                       fmt::format("{}. {}", title, verdict),
                       draw_evidence(evidence, title, finding.is_flagged())});
    name += "-more";
  }
  return figures;
}

FigureGrid evidence_grid(const Audit& audit, const audit::Check& check) {
  FigureGrid grid{.caption = check.picture};
  for (const AuditSubject& subject : audit.subjects)
    std::ranges::move(evidence_figures(audit, subject, check), std::back_inserter(grid.figures));
  grid.columns = std::clamp(static_cast<int>(grid.figures.size()), least_columns, most_columns);
  return grid;
}

void require_room_for_audit(const std::filesystem::path& folder) {
  require_room_for_report(folder, {"audit-", "audit."}, ReportKind::audit);
}

std::filesystem::path write_audit_report(const Audit& audit, const std::filesystem::path& folder,
                                         const std::string& command) {
  require_room_for_audit(folder);
  return write_report(audit_report(for_publishing(audit)), folder,
                      {.title = "Terrain audit", .command = command, .kind = ReportKind::audit});
}

}  // namespace scarp
