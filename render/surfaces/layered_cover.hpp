// Ground made of a look's layers, at a true scale.
#pragma once

#include "scarp/render/surfaces/foliage.hpp"
#include "scarp/render/surfaces/footfall.hpp"
#include "scarp/render/surfaces/layer_table.hpp"
#include "scarp/render/surfaces/site_survey.hpp"
#include "scarp/render/surfaces/woodland.hpp"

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

 private:
  struct Cover {
    Rgb albedo{0};
    float roughness = 0;
    float trees = 0;
    float rocky = 0;  ///< The share that is bedrock.
    float crevassed = 0;
    float inside_snow = 0;  ///< Steps of a margin.
    float stony = 0;        ///< The share that is loose stones or tussocks.
    float stone_size = 0;   ///< Of the largest of those, in metres.
  };

  /// Also sets each layer's share, unless `shares` is empty.
  Cover cover(const Site& at, std::span<float> shares = {}) const;

  /// Lays stones and tufts on its loose part, and returns the normal that is then seen.
  Vec3 strew(Footfall footfall, const Site& at, Cover& ground) const;

  Rgb mean_albedo(float altitude, float upness) const;

  const SolidNoise& noise_ = SolidNoise::shared();
  std::vector<GroundLayer> layers_;
  Foliage foliage_;
  Woodland woodland_;
  std::optional<Rgb> debris_;  ///< The colour of its cliffs, if it has any.
  SiteSurvey sites_;
  Grid<Rgb> averages_;  ///< By altitude across, and by a normal's z down.
};

}  // namespace scarp
