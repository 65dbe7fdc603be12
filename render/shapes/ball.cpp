#include "scarp/render/shapes/ball.hpp"

#include "scarp/core/parallel.hpp"

namespace scarp {

Vec3 Ball::gradient(const Vec3& direction, const Spot& spot, float least, double scale) const {
  // The step in longitude widens toward the poles, so that it spans the same ground.
  const float level = std::sqrt(squared(direction.x) + squared(direction.y));
  const float step = spacing() * 0.7f;
  const float turn = std::min(step / level, pi / 2);
  const auto rise = [&](float east, float north) {
    const double ahead = std::max(height(spot.moved(east, north)), least);
    const double behind = std::max(height(spot.moved(-east, -north)), least);
    return static_cast<float>((ahead - behind) * scale) / (2 * step);
  };
  const Vec2 rises(rise(turn, 0), rise(0, step));
  if (std::isnan(rises.x + rises.y)) return Vec3(0);
  const Vec3 east = level > 0 ? Vec3(-direction.y, direction.x, 0) / level : Vec3(0, 1, 0);
  return east * rises.x + direction.cross(east) * rises.y;
}

BallMesh::BallMesh(const Ball& ball, int cells) : facet_width_(pi / 2 / static_cast<float>(cells)) {
  std::vector<float> marks(cells + 1);
  for (int i = 0; i <= cells; ++i)
    marks[i] = std::tan(pi / 4 * static_cast<float>(2 * i - cells) / static_cast<float>(cells));
  marks.front() = -1;
  marks.back() = 1;
  for (int face = 0; face < 6; ++face) {
    Sheet& sheet = faces_.emplace_back(Size{cells + 1, cells + 1});
    parallel_for(cells + 1, [&](int row) {
      for (int column = 0; column <= cells; ++column) {
        Vec3 on_cube(face < 3 ? 1.f : -1.f);
        on_cube[(face + 1) % 3] = marks[column];
        on_cube[(face + 2) % 3] = marks[row];
        sheet(column, row) = unit(on_cube) * ball.radius(unit(on_cube));
      }
    });
  }
  for (const Sheet& face : faces_) mesh_.add(face, Part::terrain);
  mesh_.build();
}

}  // namespace scarp
