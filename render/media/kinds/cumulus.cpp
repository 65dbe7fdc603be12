// Fair-weather heaps with flat bases.
#include "scarp/render/media/heaped_cloud.hpp"

namespace scarp::clouds {

namespace {

/// A fair day's sky is seldom clean of high cloud.
std::shared_ptr<const Volume> veil_over(CloudLayer layer, const Vec3& sun) {
  constexpr float coverage = 0.3f;
  constexpr float clearance = 4200;  // Metres.
  const CloudEntry& cirrus = cloud_entry(CloudKind::cirrus);
  layer.kind = CloudKind::cirrus;
  layer.coverage = std::min(coverage, 5 * layer.coverage);
  layer.base += layer.thickness + clearance * layer.metre;
  layer.thickness = cirrus.thickness(layer);
  layer.reach = cirrus.reach * layer.metre;
  return make_clouds(layer, sun);
}

}  // namespace

CloudEntry cumulus() {
  // Metres.
  constexpr float thickness = 1700;
  static constexpr float lowest = 700;
  static constexpr HeapedCloud::Shape shape{.tile = 11,
                                            .rise = 0.31f,
                                            .billow = 0.34f,
                                            .softness = 0.005f,
                                            .depth = 270,
                                            .taper = 1.6f,
                                            .lean = 0.25f,
                                            .turrets = 1.6f};
  return {
      .name = "cumulus",
      .summary = "heaps",
      .enumerator = CloudKind::cumulus,
      .usual_coverage = 0.07,
      .cover = CloudCover::broken,
      .reach = 150e3f,
      .shell = {.height = 12e3f, .depth = 5, .heaps = 2},
      .thickness = [](const CloudLayer& layer) { return thickness * layer.metre; },
      .usual_rise = [](const CloudLayer& layer) { return std::max(layer.relief, lowest * layer.metre); },
      .make = [](const CloudLayer& layer, const std::optional<Vec3>& sun) -> std::shared_ptr<const Volume> {
        return std::make_shared<HeapedCloud>(layer, shape, sun,
                                             sun && layer.is_endless ? veil_over(layer, *sun) : nullptr);
      }};
}

}  // namespace scarp::clouds
