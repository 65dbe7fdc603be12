// A low, level deck that peaks stand above.
#include "scarp/render/media/heaped_cloud.hpp"

namespace scarp::clouds {

CloudEntry stratus() {
  // As shares of the relief, within limits in metres.
  constexpr float thickness_share = 0.32f;
  constexpr float rise_share = 0.24f;
  constexpr float thinnest = 120;
  constexpr float thickest = 900;
  constexpr float lowest = 30;
  static constexpr HeapShape shape{
      .tile = 40, .rise = 0.2f, .billow = 1.25f, .softness = 0.045f, .depth = 60, .taper = 1};
  return {
      .name = "stratus",
      .summary = "a deck that peaks stand above",
      .enumerator = CloudKind::stratus,
      .usual_coverage = 0.85,
      .cover = CloudCover::deck,
      .shell = {.height = 6e3f, .deck = 1.5f},
      .thickness =
          [](const CloudLayer& layer) {
            return std::clamp(thickness_share * layer.relief, thinnest * layer.metre, thickest * layer.metre);
          },
      .usual_rise =
          [](const CloudLayer& layer) { return std::max(rise_share * layer.relief, lowest * layer.metre); },
      .make = [](const CloudLayer& layer, const std::optional<Vec3>& sun) -> std::shared_ptr<const Volume> {
        return std::make_shared<HeapedCloud>(layer, shape, sun);
      }};
}

}  // namespace scarp::clouds
