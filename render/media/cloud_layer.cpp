#include "scarp/render/media/cloud_layer.hpp"

#include "scarp/render/media/cirrus.hpp"
#include "scarp/render/media/heaped_cloud.hpp"

namespace scarp {
namespace {

// Metres.
constexpr float cumulus_thickness = 1400;
constexpr float cirrus_thickness = 500;
constexpr float thinnest_deck = 120;
constexpr float thickest_deck = 900;
constexpr float low_reach = 150e3f;
constexpr float high_reach = 260e3f;

constexpr float deck_share = 0.32f;  // Of the relief.
constexpr float edge_fade = 0.25f;   // Of the way from a side to the middle.

}  // namespace

float CloudLayer::thickness() const {
  if (kind == CloudKind::stratus)
    return std::clamp(deck_share * relief, thinnest_deck * metre, thickest_deck * metre);
  return (kind == CloudKind::cirrus ? cirrus_thickness : cumulus_thickness) * metre;
}

Box CloudLayer::bounds() const {
  const Vec2 half =
      is_endless ? Vec2((kind == CloudKind::cumulus ? low_reach : high_reach) * metre) : half_extent;
  return {{-half.x, -half.y, base}, {half.x, half.y, base + thickness()}};
}

float CloudLayer::presence(const Vec3& point) const {
  const Vec3 corner = bounds().max;
  const Vec2 share(std::abs(point.x) / corner.x, std::abs(point.y) / corner.y);
  return smoothstep(1, 1 - edge_fade, is_endless ? share.length() : std::max(share.x, share.y));
}

std::shared_ptr<const Vapour> make_clouds(const CloudLayer& layer, const std::optional<Vec3>& sun) {
  if (layer.coverage == 0) return nullptr;
  if (layer.kind == CloudKind::cirrus) return std::make_shared<Cirrus>(layer, sun.value_or(-zenith));
  return std::make_shared<HeapedCloud>(layer, sun);
}

float covering_level(std::vector<float> values, float coverage, float margin) {
  const auto rank = values.begin() + std::lround((1 - coverage) * static_cast<float>(values.size() - 1));
  std::ranges::nth_element(values, rank);
  return *rank + (coverage == 0 ? margin : coverage == 1 ? -margin : 0);
}

}  // namespace scarp
