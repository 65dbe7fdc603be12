#include "scarp/reports/plate/plate.hpp"

#include "scarp/cli/console.hpp"
#include "scarp/cli/options.hpp"
#include "scarp/core/files.hpp"

namespace scarp::cli {
namespace {

void run_plate(const Arguments& arguments) {
  PlateSettings settings;
  const Parameters parameters = parameters_of(settings);
  parameters.read(arguments.table(parameters), "");
  const Quality quality = arguments.get("quality", quality_codec()).value_or(Quality::standard);
  const Study study = arguments.operands.empty() ? built_in_study() : load_study(arguments.operands.front());
  for (const std::filesystem::path& input : study.files) protect_input(input);
  const std::string file = arguments.text("output").value_or("");
  const std::string name = arguments.text("section").value_or("");
  const Section& section = find_section(study, name);
  for (const std::string& warning : write_plate(section, file, settings, quality, progress_display()))
    note(warning);
  print(file);
}

}  // namespace

Command plate_command() {
  PlateSettings defaults;
  return {
      .name = "plate",
      .summary = "Set a study's section as one figure for print",
      .description =
          "Renders each panel at its printed size, and adds letters, titles, colour bars and scale bars. In "
          "a PDF or an SVG every line and letter is a vector. The plate carries its recipe, so `scarp "
          "reproduce` can make it again. With no study it takes the built-in one.",
      .operands = {"STUDY.toml", Count::optional},
      .options = with_parameters(
          {output_option("FILE", "The plate to write: .pdf, .svg, .png or .tif."),
           {.name = "section", .value = "NAME", .help = "The section's name or title, if there are several."},
           quality_option()},
          parameters_of(defaults)),
      .examples = {"scarp plate study.toml --section bases --width 180mm --dpi 300 -o plate.pdf"},
      .run = run_plate};
}

}  // namespace scarp::cli
