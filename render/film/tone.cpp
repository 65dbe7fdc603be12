#include "scarp/render/film/tone.hpp"

#include "scarp/render/lights/daylight.hpp"

namespace scarp {
namespace {

constexpr float middle_grey = 0.18f;
constexpr float usual_contrast = 1.45f;
constexpr float dusk_contrast = 1.16f;

/// An S-curve through middle grey that never quite reaches white.
float filmic(float light, float contrast) {
  const float dense = std::pow(light / middle_grey, contrast);
  return 1 - 1 / (1 + dense * (middle_grey / (1 - middle_grey)));
}

/// Under a low sun most of the ground is in shade, and a softer curve keeps it from going black.
float contrast_for(const Scene& scene) {
  constexpr float full_day = 20;  // Degrees.
  const bool is_outdoors =
      scene.image.dusk && scene.sky.model == SkyModel::physical && scene.view.kind == ViewKind::mountain;
  return is_outdoors ? blend(dusk_contrast, usual_contrast,
                             smoothstep(0, full_day, static_cast<float>(scene.sun.elevation)))
                     : usual_contrast;
}

/// Makes up for most of the light that the sky loses as the sun sets.
float dusk_gain(const Scene& scene) {
  constexpr double last_daylight = 7;  // Degrees.
  constexpr double nightfall = -7;
  constexpr float made_up = 0.85f;  // As a power.
  if (scene.sun.elevation >= last_daylight) return 1;
  const auto skylight = [&](double elevation) {
    return luminance(Daylight({.elevation = elevation}, scene.sky).sky_irradiance());
  };
  return std::pow(skylight(last_daylight) / skylight(std::max(scene.sun.elevation, nightfall)), made_up);
}

/// Opens up for a low sun, as a photographer would, but not so far that evening looks like noon.
float daylight_gain(const Scene& scene) {
  if (scene.sky.model != SkyModel::physical || scene.view.kind == ViewKind::map) return 1;
  if (scene.view.kind == ViewKind::globe) return 1.25f;
  const float gain = std::pow(1.12f / (std::max(std::sin(radians(scene.sun.elevation)), 0.f) + 0.12f), 0.72f);
  return gain * (scene.image.dusk ? dusk_gain(scene) : 1);
}

/// So that level ground in the open shows its albedo. A map does so already.
Rgb matching_gain(const Scene& scene) {
  constexpr Rgb darkest(1e-3f);
  if (scene.view.kind == ViewKind::map) return Rgb(1);
  const Rgb level = Daylight(scene.sun, scene.sky).level_radiance();
  return brightest(level) > brightest(darkest) ? Rgb(1) / (level + darkest * 1e-3f) : Rgb(1);
}

/// Light past white keeps its hue, where clipping each channel would turn it into another of the bar's
/// colours.
Rgb within_white(const Rgb& light) {
  constexpr float bleach = 0.5f;  // The share of the excess that shows as paleness.
  const float peak = brightest(light);
  return peak > 1 ? blend(light / peak, Rgb(1), bleach * (1 - 1 / peak)) : light;
}

}  // namespace

ToneCurve::ToneCurve(const Scene& scene)
    : gain_(static_cast<float>(std::exp2(scene.image.exposure))),
      contrast_(contrast_for(scene)),
      tone_(scene.image.tone),
      is_monochrome_(scene.image.monochrome) {
  if (tone_ == Tone::filmic) gain_ *= daylight_gain(scene);
  if (tone_ == Tone::matched) gain_ *= matching_gain(scene);
}

Rgb ToneCurve::operator()(const Rgb& radiance) const {
  Rgb light = radiance * gain_;
  if (is_monochrome_) light = Rgb(luminance(light));
  if (tone_ == Tone::matched) light = within_white(light);
  const auto shown = [&](float part) {
    return tone_ == Tone::filmic ? filmic(std::max(part, 0.f), contrast_) : saturated(part);
  };
  return {shown(light.x), shown(light.y), shown(light.z)};
}

}  // namespace scarp
