// Teaching figures: silhouettes, single cells, raking light from several sides, and heights that are not
// ground.
#include <fmt/core.h>

#include <map>
#include <set>

#include "scarp/render/marks/mark.hpp"
#include "scarp/tests/render/stage.hpp"

namespace scarp {
namespace {

using namespace test;

Scene scene_of(const std::string& text) { return read_scene(parse_toml(text), Quality::draft); }
Film film_of(const Scene& scene) { return render(scene, scene.terrain.generate()); }

std::vector<Polyline> wires_of(const Film& film) {
  std::vector<Polyline> lines;
  for (const Sketch::Element& element : film.annotations->wires.elements)
    std::ranges::copy(std::get<Sketch::Lines>(element).lines, std::back_inserter(lines));
  return lines;
}

TEST(Wireframe, HasALineAlongItsWholeSkyline) {
  for (const char* base : {"hexagon", "square", "triangle"}) {
    const std::string text =
        fmt::format(R"(terrain = {{ algorithm = "{}", hurst = 0.3, levels = 2, size = 129 }}
      view = {{ kind = "wireframe", relief = 0.8 }}
      camera.elevation = 12
      wireframe.width = 3
      image = {{ size = "300x200", samples = 1, background = "transparent", layers = ["depth"] }})",
                    base);
    const Film film = film_of(scene_of(text));
    int gaps = 0;
    for (int x = 0; x < film.depth.width(); ++x) {
      int y = 1;
      while (y + 1 < film.depth.height() && film.depth(x, y).alpha == 0) ++y;
      if (y + 1 == film.depth.height()) continue;
      float ink = 0;
      for (int row = y - 1; row <= y + 1; ++row) ink += film.radiance(x, row).alpha;
      gaps += ink < 0.2 ? 1 : 0;
    }
    EXPECT_EQ(gaps, 0) << base;
  }
}

TEST(Wireframe, OfOneCellHasOnlyThatCellsEdges) {
  // Seen from above, the cell is stretched to fill a unit square. These are its edges off that square's
  // sides.
  const double triangle = 2 * std::hypot(0.5, 1);
  const double hexagon = 4 * std::hypot(0.25, 0.5);
  for (const auto& [base, length] : {std::pair{"square", 0.},
                                     {"lewis", 0.},
                                     {"square-square", 0.},
                                     {"triangle", triangle},
                                     {"hexagon", hexagon}}) {
    const Film film = film_of(plan_view({fmt::format("terrain.algorithm={}", base), "terrain.cells=1",
                                         "terrain.levels=0", "view.kind=wireframe", "camera.zoom=3.6"}));
    const double side = 0.9 * film.annotations->wires.width;
    const PageBox inside = film.annotations->wires.page().grown(-0.08 * side);
    double found = 0;
    for (const Polyline& line : wires_of(film)) {
      for (std::size_t n = 1; n < line.size(); ++n)
        found += inside.holds(part_way(line[n - 1], line[n], 0.5))
                     ? distance_between(line[n - 1], line[n]) / side
                     : 0;
    }
    EXPECT_NEAR(found, length, 0.03) << base;
  }
}

TEST(OneCell, IsBilinearButStaysFourQuartersInAStoredScene) {
  const auto bend = [](const std::string& head) {
    const Grid<float> heights =
        scene_of(head + "terrain = { algorithm = 'square', cells = 1, levels = 0, size = 9 }")
            .terrain.generate()
            .heights;
    return std::abs(heights(4, 4) - (heights(0, 0) + heights(8, 0) + heights(0, 8) + heights(8, 8)) / 4);
  };
  EXPECT_LT(bend(""), 1e-6);
  EXPECT_GT(bend("version = 1\n"), 0.01);
  EXPECT_EQ(bend("version = 2\n"), bend("version = 1\n"));
  const Scene piped = scene_of(
      "version = 2\nterrain = { algorithm = 'piped-simplex', input = { algorithm = 'square', cells = 1 } }");
  EXPECT_EQ(*write_scene(piped).find("terrain.input.whole-cells"), Value(false));
}

TEST(Raking, SeveralLightsShowACreaseThatOneHidesAndLeaveLevelGroundGrey) {
  const auto picture = [](int lights, double slope) {
    const Scene scene = scene_of(fmt::format(R"(terrain.algorithm = "square"
      view = {{ kind = "raking", relief = 0.1 }}
      sun = {{ azimuth = 270, angle = 0 }}
      raking.lights = {}
      image = {{ size = 16, samples = 4 }})",
                                             lights));
    return render(scene, plane(17, [=](double /*x*/, double y) { return slope * std::abs(y); })).radiance;
  };
  const auto step = [](const Image& image) {
    return std::max(std::abs(image(8, 4).red - image(8, 11).red),
                    std::abs(image(8, 4).blue - image(8, 11).blue)) /
           image(8, 4).green;
  };
  EXPECT_LT(step(picture(1, 1)), 0.02);
  const float level = picture(1, 0)(8, 8).green;
  for (const int lights : {2, 3, 4}) {
    EXPECT_GT(step(picture(lights, 1)), 0.1) << lights;
    const Rgba pixel = picture(lights, 0)(8, 8);
    for (const float primary : {pixel.red, pixel.green, pixel.blue})
      EXPECT_NEAR(primary, level, 0.01 * level);
  }
}

