// What the path-traced views share: a tile's samples, dealt out in packets and summed.
#pragma once

#include "scarp/render/light/paths.hpp"
#include "scarp/render/views/view.hpp"

namespace scarp {

/// Where a packet's light goes.
template <DiffuseWorld World>
struct Sums {
  std::span<Sample> pixels;
  Paths<World> paths;
};

/// The mean of a run of samples in each pixel of a tile. `plain(pixel)` gives the value of a pixel that
/// needs no rays, if it is one, and `trace(packet, sums)` adds up a packet of the other pixels' samples.
template <DiffuseWorld World, class Plain, class Trace>
Grid<Sample> path_traced(const World& world, const ImageSettings& image, const Tile& tile, SampleRun run,
                         const Plain& plain, const Trace& trace) {
  Grid<Sample> means(tile.size);
  std::vector<Sample> pixel_sums(tile.size.area());
  Sums<World> sums{
      pixel_sums,
      {world, image.bounces, tile.size.area(), hash(image.seed + run.first, tile.left, tile.top)}};
  const auto spread = [&](float u) {
    if (image.filter == PixelFilter::box) return u - 0.5f;
    return std::copysign(1 - std::sqrt(1 - std::abs(2 * u - 1)), u - 0.5f);
  };

  std::vector<int> traced;
  std::vector<Sampler> samplers;
  samplers.reserve(tile.size.area());  // The packet points into it.
  SamplePacket packet;
  for (int index = 0; index < std::ssize(pixel_sums); ++index) {
    const Pixel pixel = tile.pixel(index);
    if (const std::optional<Sample> value = plain(pixel)) {
      means.values()[index] = *value;
      continue;
    }
    traced.push_back(index);
    Sampler& sampler = samplers.emplace_back(image.seed, pixel.column, pixel.row);
    for (int sample = run.first; sample < run.first + run.count; ++sample) {
      sampler.start(sample);
      const Vec2 u = sampler.stratified(Choice::film);
      packet.lanes[packet.count] = {&sampler, sample, index, pixel.centre() + Vec2(spread(u.x), spread(u.y))};
      if (++packet.count < packet_size) continue;
      trace(packet, sums);
      packet.count = 0;
    }
  }
  if (packet.count > 0) trace(packet, sums);

  const std::vector<Rgb>& bounced = sums.paths.finish();
  // Divided, not scaled, so that full coverage comes to exactly 1.
  const auto count = static_cast<float>(run.count);
  for (const int index : traced) {
    const Sample& sum = pixel_sums[index];
    means.values()[index] = {(sum.radiance + bounced[index]) / count,
                             sum.alpha / count,
                             sum.normal / count,
                             sum.albedo / count,
                             sum.depth / count,
                             sum.solid / count};
  }
  return means;
}

}  // namespace scarp
