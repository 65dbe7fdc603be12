#include "scarp/reports/lessons/moving_loop.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "scarp/core/drawing/output.hpp"
#include "scarp/gen/fields/brownian_loop.hpp"
#include "scarp/gen/measure/statistics.hpp"
#include "scarp/reports/plots/terrain_plots.hpp"

namespace scarp::lesson {
namespace {

using namespace plots;

constexpr int drawing_frames = 32;
constexpr int filling_frames = 10;

// In shares of the picture's shorter side.
constexpr double pen_width = 0.0012;
constexpr double dot_radius = 0.009;

struct Walk {
  Polyline path;
  Grid<float> inland;  ///< Each pixel's distance from the coast.

  double side() const { return std::min(inland.width(), inland.height()); }

  /// The steps since the frame before are in colour, and a ring marks where the walk must end.
  void draw(Sketch& sketch, int frame) const {
    const auto reached = [&](int frames) {
      return path.begin() + (std::ssize(path) - 1) * frames / drawing_frames;
    };
    const auto [from, to] = std::pair(reached(frame), reached(frame + 1));
    sketch.line({path.begin(), from + 1}, {.stroke = ink, .width = pen_width * side()});
    sketch.line({from, to + 1}, {.stroke = series_colour(0), .width = 2 * pen_width * side()});
    sketch.circle(path.front(), dot_radius * side(),
                  {.stroke = ink, .fill = paper, .width = 3 * pen_width * side()});
    sketch.circle(*to, dot_radius * side(), {.fill = series_colour(0)});
  }

  /// Colours the land that lies within `share` of the way from the coast to the point farthest from it.
  void fill(Sketch& sketch, double share) const {
    std::vector<Polyline> edges = coastlines(inland, 0);
    if (share < 1)
      std::ranges::move(coastlines(inland, static_cast<float>(share) * std::ranges::max(inland.values())),
                        std::back_inserter(edges));
    sketch.shape(std::move(edges), {.fill = sand});
    sketch.line(path, {.stroke = ink, .width = pen_width * side()});
  }

  Image picture(int frame) const {
    Sketch sketch{
        .width = 1.0 * inland.width(), .height = 1.0 * inland.height(), .measure = Sketch::Measure::pixels};
    if (frame < drawing_frames) {
      draw(sketch, frame);
    } else {
      fill(sketch, (frame - drawing_frames + 1.0) / filling_frames);
    }
    Image image(inland.size(), {1, 1, 1});
    paint(sketch, image);
    return image;
  }
};

}  // namespace

Motion moving_loop(std::uint64_t seed, int steps, Size size) {
  const BrownianLoop loop = brownian_loop(seed, size, {.steps = steps});
  const auto walk = std::make_shared<const Walk>(Walk{loop.path, distance_inland(loop, size)});
  Motion motion{.paint = [walk](int frame) { return walk->picture(frame); }};
  for (int frame = 1; frame <= drawing_frames; ++frame) {
    motion.labels.push_back(fmt::format("{} steps", steps * frame / drawing_frames));
  }
  motion.labels.insert(motion.labels.end(), filling_frames - 1, "Filling");
  motion.labels.emplace_back("The island");
  return motion;
}

}  // namespace scarp::lesson
