// A planar terrain from above: hill-shaded, with cast shadows, or in raking light.
#include "scarp/render/integrator/integrator.hpp"
#include "scarp/render/views/hill_shade.hpp"
#include "scarp/render/views/plan.hpp"

namespace scarp {
namespace {

class PlanView : public View {
 public:
  PlanView(const Scene& scene, const World& world)
      : land_(world.land), plan_(scene, land_->field().footing()) {}

  std::optional<Located> locate(Point sample) const override {
    const Vec3 point = land_->surface_at(sample);
    return Located{plan_.place_of({point.x, point.y})};
  }

  std::optional<Point> sample_at(const Vec2& place) const override {
    const Vec2 ground = plan_.ground_at(place);
    return plan_.covers(ground) ? std::optional(land_->sample_at(ground)) : std::nullopt;
  }

 protected:
  std::shared_ptr<const Land> land_;
  Plan plan_;
};

class ShadedMapView final : public PlanView {
 public:
  ShadedMapView(const Scene& scene, const World& world)
      : PlanView(scene, world),
        shade_(scene, *world.coat().style),
        grid_side_(picture_size(scene) == land_->field().size() ? 1 : shade_.grid_side()) {}

  Gauge gauge(const Tile& tile) const override {
    return each_pixel(tile, [&](Pixel pixel) {
      return mean_of_grid(pixel, grid_side_, [&](const Vec2& place) { return look(place); });
    });
  }

 private:
  Sample look(const Vec2& place) const {
    const Vec2 at = plan_.ground_at(place);
    const HeightField& field = land_->field();
    const Vec3 position(at.x, at.y, field.height_at(at.x, at.y));
    if (!plan_.covers(at) || std::isnan(position.z)) return {};
    const Material material =
        land_->from_above({position, at, field.smooth_at(position).normal, plan_.pitch()});
    return Sample::of_surface(shade_(material.albedo, material.normal), material.normal, material.albedo,
                              field.footing().top - std::max(position.z, land_->sea().value_or(-infinity)));
  }

  HillShade shade_;
  int grid_side_;
};

class TracedPlanView final : public PlanView, private Lens {
 public:
  TracedPlanView(const Scene& scene, const World& world)
      : PlanView(scene, world), landform_(world.landform), sampling_(scene.image) {
    if (scene.view.kind == ViewKind::map) shade_.emplace(scene, *world.coat().style);
  }

  Gauge gauge(const Tile& tile) const override {
    const float headroom = start_height() - land_->field().footing().top;
    return retouched(path_traced(*landform_, *this, sampling_, tile), [this, headroom](Sample& mean) {
      mean.depth -= headroom * mean.solid;
      if (shade_)
        mean.radiance = shade_->traced(mean.albedo, mean.radiance, landform_->daylight().level_radiance());
    });
  }

 private:
  float start_height() const { return landform_->bounds().max.z + 1; }

  Ray ray(const Vec2& place) const override {
    // The mesh ends at the outermost samples, half a cell short of the map. A filter reaches further still.
    constexpr float just_inside = 0.999999f;
    const Vec2 half = land_->field().footing().half_extent * just_inside;
    const Vec2 at = plan_.ground_at(place);
    return {{std::clamp(at.x, -half.x, half.x), std::clamp(at.y, -half.y, half.y), start_height()}, -zenith};
  }

  Beam beam() const override { return {.width = plan_.pitch()}; }
  bool is_clear(Pixel pixel) const override { return !plan_.covers(plan_.ground_at(pixel.centre())); }
  Sample backdrop(const Vec2& /*place*/, const Ray& /*ray*/) const override { return {}; }

  std::shared_ptr<const Landform> landform_;
  Sampling sampling_;
  std::optional<HillShade>
      shade_;  ///< A map's level ground keeps its colour; raking light is left as it falls.
};

}  // namespace

std::unique_ptr<View> flat_map_view(const Scene& scene, const World& world) {
  if (world.landform) return std::make_unique<TracedPlanView>(scene, world);
  return std::make_unique<ShadedMapView>(scene, world);
}

}  // namespace scarp
