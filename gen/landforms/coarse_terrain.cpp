#include "scarp/gen/landforms/coarse_terrain.hpp"

#include "scarp/core/heights/holes.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/gen/maths/blur.hpp"
#include "scarp/gen/maths/resample.hpp"
#include "scarp/gen/maths/spline.hpp"
#include "scarp/gen/maths/tile.hpp"
#include "scarp/gen/measure/quantile.hpp"

namespace scarp {
namespace {

constexpr int most_cells = 256;  // Along the longer side.
constexpr double side_per_relief = 5;
constexpr double plain_share = 0.04;  // Of the area, as in the erosion filter.

/// The mean of the heights under each sample of a smaller raster.
Grid<float> downsampled(const Grid<float>& heights, Domain domain, Size size) {
  const int taps = heights.size() == size ? 1 : 4;  // Each way. The same at every size, as are their places.
  Grid<float> result(size);
  parallel_for(size.height, [&](int y) {
    for (int x = 0; x < size.width; ++x) {
      double sum = 0;
      for (int down = 0; down < taps; ++down) {
        for (int across = 0; across < taps; ++across) {
          const Point tap{x + (across + 0.5) / taps - 0.5, y + (down + 0.5) / taps - 0.5};
          sum += interpolated(heights, domain, corresponding(tap, size, heights.size(), domain));
        }
      }
      result(x, y) = static_cast<float>(sum / (taps * taps));
    }
  });
  return result;
}

}  // namespace

CoarseTerrain::CoarseTerrain(const Terrain& terrain, const Request& request)
    : full_size_(terrain.heights.size()),
      domain_(terrain.domain),
      is_tile_(request.tile),
      seed_(request.seed) {
  const HeightRange range = height_range(terrain.heights);
  const CellSize ground = terrain.cell_size.value_or(CellSize{});
  const int rim = domain_ == Domain::plane ? 1 : 0;  // A plane has one more sample than it has cells.
  const double east = (full_size_.width - rim) * ground.east;
  const double north = (full_size_.height - rim) * ground.north;
  const double longer = std::max(east, north);
  const int cells = std::min(std::max(full_size_.width, full_size_.height) - rim, most_cells);
  const auto samples = [&](double length) {
    return std::max(static_cast<int>(std::lround(cells * length / longer)), 1) + rim;
  };
  lowest_ = range.min;
  side_ = terrain.cell_size ? longer : side_per_relief * range.span();
  cell_ = 1 / static_cast<float>(cells);
  relief_ = static_cast<float>(height_of(range.max));

  heights_ = downsampled(terrain.heights, domain_, {samples(east), samples(north)});
  if (is_tile_) heights_ = one_period(heights_);
  outlets_ = Grid<std::uint8_t>(heights_.size());
  for (std::size_t n = 0; n < heights_.values().size(); ++n) {
    heights_.values()[n] = static_cast<float>(height_of(heights_.values()[n]));
    outlets_.values()[n] = std::isnan(heights_.values()[n]) ? 1 : 0;
  }
  if (std::ranges::count(outlets_.values(), 0) == 0) heights_(0, 0) = 0;
  fill_holes(heights_, domain_);
  base_ = terrain.sea_level ? static_cast<float>(height_of(*terrain.sea_level))
                            : area_quantile(heights_, domain_, plain_share);
  const float shore = std::max(base_, height_range(heights_).min);
  for (int y = 0; y < heights_.height(); ++y) {
    for (int x = 0; x < heights_.width(); ++x) {
      const bool is_edge = domain_ == Domain::plane && (at(x - 1, y - 1) < 0 || at(x + 1, y + 1) < 0);
      if (is_edge || heights_(x, y) <= shore) outlets_(x, y) = 1;
    }
  }
}

CoarseTerrain::Streams CoarseTerrain::streams(Grid<float> heights) const {
  Streams streams{std::move(heights), Drainage(outlets_, domain_, seed_, is_tile_)};
  streams.drainage.fill_hollows(streams.filled);
  streams.drainage.route(streams.filled);
  return streams;
}

Grid<float> CoarseTerrain::smoothed(const Grid<float>& values, double sigma) const {
  if (!is_tile_) return blurred(values, domain_, sigma);
  return one_period(blurred_tile(repeated(values, {values.width() + 1, values.height() + 1}), sigma));
}

Grid<float> CoarseTerrain::upsampled(const Grid<float>& values) const {
  return SplineUpsampler(values.size(), full_size_, domain_, is_tile_)(values);
}

}  // namespace scarp
