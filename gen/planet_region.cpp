#include "scarp/gen/planet_region.hpp"

#include <fmt/core.h>

#include <cmath>

#include "scarp/gen/maths/portable.hpp"
#include "scarp/gen/measure/quantile.hpp"
#include "scarp/gen/recipe.hpp"

namespace scarp {

Extent checked_region(const Value& table, Extent crop) {
  if (crop.east < crop.west) crop.east += 360;
  const double span = crop.east - crop.west;
  if (crop.south < -90 || crop.north > 90 || std::abs(crop.west) > 360 || span <= 0 || span > 360) {
    refuse_key(table, "crop",
               "a crop of a sphere is west, south, east and north in degrees, within 90 of the equator and "
               "at most 360 wide");
  }
  return crop;
}

double region_aspect(const Extent& region) {
  return (region.east - region.west) * portable::turn((region.south + region.north) / 720).cos /
         (region.north - region.south);
}

Georeference region_place(const Extent& region, Size size) {
  return {region.west,
          region.north,
          (region.east - region.west) / size.width,
          (region.north - region.south) / size.height,
          "",
          true};
}

Terrain planet_region(const Algorithm& algorithm, const Request& request,
                      std::optional<double> sea_coverage) {
  const Extent region = request.region.value_or(Extent());
  const auto [width, height] = request.size;
  Terrain terrain = algorithm.generate(request);
  terrain.domain = Domain::plane;
  terrain.georeference = region_place(region, request.size);
  if (sea_coverage) terrain.sea_level.reset();
  if (!terrain.sea_level && sea_coverage != 0)
    terrain.sea_level = area_quantile(algorithm.generate({request.seed, planet_survey}).heights,
                                      Domain::sphere, sea_coverage.value_or(planet_sea_coverage));

  constexpr double visible_stretch = 0.02;
  const double true_width = region_aspect(region) * height;
  if (std::abs(width - true_width) > 1 + region_aspect(region) + visible_stretch * width) {
    terrain.notes.push_back(
        fmt::format("At {}x{} the region is stretched; {:.0f}x{}, or one number, gives its true shape.",
                    width, height, true_width, height));
  }
  return terrain;
}

}  // namespace scarp
