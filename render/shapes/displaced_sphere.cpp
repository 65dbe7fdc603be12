#include "scarp/render/shapes/displaced_sphere.hpp"

#include "scarp/core/geo/reprojection.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/render/maths/lookup.hpp"

namespace scarp {

double row_angle(const Terrain& terrain) {
  const auto [width, height] = terrain.heights.size();
  if (terrain.domain == Domain::sphere) return std::numbers::pi / height;
  const MapFrame frame(terrain);
  const LonLat from = frame.lon_lat_of({width / 2., height / 2. - 1}).value_or(LonLat());
  const LonLat to = frame.lon_lat_of({width / 2., height / 2.}).value_or(LonLat());
  return angle_between(from, to);
}

std::optional<double> planet_radius(const Terrain& terrain) {
  return terrain.cell_size ? std::optional(terrain.cell_size->north / row_angle(terrain)) : std::nullopt;
}

/// A region, and the box of longitudes and latitudes that holds it as a raster of the same size.
struct DisplacedSphere::Region {
  explicit Region(const MapFrame& frame)
      : box(box_around(frame)), to_terrain(box, frame), to_box(frame, box) {}

  static MapFrame box_around(const MapFrame& frame) {
    Georeference grid = degree_grid_on(frame.georeference());
    const auto [west, south, east, north] = bounds_in(frame, grid);
    return {{west, north, (east - west) / frame.size().width, (north - south) / frame.size().height, grid.crs,
             true},
            frame.size()};
  }

  MapFrame box;
  Reprojection to_terrain;
  Reprojection to_box;
};

DisplacedSphere::DisplacedSphere(std::shared_ptr<const Terrain> terrain, float floor, double radii_per_height)
    : terrain_(std::move(terrain)),
      floor_(floor),
      radii_per_height_(radii_per_height),
      spacing_(static_cast<float>(row_angle(*terrain_))) {
  if (terrain_->domain == Domain::plane) region_ = std::make_shared<Region>(MapFrame(*terrain_));
}

std::optional<Vec2> DisplacedSphere::regional_share(const SphericalUv& uv) const {
  const Point in_box = region_->box.sample_at(MapPoint{360. * uv.share().x - 180, 90 - 180. * uv.share().y});
  const std::optional<Point> sample =
      region_->box.covers(in_box) ? region_->to_terrain(in_box) : std::nullopt;
  if (!sample || !region_->box.covers(*sample)) return std::nullopt;
  return Vec2(Imath::V2d(sample->x + 0.5, sample->y + 0.5)) / to_vec2(terrain_->heights.size());
}

float DisplacedSphere::regional_height(const SphericalUv& uv) const {
  const std::optional<Vec2> within = regional_share(uv);
  if (!within) return NAN;
  const Vec2 sample = *within * to_vec2(terrain_->heights.size()) - Vec2(0.5f);
  return GridCell(terrain_->heights.size(), sample.x, sample.y).blend_of(terrain_->heights);
}

std::optional<Vec3> DisplacedSphere::direction_of(Point sample) const {
  if (!region_) return scarp::direction_of(sample, terrain_->heights.size());
  const std::optional<Point> in_box = region_->to_box(sample);
  if (!in_box) return std::nullopt;
  const MapPoint place = region_->box.coordinates_of(*in_box);
  return scarp::direction_of(LonLat{place.x, place.y});
}

std::optional<Point> DisplacedSphere::sample_of(const Vec3& direction) const {
  const std::optional<Vec2> within = share(SphericalUv(direction));
  if (!within) return std::nullopt;
  return Point{1. * within->x * terrain_->heights.width() - 0.5,
               1. * within->y * terrain_->heights.height() - 0.5};
}

Vec3 DisplacedSphere::gradient(const Vec3& direction, const SphericalUv& uv, float least,
                               double scale) const {
  // The step in longitude widens toward the poles, so that it spans the same ground.
  const float level = std::sqrt(squared(direction.x) + squared(direction.y));
  constexpr float least_step = 2e-5f;  // Radians: what single precision can tell apart.
  const float step = std::max(spacing() * 0.7f, least_step);
  const float turn = std::min(step / level, pi / 2);
  const auto rise = [&](float east, float north) {
    const double ahead = std::max(height(uv.moved(east, north)), least);
    const double behind = std::max(height(uv.moved(-east, -north)), least);
    return static_cast<float>((ahead - behind) * scale) / (2 * step);
  };
  const Vec2 rises(rise(turn, 0), rise(0, step));
  if (std::isnan(rises.x + rises.y)) return Vec3(0);
  const Vec3 east = level > 0 ? Vec3(-direction.y, direction.x, 0) / level : Vec3(0, 1, 0);
  return east * rises.x + direction.cross(east) * rises.y;
}

SphereMesh::SphereMesh(const DisplacedSphere& sphere, int cells)
    : facet_width_(pi / 2 / static_cast<float>(cells)) {
  std::vector<float> marks(cells + 1);
  for (int i = 0; i <= cells; ++i)
    marks[i] = std::tan(pi / 4 * static_cast<float>(2 * i - cells) / static_cast<float>(cells));
  marks.front() = -1;
  marks.back() = 1;
  for (int face = 0; face < 6; ++face) {
    PointGrid& sheet = faces_.emplace_back(Size{cells + 1, cells + 1});
    parallel_for(cells + 1, [&](int row) {
      for (int column = 0; column <= cells; ++column) {
        Vec3 on_cube(face < 3 ? 1.f : -1.f);
        on_cube[(face + 1) % 3] = marks[column];
        on_cube[(face + 2) % 3] = marks[row];
        sheet(column, row) = unit(on_cube) * sphere.radius(unit(on_cube));
      }
    });
  }
  for (const PointGrid& face : faces_) mesh_.add(face, Part::terrain);
  mesh_.build();
}

}  // namespace scarp
