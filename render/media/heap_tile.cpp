#include "scarp/render/media/heap_tile.hpp"

#include "scarp/core/parallel.hpp"
#include "scarp/render/maths/sampler.hpp"
#include "scarp/render/media/billows.hpp"

namespace scarp {
namespace {

// In thicknesses.
constexpr float tallest = 0.72f;  // Before billows.
constexpr float flattest = 0.5f;
constexpr float undercut = 0.025f;  // The height at which a cloud is widest.
constexpr float most_bulge = 0.9f;  // A deck is too thin for round billows.

constexpr float squat = 1.25f;  // The largest billows are this much wider than tall.

/// Noise of deviation 1 that repeats with the tile: a few waves make fair and foul regions, and many more
/// make single clouds.
Voxels weather_map(std::uint64_t seed) {
  constexpr int wave_count = 240;
  constexpr float fewest_turns = 1.5f;
  constexpr float most_turns = 21;
  Voxels map(HeapTile::side, 1);
  std::array<float, HeapTile::side> sine{};
  for (int step = 0; step < HeapTile::side; ++step)
    sine[step] = on_circle(static_cast<float>(step) / HeapTile::side).y * std::sqrt(2.f / wave_count);
  for (int wave = 0; wave < wave_count; ++wave) {
    const auto die = [&](int which) { return static_cast<float>(uniform(hash(seed, wave, which))); };
    const Imath::V2i turns(on_circle(die(0)) *
                           (fewest_turns * std::pow(most_turns / fewest_turns, std::pow(die(1), 0.7f))));
    const auto phase = static_cast<int>(die(2) * HeapTile::side);
    for (int y = 0; y < HeapTile::side; ++y) {
      for (int x = 0; x < HeapTile::side; ++x)
        map(x, y, 0) += sine[(phase + turns.x * x + turns.y * y) & (HeapTile::side - 1)];
    }
  }
  return map;
}

/// Dry air mixes into a narrow tower and stops it, so a cloud rises only where it is broad a little below.
void remove_chimneys(Voxels& inside) {
  // In cells.
  constexpr std::array<Imath::V2i, 8> ring = {
      {{3, 0}, {2, 2}, {0, 3}, {-2, 2}, {-3, 0}, {-2, -2}, {0, -3}, {2, -2}}};
  constexpr int ring_drop = 3;
  constexpr int lowest_tower = 7;
  for (int z = lowest_tower; z < HeapTile::storeys; ++z) {
    parallel_for(HeapTile::side, [&](int y) {
      for (int x = 0; x < HeapTile::side; ++x) {
        float sum = 0;
        for (const Imath::V2i& step : ring) sum += inside(x + step.x, y + step.y, z - ring_drop);
        inside(x, y, z) = std::min(inside(x, y, z), sum / ring.size());
      }
    });
  }
}

}  // namespace

HeapTile::HeapTile(const CloudLayer& layer, const HeapShape& shape, float extinction)
    : base_(layer.base),
      cells_per_unit_(Vec3(side / shape.tile, side / shape.tile, storeys - 1) / layer.thickness),
      inside_(side, storeys) {
  heap(layer, shape, extinction);
  if (shape.entrainment == Entrainment::strong) remove_chimneys(inside_);
  inside_ = as_distances(inside_, cell_size());
  centre_on_terrain(layer, extinction);
}

Vec3 HeapTile::from_middle(const Imath::V3i& cell) const {
  const auto nearest = [](int index, float middle) {
    return static_cast<float>(((index - static_cast<int>(middle) + side / 2) & (side - 1)) - (side >> 1));
  };
  return Vec3(nearest(cell.x, origin_.x), nearest(cell.y, origin_.y), static_cast<float>(cell.z)) *
         cell_size();
}

void HeapTile::heap(const CloudLayer& layer, const HeapShape& shape, float extinction) {
  const Billows& billows = Billows::shared();
  const Voxels weather = weather_map(layer.seed);
  // A whole number of blocks of billows, so that the tile has no seam.
  const float billows_across = Billows::across * std::round(shape.tile / shape.billow / Billows::across);
  const float billow = shape.tile / billows_across;
  const float turret_scale =
      std::ceil(billows_across / Billows::across / 2) * Billows::across / billows_across;
  const float bulge = std::min(plumpness * billow, most_bulge);
  const Vec3 shift = Vec3(1, 2, 3) * static_cast<float>(Billows::across * uniform(hash(layer.seed)));
  const Vec2 downwind =
      on_circle(static_cast<float>(uniform(hash(layer.seed, 1)))) * (shape.lean * side / shape.tile);
  const auto rise_at = [&](int x, int y, int z) {
    const Vec2 foot = Vec2(Imath::V2i(x, y)) - downwind * (static_cast<float>(z) / (storeys - 1));
    return shape.rise * weather.at({foot.x, foot.y, 0});
  };
  // A column must reach this far inside to cast a shadow.
  const float least = 0.35f / (extinction * layer.thickness);
  std::vector<float> fullest(weather.values().size(), -infinity);
  parallel_for(side, [&](int y) {
    for (int x = 0; x < side; ++x) {
      float& most = fullest[y * side + x];
      for (int z = 0; z < storeys; ++z) {
        const float up = static_cast<float>(z) / (storeys - 1);
        const Vec2 place = Vec2(Imath::V2i(x, y)) * (billows_across / side);
        // Billows grow as they rise, and so leave a cloud standing on its base.
        const Vec3 at(place.x, place.y, up * squat / billow);
        const float turret =
            shape.turrets * smoothstep(0, 1.5f * billow, up) * billows.at(at * turret_scale - shift);
        inside_(x, y, z) =
            bulge * (blend(0.15f, 1.f, smoothstep(0, billow, up)) * billows.at(at + shift) + turret) -
            shape.taper * (std::hypot(up - undercut, undercut) - undercut);
        if (up > base_height) most = std::max(most, (inside_(x, y, z) - least) / flattest + rise_at(x, y, z));
      }
    }
  });
  const float level = covering_level(std::move(fullest), layer.coverage, undercut);
  parallel_for(side, [&](int y) {
    for (int x = 0; x < side; ++x) {
      for (int z = 0; z < storeys; ++z) {
        const float rise = rise_at(x, y, z) - level;
        // Small clouds are flat, and only broad ones tower.
        const float lift = rise * blend(flattest, 0.8f, smoothstep(0, tallest, rise));
        const float top = lift > 0 ? lift / std::sqrt(1 + squared(lift / tallest)) : lift;
        inside_(x, y, z) = (inside_(x, y, z) + top) * layer.thickness;
      }
    }
  });
}

/// The terrain lies under a small part of the tile, so it takes the part that has the tile's own coverage.
void HeapTile::centre_on_terrain(const CloudLayer& layer, float extinction) {
  constexpr int tries = 200;
  constexpr int across = 32;
  Grid<float> is_covered({side, side});
  for (int index = 0; index < side * side; ++index) {
    const int x = index % side;
    const int y = index / side;
    float depth = 0;
    for (int z = 2; z < storeys; ++z) depth += saturated(0.5f + inside_(x, y, z) * cells_per_unit_.z);
    is_covered(x, y) = depth * extinction / cells_per_unit_.z > std::numbers::ln2 ? 1 : 0;
  }
  float least_error = infinity;
  for (int attempt = 0; attempt < tries; ++attempt) {
    const Imath::V2i middle(static_cast<int>(hash(layer.seed, attempt) % side),
                            static_cast<int>(hash(attempt, layer.seed) % side));
    float share = 0;
    for (int index = 0; index < across * across; ++index) {
      const Vec2 place = (Vec2(Imath::V2i(index % across, index / across)) * 2 + Vec2(1 - across)) / across;
      const Imath::V2i cell(place * layer.half_extent * cells_per_unit_.x + Vec2(middle) + Vec2(side + 0.5f));
      share += is_covered(cell.x & (side - 1), cell.y & (side - 1)) / (across * across);
    }
    if (const float error = std::abs(share - layer.coverage); error < least_error) {
      least_error = error;
      origin_ = Vec3(Imath::V3i(middle.x, middle.y, 0));
    }
  }
}

}  // namespace scarp
