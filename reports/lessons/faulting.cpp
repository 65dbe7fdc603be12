// One fault; and the antipodal mirror.
#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "scarp/core/toml.hpp"
#include "scarp/gen/fields/fault_planes.hpp"
#include "scarp/gen/measure/experiments.hpp"
#include "scarp/render/surfaces/value_colours.hpp"
#include "scarp/reports/creases/numbers.hpp"
#include "scarp/reports/lessons/lessons.hpp"
#include "scarp/reports/study/captions.hpp"

namespace scarp::lesson {
namespace {

constexpr std::string_view one_fault = R"(
terrain = { algorithm = "faults", faults = 1, planes = "great" }
view = { graticule = 15, relief = 0.004, shading = 0 }
surface = { style = "hypsometric", ramp = ["#6fa3cf", "#f0c987"] }
water = { coverage = 0 }
image = { samples = 8, bounces = 1, tone = "linear" }
)";

int map_width(Quality quality) { return quality == Quality::draft ? 600 : 1200; }

/// A map of the heights less their mean, in standard deviations. `mirrored` takes each from the antipode,
/// negated.
Image height_map(const Terrain& sphere, bool mirrored) {
  const ColourBar scale{
      {rgb(0x123a63), rgb(0x5b9bcb), rgb(0xf6f3ec), rgb(0xdba55a), rgb(0x7a4410)}, -2.5, 2.5};
  const Summary summary = summarise(sphere);
  const Size size = sphere.heights.size();
  Grid<float> values(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const double height =
          mirrored ? summary.mean - sphere.heights((x + size.width / 2) % size.width, size.height - 1 - y)
                   : sphere.heights(x, y) - summary.mean;
      values(x, y) = static_cast<float>(height / summary.deviation);
    }
  }
  return coloured(values, scale);
}

}  // namespace

void GreatCircleLesson::declare(Parameters& p) {
  p.add("seed", seed, takes::seed(),
        "Picks the fault. Unset, the first that is well tilted from the equator and the poles.");
}

Content great_circle(const GreatCircleLesson& settings, Quality quality, const Progress& /*progress*/) {
  std::uint64_t seed = settings.seed.value_or(1);
  while (!settings.seed && std::abs(fault_plane(seed, 0, FaultPlanes::great).north - 0.6) > 0.1) ++seed;
  const FaultPlane plane = fault_plane(seed, 0, FaultPlanes::great);
  const double reach = std::acos(std::abs(plane.north)) * 180 / std::numbers::pi;

  const int width = map_width(quality);
  Value globe = parse_toml(one_fault);
  globe.set("terrain.seed", takes::seed().encode(seed));
  globe.set("terrain.size", 2 * width);
  globe.set("image.size", fmt::format("{}x{}", width, width / 2));
  // The circle crosses the equator a quarter turn from its normal.
  globe.set("view.longitude", std::round(360 * std::remainder(plane.longitude + 0.25, 1)));
  Value map = globe;
  map.set("view.kind", "map");
  globe.set("sun.elevation", 70);
  return {FigureGrid{
      .figures = {{"globe", "On the globe", "", "A globe cut in two halves by a tilted great circle", globe},
                  {"map", "On the flat map", "", "A map divided by one wave-shaped curve", map}},
      .columns = 2,
      .caption = fmt::format(
          "One fault: the sand-coloured half is raised and the blue half lowered. The great circle "
          "reaches {:.0f}° north and south, and on the map is a curve on which tan(latitude) is a "
          "sinusoid in longitude. It cuts each parallel at most twice, so marking those two places "
          "and summing along the rows applies every fault at once.",
          reach)}};
}

void AntipodesLesson::declare(Parameters& p) {
  p.add("seed", seed, takes::seed(), "Picks the world in the maps.");
  p.add("faults", faults, takes::whole(10, 100'000), "How many cuts.");
}

Content antipodes(const AntipodesLesson& settings, Quality quality, const Progress& /*progress*/) {
  const int seeds = seeds_at(quality);
  FigureGrid grid{
      .columns = 2,
      .column_labels = {"Heights", "Heights at the antipodes, negated"},
      .caption =
          counted(settings.faults, "faults") +
          ", with ground above the mean in brown and below it in blue. With great "
          "circles the two maps are the same: every continent has an ocean of its own shape opposite."};
  std::vector<std::string> correlations;
  for (const std::string planes : {"great", "offset"}) {
    Value table = Value::Table{{"algorithm", "faults"},
                               {"planes", planes},
                               {"faults", settings.faults},
                               {"size", map_width(quality)},
                               {"seed", takes::seed().encode(settings.seed)}};
    const Terrain sphere = Recipe(table).generate();
    grid.row_labels.push_back(planes == "great" ? "Great circles" : "Offset planes");
    grid.figures.push_back(
        {planes, planes + " planes", "", "A world map of faulted heights", height_map(sphere, false)});
    grid.figures.push_back({planes + "-mirrored", planes + " planes, mirrored", "",
                            "The same world with each place given its antipode's height, negated",
                            height_map(sphere, true)});
    table.set("size", 64);
    table.erase("seed");
    correlations.push_back(with_margin(over_seeds(table, seeds, antipodal_correlation)));
  }
  return {grid, Paragraph{fmt::format(
                    "Over {} seeds, heights correlate with their antipodes at {} with great circles, and "
                    "at {} with offset planes. What remains there comes from the very largest forms: "
                    "once a map's mean is removed, a high side implies a low one.",
                    seeds, correlations.front(), correlations.back())}};
}

}  // namespace scarp::lesson
