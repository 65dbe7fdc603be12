// Ground made of a look's layers, at a true scale.
#pragma once

#include "scarp/render/maths/solid_noise.hpp"
#include "scarp/render/surfaces/foliage.hpp"
#include "scarp/render/surfaces/fracture.hpp"
#include "scarp/render/surfaces/layer_table.hpp"
#include "scarp/render/surfaces/style.hpp"

namespace scarp {

class LayeredCover final : public Surface {
 public:
  LayeredCover(const SurfaceSettings& settings, const Substrate& substrate);

  ShadingSample near(const ShadingPoint& point, float altitude) const override;
  Rgb from_afar(float altitude, const Vec3& normal) const override;
  Rgb cut_face(const Vec3& position, float depth) const override;
  void cover_shares(const ShadingPoint& point, float altitude, std::span<float> shares) const override;
  Stand stand(const ShadingPoint& point, float altitude) const override;
  Stoniness stoniness(const ShadingPoint& point, float altitude) const override;
  Rgb sea_from_above(const Water& water, float depth) const override;

  /// How much each of a point's `Conditions` counts toward something.
  struct Weights {
    float northness = 0;
    float valley = 0;
    float gully = 0;
    float broad = 0;
    float patchy = 0;
    float clumpy = 0;  ///< The patchy noise's slope, which is finer than its level.
    float fine = 0;
    float grit = 0;
  };

 private:
  /// From `valley` on, each is about 0 on ordinary ground and has a deviation of about 1.
  struct Conditions {
    float altitude = 0;
    float slope = 0;               ///< Degrees.
    float broad_slope = 0;         ///< Rise over run, without invented relief.
    float above_water = infinity;  ///< Metres.
    float talus = 0;
    Vec2 cohort{0.5f};  ///< Two numbers from 0 to 1 that a whole stand shares.
    float northness = 0;
    float valley = 0;
    float gully = 0;
    float bed = 0;
    Vec3 runnel{0};   ///< The tilt of small channels down the fall line, and in z their depth.
    float broad = 0;  ///< Noise at four scales.
    float patchy = 0;
    float fine = 0;
    float grit = 0;
    Warps slopes{Vec3(0), Vec3(0),
                 Vec3(0)};  ///< Of the last three. Each part is as good as a noise of its own.

    float weighed(const Weights& by) const {
      return by.northness * northness + by.valley * valley + by.gully * gully + by.broad * broad +
             by.patchy * patchy + by.clumpy * slopes[0].x + by.fine * fine + by.grit * grit;
    }
  };

  struct Cover {
    Rgb albedo{0};
    float roughness = 0;
    float trees = 0;
    float rocky = 0;  ///< The share that is bedrock.
    float crevassed = 0;
    float stony = 0;       ///< The share that is loose stones or tussocks.
    float stone_size = 0;  ///< Of the largest of those, in metres.
  };

  Conditions conditions_at(const ShadingPoint& point, float altitude) const;
  /// `bar` is a noise.
  float metres_above_water(const ShadingPoint& point, float bar) const;
  /// Also sets each layer's share, unless `shares` is empty.
  Cover cover(const Conditions& at, std::span<float> shares = {}) const;
  Stand stand_on(const Conditions& at, const Cover& ground) const;
  Rgb mean_albedo(float altitude, float upness) const;

  Substrate substrate_;
  const SolidNoise& noise_ = SolidNoise::shared();
  std::vector<GroundLayer> layers_;
  Foliage foliage_;
  float treeline_;
  RockEntry rock_;
  float stray_trees_;
  std::optional<Rgb> debris_;  ///< The colour of its cliffs, if it has any.
  float slope_excess_;
  Grid<Imath::V4f> topography_;  ///< `valley`, `gully`, `broad_slope` and `talus`.
  Grid<Rgb> averages_;           ///< By altitude across, and by a normal's z down.
};

}  // namespace scarp
