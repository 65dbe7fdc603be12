// The height tracer against Embree, on the same triangles.
#include "scarp/render/maths/sampler.hpp"
#include "scarp/render/shapes/height_tracer.hpp"
#include "scarp/render/shapes/surround.hpp"
#include "scarp/tests/render/stage.hpp"

namespace scarp {
namespace {

/// Rough waves, with one sample in `hole_spacing` missing.
std::shared_ptr<const Terrain> waves(Size size, std::uint64_t hole_spacing) {
  Terrain terrain{Grid<float>(size)};
  for (int i = 0; i < std::ssize(terrain.heights.values()); ++i) {
    const int column = i % size.width;
    const int row = i / size.width;
    const bool is_hole = hole_spacing > 0 && hash(2, column, row) % hole_spacing == 0;
    terrain.heights(column, row) = is_hole
                                       ? NAN
                                       : static_cast<float>(std::sin(0.05 * column) * std::cos(0.03 * row) +
                                                            1e-5 * (hash(1, column, row) % 2000));
  }
  return std::make_shared<Terrain>(std::move(terrain));
}

struct Rivals {
  explicit Rivals(const std::shared_ptr<const Terrain>& terrain)
      : relief(terrain, TerrainTransform(*terrain, height_range(terrain->heights), {.relief = 0.42})),
        tracer(relief),
        sheet(relief.size()) {
    for (int row = 0; row < relief.size().height; ++row) {
      for (int column = 0; column < relief.size().width; ++column)
        sheet(column, row) = relief.vertex(column, row);
    }
    embree.add(sheet, Part::terrain);
    embree.build();
  }

  void compare(const Ray& ray, const std::optional<Hit>& traced) {
    const std::optional<Hit> hit = embree.intersect(ray);
    hits += hit ? 1 : 0;
    undersides += hit && hit->normal.z < 0 ? 1 : 0;
    const bool agrees = hit && traced ? std::abs(hit->distance - traced->distance) < 1e-4f &&
                                            hit->normal.dot(traced->normal) > 0.9999f
                                      : !hit && !traced;
    disputes += agrees ? 0 : 1;
  }

