#include "scarp/render/render.hpp"

#include <algorithm>

#include "scarp/cli/console.hpp"
#include "scarp/cli/options.hpp"
#include "scarp/render/views/view.hpp"

namespace scarp::cli {
namespace {

void run_render(const Arguments& arguments) {
  const std::filesystem::path output = *arguments.text("output");
  Value settings = sources_settings(arguments.operands);
  if (const auto view = arguments.value("view")) settings.set("view.kind", *view);
  apply_sets(arguments, settings);
  set_output_defaults(settings, output);
  const Scene scene =
      read_scene(settings, arguments.get("quality", quality_codec()).value_or(Quality::standard));
  std::ranges::for_each(idle_keys(settings, scene), note);
  const RenderOptions options{.progress = progress_display(),
                              .checkpoint = arguments.text("checkpoint").value_or(""),
                              .shard = shard_of(arguments).value_or(Shard{}),
                              .note = note};
  for (const auto& file : render_to_file(scene, output, options)) print(file.string());
}

}  // namespace

Command render_command() {
  const Allowed views = registered_choice<ViewEntry, ViewKind>().allowed;
  return {
      .name = "render",
      .summary = "Draw a terrain as a mountain, wireframe, globe or map",
      .description =
          "SOURCE is a scene file, an algorithm's name or a height file; several height files are joined as "
          "tiles. The picture carries its whole "
          "scene, so `scarp reproduce` can make it again. With [animate], or as a turntable with "
          "image.frames above 1, "
          "it makes numbered pictures, or one animation for a .gif, which cannot be transparent and has 48 "
          "frames unless "
          "told. "
          "With [animate], a .webp is one animation too.",
      .operands = {"SOURCE", Count::some},
      .options = {output_option("IMAGE",
                                "The picture to write: .png, .tif, .jpg, .webp, .exr, .gif, .pdf or .svg."),
                  {.name = "view",
                   .value = "KIND",
                   .help = views.text + "; the same as --set view.kind=KIND.",
                   .choices = views.names},
                  quality_option(),
                  set_option(),
                  {.name = "checkpoint",
                   .value = "DIR",
                   .help = "Keep finished tiles in this folder, so that the same command resumes if it is "
                           "stopped. Shards use IMAGE.parts by default."},
                  shard_option("the tiles, or the frames")},
      .examples = {"scarp render diamond-square -o mountain.png",
                   "scarp render faults --view map --set view.projection=mollweide -o map.png"},
      .run = run_render};
}

}  // namespace scarp::cli
