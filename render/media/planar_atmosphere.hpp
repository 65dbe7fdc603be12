// The air over a plane, with its cloud and mist and the shadows in it, and the light that comes through.
#pragma once

#include <memory>

#include "scarp/render/lights/daylight.hpp"
#include "scarp/render/media/medium.hpp"
#include "scarp/render/media/ridge_shadows.hpp"
#include "scarp/render/media/volume.hpp"

namespace scarp {

class PlanarAtmosphere {
 public:
  struct Scale {
    float metres_per_unit = 0;  ///< Of haze along a ray; 0 for none.
    float metres_per_z = 0;     ///< Of altitude; 0 for air that is the same at every height.
    float shore = 0;            ///< The z of the sea, or of the lowest ground.
    /// Moves haze from near the eye to farther off, as a photographer's black point seems to.
    bool stages_depth = false;
  };

  /// All but the daylight may be null.
  struct Contents {
    std::shared_ptr<const Daylight> daylight;
    std::shared_ptr<const RidgeShadows> shadows;
    std::shared_ptr<const Volume> cloud;
    std::shared_ptr<const Volume> mist;
  };

  PlanarAtmosphere(Contents contents, Scale scale);

  const Daylight& daylight() const { return *contents_.daylight; }
  const Volume* cloud() const { return contents_.cloud.get(); }

  class Sightline;

  Rgb sunlight(const Vec3& point) const {
    if (is_plain_) return strata_.front().sunlight;
    if (contents_.shadows && contents_.shadows->is_in_umbra(point, daylight().sun().radius())) return Rgb(0);
    return clear_sunlight(point.z) * sunshine(point);
  }
  Rgb skylight(const Vec3& point) const { return overcast(point.z).over(daylight().sky_irradiance() / pi); }

  Overcast overcast(float z) const {
    if (!contents_.cloud) return {};
    const float overhead =
        saturated((cloud_heights_.leave - z) / (cloud_heights_.leave - cloud_heights_.enter));
    return {1 - overhead * cloud_cover_, blend(from_cloud_tops_, cloud_underside_ * cloud_cover_, overhead)};
  }

  /// The sky as water shows it.
  Rgb mirrored_sky(const Vec3& direction) const;

  /// The clear sky behind everything, without the sun's disc.
  Rgb backdrop(const Vec3& direction) const {
    return own_sky_ ? own_sky_->radiance(direction) : daylight().sky(direction);
  }

  /// Makes that the sky from a camera's own altitude, down to its own horizon.
  void stand_at(const Camera& camera);

  /// Lets cloud show in water at `level`, as a camera sees it there.
  void reflect_clouds(const Camera& camera, float level);

 private:
  struct Panorama;

  struct Stratum {
    Rgb sunlight;
    Atmosphere::MediumSample air;  ///< A unit length of it.
  };

  /// The stratum below a height, and the share of the way to the next.
  std::pair<const Stratum*, float> stratum_at(float z) const;
  Rgb clear_sunlight(float z) const;
  float sunshine(const Vec3& point) const {
    return (contents_.cloud ? contents_.cloud->sunshine(point) : 1) *
           (contents_.mist ? contents_.mist->sunshine(point) : 1);
  }

  Contents contents_;
  Scale scale_;
  std::vector<Stratum> strata_;
  bool has_haze_;
  bool is_plain_;   ///< Sunlight is the same everywhere.
  Rgb from_below_;  ///< The mean radiance on the underside of a cloud, and on its top.
  Rgb among_clouds_;
  Span cloud_heights_;
  float cloud_cover_ = 0;
  Rgb cloud_underside_{0};
  Rgb from_cloud_tops_{0};  ///< What they add to the mean light on a slope that stands above them.
  std::shared_ptr<const SkyView> own_sky_;
  std::shared_ptr<Panorama> panorama_;
};

/// Steps along a ray only as far as it is asked to, and remembers the way.
class PlanarAtmosphere::Sightline {
 public:
  explicit Sightline(const PlanarAtmosphere& air)
      : air_(air), is_empty_(!air.has_haze_ && !air.contents_.cloud && !air.contents_.mist) {}

  void aim(const PrimaryRay& primary) {
    if (!is_empty_) restart(primary);
  }

  MediumSegment before(float distance) {
    if (is_empty_) return {};
    if (distance < infinity) return before_ground(distance);
    if (!before_sky_) before_sky_ = before_sky();
    return *before_sky_;
  }

 private:
  struct Knot {
    float distance;
    Rgb transmittance;
    Rgb glow;
  };

  /// What a unit length takes and adds.
  struct Haze {
    Rgb extinction{0};
    Rgb light{0};
    Rgb unshadowed{0};
  };

  /// The ray's way through cloud or mist.
  struct Track {
    const Volume* volume = nullptr;
    Span span;
    float until = infinity;  ///< The next two hold as far as this.
    float extinction = 0;
    Rgb radiance{0};                            ///< That of an endless stretch of the same.
    std::optional<Volume::MediumSample> ahead;  ///< The one at `until`, if it is known.
  };

  /// From where the ray next enters the volume, or else its veil.
  Track track_in(const Volume* volume, float distance) const;

  void restart(const PrimaryRay& primary);
  MediumSegment before_ground(float distance);
  MediumSegment before_sky();
  void extend();
  Haze haze_between(float from, float to);
  void follow(Track& track, float limit) const;
  void advance(float to, const Haze& haze);

  const PlanarAtmosphere& air_;
  bool is_empty_;
  PrimaryRay primary_;
  float gas_phase_ = 0;
  float dust_phase_ = 0;
  std::optional<Rgb> far_airlight_;
  float clearance_ = 0;  ///< Over the ridges' shadows, at the last knot.
  std::array<Track, 2> tracks_;
  std::vector<Knot> knots_;
  MediumSegment clear_air_;  ///< Up to the last knot, were there no droplets and no shadows.
  MediumSegment droplets_alone_;
  std::optional<MediumSegment> before_sky_;
};

}  // namespace scarp
