#include "scarp/reports/scout.hpp"

#include <nlohmann/json.hpp>

#include "scarp/cli/console.hpp"
#include "scarp/cli/options.hpp"
#include "scarp/render/scene.hpp"

namespace scarp::cli {
namespace {

constexpr int most_seeds = 1000;
constexpr int most_views = 100;

void run_scout(const Arguments& arguments) {
  Value settings = sources_settings(arguments.operands);
  apply_sets(arguments, settings);
  ScoutOptions options{.progress = progress_display(), .note = note};
  options.seeds = arguments.get("seeds", takes::whole(1, most_seeds)).value_or(options.seeds);
  options.count = arguments.get("count", takes::whole(1, most_views)).value_or(options.count);
  const std::filesystem::path folder = std::filesystem::absolute(arguments.output()).lexically_normal();
  const std::vector<ScoutedView> views = scout(std::move(settings), folder, options);
  if (std::ssize(views) < options.count)
    note("The keys that are set, or the terrain, allow no more views than these.");
  if (!arguments.has("json")) return print((folder / "index.html").string());
  nlohmann::ordered_json list;
  for (const ScoutedView& view : views)
    list.push_back(
        {{"scene", view.scene.string()}, {"picture", view.picture.string()}, {"score", view.score}});
  print(list.dump(2, ' ', false, nlohmann::json::error_handler_t::replace));
}

}  // namespace

Command scout_command() {
  Option output = output_option("DIR", "The folder for the page, the previews and their scenes.");
  output.required = true;
  return {
      .name = "scout",
      .summary = "Find good cameras and suns for a landscape or a globe",
      .description =
          "Scores many views of SOURCE, which is as `render` takes it, and writes a page of the best, each "
          "with a scene file that is ready to render large. It keeps the picture's shape and every key that "
          "is set. "
          "With --json it lists the views, best first; otherwise it prints the path of index.html.",
      .operands = {"SOURCE", Count::some},
      .options = {output,
                  {"seeds", "N", "Try N terrains, from the scene's own seed up. Default: 1."},
                  {"count", "N", "Keep N views. Default: 6."},
                  set_option(),
                  json_option()},
      .examples =
          {"scarp scout lewis -o views --set terrain.filters=erosion",
           "scarp scout spectral -o covers --seeds 8 --set image.size=1600x2400 --set sun.elevation=4"},
      .run = run_scout};
}

}  // namespace scarp::cli
