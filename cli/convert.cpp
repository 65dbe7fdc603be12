#include <fmt/core.h>

#include "scarp/cli/console.hpp"
#include "scarp/cli/options.hpp"
#include "scarp/core/files.hpp"
#include "scarp/core/provenance.hpp"

namespace scarp::cli {
namespace {

namespace fs = std::filesystem;

void convert(const Arguments& arguments) {
  const fs::path input = arguments.operands.front();
  const fs::path output = arguments.output();
  HeightFileOptions options = reading_options(arguments);
  require_height_output(output);
  require_readable(input);

  Value recipe;
  recipe.set("version", format_version);
  recipe.set("terrain.file", fs::absolute(input));
  recipe.merge(Value::Table{{"terrain", parameters_of(options).write()}});
  const std::string description = provenance_text(recipe, output);
  const Terrain terrain = read_height_file(input, options);
  write_height_file(output, terrain, description);

  // A raw file holds neither figure, and whoever imports it needs both.
  const HeightRange range = height_range(terrain.heights);
  print(fmt::format("{}: {}x{} samples, heights from {} to {}", output.string(), terrain.heights.width(),
                    terrain.heights.height(), range.min, range.max));
}

}  // namespace

Command convert_command() {
  return {
      .name = "convert",
      .summary = "Write a height file in another format, or as a mesh",
      .description =
          "The extension chooses the format. .exr, .tif, .pfm, .npy, .asc, .csv and .txt keep every height "
          "exactly. .png and .raw (or .r16) spread the heights over 16 bits. .obj and .ply are meshes.",
      .operands = {"FILE", Count::one},
      .options = with_reading_options({output_option("FILE", "The file to write.")}),
      .examples = {"scarp convert N46W122.hgt.zip --holes fill -o rainier.exr",
                   "scarp convert level.raw --raw-size 1025 -o level.ply"},
      .run = convert};
}

}  // namespace scarp::cli
