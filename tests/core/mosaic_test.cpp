// Joining, cropping and resampling. The ground is a plane or a wave, so every sample has an exact answer.
#include <numbers>

#include "scarp/core/geo/frame.hpp"
#include "scarp/tests/core/height_fixtures.hpp"

namespace scarp::test {
namespace {

namespace fs = std::filesystem;

double ground(MapPoint at) { return 2 * at.x - at.y; }

void expect_ground(const Terrain& terrain) {
  const MapFrame frame(terrain);
  for (int y = 0; y < terrain.heights.height(); ++y) {
    for (int x = 0; x < terrain.heights.width(); ++x)
      ASSERT_NEAR(terrain.heights(x, y), ground(frame.coordinates_of({1.0 * x, 1.0 * y})), 1e-3)
          << x << ", " << y;
  }
}

class Mosaic : public HeightFile {
 protected:
  /// A negative step down is stored from the south.
  fs::path tile(const std::string& name, MapPoint corner, Size size, double step = 10, double down = 10) {
    const auto height = [=](int x, int y) {
      return ground({corner.x + (x + 0.5) * step, corner.y - (y + 0.5) * down});
    };
    return make(name, raster_of(size, height, {corner.x, step, 0, corner.y, 0, -down}));
  }

  static Terrain read(const std::vector<fs::path>& files, const HeightWindow& window = {}) {
    const Terrain terrain = read_height_files(files, {}, window);
    const HeightFileInfo info = probe_height_files(files, {}, window);
    EXPECT_EQ(info.size, terrain.heights.size());
    EXPECT_EQ(info.domain, terrain.domain);
    return terrain;
  }
};

TEST_F(Mosaic, TilesJoinInAnyOrderFormatAndOverlap) {
  const std::vector files = {tile("se.asc", {100, 60}, {10, 6}), tile("nw.tif", {0, 120}, {11, 7}),
                             tile("sw.tif", {0, 0}, {10, 6}, 10, -10), tile("ne.tif", {100, 120}, {10, 6})};
  const Terrain whole = read(files);
  EXPECT_EQ(MapFrame(whole).bounds(), (Extent{0, 0, 200, 120}));
  EXPECT_EQ(whole.heights, read_height_file(tile("whole.tif", {0, 120}, {20, 12})).heights);
  EXPECT_EQ(holes_in(read({files[0], files[2], files[3]})), 60);
  expect_ground(
      read({files[0], files[2], files[3], tile("abutting.tif", {0, 120}, {10, 6})}, {.size = Size{5, 3}}));
  expect_ground(read(files, {Extent{80, 40, 130, 90}}));
}

TEST_F(Mosaic, TheLaterTileShowsButForItsHolesAndTheFinestSetsTheGrid) {
  const fs::path patch = make(
      "patch.tif", raster_of({2, 1}, [](int x, int) { return x == 0 ? 7 : NAN; }, {50, 5, 0, 60, 0, -5}));
  const Terrain terrain = read({tile("a.tif", {0, 120}, {20, 12}), patch});
  ASSERT_EQ(terrain.heights.size(), (Size{40, 24}));
  EXPECT_EQ(terrain.heights(10, 12), 7);
  EXPECT_EQ(terrain.heights(11, 12), ground({57.5, 57.5}));
  EXPECT_EQ(holes_in(terrain), 0);
}

TEST_F(Mosaic, ACropTakesTheCellsThatItTouches) {
  const fs::path file = tile("a.tif", {0, 120}, {20, 12});
  const Terrain part = read({file}, {Extent{30, 25, 71, 100}});
  EXPECT_EQ(MapFrame(part).bounds(), (Extent{30, 20, 80, 100}));
  expect_ground(part);
  EXPECT_TRUE(part.notes.empty());
  EXPECT_TRUE(has_note(read({file}, {Extent{150, 0, 900, 50}}), "cut to 150,0,200,50"));
  EXPECT_TRUE(refused([&] { read({file}, {Extent{300, 0, 400, 50}}); }, {"misses", "0,0,200,120"}));
  EXPECT_TRUE(refused([&] { read({file}, {Extent{90, 0, 20, 50}}); }, {"beyond its east"}));
}

TEST_F(Mosaic, ResamplingKeepsTheBoundsTheShapeAndAPlane) {
  const fs::path file = tile("a.tif", {0, 120}, {20, 12});
  for (const int side : {5, 10, 50}) {
    const Terrain terrain = read({file}, {.size = side});
    EXPECT_EQ(terrain.heights.size(), (Size{side, side * 3 / 5}));
    EXPECT_EQ(MapFrame(terrain).bounds(), (Extent{0, 0, 200, 120}));
    EXPECT_DOUBLE_EQ(terrain.cell_size.value().north, 200.0 / side);
    expect_ground(terrain);
  }
  // Picking samples would alias these stripes, and a void must not weigh in the mean.
  const fs::path stripes =
      make("b.tif", raster_of({8, 8}, [](int x, int y) { return x < 2 && y < 3 ? NAN : x % 2 * 10.0; }));
  const Terrain small = read({stripes}, {.size = 4});
  EXPECT_EQ(holes_in(small), 1);
  EXPECT_EQ(small.heights(0, 1), 5);
  EXPECT_EQ(holes_in(read({stripes}, {.size = 16})), 4 * 6);
}

TEST_F(Mosaic, APartOfAVastFileIsReadFromWhatItNeeds) {
  GDALAllRegister();
  const char* options[] = {"TILED=YES", "SPARSE_OK=YES", "BLOCKXSIZE=512", "BLOCKYSIZE=512", nullptr};
  const fs::path file = folder / "vast.tif";
  GDALDatasetH dataset = GDALCreate(GDALGetDriverByName("GTiff"), file.c_str(), 100'000, 100'000, 1,
                                    GDT_Int16, const_cast<char**>(options));
  GDALSetGeoTransform(dataset, std::vector<double>{0, 1, 0, 1e5, 0, -1}.data());
  float peak = 9;
  ASSERT_EQ(GDALRasterIO(GDALGetRasterBand(dataset, 1), GF_Write, 70'001, 50'002, 1, 1, &peak, 1, 1,
                         GDT_Float32, 0, 0),
            CE_None);
  int reduction = 1000;
  ASSERT_EQ(GDALBuildOverviews(dataset, "NONE", 1, &reduction, 0, nullptr, nullptr, nullptr), CE_None);
  GDALFillRaster(GDALGetOverview(GDALGetRasterBand(dataset, 1), 0), 3, 0);
  GDALClose(dataset);
  EXPECT_EQ(read({file}, {Extent{70'000, 49'990, 70'010, 50'000}}).heights(1, 2), 9);
  EXPECT_EQ(read({file}, {.size = 50}).heights, Grid<float>({50, 50}, 3));
  EXPECT_TRUE(refused([&] { read({file}); }, {"limit of 32769", "terrain.crop"}));
}

TEST_F(Mosaic, LongitudesRunOnAcrossTheDateline) {
  const auto wave = [](double longitude) { return std::sin(longitude * std::numbers::pi / 180); };
  const auto band_from = [&](const std::string& name, double west, int columns) {
    return make(name, raster_of(
                          {columns, 36}, [=](int x, int) { return wave(west + 5 * x + 2.5); },
                          {west, 5, 0, 90, 0, -5}, "EPSG:4326"));
  };
  const fs::path earth = band_from("earth.tif", -180, 72);
  const std::vector sides = {band_from("w.tif", -180, 4), band_from("e.tif", 160, 4)};
  for (const Terrain& part :
       {read({earth}, {Extent{160, 50, -160, 70}}), read(sides, {Extent{160, 50, 200, 70}})}) {
    EXPECT_EQ(part.domain, Domain::plane);
    EXPECT_EQ(MapFrame(part).bounds(), (Extent{160, 50, 200, 70}));
    EXPECT_NEAR(part.cell_size.value().east, 5 * 55'800, 5);
    for (int x = 0; x < 8; ++x) EXPECT_NEAR(part.heights(x, 0), wave(162.5 + 5 * x), 1e-6);
  }
  const std::vector halves = {band_from("0.tif", 0, 36), band_from("180.tif", 180, 36)};
  for (const int width : {36, 72, 144}) {
    const Terrain globe = read(halves, {.size = width});
    ASSERT_EQ(globe.domain, Domain::sphere);
    for (int x = 0; x < width; ++x)
      EXPECT_NEAR(globe.heights(x, 3), wave((x + 0.5) * 360 / width - 180), 2e-3);
  }
}

TEST_F(Mosaic, TilesOfDifferentMapsOrOfNoneAreRefused) {
  const fs::path first = tile("a.tif", {0, 120}, {4, 4});
  EXPECT_TRUE(refused(
      [&] {
        read({first, make("b.tif", {.transform = survey_grid, .crs = "EPSG:32633"})});
      },
      {"EPSG:32632", "b.tif is in EPSG:32633"}));
  EXPECT_TRUE(refused([&] { read({first, make("c.tif", {})}); }, {"c.tif", "where it lies"}));
}

}  // namespace
}  // namespace scarp::test
