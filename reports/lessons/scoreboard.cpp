// Every algorithm against every check of the audit, with the evidence for each cell.
#include "scarp/reports/audit/numbers.hpp"
#include "scarp/reports/audit/report.hpp"
#include "scarp/reports/lessons/lessons.hpp"

namespace scarp::lesson {

Content scoreboard(Quality quality, const Progress& progress) {
  const Audit audit = run_audit(
      {.settings = {.seeds = quality == Quality::draft ? std::optional(crease_batches) : std::nullopt}},
      progress);
  Content content = {audit_table(audit)};
  for (std::string& paragraph : audit_answer(audit)) content.emplace_back(Paragraph{std::move(paragraph)});
  for (const audit::Check& check : audit::all_checks()) {
    FigureGrid grid = evidence_grid(audit, check);
    grid.caption = check.title + ". " + grid.caption + " " + check.statistic;
    if (!grid.figures.empty()) content.emplace_back(std::move(grid));
  }
  return content;
}

}  // namespace scarp::lesson
