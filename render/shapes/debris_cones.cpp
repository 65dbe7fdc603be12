#include "scarp/render/shapes/debris_cones.hpp"

#include "scarp/core/parallel.hpp"
#include "scarp/render/maths/lattice_hash.hpp"
#include "scarp/render/maths/lookup.hpp"
#include "scarp/render/maths/solid_noise.hpp"

namespace scarp {
namespace {

using Imath::V2i;
using Recipe = DebrisCones::Recipe;

constexpr int apex_spacing = 3;         // Samples.
constexpr int edge_radius = 2;          // Samples.
constexpr float repose_variety = 0.2f;  // From the gentlest cone to the steepest.
constexpr float toe_easing = 0.25f;     // The share of its slope that a cone has lost at its full reach.
constexpr float yield = 0.7f;           // Its thickness, for each unit that a cliff rises over the repose.
constexpr float least_yield = 0.5f;     // Beside that. A few chutes bring down far more than the rest.

// Of the thickest.
constexpr float thinnest = 0.12f;  // Less would be lost among invented relief.
constexpr float edge_dive = 1.5f;  // Below the deepest invented gully.

constexpr std::array<V2i, 4> sides = {V2i(1, 0), V2i(-1, 0), V2i(0, 1), V2i(0, -1)};

bool is_inner(const Grid<float>& heights, const V2i& at) {
  return at.x > 0 && at.y > 0 && at.x + 1 < heights.width() && at.y + 1 < heights.height();
}

/// How far the ground straight uphill rises over the repose. It counts for less above a spur, which sheds its
/// debris to the sides.
float cliff_above(const Grid<float>& heights, const V2i& foot, const Recipe& recipe) {
  constexpr int steps = 6;
  constexpr float plane_share = 0.7f;  // Of what a gully gathers.
  constexpr float gathering = 1.5f;    // For the sum of the slopes to each side.
  const Vec2 uphill = Vec2(heights(foot.x + 1, foot.y) - heights(foot.x - 1, foot.y),
                           heights(foot.x, foot.y + 1) - heights(foot.x, foot.y - 1))
                          .normalized();
  const auto rise = [&](const Vec2& way) {
    const V2i at = foot + V2i(way / recipe.cell);
    return is_inner(heights, at) ? heights(at.x, at.y) - heights(foot.x, foot.y) : 0;
  };
  float most = 0;
  for (int step = 1; step <= steps; ++step) {
    const float way = recipe.reach / 2 * static_cast<float>(step) / steps;
    most = std::max(most, rise(uphill * way) - recipe.repose * way);
  }
  const float breadth = recipe.reach / 10;
  const Vec2 aside = Vec2(-uphill.y, uphill.x) * breadth;
  return most * saturated(plane_share + gathering * (rise(aside) + rise(-aside)) / breadth);
}

struct Deposit {
  V2i place;
  float thickness;
  float freshness = 0;
};
using Cone = std::vector<Deposit>;

/// All that is buried below an apex on the ground. It is empty if that would break the recipe's limits, or
/// run off the edge.
Cone cone_from(const Grid<float>& heights, const V2i& apex, const Recipe& recipe) {
  const int half = static_cast<int>(recipe.reach / recipe.cell) + 2;
  const int side = 2 * half + 1;
  std::vector<bool> is_met(static_cast<std::size_t>(side) * side);
  Cone cone;
  for (std::vector<V2i> open = {apex}; !open.empty();) {
    const V2i from = open.back();
    open.pop_back();
    for (const V2i& step : sides) {
      const V2i at = from + step;
      const V2i offset = at - apex;
      auto met = is_met[(offset.y + half) * side + offset.x + half];
      if (met) continue;
      met = true;
      const float way = Vec2(offset).length() * recipe.cell;
      const float top =
          heights(apex.x, apex.y) - recipe.repose * way * (1 - toe_easing * way / (2 * recipe.reach));
      const float thickness = top - heights(at.x, at.y);
      if (thickness <= 0) continue;
      if (thickness > recipe.thickest || way > recipe.reach || top < recipe.water || !is_inner(heights, at))
        return {};
      cone.push_back({at, thickness});
      open.push_back(at);
    }
  }
  return cone;
}

/// Flows take one sector for years, while the others and the toe weather and are overgrown.
void weather(Cone& cone, const V2i& apex) {
  constexpr Span freshnesses{0.95f, 0.4f};  // At the apex and at the toe.
  constexpr float sector_size = 0.09f;      // Radians.
  constexpr float sector_drift = 0.1f;      // The same, from apex to toe.
  constexpr float sector_contrast = 0.17f;
  const auto way_to = [&](const Deposit& deposit) { return Vec2(deposit.place - apex).length(); };
  const float length = way_to(std::ranges::max(cone, {}, way_to));
  const Vec3 own(Imath::V3i(apex.x, apex.y, apex.x - apex.y));
  for (Deposit& deposit : cone) {
    const Vec2 heading = Vec2(deposit.place - apex).normalized();
    const float along = way_to(deposit) / length;
    const SolidNoise::Value sector =
        SolidNoise::shared().at(own + Vec3(heading.x, heading.y, sector_drift * along), sector_size);
    deposit.freshness =
        saturated(blend(freshnesses, along) + sector_contrast * (sector.level + sector.slope.x / 2));
  }
}

/// In each row of apexes.
std::vector<std::vector<Cone>> cones_on(const Grid<float>& heights, const Recipe& recipe) {
  const float least = thinnest * recipe.thickest;
  std::vector<std::vector<Cone>> rows(heights.height() / apex_spacing);
  parallel_for(static_cast<int>(rows.size()), [&](int row) {
    for (int column = 0; column < heights.width() / apex_spacing; ++column) {
      const LatticeHash dice(column, row, 0);
      const V2i apex((Vec2(V2i(column, row)) + Vec2(dice[0], dice[1])) * apex_spacing);
      if (!is_inner(heights, apex)) continue;
      Recipe own = recipe;
      own.repose *= 1 + repose_variety * (dice[3] - 0.5f);
      own.thickest = std::min(yield * cliff_above(heights, apex, recipe), recipe.thickest) *
                     blend(least_yield, 1.f, squared(dice[2]));
      if (own.thickest < least) continue;
      Cone cone = cone_from(heights, apex, own);
      if (std::ranges::none_of(cone, [&](const Deposit& at) { return at.thickness > least; })) continue;
      weather(cone, apex);
      rows[row].push_back(std::move(cone));
    }
  });
  return rows;
}

}  // namespace

DebrisCones::DebrisCones(const Grid<float>& heights, const Recipe& recipe) : cones_(heights.size(), Vec3(0)) {
  constexpr float whole_share = 0.45f;  // That at a straight edge, or nearly.
  const Grid<float> ground = blurred(heights, 1);
  Grid<float> thicknesses(ground.size());
  Grid<float> freshnesses(ground.size());
  Grid<float> shares(ground.size());
  for (const std::vector<Cone>& row : cones_on(ground, recipe)) {
    for (const Cone& cone : row) {
      for (const auto& [at, thickness, freshness] : cone) {
        if (thickness <= thicknesses(at.x, at.y)) continue;
        thicknesses(at.x, at.y) = thickness;
        freshnesses(at.x, at.y) = freshness;
        shares(at.x, at.y) = 1;
      }
    }
  }
  shares = blurred(std::move(shares), edge_radius);
  const Grid<float> nearby = blurred(freshnesses, edge_radius);
  for (std::size_t n = 0; n < ground.values().size(); ++n) {
    const float share = shares.values()[n];
    const float thickness = thicknesses.values()[n];
    cones_.values()[n] = {
        ground.values()[n] + thickness -
            edge_dive * recipe.thickest * squared(squared(saturated(1 - share / whole_share))),
        thickness > 0 ? freshnesses.values()[n] : nearby.values()[n] / (share + 1e-6f), share};
  }
}

std::optional<DebrisCones::Surface> DebrisCones::at(const Vec2& share) const {
  constexpr float least_share = 1e-3f;
  const GridCell cell = cell_at_share(cones_.size(), share);
  if (cell.blend_of(cones_).z < least_share) return std::nullopt;
  const Vec3 cone = cell.spline_of(cones_.size(), cones_);
  return Surface{cone.x, saturated(cone.y)};
}

}  // namespace scarp
