// The light that is solved for in a cloud, against photons that are followed through it.
#include "scarp/render/media/cloud_light.hpp"

#include "scarp/render/media/planar_atmosphere.hpp"
#include "scarp/tests/render/cloud_reference.hpp"
#include "scarp/tests/render/stage.hpp"

namespace scarp {
namespace {

/// A shape on a lattice of unit cells, whose optical depth is `depth` across `span` of them.
class EvenCloud final : public Volume {
 public:
  static constexpr float span = 26;
  static constexpr Vec3 middle{15.5f, 15.5f, 15.5f};

  using Inside = float (*)(const Vec3& from_middle);

  EvenCloud(Inside inside, float depth, const Vec3& sun)
      : inside_(inside), extinction_((1 - droplets::forward_share) * depth / span), light_(body(), sun) {}

  Box bounds() const override { return {{-1e4f, -1e4f, 1}, {1e4f, 1e4f, 30}}; }
  MediumSample medium_sample(const Ray& ray, float /*footprint*/) const override {
    const float within = inside_(ray.origin - middle);
    return {within > 0 ? extinction_ : 0, std::max(-within, std::min(0.1f / extinction_, 0.25f))};
  }
  Illumination illumination(const Ray& ray, float /*footprint*/) const override {
    return {light_.direct(light_.sun_depth(ray.origin), ray.direction) + light_.diffuse(ray.origin),
            light_.sky(ray.origin)};
  }

 private:
  CloudLight::Body body() const {
    CloudLight::Body body{{64, 32}, Vec3(1), extinction_, 1e3f};
    for (std::uint32_t cell = 0; cell < body.inside.values().size(); ++cell)
      body.inside.values()[cell] = inside_(Vec3(body.inside.place(cell)) - middle);
    return body;
  }

  Inside inside_;
  float extinction_;
  CloudLight light_;
};

/// In a black sky, under a sun of irradiance π.
PlanarAtmosphere even_cloud(EvenCloud::Inside inside, float depth, double elevation) {
  const auto light =
      std::make_shared<Daylight>(SunSettings{.azimuth = 90, .elevation = elevation, .irradiance = pi},
                                 SkySettings{.model = SkyModel::uniform, .radiance = 0});
  return {{.daylight = light, .cloud = std::make_shared<EvenCloud>(inside, depth, light->sun().centre())},
          {}};
}

float cloud_radiance(const PlanarAtmosphere& air, const Vec3& through, const Vec3& direction) {
  PlanarAtmosphere::Sightline line(air);
  line.aim({.ray = {through - direction * 1e3f, direction}});
  return line.before(infinity).glow.y;
}

TEST(CloudLight, OfABallIsWithinAFifthOfPhotonsFromEverySide) {
  const std::vector<double> angles = {30, 90, 150, 170};  // From nearly against the sun to nearly with it.
  test::Photons photons;
  for (const float depth : {10.f, 30.f, 100.f}) {
    // The sparsest of these has some 600 photons, and so is good to 4%.
    const std::vector<double> reference = photons.ball(depth, angles, 100'000);
    const PlanarAtmosphere air =
        even_cloud([](const Vec3& at) { return EvenCloud::span / 2 - at.length(); }, depth, 90);
    for (std::size_t index = 0; index < angles.size(); ++index) {
      constexpr int rays = 300;
      const Frame view = Frame::around(direction_at(20, 90 - angles[index]));
      double mean = 0;
      for (int ray = 0; ray < rays; ++ray) {
        const Vec2 at = on_circle(std::fmod(golden_turn * static_cast<float>(ray), 1.f)) *
                        (EvenCloud::span / 2 * std::sqrt((static_cast<float>(ray) + 0.5f) / rays));
        mean += cloud_radiance(air, EvenCloud::middle + view.to_world({at.x, at.y, 0}), view.z) / rays;
      }
      EXPECT_NEAR(mean / reference[index], 1, 0.2) << "depth " << depth << " at " << angles[index];
    }
  }
}

TEST(CloudLight, OfADeckReflectsWhatPhotonsAndTheoryDo) {
  test::Photons photons;
  for (const float depth : {10.f, 40.f, 100.f}) {
    for (const double elevation : {90., 30.}) {
      const PlanarAtmosphere air =
          even_cloud([](const Vec3& at) { return EvenCloud::span / 2 - std::abs(at.z); }, depth, elevation);
      constexpr int rays = 200;
      double albedo = 0;
      const Vec3 sun = air.daylight().sun().centre();
      for (int ray = 0; ray < rays; ++ray) {
        const Vec3 out = cosine_direction(on_circle(std::fmod(golden_turn * static_cast<float>(ray), 1.f)),
                                          (static_cast<float>(ray) + 0.5f) / rays);
        albedo += cloud_radiance(air, EvenCloud::middle, -out) / (rays * sun.z);
      }
      EXPECT_NEAR(albedo, photons.deck(depth, sun, 10'000), 0.05) << depth << " under " << elevation;
      // Van de Hulst's (1980) limit for a thick layer that absorbs nothing.
      const double escape = 3 * (1 + 2 * sun.z) / 7;
      const double theory = 1 - escape / (0.75 * (1 - droplets::asymmetry) * depth + 1.072);
      EXPECT_NEAR(albedo, theory, depth > 10 ? 0.05 : 0.1) << depth << " under " << elevation;
    }
  }
}

}  // namespace
}  // namespace scarp
