// Fair-weather heaps with flat bases.
#include "scarp/render/media/heaped_cloud.hpp"

namespace scarp::clouds {

CloudEntry cumulus() {
  // Metres.
  constexpr float thickness = 1700;
  static constexpr float lowest = 700;
  static constexpr HeapShape shape{.tile = 11,
                                   .rise = 0.23f,
                                   .billow = 0.34f,
                                   .softness = 0.005f,
                                   .depth = 280,
                                   .taper = 1.3f,
                                   .lean = 0.25f,
                                   .turrets = 2,
                                   .entrainment = Entrainment::strong};
  return {
      .name = "cumulus",
      .summary = "heaps",
      .enumerator = CloudKind::cumulus,
      .usual_coverage = 0.14,
      .cover = CloudCover::broken,
      .reach = 150e3f,
      .shell = {.height = 18e3f},
      .thickness = [](const CloudLayer& layer) { return thickness * layer.metre; },
      .usual_rise = [](const CloudLayer& layer) { return std::max(layer.relief, lowest * layer.metre); },
      .make = [](const CloudLayer& layer, const std::optional<Vec3>& sun) -> std::shared_ptr<const Volume> {
        return std::make_shared<HeapedCloud>(layer, shape, sun,
                                             sun && layer.is_endless ? veil_over(layer, *sun) : nullptr);
      }};
}

}  // namespace scarp::clouds
