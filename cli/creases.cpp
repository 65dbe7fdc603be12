#include <fmt/core.h>

#include <algorithm>

#include "scarp/cli/console.hpp"
#include "scarp/cli/options.hpp"
#include "scarp/core/files.hpp"
#include "scarp/core/paths.hpp"
#include "scarp/reports/build/report.hpp"
#include "scarp/reports/creases/numbers.hpp"
#include "scarp/reports/creases/report.hpp"
#include "scarp/reports/creases/verdicts.hpp"
#include "scarp/reports/escape.hpp"

namespace scarp::cli {
namespace {

namespace fs = std::filesystem;

std::string aligned(const Table& table) {
  std::vector<std::vector<std::string>> rows(1);
  for (const Column& column : table.columns) rows.front().push_back(column.heading);
  rows.insert(rows.end(), table.rows.begin(), table.rows.end());

  std::vector<std::size_t> widths(table.columns.size());
  for (const auto& row : rows) {
    for (std::size_t n = 0; n < row.size(); ++n) widths[n] = std::max(widths[n], row[n].size());
  }
  std::string text;
  for (const auto& row : rows) {
    for (std::size_t n = 0; n < row.size(); ++n) {
      text += table.columns[n].align == Align::left ? fmt::format("{:<{}}", row[n], widths[n])
                                                    : fmt::format("  {:>{}}", row[n], widths[n]);
    }
    text += '\n';
  }
  return text + "\n" + table.caption + "\n";
}

/// The command that remakes the report from inside its folder. It names no folder that was not typed.
std::string remaking(const Arguments& arguments, const CreaseComparison& comparison, const fs::path& folder) {
  std::string command = "scarp creases";
  const auto from_folder = [&](const std::string& path) {
    return (fs::path(".") / published_path(marked_path({}, path), folder)).string();
  };
  for (const std::string& name : arguments.operands)
    command += " " + escape_shell(comparison.find(name) ? name : from_folder(name));
  for (const auto& [name, values] : arguments.options) {
    if (name == "output" || name == "json" || name == "quiet" || name == "threads") continue;
    command += " " + escape_shell("--" + name);
    if (name != "exact")
      command += " " + escape_shell(name == "rules" ? from_folder(values.back()) : values.back());
  }
  return command + " -o .";
}

void creases(const Arguments& arguments) {
  CreaseRequest request{.names = arguments.operands,
                        .quality = arguments.get("quality", quality_codec()).value_or(Quality::standard),
                        .parameters = arguments.parameters,
                        .reading = reading_options(arguments),
                        .method = arguments.has("exact") ? CreaseMethod::exact : CreaseMethod::seeds};
  const Parameters declared = parameters_of(request.settings);
  declared.read(arguments.table(declared), "");
  const std::optional<fs::path> folder = arguments.text("output");
  if (folder) require_room_for_report(*folder, crease_report_prefixes());

  const CreaseComparison comparison = compare_creases(request, progress_display());
  for (const CreaseSubject& subject : comparison.subjects) {
    if (request.settings.seeds > subject.ensemble.count && !comparison.is_floor(subject)) {
      note(fmt::format("{} holds only {} surfaces, and all were measured.", subject.name,
                       subject.ensemble.count));
    }
    if (subject.skipped.empty()) continue;
    note(fmt::format("Measured {} files in {}, and skipped {} such as {}.", subject.files.size(),
                     subject.name, subject.skipped.size(), subject.skipped.front().filename().string()));
  }
  if (arguments.has("json")) {
    print(crease_json(comparison));
  } else {
    std::string text = aligned(crease_table(comparison));
    for (const std::string& paragraph : crease_answer(comparison)) text += "\n" + paragraph + "\n";
    for (const Verdict& verdict : crease_verdicts(comparison)) text += "\n" + verdict.text() + "\n";
    print(text);
  }
  if (!folder) return;
  const fs::path index = write_report(
      crease_report(comparison, request.quality, progress_display()), *folder,
      {"Creases and spikes", remaking(arguments, comparison, *folder), request.quality, progress_display()});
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
