#include "scarp/render/surfaces/current.hpp"

#include "scarp/render/maths/solid_noise.hpp"

namespace scarp {
namespace {

/// Its breadth and wandering are in widths of the river.
struct RiverThread {
  float breadth;
  float wander;
  float bend_size;
};
constexpr std::array river_threads = {RiverThread{0.42f, 0.3f, 8}, RiverThread{0.17f, 0.55f, 6},
                                      RiverThread{0.1f, 0.6f, 4}};

/// From 1 in the middle of a thread to 0 at its edge, and below that on the gravel. `ragged` is noise.
float thread_depth(const Riverside& river, float fall, float flow, float ragged) {
  constexpr float braiding_fall = 0.004f;
  constexpr Span braided_widths{70, 35};  // An estuary is full.
  constexpr Span gorge_falls{0.1f, 0.4f};
  constexpr Span drying_falls{0.05f, 0.2f};
  constexpr float steep_drying = 2;
  constexpr float raggedness = 0.05f;
  constexpr float breadth_variety = 0.45f;  // A logarithm.
  constexpr float widest_bend = 1.5f;       // Deviations.
  const float braiding = smoothstep(0, braiding_fall, fall) * smoothstep(braided_widths, river.width);
  const float freedom = braiding * (1 - smoothstep(gorge_falls, fall) / 2);
  const float across = river.aside / river.width + raggedness * ragged;
  const float fullness = 1 - (1 - flow) * blend(1.f, steep_drying, smoothstep(drying_falls, fall));
  if (fullness <= 0) return -1;
  float most = -infinity;
  for (const auto& [breadth, wander, bend_size] : river_threads) {
    const SolidNoise::Value bend = SolidNoise::shared().at({river.middle.x, river.middle.y, 0}, bend_size);
    const float course = freedom * wander * std::clamp(bend.level, -widest_bend, widest_bend);
    most = std::max(
        most, 1 - 2 * std::abs(across - course) /
                      blend(1.f, fullness * breadth * std::exp(breadth_variety * bend.slope.z), braiding));
  }
  return most;
}

}  // namespace

std::optional<Current> current_at(const Water& water, const Riverside& river, float fall, float flow,
                                  const Rgb& bed, const Vec3& place, float footprint) {
  constexpr float pool_size = 3;
  constexpr float riffle_size = 0.7f;
  constexpr float current_waves = 0.1f;
  constexpr float cascade_fall = 0.5f;
  constexpr Span white_churns{1.05f, 2.65f};
  constexpr float thickest_foam = 0.85f;
  constexpr float wet_stones = 0.4f;  // Their albedo, beside that of dry ones.
  constexpr float silt_paleness = 1.3f;
  constexpr float bubbles = 0.15f;
  if (river.gap >= 1.2f * river.width || river.width == 0) return std::nullopt;
  const SolidNoise::Value eddy = SolidNoise::shared().seen_at(place, pool_size, footprint);
  const SolidNoise::Value riffle = SolidNoise::shared().seen_at(place, riffle_size, footprint);
  const float depth = thread_depth(river, fall, flow, eddy.slope.z + riffle.level);
  if (depth <= 0) return std::nullopt;
  const float rapids = flow * std::sqrt(saturated(fall / cascade_fall));
  const float churn = 2 * rapids + (0.7f * eddy.level + 0.6f * riffle.slope.x) * saturated(8 * rapids);
  return Current{blend(bed * wet_stones, blend(water.colour() * silt_paleness, foam, bubbles * rapids),
                       std::sqrt(depth)),
                 {current_waves, Vec2(eddy.slope.x, eddy.slope.y) * (current_waves / 2)},
                 thickest_foam * smoothstep(white_churns, churn) * saturated(3 * depth)};
}

}  // namespace scarp
