#include "scarp/gen/cutting.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "scarp/core/features/features.hpp"
#include "scarp/core/heights/placement.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/core/paths.hpp"
#include "scarp/gen/maths/resample.hpp"

namespace scarp {

Terrain cropped_plane(const Terrain& whole, const Extent& crop) {
  Terrain part = windowed(whole, {crop});
  const Point corner = MapFrame(whole).sample_at(MapPoint{crop.west, crop.north});
  constexpr double edge = 0.5 + crop_tolerance;
  part.tilings = whole.tilings;
  for (Tiling& tiling : part.tilings) {
    tiling.origin.x -= std::max(0.0, std::floor(corner.x + edge));
    tiling.origin.y -= std::max(0.0, std::floor(corner.y + edge));
  }
  return part;
}

void clip(Terrain& terrain, const std::filesystem::path& file) {
  const OverlayFeatures found = read_features(file, {}, MapFrame(terrain));
  if (found.areas.empty())
    refuse(fmt::format("terrain.clip needs areas, and {} has only points or lines", unmarked(file).string()));
  const Size size = terrain.heights.size();
  parallel_for(size.height, [&](int y) {
    std::vector<Point> samples(size.width);
    for (int x = 0; x < size.width; ++x) samples[x] = {1. * x, 1. * y};
    const std::vector<int> holders = found.holders_of(samples);
    for (int x = 0; x < size.width; ++x) {
      if (holders[x] >= 0) continue;
      terrain.heights(x, y) = NAN;
      for (auto& [name, layer] : terrain.layers) layer.values(x, y) = NAN;
    }
  });
  if (std::ranges::all_of(terrain.heights.values(), [](float height) { return std::isnan(height); }))
    refuse(fmt::format("the areas of {} hold none of the terrain's heights", unmarked(file).string()));
}

}  // namespace scarp
