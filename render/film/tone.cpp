#include "scarp/render/film/tone.hpp"

namespace scarp {
namespace {

constexpr float middle_grey = 0.18f;
constexpr float contrast = 1.45f;

/// An S-curve through middle grey that never quite reaches white.
float filmic(float light) {
  const float dense = std::pow(light / middle_grey, contrast);
  return 1 - 1 / (1 + dense * (middle_grey / (1 - middle_grey)));
}

/// Opens up for a low sun, as a photographer would, but not so far that evening looks like noon.
float daylight_gain(const Scene& scene) {
  if (scene.sky.model != SkyModel::physical || scene.view.kind == ViewKind::map) return 1;
  if (scene.view.kind == ViewKind::globe) return 1.25f;
  return std::pow(0.95f / (std::max(std::sin(radians(scene.sun.elevation)), 0.f) + 0.12f), 0.72f);
}

}  // namespace

ToneCurve::ToneCurve(const Scene& scene)
    : gain_(static_cast<float>(std::exp2(scene.image.exposure))), tone_(scene.image.tone) {
  if (tone_ == Tone::filmic) gain_ *= daylight_gain(scene);
}

Rgb ToneCurve::operator()(const Rgb& radiance) const {
  const auto shown = [&](float light) {
    light = std::max(light * gain_, 0.f);
    return tone_ == Tone::filmic ? filmic(light) : std::min(light, 1.f);
  };
  return {shown(radiance.x), shown(radiance.y), shown(radiance.z)};
}

}  // namespace scarp
