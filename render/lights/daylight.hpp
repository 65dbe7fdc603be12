// The sun and the clear sky as they are seen from the ground.
#pragma once

#include "scarp/render/lights/sky_dome.hpp"
#include "scarp/render/maths/sampler.hpp"
#include "scarp/render/settings.hpp"

namespace scarp {

/// The sun as a disc of directions.
class SunDisc {
 public:
  SunDisc(const Vec3& centre, double diameter_degrees)
      : frame_(Frame::around(centre)), radius_(std::sin(radians(diameter_degrees) / 2)) {}

  const Vec3& centre() const { return frame_.z; }
  float radius() const { return radius_; }

  Vec3 direction(const Vec2& heading, float area) const {
    return frame_.to_world(cosine_direction(heading, area * radius_ * radius_));
  }
  Vec3 direction(const Vec2& uniform) const { return direction(on_circle(uniform.x), uniform.y); }

 private:
  Frame frame_;
  float radius_;  ///< As a sine.
};

class Daylight {
 public:
  /// Metres. The sky lights the ground as it is seen from here.
  static constexpr float usual_altitude = 600;

  Daylight(const SunSettings& sun, const SkySettings& sky);

  const SunDisc& sun() const { return sun_; }
  bool has_air() const { return air_.has_value(); }

  /// Across the beam, at an altitude in metres.
  Rgb sun_irradiance(float altitude = usual_altitude) const;

  /// A metre of the air there. There must be air.
  Atmosphere::MediumSample air_at(float altitude) const;

  /// From the sky alone, on level ground.
  const Rgb& sky_irradiance() const { return sky_irradiance_; }

  /// The sky's radiance, without the sun's disc. Below the horizon it is the horizon's.
  Rgb sky(const Vec3& direction) const { return view_ ? view_->radiance(direction) : dome_[0]; }

  /// The same from an altitude in metres, down to a horizon whose `dip` is a sine. There must be air.
  SkyView sky_from(float altitude, float dip) const {
    return {*air_, sun_.centre(), above_the_air_, altitude, dip};
  }

  const SkyDome& dome() const { return dome_; }

  /// What white, level ground in the open reflects.
  Rgb level_radiance() const {
    return (sky_irradiance_ + sun_irradiance() * saturated(sun_.centre().z)) / pi;
  }

 private:
  SunDisc sun_;
  std::optional<Atmosphere> air_;
  Rgb above_the_air_;
  Rgb sky_irradiance_;
  std::optional<SkyView> view_;  ///< Empty for a uniform sky.
  SkyDome dome_;
};

/// Scales sunlight above the air so that a high sun is white on the ground, as the eye would adapt.
Rgb white_balance(const Atmosphere& air);

}  // namespace scarp
