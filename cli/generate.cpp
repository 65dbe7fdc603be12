#include <fmt/core.h>

#include <limits>

#include "scarp/cli/console.hpp"
#include "scarp/cli/options.hpp"
#include "scarp/cli/writing.hpp"
#include "scarp/core/drawing/output.hpp"
#include "scarp/core/files.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/gen/algorithm.hpp"
#include "scarp/reports/plots/terrain_plots.hpp"

namespace scarp::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view seed_mark = "{seed}";
constexpr int max_count = 1'000'000;

/// Rasters up to this many samples are made side by side, since one alone cannot keep every core busy.
constexpr std::size_t small_raster = 1 << 20;

enum class Product { heights, loop_svg, loop_png, profile_svg, profile_csv };

Product product_of(const Recipe& recipe, const fs::path& output) {
  const std::string extension = extension_of(output);
  if (recipe.algorithm() == "brownian-island") {
    if (extension == ".svg") return Product::loop_svg;
    if (extension == ".png" && recipe.resolved().find("drawing")) return Product::loop_png;
  } else if (form_of(recipe.resolved()) == Form::profile) {
    if (extension == ".svg") return Product::profile_svg;
    if (extension == ".csv") return Product::profile_csv;
  } else if (extension == ".svg") {
    refuse(fmt::format("cannot write {}: only brownian-island and midpoint-profile are drawn as SVG",
                       output.string()));
  }
  require_height_output(output);
  return Product::heights;
}

Curve profile_of(const Recipe& recipe) {
  Value table = recipe.resolved();
  // Unfiltered rows are all alike, so two will do.
  if (!table.find("filters") && !table.find("crop"))
    table.set("size", fmt::format("{}x2", recipe.size().width));
  return plots::profile_of(Recipe(table).generate());
}

void write(const Recipe& recipe, const fs::path& output, const Progress& progress) {
  const Product product = product_of(recipe, output);
  const std::string text =
      provenance_text(Value::Table{{"version", format_version}, {"terrain", recipe.resolved()}}, output);
  require_writable(output);
  const auto write_svg = [&](const Drawing& drawing) { write_vectors(output, *drawing.sketch, text); };
  switch (product) {
    case Product::heights: {
      const Terrain terrain = recipe.generate(progress);
      for (const std::string& remark : terrain.notes) note(remark);
      return write_height_file(output, terrain, text);
    }
    case Product::loop_svg:
      return write_svg(plots::draw_loop(recipe));
    case Product::loop_png:
      return write_image(output, plots::paint_loop(recipe), {.dither = false, .description = text});
    case Product::profile_svg:
      return write_svg(plots::draw_chart(plots::profile_chart(profile_of(recipe)), {900, 340}));
    case Product::profile_csv:
      return write_file(output,
                        commented_provenance(text) + plots::to_csv(profile_of(recipe), "x", "height"));
  }
}

std::string with_seed(std::string name, std::int64_t seed) {
  for (auto at = name.find(seed_mark); at != std::string::npos; at = name.find(seed_mark)) {
    name.replace(at, seed_mark.size(), std::to_string(seed));
  }
  return name;
}

void generate(const Arguments& arguments) {
  Value table = arguments.parameters;
  if (table.find("algorithm") || table.find("file"))
    refuse("name the algorithm first: scarp generate ALGORITHM -o FILE");
  table.set("algorithm", algorithm_info(arguments.operands.front()).name);
  for (const ParameterInfo& info : common_parameters()) {
    if (auto value = arguments.value(info.name)) table.set(info.name, std::move(*value));
  }
  const Recipe first(table);
  const std::int64_t seed = *first.resolved().find("seed")->as<std::int64_t>();
  const int count = arguments.get("count", takes::whole(1, max_count)).value_or(1);
  const std::string pattern = arguments.output().string();
  if (count > 1 && pattern.find(seed_mark) == std::string::npos) {
    refuse(fmt::format("--count {} needs {} in the output's name, or each file would replace the last", count,
                       seed_mark));
  }
  if (seed > std::numeric_limits<std::int64_t>::max() - (count - 1)) {
    refuse(fmt::format("--count {} runs past the last seed, {}", count,
                       std::numeric_limits<std::int64_t>::max()));
  }

  const auto write_one = [&](int index, const Progress& progress) {
    Value seeded = table;
    seeded.set("seed", seed + index);
    write(Recipe(seeded), with_seed(pattern, seed + index), progress);
  };
  // The first goes alone, so that whatever is refused is refused once.
  write_one(0, count == 1 ? progress_display() : Progress());
  if (count > 1) {
    StepCounter counter(progress_display(), "terrains", count - 1);
    const int together = first.size().area() <= small_raster ? count : 1;
    for (int next = 1; next < count; next += together) {
      parallel_for(std::min(together, count - next), [&](int index) {
        write_one(next + index, {});
        counter.step();
      });
    }
  }
  for (int index = 0; index < count; ++index) print(with_seed(pattern, seed + index));
}

std::vector<Option> generate_options() {
  std::vector<Option> options = {
      output_option("FILE", "The file to write; {seed} in its name stands for the seed."),
      {"count", "N", "Write this many files, for the seeds S to S+N-1."}};
  for (const ParameterInfo& info : common_parameters()) {
    options.push_back({info.name, "VALUE", fmt::format("{} Takes {}.", info.help, info.allowed.text)});
  }
  return options;
}

}  // namespace

void write_generated(const Recipe& recipe, const fs::path& output) {
  write(recipe, output, progress_display());
}

Command generate_command() {
  return {
      .name = "generate",
      .summary = "Write a terrain's heights to a file",
      .description =
          "`scarp list ALGORITHM` shows the parameters, each of which is a flag. The extension chooses the "
          "format: .exr and .tif keep the heights as generated, .png spreads them over 16 bits, and `scarp "
          "convert` lists the rest. brownian-island is also drawn as .svg, and with --drawing as .png; "
          "midpoint-profile as .svg and .csv.",
      .operands = {"ALGORITHM", Count::one},
      .options = generate_options(),
      .takes_parameters = true,
      .examples = {"scarp generate diamond-square --size 300x200 --tile true -o tile.png",
                   "scarp generate lewis --hurst 0.7 --count 64 -o 'heights/{seed}.exr'",
                   "scarp generate simplex --filters island,erosion -o island.tif",
                   "scarp generate brownian-island --drawing loop -o loop.svg"},
      .run = generate};
}

}  // namespace scarp::cli
