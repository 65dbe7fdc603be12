#include "scarp/render/film/exposure.hpp"

namespace scarp {
namespace {

constexpr int first_adaptive_run = 4;

Grid<Sample> measured(const View& view, const Tile& tile, SampleRun run) {
  Grid<Sample> samples(tile.size);
  for (int y = 0; y < tile.size.height; ++y) {
    for (int x = 0; x < tile.size.width; ++x)
      samples(x, y) = view.measure({tile.left + x, tile.top + y}, run);
  }
  return samples;
}

/// Doubles the samples until the tile is quiet enough. Half the difference between the earlier and the later
/// half measures the error of their mean. It reads high, since Sobol halves make up for each other.
Grid<Sample> measured_to_noise(const View& view, const Tile& tile, double noise, int most) {
  int taken = std::min(first_adaptive_run, most);
  Grid<Sample> mean = measured(view, tile, {0, taken});
  while (taken < most) {
    const int more = std::min(taken, most - taken);
    const Grid<Sample> later = measured(view, tile, {taken, more});
    taken += more;
    const float share = static_cast<float>(more) / static_cast<float>(taken);
    double squares = 0;
    for (std::size_t i = 0; i < tile.size.area(); ++i) {
      Sample change = later.values()[i];
      change.add(mean.values()[i], -1);
      squares += squared(luminance(change.radiance) / 2);
      mean.values()[i].add(change, share);
    }
    if (squares <= noise * noise * static_cast<double>(tile.size.area())) break;
  }
  return mean;
}

}  // namespace

void expose(const View& view, const ImageSettings& image, const Tile& tile, Film& film) {
  const Grid<Sample> samples = image.noise ? measured_to_noise(view, tile, *image.noise, image.samples)
                                           : measured(view, tile, {0, image.samples});
  for (int y = 0; y < tile.size.height; ++y) {
    for (int x = 0; x < tile.size.width; ++x) {
      const auto record = [&](Image& layer, const Vec3& value, float alpha) {
        // Sums of weights miss 1 by a rounding, which would make an opaque picture need an alpha channel.
        if (!layer.empty())
          layer(tile.left + x, tile.top + y) = {value.x, value.y, value.z, alpha > 0.99999f ? 1 : alpha};
      };
      const Sample& sample = samples(x, y);
      record(film.radiance, sample.radiance, sample.alpha);
      record(film.depth, Vec3(sample.solid > 0 ? sample.depth / sample.solid : 0), sample.solid);
      record(film.normal, sample.normal, sample.solid);
      record(film.albedo, sample.albedo, sample.solid);
    }
  }
}

}  // namespace scarp
