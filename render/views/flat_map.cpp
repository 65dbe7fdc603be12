// A planar terrain from above: hill-shaded, with cast shadows, or in raking light.
#include <Imath/ImathMatrix.h>

#include "scarp/render/views/hill_shade.hpp"
#include "scarp/render/views/maps.hpp"

namespace scarp {
namespace {

class PlanarMapView : public View {
 public:
  PlanarMapView(const ViewPlan& plan, const World& world)
      : land_(world.planar().land),
        grid_(*world.terrain, *plan.sheet, plan.picture, plan.camera.zoom, plan.aim),
        frame_(*world.terrain),
        central_steps_(steps_at(to_vec2(plan.picture) / 2).value_or(Imath::M22f())),
        pitch_(std::sqrt(std::abs(central_steps_.determinant()))) {}

  std::optional<PicturePoint> locate(Point sample) const override { return seen_at(grid_.place_of(sample)); }

  std::optional<Point> sample_at(const Vec2& place) const override {
    const std::optional<Point> sample = grid_.sample_at(place);
    return sample && frame_.covers(*sample) ? sample : std::nullopt;
  }

  const MapGrid* map_grid() const override { return &grid_; }

 protected:
  Vec2 ground_of(Point sample) const { return land_->field().transform().position(sample); }

  /// Its rows are the steps in the world for a pixel to the right and a pixel up.
  std::optional<Imath::M22f> steps_at(const Vec2& place) const {
    const auto here = grid_.sample_at(place);
    const auto right = grid_.sample_at(place + Vec2(1, 0));
    const auto up = grid_.sample_at(place - Vec2(0, 1));
    if (!here || !right || !up) return std::nullopt;
    const Vec2 sample_step = ground_of({1, 1}) - ground_of({0, 0});
    const Vec2 across = Vec2(Imath::V2d(right->x - here->x, right->y - here->y)) * sample_step;
    const Vec2 upward = Vec2(Imath::V2d(up->x - here->x, up->y - here->y)) * sample_step;
    // A raster that goes right round a pole has a seam.
    if (std::max(across.length(), upward.length()) > 1) return std::nullopt;
    return Imath::M22f(across.x, across.y, upward.x, upward.y);
  }

  std::shared_ptr<const Land> land_;
  MapGrid grid_;
  MapFrame frame_;
  Imath::M22f central_steps_;
  float pitch_;  ///< A pixel's width in the world.
};

class ShadedMapView final : public PlanarMapView {
 public:
  ShadedMapView(const ViewPlan& plan, const World& world)
      : PlanarMapView(plan, world),
        shade_(plan, *world.material().style),
        grid_side_(plan.picture == frame_.size() && !grid_.sheet().is_reprojected ? 1 : shade_.grid_side()) {}

  TileSampler tile_sampler(const Tile& tile) const override {
    return each_pixel(tile, [&](Pixel pixel) {
      // Slopes are turned as the map turns them here, so that light falls from one side of the whole page.
      const auto steps = grid_.sheet().is_reprojected ? steps_at(pixel.centre()) : std::nullopt;
      const Imath::M22f turn = steps ? (central_steps_.inverse() * *steps).transposed() : Imath::M22f();
      return mean_of_grid(pixel, grid_side_, [&](const Vec2& place) { return look(place, turn); });
    });
  }

 private:
  Sample look(const Vec2& place, const Imath::M22f& turn) const {
    const std::optional<Point> sample = sample_at(place);
    if (!sample) return {};
    const Vec2 at = ground_of(*sample);
    const HeightField& field = land_->field();
    const Vec3 position(at.x, at.y, field.height_at(at.x, at.y));
    if (std::isnan(position.z)) return {};
    const ShadingSample material =
        land_->from_above({position, at, field.smooth_at(position).normal, pitch_});
    const Vec2 tilt = Vec2(material.normal.x, material.normal.y) * turn;
    return Sample::of_surface(shade_(material.albedo, unit({tilt.x, tilt.y, material.normal.z})),
                              material.normal, material.albedo,
                              field.transform().top - std::max(position.z, land_->sea().value_or(-infinity)));
  }

  HillShade shade_;
  int grid_side_;
};

class TracedMapView final : public PlanarMapView, private RayGenerator {
 public:
  TracedMapView(const ViewPlan& plan, const World& world, MapLight light)
      : PlanarMapView(plan, world), plane_(world.planar().traced.get()), sampling_(plan.sampling) {
    if (light == MapLight::levelled) shade_.emplace(plan, *world.material().style);
  }

  TileSampler tile_sampler(const Tile& tile) const override {
    const float headroom = start_height() - land_->field().transform().top;
    return map_samples(path_traced(*plane_, *this, sampling_, tile), [this, headroom](Sample& mean) {
      mean.depth -= headroom * mean.solid;
      if (shade_)
        mean.radiance = shade_->traced(mean.albedo, mean.radiance, plane_->daylight().level_radiance());
    });
  }

 private:
  float start_height() const { return plane_->bounds().max.z + 1; }

  Ray ray(const Vec2& place) const override {
    // The mesh ends at the outermost samples, half a cell short of the map. A filter reaches further still.
    constexpr float just_inside = 0.999999f;
    const Vec2 half = land_->field().transform().half_extent * just_inside;
    const Vec2 at = ground_of(grid_.sample_at(place).value_or(Point()));
    return {{std::clamp(at.x, -half.x, half.x), std::clamp(at.y, -half.y, half.y), start_height()}, -zenith};
  }

  RayCone cone() const override { return {.width = pitch_}; }
  bool is_clear(Pixel pixel) const override { return !sample_at(pixel.centre()); }
  Sample backdrop(const Vec2& /*place*/, const Ray& /*ray*/) const override { return {}; }

  std::shared_ptr<const TracedPlane> plane_;
  PathSampling sampling_;
  std::optional<HillShade> shade_;
};

}  // namespace

std::unique_ptr<View> shaded_map(const ViewPlan& plan, const World& world) {
  return std::make_unique<ShadedMapView>(plan, world);
}

std::unique_ptr<View> traced_map(const ViewPlan& plan, const World& world, MapLight light) {
  return std::make_unique<TracedMapView>(plan, world, light);
}

}  // namespace scarp
