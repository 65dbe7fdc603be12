#include <fmt/core.h>

#include <algorithm>

#include "scarp/cli/console.hpp"
#include "scarp/cli/options.hpp"
#include "scarp/cli/writing.hpp"
#include "scarp/gen/catalogue.hpp"
#include "scarp/reports/conversion.hpp"

namespace scarp::cli {
namespace {

/// `filters` as `generate` has it, and the keys that choose a part.
std::vector<Option> terrain_options() {
  HeightWindow window;
  std::optional<bool> tile;
  Parameters part = parameters_of(window);
  declare_tile(part, tile);
  std::vector<Option> options = with_parameters({}, part);
  const std::vector<ParameterInfo> common = common_parameters();
  const ParameterInfo& filters = *std::ranges::find(common, "filters", &ParameterInfo::name);
  options.push_back({filters.name, "VALUE", fmt::format("{} Takes {}.", filters.help, filters.allowed.text)});
  return with_reading_options(std::move(options));
}

void convert(const Arguments& arguments) {
  Value settings = sources_settings(arguments.operands);
  for (const Option& option : terrain_options()) {
    if (auto value = arguments.value(option.name)) settings.set("terrain." + option.name, std::move(*value));
  }
  apply_sets(arguments, settings);
  ConversionOptions conversion;
  settings.merge(Value::Table{{"convert", arguments.table(parameters_of(conversion))}});
  write_converted(std::move(settings), arguments.output());
}

}  // namespace

void write_converted(Value settings, const std::filesystem::path& output) {
  const ConversionReport report = write_conversion(read_conversion(std::move(settings)), output,
                                                   {.progress = progress_display(), .note = note});
  std::ranges::for_each(report.notes, note);
  std::ranges::for_each(report.warnings, warn);
  print(report.summary);
}

Command convert_command() {
  ConversionOptions conversion;
  std::vector<Option> options =
      with_parameters({output_option("FILE", "The file to write."), set_option()}, parameters_of(conversion));
  for (Option& option : terrain_options()) options.push_back(std::move(option));
  return {.name = "convert",
          .summary = "Write a terrain as heights, a layer, a mesh or a profile",
          .description =
              "SOURCE is a height file, several tiles to join, a scene file or an algorithm's name. The "
              "extension "
              "chooses the format. .tif, .exr, .asc, .pfm, .npy, .r32, .csv and .txt keep every height "
              "exactly, and "
              ".png and .raw (or .r16) spread them over 16 bits. .obj and .ply are surfaces, .stl is a "
              "closed solid "
              "to print, with the overlays raised, and .glb is glTF with the scene's colours, drape and "
              "overlays. "
              "Meshes and layers have the size that view.span, view.relief and view.exaggeration give.",
          .operands = {"SOURCE", Count::some},
          .options = std::move(options),
          .examples =
              {"scarp convert N46W122.hgt.zip N46W123.hgt.zip --crop=-122.1,46.7,-121.6,47 -o rainier.tif",
               "scarp convert rainier.tif --layer slope -o slope.tif",
               "scarp convert rainier.tif --set view.exaggeration=1.5 --print-size 120 -o rainier.stl",
               "scarp convert island.toml --tiles 4x4 -o 'island_x{column}_y{row}.png'",
               "scarp convert rainier.tif --along route.gpx -o profile.csv",
               "scarp convert level.raw --raw-size 1025 -o level.ply"},
          .run = convert};
}

}  // namespace scarp::cli