  HeightField relief;
  HeightTracer tracer;
  PointGrid sheet;
  Mesh embree;
  int hits = 0;
  int undersides = 0;
  int disputes = 0;  ///< Rounding decides a ray that grazes an edge.
};

TEST(HeightTracer, MeetsTheTrianglesThatEmbreeDoesWithScatteredRays) {
  for (const Size size : {Size{2, 2}, {257, 257}, {300, 77}, {3, 1000}}) {
    for (const bool has_holes : {false, size.height > 2}) {
      Rivals rivals(waves(size, has_holes ? 30 : 0));
      std::vector<RayHit> probes;
      Sampler sampler(0, 0, 0);
      for (int i = 0; i < 4000; ++i) {
        sampler.start(i);
        const Vec2 place = (sampler.stratified(Dimension::sun) * 2 - Vec2(1)) *
                           rivals.relief.transform().half_extent * 0.999f;
        const float ground = rivals.relief.facet_height(place.x, place.y);
        const Vec2 way = sampler.stratified(Dimension::bounce);
        // Every fourth runs exactly along a row, a column or a diagonal, or straight up or down.
        const Vec3 direction =
            i % 4 == 0 ? unit(Vec3(Imath::V3i(i / 4 % 3 - 1, i / 12 % 3 - 1, 0)) + zenith * (way.y - 0.6f))
                       : direction_at(360 * way.x, 100 * way.y - 60);
        if (!std::isnan(ground))
          probes.push_back({{{place.x, place.y, ground + (i % 3 == 0 ? 0.02f : 1e-5f)}, direction}});
      }
      rivals.tracer.trace(probes, has_holes ? HeightTracer::Ground::sheet : HeightTracer::Ground::solid);
      for (const auto& [ray, is_mirrored, is_traced, hit] : probes)
        rivals.compare(ray, hit.distance < infinity ? std::optional(hit) : std::nullopt);
      EXPECT_GT(rivals.hits, 1000);
      EXPECT_LE(rivals.disputes, 8) << size.width << "×" << size.height << (has_holes ? " with holes" : "");
    }
  }
}

TEST(HeightTracer, LetsARayLeaveTheUnderside) {
  Rivals rivals(waves({257, 257}, 0));
  std::vector<RayHit> probes;
  for (int index = 0; index < 200; ++index) {
    const Vec3 place = evenly_spread(index, 200) * 0.9f;
    probes.push_back(
        {{{place.x, place.y, rivals.relief.facet_height(place.x, place.y) - 2e-6f}, unit({0.1f, 0.1f, -1})}});
  }
  rivals.tracer.trace(probes, HeightTracer::Ground::sheet);
  for (const RayHit& probe : probes) EXPECT_EQ(probe.hit.distance, infinity);
}

TEST(HeightTracer, MeetsThemWithBundlesFromEverySide) {
  for (const int hole_spacing : {0, 10}) {
    Rivals rivals(waves({257, 200}, hole_spacing));
    Sampler sampler(0, 0, 0);
    for (int bundle = 0; bundle < 400; ++bundle) {
      sampler.start(bundle);
      const Vec2 aim = sampler.stratified(Dimension::sun) * 2 - Vec2(1);
      const Vec3 eye = evenly_spread(bundle, 400) * (bundle % 2 == 0 ? 3.f : 0.6f);
      Packet<Ray> rays;
      for (int lane = 0; lane < packet_size; lane += 2)
        rays[lane] =
            Ray{eye, unit(Vec3(aim.x, 0.7f * aim.y, 0.2f) + evenly_spread(lane, packet_size) * 0.02f - eye)};
      Packet<Hit> hits;
      rivals.tracer.trace_bundle(rays, infinity, hits);
      for (int lane = 0; lane < packet_size; lane += 2) rivals.compare(*rays[lane], hits[lane]);
    }
    EXPECT_GT(rivals.hits - rivals.undersides, 2500);
    EXPECT_GT(rivals.undersides, 2500);
    EXPECT_LE(rivals.disputes, 20) << hole_spacing;
  }
}

TEST(HeightTracer, MeetsThemOnATerrainTooLargeForItsFinestLevel) {
  const auto terrain = waves({4700, 4301}, 0);
  const HeightField relief(terrain,
                           TerrainTransform(*terrain, height_range(terrain->heights), {.relief = 0.05}));
  const HeightTracer tracer(relief);
  constexpr int count = 300;
  std::vector<RayHit> probes;
  for (int i = 0; i < count; ++i) {
    const Vec3 place = evenly_spread(i, count) * 0.8f;
    const Vec3 origin(place.x, place.y, relief.facet_height(place.x, place.y) + 1e-3f);
    probes.push_back({{origin, evenly_spread(i * 7 % count, count)}});
  }
  tracer.trace(probes, HeightTracer::Ground::solid);
  int hits = 0;
  for (const auto& [ray, is_mirrored, is_traced, hit] : probes) {
    // A march in tenths of a cell, which no pyramid guides. The ground rises some 2.5 in 1.
    const auto gap_at = [&relief, way = ray](float distance) {
      return way.at(distance).z - relief.facet_height(way.at(distance).x, way.at(distance).y);
    };
    for (int step = 0; 4e-5f * static_cast<float>(step) < std::min(hit.distance, 0.1f); ++step)
      ASSERT_GT(gap_at(4e-5f * static_cast<float>(step)), -2e-5f);
    if (hit.distance == infinity) continue;
    EXPECT_NEAR(gap_at(hit.distance), 0, 2e-5f);
    ++hits;
  }
  EXPECT_GT(hits, count / 2);
}

TEST(Surround, WearsALoneSummitDownAndKeepsHeightsInOrder) {
  const auto horn = std::make_shared<const Terrain>(
      plane(129, [](double x, double y) { return 0.1 * x + std::max(1 - 6 * std::hypot(x, y), 0.); }));
  const HeightField relief(horn, TerrainTransform(*horn, height_range(horn->heights), {.relief = 1}));
  const Surround surround(relief, std::nullopt);
  const float top = relief.z(64, 64);
  for (const float x : {2.f, 3.f, 4.5f, 8.f}) {
    const auto height = [&](float share) { return surround.height_from(share * top, x, 0); };
    // Rescaling alone would leave the steps equal.
    EXPECT_LT(height(1) - height(0.9f), 0.7f * (height(0.1f) - height(0))) << x;
    EXPECT_GT(height(1), height(0.9f)) << x;
  }
  EXPECT_EQ(surround.height_from(top, 1, 0), top);
}

TEST(Surround, KeepsTheCoastOfASliverOfLand) {
  const auto sliver = std::make_shared<const Terrain>(plane(129, [](double x, double y) { return x + y; }));
  const HeightField relief(sliver, TerrainTransform(*sliver, height_range(sliver->heights), {.relief = 1}));
  const float sea = 0.97f * relief.z(128, 0);  // Under a hundredth of the ground is above it.
  const Surround surround(relief, sea);
  for (const float x : {2.f, 4.5f}) EXPECT_FLOAT_EQ(surround.height_from(sea, x, 0), sea) << x;
}

TEST(Surround, OfAFineTerrainThinsWithNoCrack) {
  const auto terrain = waves({6002, 40}, 0);
  const HeightField relief(terrain,
                           TerrainTransform(*terrain, height_range(terrain->heights), {.relief = 0.01}));
  const Surround surround(relief, std::nullopt);
  const std::vector<PointGrid>& sheets = surround.sheets();
  ASSERT_EQ(sheets.size(), 3);
  for (std::size_t outer = 1; outer < sheets.size(); ++outer) {
    const PointGrid& inner = sheets[outer - 1];
    const int last = inner.size().width - 1;
    for (int point = 0; point <= last; ++point) {
      const Vec3 on_edge = point == last
                               ? sheets[outer](sheets[outer].size().width - 1, 0)
                               : (sheets[outer](point / 2, 0) + sheets[outer]((point + 1) / 2, 0)) / 2;
      ASSERT_EQ(inner(point, inner.size().height - 1), on_edge) << point;
    }
  }
}

TEST(Mesh, LeaksNoRayAimedAtAnEdgeAndSpansItsPatches) {
  PointGrid sheet({40000, 2});  // Wider than one Embree grid may be.
  for (int column = 0; column < 40000; ++column) {
    for (const int row : {0, 1})
      sheet(column, row) = Vec3(Imath::V3d(column / 2e4 - 1, row * 1e-2, std::sin(column) * 1e-5));
  }
  Mesh mesh;
  mesh.add(sheet, Part::terrain);
  mesh.build();
  const Vec3 eye(0.1f, -0.3f, 2);
  int leaks = 0;
  for (int column = 1; column < 39999; column += 7) {
    if (!mesh.intersect({eye, unit(blend(sheet(column, 0), sheet(column, 1), 0.4f) - eye)})) ++leaks;
  }
  EXPECT_EQ(leaks, 0);
}

}  // namespace
}  // namespace scarp
