#include "scarp/render/shapes/waterways.hpp"

#include <numeric>

#include "scarp/gen/maths/resample.hpp"
#include "scarp/render/maths/lattice_hash.hpp"
#include "scarp/render/maths/solid_noise.hpp"

namespace scarp {
namespace {

constexpr int most_side = 2049;
constexpr int shore_samples = 2;

// A river is 2.7 A^0.35 metres wide for A in km² (Bieger et al., 2015). Mountain streams braid, and are drawn
// at twice that.
constexpr float width_of_one_square_kilometre = 2 * 2.7f;
constexpr float width_exponent = 0.35f;
constexpr float source_taper = 3;  // It has its full width by this many times a source's area.

constexpr float pool_swell = 0.3f;  // Pools and narrows, as a logarithm.
constexpr float pool_length = 16;   // Metres.

// At the sea, in widths of the river.
constexpr DeltaForm shelf_delta{.radius = 15, .arms = 4, .breadth = 1};
// Of the gravel that a torrent drops.
constexpr DeltaForm fan_delta{.radius = 8, .arms = 2, .breadth = 0.4f};
constexpr float estuary_length = 14;
constexpr float estuary_width = 7;
constexpr float lower_course = 3 * estuary_length;  // A torrent falls further than the shelf's depth in this.
constexpr float shelf_share = 0.035f;               // Of the terrain's range: no delta fills deeper water.
constexpr float tidal_share = 0.3f;     // Of that depth: above this height, the sea has drowned no valley.
constexpr float channel_depth = 0.04f;  // The same, so that the sea comes into a delta.
constexpr float least_mouth = 1.5f;     // Its area beside a source's.

// On a map, in pixels, from a source to a great river.
constexpr float thinnest_line = 0.25f;
constexpr float thickest_line = 1.7f;
constexpr float line_reach = 2;  // Samples.

Terrain surveyed(const Terrain& terrain, std::optional<float> sea) {
  const Size size = terrain.heights.size();
  const double shrink = std::min(1.0, 1.0 * most_side / std::max(size.width, size.height));
  const auto shrunk = [&](int side) { return std::max(2, static_cast<int>(std::lround(side * shrink))); };
  return {resampled(terrain.heights, terrain.domain, {shrunk(size.width), shrunk(size.height)}),
          terrain.domain, terrain.cell_size, sea};
}

Vec2 to_vec2(Point point) { return Vec2(Imath::V2d(point.x, point.y)); }

}  // namespace

Waterways::Waterways(const Terrain& terrain, std::optional<float> sea, Wetness wetness, float metres_across)
    : is_sphere_(terrain.domain == Domain::sphere), scale_(0), shift_(is_sphere_ ? -0.5f : 0), cell_(0) {
  const Terrain small = surveyed(terrain, sea);
  size_ = small.heights.size();
  scale_ = to_vec2(size_) - Vec2(is_sphere_ ? 0 : 1);
  const CellSize cell = terrain.cell_size.value_or(CellSize{});
  cell_ = Vec2(1, static_cast<float>(cell.north / cell.east)) * (metres_across / scale_.x);
  const Waters waters = waters_of(small, wetness);
  if (!waters.lake_levels.empty()) lay_lakes(waters.lake_levels, small.heights);
  lay_rivers(waters, small);
  index_reaches();
}

void Waterways::lay_lakes(const Grid<float>& levels, const Grid<float>& heights) {
  Grid<float> reached = levels;
  // Up the shores only: beyond an outlet, the ground is below the lake and dry.
  for (int y = 0; y < size_.height; ++y) {
    for (int x = 0; x < size_.width; ++x) {
      if (std::isnan(levels(x, y))) continue;
      for (int row = std::max(y - shore_samples, 0); row <= std::min(y + shore_samples, size_.height - 1);
           ++row) {
        for (int column = std::max(x - shore_samples, 0);
             column <= std::min(x + shore_samples, size_.width - 1); ++column) {
          if (std::isnan(reached(column, row)) && heights(column, row) >= levels(x, y))
            reached(column, row) = levels(x, y);
        }
      }
    }
  }
  lake_levels_ = Grid<float>(size_, -infinity);
  for (int y = 0; y + 1 < size_.height; ++y) {
    for (int x = 0; x + 1 < size_.width; ++x) {
      const auto corners = {reached(x, y), reached(x + 1, y), reached(x, y + 1), reached(x + 1, y + 1)};
      if (std::ranges::none_of(corners, [](float level) { return std::isnan(level); }))
        lake_levels_(x, y) = std::min(corners);
    }
  }
}

void Waterways::lay_rivers(const Waters& waters, const Terrain& terrain) {
  const float square_kilometres =
      scale_.x * cell_.x * scale_.y * cell_.y * (is_sphere_ ? 2 / pi : 1) / squared(1000);
  const auto width_for = [&](float area) {
    return width_of_one_square_kilometre * std::pow(area * square_kilometres, width_exponent) *
           std::sqrt(saturated((area / waters.source_area - 1) / (source_taper - 1)));
  };
  const auto swell_at = [&](const Station& station) {
    const Vec2 place = to_vec2(station.place) * cell_;
    return std::exp(pool_swell * SolidNoise::shared().at({place.x, place.y, 0}, pool_length).level);
  };
  const std::vector<Station>& stations = waters.stations;
  std::vector<float> flares(stations.size(), 1);
  if (terrain.sea_level && !is_sphere_) {
    const float shelf_depth = shelf_share * static_cast<float>(height_range(terrain.heights).span());
    for (int at = 0; at < std::ssize(stations); ++at) {
      const Station& mouth = stations[at];
      if (mouth.next == at && mouth.stem >= 0 && mouth.height <= *terrain.sea_level &&
          mouth.area >= least_mouth * waters.source_area)
        lay_mouth(stations, at, width_for(mouth.area), {terrain.heights, *terrain.sea_level, shelf_depth},
                  flares);
    }
  }
  for (const Station& upper : waters.stations) {
    const Station& lower = waters.stations[upper.next];
    if (&lower == &upper) continue;
    Vec2 along = to_vec2(lower.place) - to_vec2(upper.place);
    if (is_sphere_) along.x = std::remainder(along.x, scale_.x);
    // A side stream does not swell to the width of the river that it joins.
    const Vec2 widths(width_for(upper.area) * swell_at(upper) * flares[&upper - stations.data()],
                      width_for(std::min(lower.area, 2 * upper.area)) * swell_at(lower) *
                          std::min(flares[upper.next], 2 * flares[&upper - stations.data()] - 1));
    reaches_.push_back({to_vec2(upper.place),
                        along,
                        widths,
                        {upper.height, lower.height},
                        saturated(std::log10(upper.area / waters.source_area) / 2)});
  }
}

void Waterways::lay_mouth(const std::vector<Station>& stations, int mouth, float width, const Shelf& shelf,
                          std::span<float> flares) {
  const Vec2 place = to_vec2(stations[mouth].place);
  Vec2 inland(0);                             // Metres.
  std::vector<std::pair<int, float>> course;  // Each station, and its widths from the mouth.
  for (int up = mouth; up >= 0 && inland.length() < lower_course * width; up = stations[up].stem) {
    inland = (to_vec2(stations[up].place) - place) * cell_;
    course.emplace_back(up, inland.length() / width);
  }
  const Vec2 seaward = -inland.normalized();
  const Vec2 offshore = place + seaward * (shelf_delta.radius * width) / cell_;
  const float bed = shelf.sea - channel_depth * shelf.depth;
  if (GridCell(size_, offshore.x, offshore.y).blend_of(shelf.heights) > shelf.sea - shelf.depth)
    return lay_delta(shelf_delta, place, seaward, width, bed);
  if (stations[course.back().first].height > shelf.sea + shelf.depth)
    return lay_delta(fan_delta, place, seaward, width, bed);
  for (const auto& [up, widths] : course) {
    const float tidal = smoothstep(tidal_share * shelf.depth, 0, stations[up].height - shelf.sea);
    flares[up] = 1 + (estuary_width - 1) * std::exp(-widths / estuary_length) * tidal;
  }
}

void Waterways::lay_delta(const DeltaForm& form, const Vec2& mouth, const Vec2& seaward, float width,
                          float bed) {
  constexpr int bends = 14;
  constexpr float fan = 2.3f;  // Radians, like the next.
  constexpr float meander = 0.55f;
  const float radius = form.radius * width;
  deltas_.push_back({mouth + seaward * (0.3f * radius) / cell_, radius});
  for (int arm = 0; arm < form.arms; ++arm) {
    const LatticeHash own(static_cast<int>(deltas_.size()), arm, -1);
    Vec2 from = mouth;
    for (int bend = 0; bend < bends; ++bend) {
      const LatticeHash dice(static_cast<int>(deltas_.size()), arm, bend);
      // The arms leave together, and part as they go.
      const float turn = std::atan2(seaward.y, seaward.x) +
                         meander * std::sin(1.1f * static_cast<float>(bend) + 2 * pi * own[0]) +
                         0.6f * (dice[0] - 0.5f) +
                         fan * (static_cast<float>(arm) / static_cast<float>(form.arms - 1) - 0.5f) *
                             saturated(0.2f * static_cast<float>(bend));
      const Vec2 along = Vec2(std::cos(turn), std::sin(turn)) * (2.1f * radius / bends) / cell_;
      const auto breadth = [&](int at) {
        return width * form.breadth * (0.6f + 0.8f * own[1]) *
               (1 + 2 * squared(static_cast<float>(at) / bends));
      };
      reaches_.push_back({from, along, {breadth(bend), breadth(bend + 1)}, Vec2(bed), 0});
      from += along;
    }
  }
}

float Waterways::inside_delta(const Vec2& share) const {
  constexpr float lobes = 0.2f;  // Of its radius.
  float most = -infinity;
  for (const auto& [middle, radius] : deltas_) {
    const Vec2 away = (sample_at(share) - middle) * cell_;
    if (away.length2() > squared(4 * radius)) continue;
    const float ragged = SolidNoise::shared().at({away.x, away.y, middle.x}, radius / 7).level;
    most = std::max(most, radius * (1 + lobes * ragged) - away.length());
  }
  return most;
}

void Waterways::index_reaches() {
  buckets_ = {(size_.width - 1) / bucket_side + 1, (size_.height - 1) / bucket_side + 1};
  std::vector<std::pair<int, int>> entries;
  for (int index = 0; index < std::ssize(reaches_); ++index) {
    const Reach& reach = reaches_[index];
    const Vec2 middle = reach.from + reach.along / 2;
    const float metres =
        std::max((0.5f + bank_widths) * std::max(reach.widths.x, reach.widths.y), line_reach * cell_.y);
    const Vec2 margin = Vec2(metres) / metres_per_sample(middle.y) + Vec2(reach.along.length() / 2);
    const int first = bucket_at(static_cast<int>(middle.x - margin.x), static_cast<int>(middle.y - margin.y));
    const int last = bucket_at(static_cast<int>(middle.x + margin.x), static_cast<int>(middle.y + margin.y));
    for (int row = first / buckets_.width; row <= last / buckets_.width; ++row) {
      for (int column = first % buckets_.width; column <= last % buckets_.width; ++column)
        entries.emplace_back(row * buckets_.width + column, index);
    }
  }
  std::ranges::sort(entries);
  starts_.assign(buckets_.area() + 1, 0);
  for (const auto& [bucket, index] : entries) {
    ++starts_[bucket + 1];
    members_.push_back(index);
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
}

Vec2 Waterways::metres_per_sample(float row) const {
  constexpr float narrowest = 0.05f;
  return {cell_.x * (is_sphere_ ? std::max(std::sin(pi * (row + 0.5f) / scale_.y), narrowest) : 1), cell_.y};
}

Riverside Waterways::nearest(const Vec2& sample, int bucket) const {
  const Vec2 metres = metres_per_sample(sample.y);
  Riverside best{infinity, 0, 0, 0, 0, Vec2(0), 0};
  for (int member = starts_[bucket]; member < starts_[bucket + 1]; ++member) {
    const Reach& reach = reaches_[members_[member]];
    const Vec2 away = (sample - reach.from) * metres;
    const Vec2 along = reach.along * metres;
    const float length_squared = along.length2() + 1e-12f;
    const float share = saturated(away.dot(along) / length_squared);
    const float width = blend(reach.widths.x, reach.widths.y, share);
    const float gap = std::sqrt((away - along * share).length2()) - width / 2;
    if (gap >= best.gap) continue;
    best = {gap,
            width,
            blend(reach.heights.x, reach.heights.y, share),
            (reach.heights.x - reach.heights.y) / std::sqrt(length_squared),
            reach.size,
            reach.from * metres + along * share,
            std::copysign(gap + width / 2, along.cross(away))};
  }
  return best;
}

float Waterways::drawn_river(const Vec2& share, float width) const {
  const std::optional<Riverside> river = river_near(share);
  if (!river) return 0;
  const float pixel = std::max(width * scale_.x * cell_.x, 1e-6f);
  const float line = std::min(blend(thinnest_line, thickest_line, river->size) * pixel, line_reach * cell_.y);
  const float breadth = std::max(line, river->width) / pixel;
  const float from_middle = (river->gap + river->width / 2) / pixel;
  return std::min(saturated(breadth / 2 + 0.5f - from_middle), breadth);
}

}  // namespace scarp
