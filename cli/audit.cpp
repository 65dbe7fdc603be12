#include <algorithm>

#include "scarp/cli/console.hpp"
#include "scarp/cli/options.hpp"
#include "scarp/core/files.hpp"
#include "scarp/reports/audit/numbers.hpp"
#include "scarp/reports/audit/report.hpp"
#include "scarp/reports/pages/tables.hpp"
#include "scarp/reports/subjects/names.hpp"

namespace scarp::cli {
namespace {

void run_audit(const Arguments& arguments) {
  AuditRequest request{
      .names = arguments.operands, .parameters = arguments.parameters, .reading = reading_options(arguments)};
  if (arguments.has("against")) request.against = arguments.options.at("against");
  for (const std::string& file : request.against) protect_input(file);
  const Parameters declared = parameters_of(request.settings);
  declared.read(arguments.table(declared), "");
  if (arguments.has("output")) require_room_for_audit(arguments.output());

  const Audit audit = run_audit(request, progress_display());
  std::ranges::for_each(audit.notes, note);
  if (arguments.has("json")) {
    print(audit_json(audit));
  } else {
    std::string text = to_aligned_text(audit_table(audit)) + "\n" + to_aligned_text(realism_table(audit));
    for (const std::string& paragraph : audit_answer(audit)) text += "\n" + paragraph + "\n";
    print(text);
  }
  if (arguments.has("output")) {
    const auto index = write_audit_report(audit, arguments.output(), remaking_command("audit", arguments));
    (arguments.has("json") ? note : print)(index.string());
  }
  std::vector<std::string> flagged;
  for (const AuditSubject& subject : audit.subjects) {
    if (subject.result.is_flagged()) flagged.push_back(subject.name);
  }
  if (arguments.has("check") && !flagged.empty()) fail("the audit flagged " + list_all(flagged));
}

}  // namespace

Command audit_command() {
  AuditSettings settings;
  return {.name = "audit",
          .summary = "Test any terrain or noise for artefacts, and for likeness to real ground",
          .description =
              "It looks for creases, spikes, a favoured direction, a lattice, repeats, seams, terraces and "
              "pinched poles. "
              "A SOURCE is an algorithm, a scene, a scheme's rules, one height file or picture, a .npy whose "
              "shape is (seeds, "
              "rows, columns), or a folder of height files. With none, it audits every built-in algorithm. "
              "At most one clean "
              "source in twenty is flagged. Any other --PARAMETER goes to the algorithms that take it.",
          .operands = {"SOURCE", Count::any},
          .options = with_reading_options(with_parameters(
              {output_option("DIR", "Also write a report there, with each check's picture, cause and cure."),
               {.name = "against", .value = "FILE", .help = "Real ground to compare with.", .repeats = true},
               {"check", "", "Exit with 1 if anything is flagged."},
               json_option()},
              parameters_of(settings))),
          .takes_parameters = true,
          .examples = {"scarp audit mine.png -o audit", "scarp audit heights/ --check",
                       "scarp audit simplex fbm --seeds 8 --against dem.tif --json"},
          .run = run_audit};
}

}  // namespace scarp::cli
