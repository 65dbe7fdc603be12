// A raster's samples in another order. Nothing is read until it is asked for.
#include <algorithm>

#include "scarp/core/rasters/formats.hpp"
#include "scarp/core/rasters/void_watch.hpp"

namespace scarp {
namespace {

using Rearrangement = std::function<Grid<float>(const SampleReader& stored, SampleWindow window)>;

void rearrange(Raster& raster, const Rearrangement& samples, const std::function<void(Raster&)>& likewise) {
  for (Band& band : raster.bands) {
    band.read = std::bind_front(samples, band.read);
    if (band.mask) band.mask = std::bind_front(samples, band.mask);
  }
  if (!raster.overview) return;
  raster.overview = [stored = raster.overview, likewise](double reduction) {
    std::optional<Raster> coarse = stored(reduction);
    if (coarse) likewise(*coarse);
    return coarse;
  };
}

}  // namespace

void transpose(Raster& raster) {
  const auto samples = [](const SampleReader& stored, SampleWindow window) {
    const Grid<float> columns = stored({window.top, window.left, {window.size.height, window.size.width}});
    Grid<float> rows(window.size);
    for (int y = 0; y < rows.height(); ++y) {
      for (int x = 0; x < rows.width(); ++x) rows(x, y) = columns(y, x);
    }
    return rows;
  };
  rearrange(raster, samples, transpose);
  std::swap(raster.size.width, raster.size.height);
  if (!raster.transform) return;
  GeoTransform& terms = *raster.transform;
  std::swap(terms[1], terms[2]);
  std::swap(terms[4], terms[5]);
}

void flip(Raster& raster, bool columns, bool rows) {
  if (!columns && !rows) return;
  const auto samples = [=, whole = raster.size](const SampleReader& stored, SampleWindow window) {
    const auto [width, height] = window.size;
    Grid<float> part = stored({columns ? whole.width - window.left - width : window.left,
                               rows ? whole.height - window.top - height : window.top, window.size});
    for (int y = 0; rows && y < height / 2; ++y)
      std::ranges::swap_ranges(part.row(y), part.row(height - 1 - y));
    for (int y = 0; columns && y < height; ++y) std::ranges::reverse(part.row(y));
    return part;
  };
  rearrange(raster, samples, [=](Raster& coarse) { flip(coarse, columns, rows); });
  if (!raster.transform) return;
  for (const int origin : {0, 3}) {
    GeoTransform& terms = *raster.transform;
    const auto reverse = [&](double& step, int count) {
      terms.at(origin) += step * count;
      step = -step;
    };
    if (columns) reverse(terms.at(origin + 1), raster.size.width);
    if (rows) reverse(terms.at(origin + 2), raster.size.height);
  }
}

void resample_columns(Raster& raster, const std::vector<double>& places) {
  if (places.empty()) return;
  for (Band& band : raster.bands) {
    // Bytes and palettes hold classes, which must not be mixed.
    const bool mixes = !band.type.ends_with('1') && band.palette.empty();
    band.read = [stored = band, places, mixes](SampleWindow window) {
      const auto wanted = std::span(places).subspan(window.left, window.size.width);
      const auto left = static_cast<int>(wanted.front());
      const Grid<float> from = stored.samples(
          {left, window.top, {static_cast<int>(std::ceil(wanted.back())) - left + 1, window.size.height}});
      Grid<float> samples(window.size);
      for (int y = 0; y < samples.height(); ++y) {
        for (int x = 0; x < samples.width(); ++x) {
          const float west = from(static_cast<int>(wanted[x]) - left, y);
          const float east = from(static_cast<int>(std::ceil(wanted[x])) - left, y);
          const double share = wanted[x] - std::floor(wanted[x]);
          const bool is_data =
              !std::isnan(west + east) && !is_usual_void_mark(west) && !is_usual_void_mark(east);
          samples(x, y) = mixes && is_data ? static_cast<float>(west + share * (east - west))
                                           : (share < 0.5 ? west : east);
        }
      }
      return samples;
    };
    band.mask = {};
    band.nodata = {};
  }
  raster.size.width = static_cast<int>(places.size());
  raster.overview = {};
}

}  // namespace scarp
