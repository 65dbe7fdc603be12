// The ground's colours, cover and trees, as the scene's world has them.
#include <fmt/core.h>

#include "scarp/core/heights/height_formats.hpp"
#include "scarp/core/limits.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/gen/maths/tile.hpp"
#include "scarp/render/jobs/ground.hpp"
#include "scarp/render/plan/planner.hpp"
#include "scarp/render/surfaces/looks.hpp"

namespace scarp {
namespace {

constexpr Colour tree_colour = rgb(0x1f4022);
constexpr Colour water_colour = rgb(0x2b6cb0);

/// Of a tile's side, from each edge: the band that fades into ground which runs on across the seam.
constexpr double seam_band = 0.08;

Scene seen_plainly(Scene scene, const Terrain& terrain, Size pixels) {
  if (terrain.domain == Domain::sphere) {
    scene.view.kind = ViewKind::globe;
  } else if (!view_entry(scene.view.kind).traits.is_outdoors() || has_holes(terrain)) {
    scene.view.kind = ViewKind::map;  // A landscape's scenery would fill the holes.
  }
  scene.view.projection = ViewSettings().projection;
  scene.view.repeat = 1;
  scene.image.size = {1. * pixels.width, 1. * pixels.height};
  return scene;
}

Scene natural(Scene scene, const Terrain& terrain) {
  if (terrain.domain == Domain::sphere)
    refuse("a whole planet has no trees or kinds of ground; take a region of it with terrain.crop");
  scene.surface.style = Style::natural;
  scene.drapes.clear();
  return scene;
}

World world_of(const Scene& scene, Terrain terrain, Size pixels) {
  const Scene plain = seen_plainly(scene, terrain, pixels);
  return Planner(std::move(terrain), WorldBuilder::Use::once).world(plain);
}

/// The ground under a pixel of a picture that spans the cells. Empty over a hole.
std::optional<ShadingPoint> point_at(const HeightField& field, Point sample, double samples_per_pixel) {
  const Point nearest{std::round(sample.x), std::round(sample.y)};
  Vec3 at = field.vertex(static_cast<int>(nearest.x), static_cast<int>(nearest.y));
  if (std::isnan(at.z)) return std::nullopt;
  if (sample.x != nearest.x || sample.y != nearest.y) {
    at.x += static_cast<float>(sample.x - nearest.x) / field.samples_per_unit().x;
    at.y -= static_cast<float>(sample.y - nearest.y) / field.samples_per_unit().y;
    if (const float between = field.height_at(at.x, at.y); !std::isnan(between)) at.z = between;
  }
  return ShadingPoint{at,
                      {at.x, at.y},
                      field.smooth_at(at).normal,
                      static_cast<float>(samples_per_pixel) / field.samples_per_unit().x};
}

/// Calls `add(column, row, land, point, weight)` for each pixel of a plane that is no hole, with weights that
/// sum to 1. Noise and shelter do not run across a seam, so near its edges a tile is also seen rolled by half
/// a period.
template <class Add>
void survey(const Scene& scene, const Terrain& terrain, Size pixels, const Add& add) {
  const Size samples = terrain.heights.size();
  const Size period = period_of(terrain);
  for (int roll = 0; roll < (terrain.is_periodic ? 4 : 1); ++roll) {
    const Size shift{roll % 2 * (period.width / 2), roll / 2 * (period.height / 2)};
    Terrain rolled = terrain;
    for (int y = 0; y < samples.height && roll > 0; ++y) {
      for (int x = 0; x < samples.width; ++x)
        rolled.heights(x, y) =
            terrain.heights((x + shift.width) % period.width, (y + shift.height) % period.height);
    }
    const World world = world_of(scene, std::move(rolled), pixels);
    // The weight along one axis, and the place in the rolled terrain.
    const auto along = [&](double at, int length, int offset, bool is_rolled) {
      if (!terrain.is_periodic) return std::pair(1.F, at);
      const float inner =
          smoothstep(0, 1, static_cast<float>(std::min(at, length - at) / (seam_band * length)));
      return is_rolled ? std::pair(1 - inner, std::fmod(at - offset + length, length)) : std::pair(inner, at);
    };
    parallel_for(pixels.height, [&](int row) {
      const auto [down, y] = along((row + 0.5) * samples.height / pixels.height - 0.5, period.height,
                                   shift.height, roll / 2 == 1);
      for (int column = 0; column < pixels.width && down > 0; ++column) {
        const auto [across, x] = along((column + 0.5) * samples.width / pixels.width - 0.5, period.width,
                                       shift.width, roll % 2 == 1);
        if (across == 0) continue;
        if (const auto point = point_at(world.land().field(), {x, y}, 1. * samples.width / pixels.width))
          add(column, row, world.land(), *point, across * down);
      }
    });
  }
}

}  // namespace

Image ground_picture(const Scene& scene, const Terrain& terrain, std::optional<Size> size) {
  const Size pixels = size.value_or(terrain.heights.size());
  require_memory(sizeof(Rgba) * static_cast<double>(pixels.area()), "its picture");
  Image picture(pixels, {0, 0, 0, 0});
  const auto add = [&](int column, int row, const Rgb& albedo) {
    Rgba& pixel = picture(column, row);
    pixel = {pixel.red + albedo.x, pixel.green + albedo.y, pixel.blue + albedo.z, 1};
  };
  if (terrain.domain == Domain::plane) {
    survey(scene, terrain, pixels,
           [&](int column, int row, const Land& land, const ShadingPoint& point, float weight) {
             add(column, row, land.from_above(point).albedo * weight);
           });
    return picture;
  }
  const World world = world_of(scene, terrain, pixels);
  parallel_for(pixels.height, [&](int row) {
    for (int column = 0; column < pixels.width; ++column) {
      const auto direction = [&](double east, double south) {
        return direction_of({column + east, row + south}, pixels);
      };
      const Vec3 here = direction(0, 0);
      if (const auto ground = world.planet().ground(here, {direction(1, 0) - here, direction(0, 1) - here}))
        add(column, row, ground->albedo);
    }
  });
  return picture;
}

std::vector<CoverKind> ground_cover(const Scene& scene, const Terrain& terrain) {
  const Scene plain = natural(scene, terrain);
  const Size size = terrain.heights.size();
  std::vector<CoverKind> kinds;
  for (const CoverLayer& layer : layers_of(plain.surface)) kinds.push_back({layer.name, layer.colour});
  kinds.push_back({"trees", tree_colour});
  kinds.push_back({"water", water_colour});
  require_memory(static_cast<double>(sizeof(float) * kinds.size() * size.area()), "its cover");
  for (auto kind = kinds.begin(); kind != kinds.end(); ++kind) {
    constexpr int nudge = 11;  // Levels: enough to be told apart, and odd, so that every level is tried.
    while (std::ranges::count(kinds.begin(), kind, kind->colour, &CoverKind::colour) > 0)
      kind->colour.red -= nudge;
    kind->weights = Grid<float>(size);
  }
  survey(plain, terrain, size,
         [&](int column, int row, const Land& land, const ShadingPoint& point, float weight) {
           std::vector<float> shares(kinds.size());
           land.cover_shares(point, shares);
           for (std::size_t n = 0; n < kinds.size(); ++n) kinds[n].weights(column, row) += weight * shares[n];
         });
  return kinds;
}

std::vector<GroundTree> ground_trees(const Scene& scene, const Terrain& terrain) {
  constexpr double most_places = 1e8;
  const Scene plain = natural(scene, terrain);
  const SceneryPlan plan = scenery_plan_of(plain);
  if (plan.forest.density == 0)
    refuse("this scene has no trees: its forest.density is 0, or its look bears none");
  const World world = world_of(plain, terrain, terrain.heights.size());
  const Land& land = world.land();
  const TerrainTransform& transform = land.field().transform();
  const float metres = land.metres_per_unit();
  const float grown = static_cast<float>(plan.forest.height) / metres;
  const double places = 4 * Forest::stems_per_height_squared / squared(grown);
  if (places > most_places) {
    refuse(fmt::format("{:.0f} km of ground has room for {:.2g} trees, and the limit is {:.0g}; crop it",
                       metres / 500, places, most_places));
  }
  require_memory(places * sizeof(GroundTree), "its trees");
  const auto ground = [&](const Vec2& at) {
    const Vec3 foot(at.x, at.y, land.field().facet_height(at.x, at.y));
    if (std::isnan(foot.z)) return std::pair(foot, Stand());
    return std::pair(
        foot, land.stand({foot, at, land.field().smooth_at(foot).normal, Forest::stand_grain / metres}));
  };
  std::vector<GroundTree> trees;
  for (const Stem& stem : Forest::census(grown, plan.abundances, transform.half_extent, ground)) {
    const TreeEntry& kind = tree_entry(stem.species);
    trees.push_back({land.sample_at({stem.foot.x, stem.foot.y}),
                     static_cast<float>(transform.height_at(stem.foot.z)), stem.height * metres,
                     2 * kind.crown.radius * stem.width * metres, kind.name});
  }
  return trees;
}

}  // namespace scarp
