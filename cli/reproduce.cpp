#include <fmt/core.h>

#include <algorithm>
#include <climits>

#include "scarp/cli/console.hpp"
#include "scarp/cli/options.hpp"
#include "scarp/cli/writing.hpp"
#include "scarp/core/files.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/render/jobs/saving.hpp"
#include "scarp/render/render.hpp"
#include "scarp/render/scene/upgrade.hpp"
#include "scarp/reports/plate/plate_recipe.hpp"

namespace scarp::cli {
namespace {

namespace fs = std::filesystem;

void write_scene_file(const Value& scene, const fs::path& output) {
  require_not_an_input(scene, output);
  write_file(output, to_toml(scene, fs::absolute(output).parent_path()));
  print(output.string());
}

int frames_in(const Value& settings) {
  const Value* frames = settings.find("image.frames");
  return frames ? decode_or_refuse("image.frames", *frames, takes::whole(1, INT_MAX)) : 1;
}

/// One frame of a turntable. Its recipe holds its own camera, framed for the whole turn.
void remake_frame(const Scene& scene, const fs::path& output) {
  require_picture_name(output);
  require_savable(scene, output);
  save(render(scene, {.progress = progress_display()}), scene, output);
  print(output.string());
}

void remake_picture(const Value& settings, const fs::path& output, bool is_one_frame) {
  const Scene scene = read_scene(settings);
  std::ranges::for_each(idle_keys(settings, scene), note);
  if (extension_of(output) == ".toml") return write_scene_file(write_scene(scene), output);
  if (is_one_frame) return remake_frame(scene, output);
  for (const fs::path& file : render_to_file(scene, output, {.progress = progress_display()}))
    print(file.string());
}

void remake_heights(Value settings, const fs::path& output) {
  Parameters().read(settings, "", {"version", "terrain"});
  settings = upgrade_heights(std::move(settings));
  const Value* table = settings.find("terrain");
  const Recipe recipe(table ? *table : Value());
  settings.set("terrain", recipe.resolved());
  if (extension_of(output) == ".toml") return write_scene_file(settings, output);
  write_generated(recipe, output);
  print(output.string());
}

void remake_plate(const Value& recipe, const fs::path& output) {
  const PlateRecipe plate = read_plate_recipe(recipe);
  if (extension_of(output) == ".toml") {
    const Content& content = plate.section.content;
    Value study =
        write_plate_recipe(plate, content.empty() ? FigureGrid() : std::get<FigureGrid>(content.front()));
    study.erase("plate");
    return write_scene_file(study, output);
  }
  std::ranges::for_each(write_plate(plate.section, output, plate.settings, plate.quality, progress_display()),
                        note);
  print(output.string());
}

/// A file that is named beside an array's digest takes its place.
void replace_arrays(Value& scene) {
  for (const std::string table : {"drape", "contours"}) {
    std::string entry = table;
    for (int number = 1; scene.find(entry); entry = fmt::format("{}.{}", table, number++)) {
      if (scene.find(entry + ".file")) scene.erase(entry + ".array");
    }
  }
  const Value* digest = scene.find("terrain.array");
  const Value* file = scene.find("terrain.file");
  if (!digest || !file) return;
  const Terrain terrain = Recipe(Value::Table{{"file", *file}}).generate();
  if (*digest != *array_record(terrain).find("array"))
    warn(fmt::format("{} does not hold the heights and the place that were drawn, so the result will differ",
                     to_display_text(*file)));
  scene.erase("terrain.array");
}

void reproduce(const Arguments& arguments) {
  const fs::path source = arguments.operands.front();
  Provenance provenance = read_provenance(source);
  const bool is_picture = provenance.scene.find("image") != nullptr;
  const int frames = frames_in(provenance.scene);
  apply_sets(arguments, provenance.scene);
  std::ranges::for_each(locate_inputs(provenance, source), note);
  replace_arrays(provenance.scene);
  if (provenance.scarp_version != version()) {
    note(fmt::format("{} was made by scarp {}; this is {}.", source.string(), provenance.scarp_version,
                     version()));
  }
  for (const fs::path& input : changed_inputs(provenance)) {
    warn(fmt::format("{} has changed since {} was made, so the result will differ", input.string(),
                     source.string()));
  }
  if (provenance.scene.find("convert")) {
    if (extension_of(arguments.output()) != ".toml")
      return write_converted(provenance.scene, arguments.output());
    provenance.scene.erase("convert");
  }
  if (is_plate_recipe(provenance.scene)) {
    remake_plate(provenance.scene, arguments.output());
  } else if (is_picture) {
    const bool is_animated = extension_of(source) == ".gif" || extension_of(arguments.output()) == ".gif" ||
                             provenance.scene.find("animate");
    remake_picture(provenance.scene, arguments.output(),
                   frames > 1 && frames == frames_in(provenance.scene) && !is_animated);
  } else {
    remake_heights(provenance.scene, arguments.output());
  }
}

}  // namespace

Command reproduce_command() {
  return {
      .name = "reproduce",
      .summary = "Make a picture or height file again from the recipe inside it",
      .description =
          "A picture gives a picture and a height file gives heights, in the format of the new extension. "
          "A .toml gets the scene itself, to edit and render. Input files are looked for near FILE and the "
          "working folder. If one has changed since, it says so.",
      .operands = {"FILE", Count::one},
      .options = {output_option("FILE", "The picture, height file or scene file to write."), set_option()},
      .examples = {"scarp reproduce mountain.png --set image.size=3600x2400 -o large.tif",
                   "scarp reproduce mountain.png -o mountain.toml"},
      .run = reproduce};
}

}  // namespace scarp::cli