/// The share of the pixels that have one of the two commonest colours.
double two_colour_share(const Image& image) {
  std::map<std::array<long, 3>, int> counts;
  for (const Rgba& pixel : image.values())
    ++counts[{std::lround(99 * pixel.red), std::lround(99 * pixel.green), std::lround(99 * pixel.blue)}];
  std::multiset<int, std::greater<>> sorted;
  for (const auto& [colour, count] : counts) sorted.insert(count);
  return sorted.size() < 2 ? 0
                           : (*sorted.begin() + *++sorted.begin()) / static_cast<double>(image.size().area());
}

TEST(Forms, AMapOfOneFaultIsTwoColoursWhateverItsShareOfThePlanet) {
  for (const char* style : {"", "surface.style = 'hypsometric'"}) {
    for (const int seed : {1, 2, 3}) {
      const Scene scene =
          scene_of(fmt::format("terrain = {{ algorithm = 'faults', faults = 1, seed = {} }}\nview.kind = "
                               "'map'\nimage.size = '200x100'\n{}",
                               seed, style));
      EXPECT_GT(two_colour_share(film_of(scene).radiance), 0.98) << seed << style;
    }
  }
}

TEST(Forms, ALoopIsInkOnPaper) {
  const Scene scene = scene_of(
      "terrain = { algorithm = 'brownian-island', drawing = 'loop', steps = 999, size = 64 }\nimage.size = "
      "64");
  const Terrain terrain = scene.terrain.generate();
  const Image image = render(scene, terrain).radiance;
  for (std::size_t n = 0; n < image.values().size(); ++n)
    ASSERT_NEAR(image.values()[n].green, 1 - terrain.heights.values()[n], 0.05);
}

TEST(Forms, AProfileIsOneLineOfItsHeights) {
  const Scene scene = scene_of(
      "terrain = { algorithm = 'midpoint-profile', levels = 2, size = 257 }\nimage.size = '150x100'");
  const Terrain terrain = scene.terrain.generate();
  Polyline points;
  for (const Polyline& line : wires_of(render(scene, terrain)))
    points.insert(points.end(), line.begin(), line.end());
  const auto across = std::ranges::minmax(points, {}, &Point::x);
  const auto down = std::ranges::minmax(points, {}, &Point::y);
  const HeightRange range = height_range(terrain.heights);
  for (const Point at : points) {
    const auto column =
        static_cast<int>(std::lround(256 * (at.x - across.min.x) / (across.max.x - across.min.x)));
    ASSERT_NEAR((down.max.y - at.y) / (down.max.y - down.min.y),
                (terrain.heights(column, 0) - range.min) / range.span(), 0.02);
  }
}

TEST(Forms, AreGroundInAStoredSceneOrUnderAFilter) {
  for (const char* text : {"version = 2\nterrain = { algorithm = 'brownian-island', drawing = 'loop' }",
                           "version = 1\nterrain.algorithm = 'midpoint-profile'",
                           "terrain = { algorithm = 'midpoint-profile', filters = 'island' }"}) {
    EXPECT_EQ(scene_of(text).view.kind, ViewKind::mountain) << text;
    EXPECT_EQ(scene_of(text).surface.style, Style::natural) << text;
  }
}

}  // namespace
}  // namespace scarp
