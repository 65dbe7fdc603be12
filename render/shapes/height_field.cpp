#include "scarp/render/shapes/height_field.hpp"

#include "scarp/core/heights/holes.hpp"
#include "scarp/core/parallel.hpp"

namespace scarp {
namespace {

// Past this range or scale, single precision would overflow, so the heights are scaled once, into a copy.
constexpr double most_extreme = 1e30;

}  // namespace

HeightField::HeightField(const std::shared_ptr<const Terrain>& terrain, const TerrainTransform& transform)
    : transform_(transform),
      heights_(terrain, &terrain->heights),
      base_(transform.range.min),
      scale_(static_cast<float>(std::min(transform.z_per_height, most_extreme))),
      samples_per_unit_((to_vec2(transform.size) - Vec2(1)) / (transform.half_extent * 2)),
      share_per_unit_(Vec2(0.5f) / transform.half_extent) {
  for (int column = 0; column < size().width; ++column)
    eastings_.push_back(transform.position({1. * column, 0}).x);
  for (int row = 0; row < size().height; ++row) northings_.push_back(transform.position({0, 1. * row}).y);
  if (std::max(transform.range.span(), transform.z_per_height) < most_extreme) return;
  Grid<float> scaled = *heights_;
  for (float& height : scaled.values()) height = transform.z(height);
  heights_ = std::make_shared<Grid<float>>(std::move(scaled));
  std::tie(base_, scale_) = std::pair(0.f, 1.f);
}

inline HeightField::Corner HeightField::corner(int column, int row) const {
  if (column == 0 || row == 0 || column + 1 == size().width || row + 1 == size().height)
    return rim_corner(column, row);
  const float* here = &(*heights_)(column, row);
  const std::ptrdiff_t south = size().width;
  const auto rise = [&](std::ptrdiff_t step) { return (here[step] - *here) * scale_; };
  const std::array rises = {rise(1), rise(-1), rise(-south), rise(south), rise(1 - south), rise(south - 1)};
  // The ground's rise over one cell, eastward and northward.
  const Vec2 tilt = Vec2(rises[0] - rises[1], rises[2] - rises[3]) / 2;
  if (std::isnan(tilt.x + tilt.y + rises[4] + rises[5])) return rim_corner(column, row);
  const Vec3 normal = unit({-tilt.x * samples_per_unit_.x, -tilt.y * samples_per_unit_.y, 1});
  const float highest = std::max(
      {0.f, rises[0] - tilt.x, rises[2] - tilt.y, rises[4] - tilt.x - tilt.y, rises[5] + tilt.x + tilt.y});
  return {normal, highest * normal.z};
}

HeightField::Corner HeightField::rim_corner(int column, int row) const {
  const Vec3 here = vertex(column, row);
  // At an edge or a hole the difference is one-sided.
  const auto toward = [&](int east, int south) {
    const Vec3 there =
        vertex(std::clamp(column + east, 0, size().width - 1), std::clamp(row + south, 0, size().height - 1));
    return std::isnan(there.z) ? Vec3(0) : there - here;
  };
  const std::array edges = {toward(1, 0), toward(-1, 0), toward(0, -1),
                            toward(0, 1), toward(1, -1), toward(-1, 1)};
  const Vec3 east = edges[0] - edges[1];
  const Vec3 north = edges[2] - edges[3];
  Corner corner{unit({-east.z * north.y, -north.z * east.x, east.x * north.y}), 0};
  for (const Vec3& edge : edges) corner.lift = std::max(corner.lift, edge.dot(corner.normal));
  return corner;
}

float HeightField::spline_height(float x, float y) const {
  const float height = cell_at(x, y).spline_of(size(), [&](int column, int row) { return z(column, row); });
  return std::isnan(height) ? height_at(x, y) : height;
}

SmoothPoint HeightField::smooth_at(const Vec3& position) const {
  const GridCell cell = cell_at(position.x, position.y);
  const int far = cell.across + cell.down > 1 ? 1 : 0;
  const float north_east = far ? 1 - cell.down : cell.across;
  const float south_west = far ? 1 - cell.across : cell.down;
  SmoothPoint smooth{Vec3(0), Vec3(0)};
  const auto add_corner = [&](int column, int row, float weight) {
    const auto [normal, lift] = corner(column, row);
    smooth.normal += normal * weight;
    smooth.bulge += normal * (weight * (lift + std::max(0.f, (vertex(column, row) - position).dot(normal))));
  };
  add_corner(cell.column + far, cell.row + far, 1 - north_east - south_west);
  add_corner(cell.column + 1, cell.row, north_east);
  add_corner(cell.column, cell.row + 1, south_west);
  // Rounding can put a point on a hole's rim into the hole's own cell.
  if (std::isnan(smooth.normal.x + smooth.normal.y)) return {zenith, Vec3(0)};
  return {unit(smooth.normal), smooth.bulge};
}

SmoothPoint HeightField::smooth_wall_at(const Vec3& position, const Vec3& facet) const {
  constexpr int reach = 6;  // Cells.
  const Vec2 here = sample_at(position.x, position.y);
  Vec2 outward(0);
  for (int row = static_cast<int>(here.y) - reach; row <= static_cast<int>(here.y) + reach; ++row) {
    for (int column = static_cast<int>(here.x) - reach; column <= static_cast<int>(here.x) + reach;
         ++column) {
      const Vec2 away = here - Vec2(Imath::V2i(column, row)) - Vec2(0.5f);
      if (has_cell(column, row)) outward += away * std::max(reach * reach - away.length2(), 0.f);
    }
  }
  const Vec3 normal = Vec3(outward.x * samples_per_unit_.x, -outward.y * samples_per_unit_.y, 0).normalized();
  // A small hole has no outline to speak of, and the raster's own edge is straight already.
  const bool is_straight = !spans(position + facet * 1e-4f);
  if (is_straight || normal.dot(facet) < 0 || outward.length() < reach * reach * reach * reach)
    return {facet, Vec3(0)};
  return {normal, normal / std::min(samples_per_unit_.x, samples_per_unit_.y)};
}

Grid<float> HeightField::coarse_heights(int max_side) const {
  const double shrink = std::min(1.0, (max_side - 1.0) / (std::max(size().width, size().height) - 1));
  const auto shrunk = [&](int side) {
    return std::max(2, static_cast<int>(std::lround((side - 1) * shrink)) + 1);
  };
  Grid<float> coarse({shrunk(size().width), shrunk(size().height)});
  parallel_for(coarse.height(), [&](int row) {
    const int fine_row = static_cast<int>(std::lround(row * (size().height - 1.0) / (coarse.height() - 1)));
    const double step = (size().width - 1.0) / (coarse.width() - 1);
    const std::span<float> heights = coarse.row(row);
    for (int column = 0; column < coarse.width(); ++column) {
      heights[column] =
          z(static_cast<int>(column * step + 0.5), fine_row);  // NOLINT(bugprone-incorrect-roundings)
    }
  });
  fill_holes(coarse, Domain::plane);
  // Every sample taken may have been a hole.
  if (std::isnan(coarse(0, 0))) return Grid<float>(coarse.size());
  return coarse;
}

std::vector<Quad> side_walls(const HeightField& relief, float floor) {
  std::vector<std::vector<Quad>> rows(relief.size().height);
  parallel_for(relief.size().height, [&](int row) {
    const auto hang = [&](const Vec3& from, const Vec3& to) {
      rows[row].push_back({from, to, Vec3(to.x, to.y, floor), Vec3(from.x, from.y, floor)});
    };
    bool west = false;
    for (int column = 0; column < relief.size().width; ++column) {
      const bool here = relief.has_cell(column, row);
      if (here != west) hang(relief.vertex(column, row), relief.vertex(column, row + 1));
      if (here != relief.has_cell(column, row - 1))
        hang(relief.vertex(column, row), relief.vertex(column + 1, row));
      west = here;
    }
  });
  std::vector<Quad> walls;
  for (const auto& row : rows) walls.insert(walls.end(), row.begin(), row.end());
  return walls;
}

}  // namespace scarp
