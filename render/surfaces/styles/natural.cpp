// Invented rock, plants and snow under a physical sky: a look's layers on a plane, and biomes on a planet.
#include "scarp/render/surfaces/bedrock.hpp"
#include "scarp/render/surfaces/biomes.hpp"
#include "scarp/render/surfaces/layered_cover.hpp"
#include "scarp/render/surfaces/natural_cover.hpp"
#include "scarp/render/surfaces/planet_cover.hpp"
#include "scarp/render/surfaces/style.hpp"

namespace scarp::styles {
namespace {

class Natural final : public Surface {
 public:
  Natural(const SurfaceSettings& settings, const Substrate& substrate) : field_(substrate.field) {
    if (field_) cover_.emplace(*field_, settings, substrate.has_shore);
  }

  Material near(const Site& site, float altitude) const override { return cover_->at(site, altitude); }
  Rgb kind_of_cover(const Site& site, float altitude) const override {
    return linear(rgb(static_cast<std::uint32_t>(cover_->kind_at(site, altitude))));
  }

  Rgb from_afar(float altitude, const Vec3& normal) const override {
    return cover_->roughly(altitude, normal);
  }
  Rgb cut_face(const Vec3& position, float depth) const override { return bedrock(position, depth); }
  Rgb on_planet(const PlanetSite& site) const override { return biome_albedo(site.direction, site.altitude); }
  Rgb sea_from_above(const Water& water, float depth) const override { return ocean_albedo(water, depth); }

 private:
  std::shared_ptr<const HeightField> field_;
  std::optional<NaturalCover> cover_;
};

std::unique_ptr<Surface> make(const SurfaceSettings& settings, const Substrate& substrate) {
  if (settings.look == Look::classic) return make_surface<Natural>(settings, substrate);
  return substrate.field ? make_surface<LayeredCover>(settings, substrate)
                         : make_surface<PlanetCover>(settings, substrate);
}

void suit(const StyleDefaults& defaults) {
  if (defaults.domain == Domain::sphere) defaults.ice.coverage = 0.06;
  if (defaults.view == ViewKind::globe) defaults.image.background.colour = rgb(0x000000);
}

}  // namespace

StyleEntry natural() {
  return {.name = "natural",
          .summary = "rock, plants and snow",
          .enumerator = Style::natural,
          .keys = {"surface.treeline", "surface.snowline", "surface.look", "surface.layer", "surface.detail",
                   "water.rivers", "water.lakes", "forest"},
          .invents = true,
          .has_shining_seas = true,
          .map_gain = 1.6f,     // Real ground is darker than a page should be.
          .globe_aspect = 1.5,  // A planet stands in space, as a scene.
          .globe_ink = {Rgb(0.5f), 0.55f},
          .map_ink = {Rgb(0.8f), 0.3f},
          .suit = suit,
          .make = make};
}

}  // namespace scarp::styles
