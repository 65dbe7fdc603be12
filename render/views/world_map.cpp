// A sphere through a map projection. The globe is turned to put the chosen centre at 0° N 0° E before it is
// projected, so every projection takes every centre.
#include <tbb/enumerable_thread_specific.h>

#include "scarp/core/features/isolines.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/render/maths/projection.hpp"
#include "scarp/render/views/hill_shade.hpp"
#include "scarp/render/views/maps.hpp"

namespace scarp {
namespace {

// PROJ is asked once in this many pixels each way, and at every sample only near the map's edge.
constexpr int block = 4;
constexpr int edge_grid_side = 4;

class WorldMapView : public PlanetView {
 public:
  WorldMapView(const ViewPlan& plan, const World& world)
      : PlanetView(world.spherical().planet),
        shade_(plan, *world.material().style),
        frame_(globe_frame(plan.centre.lat, plan.centre.lon)),
        projections_(plan.projection && !plan.sheet ? *plan.projection : "equirectangular"),
        extent_(projections_.local().extent()),
        centre_(extent_.centre),
        picture_(plan.picture),
        has_outline_(plan.projection),
        nodes_({picture_.width / block + 2, picture_.height / block + 2}) {
    // The plain raster fills the picture, to be used as a texture or a height map.
    const bool is_raster = plan.sheet || !plan.projection;
    constexpr double outlined_share = 0.97;
    pitch_ = std::max(extent_.size.x / picture_.width, extent_.size.y / picture_.height) /
             (plan.camera.zoom * (is_raster ? 1 : outlined_share));
    if (plan.sheet) {
      grid_.emplace(*world.terrain, *plan.sheet, picture_, plan.camera.zoom, plan.aim);
    } else if (plan.aim) {
      const std::optional<Imath::V2d> aim = projected(*planet_->sphere().direction_of(*plan.aim));
      if (!aim) refuse("camera.aim is at a place that view.projection does not show");
      centre_ = *aim;
    }
    parallel_for(nodes_.height(), [&](int row) {
      for (int column = 0; column < nodes_.width(); ++column)
        nodes_(column, row) = direction_at(Vec2(Imath::V2i(column, row) * block));
    });
    survey_cover();
  }

  TileSampler tile_sampler(const Tile& tile) const override {
    return each_pixel(tile, [&](Pixel pixel) { return covered(pixel); });
  }

  std::vector<std::vector<Point>> outline() const override {
    if (!has_outline_) return {};
    // A sheet reaches the picture's edge, and a blank border closes its outline there.
    const int border = grid_ ? 1 : 0;
    Grid<float> shown({picture_.width + 2 * border, picture_.height + 2 * border});
    for (int row = 0; row < picture_.height; ++row)
      std::ranges::copy(cover_.row(row).first(picture_.width), &shown(border, border + row));
    std::vector<std::vector<Point>> lines;
    for (Isoline& line : isolines(shown, 2, 1, {0, 1}, 0.5)) {
      for (Point& at : line.points) at = {at.x + 0.5 - border, at.y + 0.5 - border};
      lines.push_back(std::move(line.points));
    }
    return lines;
  }

  const MapGrid* map_grid() const override { return grid_ ? &*grid_ : nullptr; }

 private:
  bool is_on_map(const Imath::V2d& place, double slack = 0) const {
    const Imath::V2d share = (place - extent_.centre) / extent_.size;
    return std::max(std::abs(share.x), std::abs(share.y)) <= 0.5 + slack;
  }

  std::optional<Imath::V2d> projected(const Vec3& direction) const {
    constexpr double rounding = 1e-4;
    const std::optional<Imath::V2d> place = projections_.local().place_of(
        {direction.dot(frame_.z), direction.dot(frame_.x), direction.dot(frame_.y)});
    return place && is_on_map(*place, rounding) ? place : std::nullopt;
  }

  std::optional<PicturePoint> locate_direction(const Vec3& direction) const override {
    if (grid_) return seen_at(grid_->place_of(*planet_->sphere().sample_of(direction)));
    const std::optional<Imath::V2d> place = projected(direction);
    if (!place) return std::nullopt;
    return PicturePoint{to_vec2(picture_) / 2 + Vec2((*place - centre_) * Imath::V2d(1, -1) / pitch_)};
  }

  std::optional<Vec3> direction_at(const Vec2& place) const override {
    if (grid_) {
      const std::optional<Point> sample = grid_->holds(place) ? grid_->sample_at(place) : std::nullopt;
      return sample ? planet_->sphere().direction_of(*sample) : std::nullopt;
    }
    const Imath::V2d on_map =
        centre_ + Imath::V2d(place.x - picture_.width / 2.0, picture_.height / 2.0 - place.y) * pitch_;
    const std::optional<Vec3> unturned =
        is_on_map(on_map) ? projections_.local().direction_at(on_map) : std::nullopt;
    if (!unturned) return std::nullopt;
    return frame_.to_world({unturned->y, unturned->z, unturned->x});
  }

  Sample covered(Pixel pixel) const {
    if (cover_(pixel.column, pixel.row) == 0) return {};
    return is_smooth_block(pixel.column / block, pixel.row / block) ? interpolated(pixel) : near_edge(pixel);
  }

