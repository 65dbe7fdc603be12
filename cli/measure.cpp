#include <fmt/core.h>

#include "scarp/cli/console.hpp"
#include "scarp/cli/options.hpp"
#include "scarp/core/files.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/gen/recipe.hpp"
#include "scarp/reports/measurement.hpp"
#include "scarp/reports/plots/terrain_plots.hpp"

namespace scarp::cli {
namespace {

namespace fs = std::filesystem;

struct CurveOutput {
  const char* option;
  const char* x_name;
  const char* y_name;
  Curve (*measure)(const Terrain&);
  plots::Chart (*chart)(const Curve&);
};

constexpr std::array<CurveOutput, 2> all_plots = {
    {{"variogram", "lag", "mean_square", variogram, plots::variogram_chart},
     {"spectrum", "frequency", "density", profile_spectrum, plots::spectrum_chart}}};

void check_plot_file(const fs::path& file, const Recipe& recipe) {
  if (extension_of(file) != ".svg" && extension_of(file) != ".csv") {
    refuse(fmt::format("cannot write {}: a plot is .svg, or .csv for its numbers", file.string()));
  }
  require_not_an_input(recipe.resolved(), file);
  require_writable(file);
}

void write_plot(const CurveOutput& plot, const Terrain& terrain, const fs::path& file) {
  const Curve curve = plot.measure(terrain);
  if (curve.empty())
    refuse(fmt::format("the terrain is too flat, small or full of holes to have a {}", plot.option));
  write_file(file, extension_of(file) == ".svg" ? plots::draw_chart(plot.chart(curve)).svg
                                                : plots::to_csv(curve, plot.x_name, plot.y_name));
}

Recipe recipe_of(const Arguments& arguments) {
  HeightFileOptions options;
  HeightWindow window;
  Value table = arguments.table(parameters_of(options));
  table.merge(arguments.table(parameters_of(window)));
  table.set("file", Value::Array(arguments.operands.begin(), arguments.operands.end()));
  return Recipe(table);
}

void measure(const Arguments& arguments) {
  const Recipe recipe = recipe_of(arguments);
  MeasuredSea sea;
  sea = read_measured_sea(arguments.table(parameters_of(sea)));
  for (const CurveOutput& plot : all_plots) {
    if (const auto file = arguments.text(plot.option)) check_plot_file(*file, recipe);
  }

  Terrain terrain = recipe.generate();
  for (const std::string& text : terrain.notes) note(text);
  for (const CurveOutput& plot : all_plots) {
    if (const auto file = arguments.text(plot.option)) write_plot(plot, terrain, *file);
  }
  const Measurement measured = measure_terrain(std::move(terrain), sea);
  print(arguments.has("json") ? measurement_json(measured) : measurement_text(measured));
}

}  // namespace

Command measure_command() {
  MeasuredSea sea;
  HeightWindow window;
  return {.name = "measure",
          .summary = "Report a height file's place, range, roughness, land share and coast",
          .description =
              "Several files are joined as tiles. H comes from the variogram of second differences at lags "
              "of 4 to 32 samples, and the fractal "
              "dimension is 3 - H, kept within 2 to 3. The coast's dimension is a box count, which reads a "
              "little low. Holes enter no figure, and on a sphere means and shares are by area.",
          .operands = {"FILE", Count::some},
          .options = with_reading_options(with_parameters(
              with_parameters(
                  {json_option(),
                   {"variogram", "FILE", "Plot the variogram as .svg, or write it as .csv."},
                   {"spectrum", "FILE", "Plot the profiles' power spectrum as .svg, or write it as .csv."}},
                  parameters_of(sea)),
              parameters_of(window))),
          .examples = {"scarp measure terrain.exr --coverage 0.5 --variogram variogram.svg"},
          .run = measure};
}

}  // namespace scarp::cli
