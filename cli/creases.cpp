#include "scarp/cli/console.hpp"
#include "scarp/cli/options.hpp"
#include "scarp/reports/build/report.hpp"
#include "scarp/reports/creases/numbers.hpp"
#include "scarp/reports/creases/report.hpp"
#include "scarp/reports/creases/verdicts.hpp"
#include "scarp/reports/pages/tables.hpp"

namespace scarp::cli {
namespace {

void creases(const Arguments& arguments) {
  CreaseRequest request{.names = arguments.operands,
                        .quality = arguments.get("quality", quality_codec()).value_or(Quality::standard),
                        .parameters = arguments.parameters,
                        .reading = reading_options(arguments),
                        .method = arguments.has("exact") ? CreaseMethod::exact : CreaseMethod::seeds};
  const Parameters declared = parameters_of(request.settings);
  declared.read(arguments.table(declared), "");
  const std::optional<std::filesystem::path> folder = arguments.text("output");
  if (folder) require_room_for_report(*folder, crease_report_prefixes());

  const CreaseComparison comparison = compare_creases(request, progress_display());
  for (const CreaseSubject& subject : comparison.subjects) {
    std::ranges::for_each(reading_notes(subject, request.settings.seeds), note);
  }
  if (arguments.has("json")) {
    print(crease_json(comparison));
  } else {
    std::string text = to_aligned_text(crease_table(comparison));
    for (const std::string& paragraph : crease_answer(comparison)) text += "\n" + paragraph + "\n";
    for (const Verdict& verdict : crease_verdicts(comparison)) text += "\n" + verdict.text() + "\n";
    print(text);
  }
  if (!folder) return;
  const std::filesystem::path index = write_report(
      crease_report(comparison, request.quality, progress_display()), *folder,
      {"Creases and spikes", remaking_command("creases", arguments), request.quality, progress_display()});
  (arguments.has("json") ? note : print)(index.string());
}

}  // namespace

Command creases_command() {
  CreaseSettings settings;
  return {
      .name = "creases",
      .summary = "Measure how much each method creases, exactly or across many seeds",
      .description =
          "With no names, it compares every built-in displacement scheme. A FILE is a scheme of your own as "
          ".toml rules, or a .npy whose shape is (seeds, rows, columns). A FOLDER holds at least 8 height "
          "files of "
          "one size, one for each seed, from any program. The floor, which is what a surface with no creases "
          "scores, always stands beside them. Any other --PARAMETER goes to the algorithms that take it.",
      .operands = {"ALGORITHM|FILE|FOLDER", Count::any},
      .options = with_reading_options(with_parameters(
          {output_option("DIR", "Also write a report there, with pictures, plots and the numbers."),
           {"exact", "", "Work the indices out with no seeds and no noise. For displacement schemes only."},
           json_option(),
           quality_option()},
          parameters_of(settings))),
      .takes_parameters = true,
      .examples = {"scarp creases --exact -o creases", "scarp creases mine.toml lewis --exact --scale 4",
                   "scarp creases heights/ diamond-square --hurst 0.7 --json"},
      .run = creases};
}

}  // namespace scarp::cli
