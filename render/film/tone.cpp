#include "scarp/render/film/tone.hpp"

#include "scarp/render/lights/daylight.hpp"

namespace scarp {
namespace {

constexpr float middle_grey = 0.18f;
constexpr float usual_contrast = 1.38f;
constexpr float day_contrast = 1.46f;  // Outdoors, like the next.
constexpr float dusk_contrast = 1.24f;
constexpr float daylight_brilliance = 1.3f;  // Past 1.4, the curve would turn down before white.

/// A curve on each channel deepens dark colours most, and would turn the blue of shade and haze to navy.
Rgb with_muted_shade(const Rgb& light, float muting) {
  constexpr float shade_saturation = 0.84f;
  constexpr Rgb shade_balance(1.03f, 1.015f, 0.87f);
  constexpr Span shade{0.4f, 0.06f};  // Luminances, after the gain.
  const float level = luminance(light);
  return blend(light, blend(Rgb(level), light, shade_saturation) * shade_balance,
               muting * smoothstep(shade, level));
}

/// An S-curve through middle grey that never quite reaches white.
float filmic(float light, float contrast, float brilliance) {
  const float dense = std::pow(light / middle_grey, contrast);
  const float shown = 1 - 1 / (1 + dense * (middle_grey / (1 - middle_grey)));
  return shown + brilliance * squared(std::max(shown - middle_grey, 0.f)) * (1 - shown);
}

/// Under a low sun most of the ground is in shade, and a softer curve keeps it from going black.
float contrast_for(const SunSettings& sun) {
  constexpr float full_day = 20;  // Degrees.
  return blend(dusk_contrast, day_contrast, smoothstep(0, full_day, static_cast<float>(sun.elevation)));
}

/// From 0 under a white sun to 1 at sunset.
float evening_of(const SunSettings& sun) {
  constexpr float white_sun = 14;  // Degrees.
  return smoothstep(white_sun, 2, static_cast<float>(sun.elevation));
}

/// Makes up for most of the light that the sky loses as the sun sets.
float dusk_gain(const SunSettings& sun, const SkySettings& sky) {
  constexpr double last_daylight = 7;  // Degrees.
  constexpr double nightfall = -7;
  constexpr float made_up = 0.85f;  // As a power.
  if (sun.elevation >= last_daylight) return 1;
  const auto skylight = [&](double elevation) {
    return luminance(Daylight({.elevation = elevation}, sky).sky_irradiance());
  };
  return std::pow(skylight(last_daylight) / skylight(std::max(sun.elevation, nightfall)), made_up);
}

/// Opens up for a low sun, as a photographer would, but not so far that evening looks like noon.
float daylight_gain(const SunSettings& sun, const SkySettings& sky) {
  constexpr float horizon_light = 0.12f;  // Beside the sun's at the zenith.
  constexpr float made_up = 0.72f;        // As a power.
  const float light = std::max(std::sin(radians(sun.elevation)), 0.f) + horizon_light;
  return std::pow((1 + horizon_light) / light, made_up) * dusk_gain(sun, sky);
}

/// So that level ground in the open shows its albedo.
Rgb matching_gain(const SunSettings& sun, const SkySettings& sky) {
  constexpr Rgb darkest(1e-3f);
  const Rgb level = Daylight(sun, sky).level_radiance();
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

ToneCurve::ToneCurve(const ImageSettings& image, const SunSettings& sun, const SkySettings& sky,
                     ViewTraits view)
    : gain_(static_cast<float>(std::exp2(image.exposure))),
      contrast_(usual_contrast),
      tone_(image.tone),
      is_monochrome_(image.monochrome) {
  constexpr float planet_gain = 1.1f;
  if (view.is_map()) return;  // Its level ground shows its albedo already.
  if (tone_ == Tone::matched) gain_ *= matching_gain(sun, sky);
  if (tone_ != Tone::filmic || sky.model != SkyModel::physical) return;
  gain_ *= view.viewing == Viewing::from_space ? planet_gain : daylight_gain(sun, sky);
  brilliance_ = daylight_brilliance;
  shade_muting_ = 1;
  if (!view.is_outdoors()) return;
  contrast_ = contrast_for(sun);
  // The eye adapts in part to a low sun's yellow, and so sees shade as blue and the far horizon as rose.
  constexpr Rgb sunset_balance(1.045f, 0.98f, 1.075f);
  // Or shaded forest would print as mud. Sun and sky mix to a faint lilac, which a camera takes out.
  constexpr Rgb day_opening(1.33f, 1.375f, 1.365f);
  gain_ *= blend(day_opening, sunset_balance, evening_of(sun));
  shade_muting_ = 1 - evening_of(sun);
}

Rgb ToneCurve::operator()(const Rgb& radiance) const {
  Rgb light = radiance * gain_;
  if (shade_muting_ > 0) light = with_muted_shade(light, shade_muting_);
  if (is_monochrome_) light = Rgb(luminance(light));
  if (tone_ == Tone::matched) light = within_white(light);
  const auto shown = [&](float part) {
    return tone_ == Tone::filmic ? filmic(std::max(part, 0.f), contrast_, brilliance_) : saturated(part);
  };
  return {shown(light.x), shown(light.y), shown(light.z)};
}

}  // namespace scarp
