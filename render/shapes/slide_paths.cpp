#include "scarp/render/shapes/slide_paths.hpp"

#include <atomic>

#include "scarp/core/parallel.hpp"
#include "scarp/render/maths/lattice_hash.hpp"
#include "scarp/render/maths/lookup.hpp"
#include "scarp/render/maths/solid_noise.hpp"

namespace scarp {
namespace {

constexpr int release_spacing = 3;      // Samples.
constexpr float provinces_across = 64;  // Some slopes are far less stable than others.
constexpr float release_slope = 0.48f;
constexpr float friction = 0.22f;  // A slope, as in Voellmy's model. Large avalanches have from 0.15 to 0.3.
// These three are for each sample that it crosses.
constexpr float drag = 0.02f;
constexpr float inertia = 0.7f;
constexpr float spreading = 0.35f;

}  // namespace

Grid<float> slide_paths(const Grid<float>& heights, float lowest_release) {
  const Size size = heights.size();
  Grid<int> crossings(size);
  const auto slide_from = [&](int x, int y) {
    Vec2 place(Imath::V2i(x, y));
    Vec2 course(0);
    float energy_line = heights(x, y);  // It only falls, so every slide stops.
    for (int step = 0; place.x > 0 && place.y > 0 && place.x + 1 < size.width && place.y + 1 < size.height;
         ++step) {
      const GridCell cell(size, place.x, place.y);
      const auto corner = [&](int east, int south) { return heights(cell.column + east, cell.row + south); };
      const Vec2 fall(blend(corner(0, 0) - corner(1, 0), corner(0, 1) - corner(1, 1), cell.down),
                      blend(corner(0, 0) - corner(0, 1), corner(1, 0) - corner(1, 1), cell.across));
      const float head = energy_line - cell.blend_of(heights);  // The height that its speed could climb.
      if (!(step == 0 ? fall.length() > release_slope && energy_line > lowest_release : head > 0)) return;
      energy_line -= friction + drag * head;
      const LatticeHash dice(x, y, step);
      course = (course * inertia + (fall + Vec2(dice[0] - 0.5f, dice[1] - 0.5f) * spreading) * (1 - inertia))
                   .normalized();
      ++std::atomic_ref(
          crossings(static_cast<int>(std::lround(place.x)), static_cast<int>(std::lround(place.y))));
      place += course;
    }
  };
  parallel_for(size.height / release_spacing, [&](int row) {
    for (int x = 0, y = row * release_spacing; x < size.width; x += release_spacing) {
      const float instability =
          SolidNoise::shared()
              .at(Vec3(Imath::V3i(x, y, 0)), static_cast<float>(size.width) / provinces_across)
              .level;
      if (LatticeHash(x, y, -1)[0] < smoothstep(-1.1f, 1.3f, instability)) slide_from(x, y);
    }
  });
  Grid<float> areas(size);
  std::ranges::transform(crossings.values(), areas.values().begin(), [](int count) {
    return static_cast<float>(count * release_spacing * release_spacing);
  });
  return areas;
}

}  // namespace scarp
