// Seen from straight above in a low light, a fold is a straight step in brightness.
#include "scarp/render/views/maps.hpp"

namespace scarp::views {
namespace {

struct RakingSettings {
  int lights = 1;

  void declare(Parameters& p) {
    p.add("lights", lights, takes::whole(1, 8),
          "How many sides the light comes from. One hides the creases that run along it. Several each have a "
          "colour, and add up to white on level ground.");
  }
};

/// A light's share of each primary: the hues go once round the colour wheel, from orange.
Rgb tint_of(int light, int lights) {
  constexpr float first_hue = 1.f / 12;  // In turns. Of two lights, the other is then blue.
  constexpr float purity = 1.2f;
  const auto strength = [&](int index) {
    const float hue = first_hue + static_cast<float>(index) / static_cast<float>(lights);
    const auto toward = [&](float primary) { return std::exp(purity * std::cos(2 * pi * (hue - primary))); };
    return Rgb(toward(0), toward(1.f / 3), toward(2.f / 3));
  };
  Rgb total(0);
  for (int index = 0; index < lights; ++index) total += strength(index);
  return strength(light) / total;
}

/// White lights would add up to one, and hide the creases along that, so each has its own colour.
class SeveralLights final : public View {
 public:
  SeveralLights(const ViewPlan& plan, const World& world, int lights) {
    const double step = 180. / lights;  // Two opposite lights would hide the same creases.
    for (int light = 0; light < lights; ++light) {
      SunSettings sun = plan.sun;
      sun.azimuth += step * light;
      PlanarWorld relit = world.planar();
      relit.traced = Lazy<TracedPlane>(
          [&] { return std::make_shared<TracedPlane>(world.planar().traced.get()->lit_by(sun, plan.sky)); });
      views_.push_back(traced_map(plan, {world.terrain, relit, world.progress}, MapLight::as_it_falls));
    }
  }

  TileSampler tile_sampler(const Tile& tile) const override {
    std::vector<TileSampler> samplers;
    for (int light = 0; light < std::ssize(views_); ++light) {
      const Rgb tint = tint_of(light, static_cast<int>(views_.size()));
      samplers.push_back(map_samples(views_[light]->tile_sampler(tile),
                                     [tint](Sample& sample) { sample.radiance *= tint; }));
    }
    return [samplers](SampleRun run) {
      Grid<Sample> sum = samplers.front()(run);
      for (const TileSampler& sampler : std::span(samplers).subspan(1)) {
        const Grid<Sample> more = sampler(run);
        for (std::size_t n = 0; n < more.values().size(); ++n)
          sum.values()[n].radiance += more.values()[n].radiance;
      }
      return sum;
    };
  }

  std::optional<PicturePoint> locate(Point sample) const override { return views_.front()->locate(sample); }
  std::optional<Point> sample_at(const Vec2& place) const override {
    return views_.front()->sample_at(place);
  }
  const MapGrid* map_grid() const override { return views_.front()->map_grid(); }

 private:
  std::vector<std::unique_ptr<View>> views_;
};

KeyUses raking_key_uses(const PictureSettings& settings, const SceneFacts& /*facts*/) {
  return {reads(tracing_keys()), reads({"view.normals"}),
          reads_if(!settings.image.monochrome, "lights differ in colour, so a monochrome picture has one",
                   {"raking"})};
}

std::unique_ptr<View> make_raking(const ViewPlan& plan, const World& world) {
  const int lights = added_table<RakingSettings>(plan.added, "raking").lights;
  if (lights == 1 || plan.is_monochrome) return traced_map(plan, world, MapLight::as_it_falls);
  return std::make_unique<SeveralLights>(plan, world, lights);
}

/// The sun is along none of the lattices' lines, and light that bounced would only flatten the steps.
void set_raking_defaults(PictureSettings& settings, const SceneFacts& /*facts*/) {
  settings.sun = {.azimuth = 320, .elevation = 19, .irradiance = 5.4, .angle = 4};
  settings.sky = {.model = SkyModel::uniform, .radiance = 0.04};
  settings.image.tone = Tone::linear;
  settings.image.bounces = 1;
}

}  // namespace

ViewEntry raking() {
  return {.name = "raking",
          .summary = "clay from above in a low light, to show creases",
          .enumerator = ViewKind::raking,
          .traits = {.viewing = Viewing::overhead, .is_diagram = true},
          .keys = {raking_key_uses, table_of<RakingSettings>("raking")},
          .set_defaults = set_raking_defaults,
          .make = make_raking};
}

}  // namespace scarp::views
