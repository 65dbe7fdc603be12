// The Brownian loop, and the displaced line.
#include <fmt/core.h>

#include <algorithm>

#include "scarp/reports/lessons/lessons.hpp"
#include "scarp/reports/lessons/moving_loop.hpp"
#include "scarp/reports/plots/terrain_plots.hpp"
#include "scarp/reports/study/captions.hpp"

namespace scarp::lesson {
namespace {

using namespace plots;

constexpr int last_with_dots = 4;  // The last level whose points can be told apart.

Recipe island(std::uint64_t seed, const char* drawing, int steps, int size) {
  return Recipe(Value::Table{{"algorithm", "brownian-island"},
                             {"seed", takes::seed().encode(seed)},
                             {"size", size},
                             {"steps", steps},
                             {"drawing", drawing}});
}

/// Just the points that a profile has after `levels`.
Curve profile_after(const ProfileLesson& settings, int levels) {
  return profile_of(Recipe(Value::Table{{"algorithm", "midpoint-profile"},
                                        {"seed", takes::seed().encode(settings.seed)},
                                        {"hurst", settings.hurst},
                                        {"levels", levels},
                                        {"size", fmt::format("{}x2", (1 << levels) + 1)}})
                        .generate());
}

Drawing draw_level(const ProfileLesson& settings, int level, const Curve& finest) {
  constexpr Size size{400, 210};
  constexpr double margin = 14;
  const auto range = std::ranges::minmax(finest, {}, &Point::y);
  const auto on_page = [&](Curve curve) {
    for (Point& point : curve) {
      point = {margin + point.x * (size.width - 2 * margin),
               margin + (range.max.y - point.y) / (range.max.y - range.min.y) * (size.height - 2 * margin)};
    }
    return curve;
  };
  const Curve points = on_page(profile_after(settings, level));
  Curve ground = points;
  ground.insert(ground.end(), {{size.width - margin, size.height}, {margin, size.height}});

  Sketch sheet = blank_sheet(size, fmt::format("A profile after {} levels", level));
  sheet.shape({ground}, {.fill = rgb(0xeef1f4)});
  const bool dotted = level <= last_with_dots;
  if (dotted && level > 0)
    sheet.line(on_page(profile_after(settings, level - 1)), {.stroke = soft_ink, .dashed = true});
  sheet.line(points, {.stroke = ink, .width = dotted ? 1.6 : 1});
  for (std::size_t n = 0; dotted && n < points.size(); ++n) {
    const bool is_new = level > 0 && n % 2 == 1;
    if (is_new) {
      sheet.line({{points[n].x, (points[n - 1].y + points[n + 1].y) / 2}, points[n]},
                 {.stroke = series_colour(0), .width = 1.6});
    }
    sheet.circle(points[n], 3.6, {.stroke = paper, .fill = is_new ? series_colour(0) : ink, .width = 0.8});
  }
  return to_drawing(std::move(sheet));
}

}  // namespace

void LoopLesson::declare(Parameters& p) {
  p.add("seed", seed, takes::seed(), "Picks the loop.");
  p.add("steps", steps, takes::whole(32, 1 << 15), "Of the coarser walk. The finer has 128 times as many.");
}

Content brownian_loop(const LoopLesson& settings, Quality quality, const Progress& /*progress*/) {
  const int few_steps = settings.steps;
  const int many_steps = 128 * few_steps;
  struct Stage {
    const char* drawing;
    const char* title;
  };
  FigureGrid grid{
      .columns = 3,
      .row_labels = {counted(few_steps, "steps"), counted(many_steps, "steps")},
      .caption =
          "The same loop at two resolutions. The island is whatever cannot be reached from outside "
          "without crossing the loop, whichever way the loop winds round it."};
  for (const int steps : {few_steps, many_steps}) {
    for (const Stage stage :
         {Stage{"loop", "The loop"}, {"loop-over-fill", "Over its fill"}, {"fill", "The island"}}) {
      Figure figure{fmt::format("{}-{}", stage.drawing, steps), stage.title, "",
                    fmt::format("{}: a closed random walk of {} steps", stage.title, steps)};
      if (steps == few_steps) {
        figure.source = draw_loop(island(settings.seed, stage.drawing, steps, 800));
      } else {
        figure.source = paint_loop(island(settings.seed, stage.drawing, steps,
                                          std::array{640, 900, 1600}.at(static_cast<int>(quality))));
      }
      grid.figures.push_back(std::move(figure));
    }
  }
  const int width = quality == Quality::draft ? 900 : 1500;
  const Motion motion = moving_loop(settings.seed, few_steps, {width, width * 3 / 5});
  const Figure moving{.name = "drawn-and-filled",
                      .title = "Drawn and filled",
                      .alt = "A random walk that returns to its start, and the island that it encloses",
                      .source = motion.paint(static_cast<int>(motion.labels.size()) - 1),
                      .motion = motion};
  return {
      FigureGrid{.figures = {moving},
                 .caption = "The walk sets out from the ring and is bound to return to it. All that it has "
                            "cut off from the outside is then land."},
      grid};
}

void ProfileLesson::declare(Parameters& p) {
  p.add("hurst", hurst, takes::number(0, 1), "The Hurst exponent H.");
  p.add("seed", seed, takes::seed(), "Picks the offsets.");
  p.add("levels", levels, takes::whole(1, 12), "The last level. Those up to 4 are shown before it.");
}

Content profile_levels(const ProfileLesson& settings, Quality /*quality*/, const Progress& /*progress*/) {
  const Curve finest = profile_after(settings, settings.levels);
  FigureGrid grid{.columns = settings.levels == 1 || settings.levels == 3 ? 2 : 3,
                  .caption = fmt::format(
                      "Seed {} at H = {}. Each new point (orange) starts half way along a segment of the "
                      "level before (dashed), and moves by a random offset that shrinks by the same factor "
                      "at each level.",
                      settings.seed, settings.hurst)};
  for (int level = 0; level <= settings.levels; ++level) {
    if (level > last_with_dots && level < settings.levels) continue;
    grid.figures.push_back({fmt::format("level-{}", level), fmt::format("Level {}", level), "",
                            fmt::format("A skyline of {} points", (1 << level) + 1),
                            draw_level(settings, level, finest)});
  }
  return {grid, DataFile{"profile.csv", "The last profile, as CSV", to_csv(finest, "x", "height")}};
}

}  // namespace scarp::lesson