  int nodes_on_map(int left, int top, int side) const {
    int count = 0;
    for (int row = std::max(top, 0); row < std::min(top + side, nodes_.height()); ++row) {
      for (int column = std::max(left, 0); column < std::min(left + side, nodes_.width()); ++column) {
        count += nodes_(column, row).has_value() ? 1 : 0;
      }
    }
    return count;
  }

  /// Whether the block is all on the map, and so nearly flat that interpolation is right to 1/20 pixel.
  bool is_smooth_block(int column, int row) const { return smooth_(column, row) != 0; }

  void survey_cover() {
    smooth_ = Grid<char>({nodes_.width() - 1, nodes_.height() - 1});
    cover_ = Grid<float>({smooth_.width() * block, smooth_.height() * block});
    parallel_for(smooth_.height(), [&](int row) {
      for (int column = 0; column < smooth_.width(); ++column) {
        if (nodes_on_map(column - 1, row - 1, 4) == 0 && picture_.area() > 64 * 64) continue;
        const Vec2 middle = Vec2(Imath::V2i(column, row) * block) + Vec2(block / 2.f);
        if (const auto exact = nodes_on_map(column, row, 2) == 4 ? direction_at(middle) : std::nullopt) {
          const float error = (between_nodes(middle) - *exact).length();
          smooth_(column, row) = error < (*nodes_(column, row) - *exact).length() / (15 * block) ? 1 : 0;
        }
        for (int i = 0; i < block * block; ++i) {
          const Pixel pixel{column * block + i % block, row * block + i / block};
          const auto on_map = [&](const Vec2& place) {
            return Sample{.alpha = direction_at(place) ? 1.f : 0.f};
          };
          cover_(pixel.column, pixel.row) = is_smooth_block(column, row) ? 1 : edge_cover(pixel, on_map);
        }
      }
    });
  }

  template <class OnMap>
  static float edge_cover(Pixel pixel, const OnMap& on_map) {
    float corners = 0;
    for (const Vec2& corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(-1, 1), Vec2(1, 1)}) {
      corners += on_map(pixel.centre() + corner * 0.49f).alpha / 4;
    }
    return corners == 0 || corners == 1 ? corners : mean_of_grid(pixel, 2 * edge_grid_side, on_map).alpha;
  }

  Vec3 between_nodes(const Vec2& place) const {
    return unit(GridCell(nodes_.size(), place.x / block, place.y / block).blend_of([&](int column, int row) {
      return *nodes_(column, row);
    }));
  }

  Sample interpolated(Pixel pixel) const {
    const auto across = [&](const Vec2& way) {
      return (between_nodes(pixel.centre() + way / 4) - between_nodes(pixel.centre() - way / 4)) * 2;
    };
    const PixelSteps steps{across({1, 0}), across({0, 1})};
    return mean_of_grid(pixel, shade_.grid_side(),
                        [&](const Vec2& place) { return look(between_nodes(place), steps); });
  }

  Sample near_edge(Pixel pixel) const {
    std::optional<PixelSteps> steps;
    const Sample seen = mean_of_grid(pixel, std::max(shade_.grid_side(), 2), [&](const Vec2& place) {
      const std::optional<Vec3> direction = direction_at(place);
      if (!direction) return Sample{};
      const auto across = [&](const Vec2& way) {
        if (const auto next = direction_at(place + way / 4)) return (*next - *direction) * 4;
        return (*direction - direction_at(place - way / 4).value_or(*direction)) * 4;
      };
      if (!steps) steps = PixelSteps{across({1, 0}), across({0, 1})};
      return look(*direction, *steps);
    });
    Sample part;
    if (seen.alpha > 0) part.add(seen, cover_(pixel.column, pixel.row) / seen.alpha);
    return part;
  }

  Sample look(const Vec3& direction, const PixelSteps& steps) const {
    const std::optional<Planet::Ground> ground = planet_->ground(direction, steps);
    if (!ground) return {};
    const Vec3 right = (steps.right.normalized() + direction.cross(steps.down).normalized()).normalized();
    const Vec3 normal(ground->normal.dot(right), ground->normal.dot(direction.cross(right)),
                      ground->normal.dot(direction));
    return Sample::of_surface(shade_(ground->albedo, normal), normal, ground->albedo, 0);
  }

  HillShade shade_;
  std::optional<MapGrid> grid_;  ///< If it has one, that places it, and the next five do not.
  Frame frame_;
  mutable tbb::enumerable_thread_specific<Projection> projections_;
  MapExtent extent_;
  Imath::V2d centre_;
  double pitch_ = 0;  ///< Map units a pixel.
  Size picture_;
  bool has_outline_;
  Grid<std::optional<Vec3>> nodes_;  ///< At the corners of the blocks.
  Grid<char> smooth_;
  Grid<float> cover_;  ///< The share of each pixel that is on the map.
};

}  // namespace

std::unique_ptr<View> world_map(const ViewPlan& plan, const World& world) {
  return std::make_unique<WorldMapView>(plan, world);
}

}  // namespace scarp
