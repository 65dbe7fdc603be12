#include "scarp/render/shapes/surround.hpp"

#include "scarp/core/parallel.hpp"
#include "scarp/render/maths/sampler.hpp"

namespace scarp {
namespace {

constexpr float outer_scale = 24;
constexpr int min_ring_points = 1024;
constexpr std::size_t most_far_points = 6000;  // Round a ring. More would be finer than a pixel.

/// Once round the edge, and back to the start.
std::vector<Vec3> edge_of(const HeightField& relief) {
  const int last_column = relief.size().width - 1;
  const int last_row = relief.size().height - 1;
  std::vector<Vec3> corners;
  for (int column = 0; column < last_column; ++column) corners.push_back(relief.vertex(column, 0));
  for (int row = 0; row < last_row; ++row) corners.push_back(relief.vertex(last_column, row));
  for (int column = last_column; column > 0; --column) corners.push_back(relief.vertex(column, last_row));
  for (int row = last_row; row >= 0; --row) corners.push_back(relief.vertex(0, row));

  const int pieces = min_ring_points / static_cast<int>(corners.size()) + 1;
  std::vector<Vec3> edge = {corners.front()};
  for (std::size_t next = 1; next < corners.size(); ++next) {
    for (int piece = 1; piece < pieces; ++piece) {
      edge.push_back(blend(corners[next - 1], corners[next], static_cast<float>(piece) / pieces));
    }
    edge.push_back(corners[next]);
  }
  return edge;
}

/// How far out each ring is. They start a cell apart; distant ground is seen edge on and needs few.
std::vector<float> ring_offsets(float first_step) {
  std::vector<float> offsets = {0};
  while (offsets.back() < outer_scale)
    offsets.push_back(offsets.back() + first_step + 0.011f * offsets.back());
  return offsets;
}

/// None is below `datum`, or wearing them would move a coast.
Span summits_of(const Grid<float>& heights, float datum) {
  constexpr int rarity = 40;
  std::vector<float> sorted(heights.values().begin(), heights.values().end());
  const auto knee = sorted.end() - 1 - std::ssize(sorted) / rarity;
  std::ranges::nth_element(sorted, knee);
  return {std::max(*knee, datum), std::max(*std::max_element(knee, sorted.end()), datum)};
}

/// A sine wave with a period of 1.
float wave(float phase) { return wound(phase).y; }

/// Reflects into -half…half.
float folded(float x, float half) {
  const float phase = (x + half) / (4 * half);
  return half * (1 - 4 * std::abs(phase - std::floor(phase) - 0.5f));
}

}  // namespace

Surround::Surround(const HeightField& relief, std::optional<float> sea)
    : relief_(relief),
      stand_in_(relief.coarse_heights(257)),
      datum_(sea.value_or(0)),
      summits_(summits_of(stand_in_, datum_)) {
  std::vector<Vec3> edge = edge_of(relief);
  is_island_ = sea && std::ranges::none_of(edge, [&](const Vec3& point) { return point.z > *sea; });
  std::vector<float> offsets = ring_offsets(std::max(8.f / static_cast<float>(edge.size()), 1e-3f));
  if (is_island_) std::erase_if(offsets, [](float offset) { return offset > 1; });

  const Vec2 half = relief.transform().half_extent;
  reach_ = half.x + offsets.back();
  for (std::span<const float> rest = offsets; rest.size() > 1;) {
    // It thins once its rings are as far apart as its points would then be.
    const bool thins = edge.size() > most_far_points;
    const float spacing = 16.f / static_cast<float>(edge.size());
    std::size_t last = thins ? 1 : rest.size() - 1;
    while (last + 1 < rest.size() && rest[last] - rest[last - 1] < spacing * (1 + rest[last])) ++last;
    PointGrid& sheet = sheets_.emplace_back(Size{static_cast<int>(edge.size()), static_cast<int>(last) + 1});
    parallel_for(sheet.size().height, [&](int ring) {
      for (int i = 0; i < sheet.size().width; ++i) {
        const float x = edge[i].x * (1 + rest[ring] / half.x);
        const float y = edge[i].y * (1 + rest[ring] / half.y);
        sheet(i, ring) = rest[ring] == 0 ? edge[i] : Vec3(x, y, height_at(x, y));
      }
    });
    rest = rest.subspan(last);
    if (!thins) break;
    // The points that the next sheet drops lie on its edges, so that no crack opens between the two.
    const int ring = sheet.size().height - 1;
    std::vector<Vec3> thinned;
    for (int i = 0; i < sheet.size().width; ++i) {
      if (i % 2 == 0 || i + 1 == sheet.size().width) {
        thinned.push_back(edge[i]);
      } else {
        sheet(i, ring) = (sheet(i - 1, ring) + sheet(i + 1, ring)) / 2;
      }
    }
    edge = std::move(thinned);
  }
}

float Surround::distance_outside(float x, float y) const {
  const Vec2 half = relief_.transform().half_extent;
  return std::sqrt(squared(std::max(std::abs(x) - half.x, 0.f)) +
                   squared(std::max(std::abs(y) - half.y, 0.f)));
}

Vec2 Surround::source_of(float x, float y) const {
  const Vec2 half = relief_.transform().half_extent;
  if (is_island_) return {std::clamp(x, -half.x, half.x), std::clamp(y, -half.y, half.y)};
  const float outside = distance_outside(x, y);
  const float bend = 0.55f * outside / (outside + 0.7f);
  return {folded(x + bend * wave(0.17f * y + 0.08f * x + 0.1f), half.x),
          folded(y + bend * wave(0.19f * x - 0.07f * y + 0.3f), half.y)};
}

float Surround::height_at(float x, float y) const {
  const Vec2 source = source_of(x, y);
  float height = relief_.height_at(source.x, source.y);
  if (std::isnan(height)) {
    const Vec2 share = relief_.share_at(source.x, source.y);
    height = lookup(stand_in_, share.x, share.y);
  }
  return height_from(height, x, y);
}

float Surround::height_from(float height, float x, float y) const {
  const float outside = distance_outside(x, y);
  if (is_island_) return height - 0.6f * squared(outside) / (outside + 0.1f);
  // Lower than its model, so that the terrain itself stands out; the far ranges rise again.
  const float swell = wave(0.13f * x + 0.05f * y + 0.2f) * wave(0.11f * y - 0.04f * x + 0.35f);
  const float scale = 0.45f + (0.35f + 0.2f * swell) * smoothstep(1.2f, 3.5f, outside);
  // A lone summit would be known again in every copy, so each is worn down by its own share.
  constexpr Span summit_wears{0.35f, 0.72f};
  const float excess = std::max(height - summits_.enter, 0.f);
  const float wear = excess > 0 ? blend(summit_wears, 0.5f + wave(0.21f * x - 0.16f * y) / 2) *
                                      squared(excess) / (excess + (summits_.leave - summits_.enter) / 8)
                                : 0;
  return blend(height, datum_ + (height - wear - datum_) * scale, smoothstep(0, 0.6f, outside));
}

Vec3 Surround::normal_at(float x, float y, float reach) const {
  const float here = height_at(x, y);
  return unit({here - height_at(x + reach, y), here - height_at(x, y + reach), reach});
}

}  // namespace scarp
