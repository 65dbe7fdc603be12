#include "scarp/render/media/cloud_layer.hpp"

namespace scarp {

Box CloudLayer::bounds() const {
  const Vec2 half = is_endless ? Vec2(reach) : half_extent;
  return {{-half.x, -half.y, base}, {half.x, half.y, base + thickness}};
}

float CloudLayer::presence(const Vec3& point) const {
  constexpr float edge_fade = 0.25f;  // Of the way from a side to the middle.
  const Vec3 corner = bounds().max;
  const Vec2 share(std::abs(point.x) / corner.x, std::abs(point.y) / corner.y);
  return smoothstep(1, 1 - edge_fade, is_endless ? share.length() : std::max(share.x, share.y));
}

std::shared_ptr<const Volume> make_clouds(const CloudLayer& layer, const std::optional<Vec3>& sun) {
  return layer.coverage > 0 ? cloud_entry(layer.kind).make(layer, sun) : nullptr;
}

float covering_level(std::vector<float> values, float coverage, float margin) {
  const auto rank = values.begin() + std::lround((1 - coverage) * static_cast<float>(values.size() - 1));
  std::ranges::nth_element(values, rank);
  return *rank + (coverage == 0 ? margin : coverage == 1 ? -margin : 0);
}

}  // namespace scarp
