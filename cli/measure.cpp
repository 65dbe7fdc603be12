#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "scarp/cli/console.hpp"
#include "scarp/cli/options.hpp"
#include "scarp/core/files.hpp"
#include "scarp/core/geo/place.hpp"
#include "scarp/core/geo/units.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/gen/measure/coverage.hpp"
#include "scarp/gen/recipe.hpp"
#include "scarp/reports/plots/terrain_plots.hpp"

namespace scarp::cli {
namespace {

namespace fs = std::filesystem;

struct Sea {
  std::optional<double> level;
  std::optional<double> coverage;

  void declare(Parameters& p) {
    p.add("level", level, takes::number(-1e30, 1e30),
          "Sea level, in the file's units. Unset, the file's own, or 0.");
    p.add("coverage", coverage, takes::number(0, 1),
          "In place of --level: the share of the area under water.");
  }
};

struct Plot {
  const char* option;
  const char* x_name;
  const char* y_name;
  Curve (*measure)(const Terrain&);
  plots::Chart (*chart)(const Curve&);
};

constexpr std::array<Plot, 2> all_plots = {
    {{"variogram", "lag", "mean_square", variogram, plots::variogram_chart},
     {"spectrum", "frequency", "density", profile_spectrum, plots::spectrum_chart}}};

void check_plot_file(const fs::path& file, const Recipe& recipe) {
  if (extension_of(file) != ".svg" && extension_of(file) != ".csv") {
    refuse(fmt::format("cannot write {}: a plot is .svg, or .csv for its numbers", file.string()));
  }
  require_not_an_input(recipe.resolved(), file);
  require_writable(file);
}

void write_plot(const Plot& plot, const Terrain& terrain, const fs::path& file) {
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
  Sea sea;
  const Parameters declared = parameters_of(sea);
  declared.read(arguments.table(declared), "");
  if (sea.level && sea.coverage) refuse("--level and --coverage both set the sea; give one of them");
  for (const Plot& plot : all_plots) {
    if (const auto file = arguments.text(plot.option)) check_plot_file(*file, recipe);
  }

  Terrain terrain = recipe.generate();
  for (const std::string& text : terrain.notes) note(text);
  const MapFrame frame(terrain);
  const MapPoint summit = frame.coordinates_of(summit_of(terrain.heights));
  const auto [west, south, east, north] = frame.bounds();
  const std::string crs = frame.crs_name();
  const std::string unit = height_unit(terrain);
  const Summary summary = summarise(terrain);
  const std::optional<double> hurst = hurst_exponent(terrain);
  const std::optional<double> dimension =
      hurst ? std::optional(3 - std::clamp(*hurst, 0.0, 1.0)) : std::nullopt;
  for (const Plot& plot : all_plots) {
    if (const auto file = arguments.text(plot.option)) write_plot(plot, terrain, *file);
  }
  const float level = sea.coverage ? flood(terrain, *sea.coverage)
                                   : static_cast<float>(sea.level.value_or(terrain.sea_level.value_or(0)));
  const double land = land_share(terrain, level);
  const std::optional<double> coast = coast_dimension(terrain, level);
  const std::string domain = to_display_text(domain_codec().encode(terrain.domain));
  const std::optional<CellSize> cell = terrain.cell_size;

  if (arguments.has("json")) {
    using Json = nlohmann::ordered_json;
    const auto or_null = [](std::optional<double> number) { return number ? Json(*number) : Json(); };
    return print(Json{{"width", terrain.heights.width()},
                      {"height", terrain.heights.height()},
                      {"domain", domain},
                      {"cell_size", cell ? Json{{"east", cell->east}, {"north", cell->north}} : Json()},
                      {"min", summary.range.min},
                      {"max", summary.range.max},
                      {"mean", summary.mean},
                      {"deviation", summary.deviation},
                      {"missing", summary.missing},
                      {"hurst", or_null(hurst)},
                      {"dimension", or_null(dimension)},
                      {"sea_level", level},
                      {"land_share", land},
                      {"coast_dimension", or_null(coast)},
                      {"summit", {{"x", summit.x}, {"y", summit.y}, {"height", summary.range.max}}},
                      {"bounds", {west, south, east, north}},
                      {"crs", crs.empty() ? Json() : Json(crs)},
                      {"unit", unit.empty() ? Json() : Json(unit)}}
                     .dump(2, ' ', false, Json::error_handler_t::replace));
  }
  const auto or_none = [](std::optional<double> number) {
    return number ? fmt::format("{:.2f}", *number) : "none";
  };
  print(
      fmt::format("size               {}x{} ({})\n"
                  "cell size          {}\n"
                  "heights            {} to {}\n"
                  "mean               {:.6g}\n"
                  "deviation          {:.6g}\n"
                  "missing            {}\n"
                  "Hurst exponent     {}\n"
                  "fractal dimension  {}\n"
                  "land               {:.1f}% above {}\n"
                  "coast dimension    {}",
                  terrain.heights.width(), terrain.heights.height(), domain,
                  cell ? fmt::format("{:.6g} east by {:.6g} north", cell->east, cell->north) : "none",
                  summary.range.min, summary.range.max, summary.mean, summary.deviation, summary.missing,
                  or_none(hurst), or_none(dimension), 100 * land, level, or_none(coast)));
  print(
      fmt::format("summit             at {:.9g}, {:.9g}\n"
                  "bounds             {:.9g},{:.9g},{:.9g},{:.9g}\n"
                  "coordinate system  {}\n"
                  "unit               {}",
                  summit.x, summit.y, west, south, east, north, crs.empty() ? "none" : crs,
                  unit.empty() ? "none" : unit));
}

}  // namespace

Command measure_command() {
  Sea sea;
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
