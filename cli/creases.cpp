#include <fmt/core.h>

#include <algorithm>

#include "scarp/cli/console.hpp"
#include "scarp/cli/options.hpp"
#include "scarp/core/files.hpp"
#include "scarp/reports/build/report.hpp"
#include "scarp/reports/creases/comparison.hpp"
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

/// The command that remakes the report from inside its folder.
std::string remaking(const Arguments& arguments, const CreaseComparison& comparison, const fs::path& folder) {
  std::string command = "scarp creases";
  for (const std::string& name : arguments.operands) {
    const fs::path path = fs::path(".") / fs::proximate(name, fs::absolute(folder));
    command += " " + escape_shell(comparison.find(name) ? name : path.string());
  }
  for (const auto& [name, values] : arguments.options) {
    if (name == "output" || name == "json" || name == "quiet" || name == "threads") continue;
    command += " " + escape_shell("--" + name) + " " + escape_shell(values.back());
  }
  return command + " -o .";
}

void creases(const Arguments& arguments) {
  CreaseRequest request{.names = arguments.operands,
                        .quality = arguments.get("quality", quality_codec()).value_or(Quality::standard),
                        .parameters = arguments.parameters,
                        .reading = reading_options(arguments)};
  const Parameters declared = parameters_of(request.settings);
  declared.read(arguments.table(declared), "");
  const std::optional<fs::path> folder = arguments.text("output");
  if (folder) {
    require_room_for_report(*folder, {"creases.", "crease-index-", "spike-index-", "rose", "map-", "clay-",
                                      "wireframe-", "inset-"});
  }

  const CreaseComparison comparison = compare_creases(request, progress_display());
  for (const CreaseSubject& subject : comparison.subjects) {
    if (subject.skipped.empty()) continue;
    note(fmt::format("Measured {} files in {}, and skipped {} such as {}.", subject.files.size(),
                     subject.name, subject.skipped.size(), subject.skipped.front().filename().string()));
  }
  if (arguments.has("json")) {
    print(crease_json(comparison));
  } else {
    std::string text = aligned(crease_table(comparison));
    for (const Verdict& verdict : crease_verdicts(comparison)) {
      text += fmt::format("\n\"{}.\" {}. {}\n", verdict.claim, verdict.finding, verdict.evidence);
    }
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
      .summary = "Measure how much each method creases, across many seeds",
      .description =
          "With no names, it compares every displacement scheme. A FOLDER holds at least 8 height files of "
          "one size, one for each seed, from any program. The floor, which is what a surface with no creases "
          "scores, is always measured beside them. Any other --PARAMETER goes to the algorithms that take "
          "it.",
      .operands = {"ALGORITHM|FOLDER", Count::any},
      .options = with_reading_options(with_parameters(
          {output_option("DIR", "Also write a report there, with pictures, plots and the numbers."),
           json_option(), quality_option()},
          parameters_of(settings))),
      .takes_parameters = true,
      .examples = {"scarp creases -o creases", "scarp creases heights/ diamond-square --hurst 0.7 --json"},
      .run = creases};
}

}  // namespace scarp::cli
