// Where a drape lies, and what it says of its values. Each sample is its own coordinate, or near it.
#include "scarp/core/rasters/laid_raster.hpp"

#include "scarp/core/geo/frame.hpp"
#include "scarp/core/raster_array.hpp"
#include "scarp/tests/core/height_fixtures.hpp"

namespace scarp::test {
namespace {

using LaidRasters = HeightFile;

Terrain region(Size size, const Georeference& place) {
  return {.heights = Grid<float>(size), .georeference = place};
}

RasterArray array_of(Size size, const std::function<double(int, int)>& value,
                     std::optional<GeoTransform> grid = {}, const std::string& crs = "") {
  RasterArray array{.bands = {Grid<float>(size)}, .transform = grid, .crs = crs};
  std::ranges::copy(raster_of(size, value).samples, array.bands[0].values().begin());
  return array;
}

TEST_F(LaidRasters, LongitudesMeetByAnyTurn) {
  const auto longitude = [](int x, int) { return std::remainder(x + 0.5, 360); };
  const RasterArray from_greenwich =
      array_of({360, 180}, longitude, GeoTransform{0, 1, 0, 90, 0, -1}, "EPSG:4326");
  const Grid<float> planet = lay_raster(from_greenwich, {Grid<float>({8, 4}), Domain::sphere}, {120}).values;
  for (int x = 0; x < 120; ++x) EXPECT_NEAR(planet(x, 9), 3 * x - 178.5, 1e-3);
  const Grid<float> chile =
      lay_raster(from_greenwich, region({9, 9}, {455e3, 6e6, 1e4, 1e4, "EPSG:32719"}), {9}).values;
  EXPECT_NEAR(chile(4, 4), -69, 1e-3);
  const Grid<float> dateline =
      lay_raster(from_greenwich, region({20, 2}, {-190, 2, 1, 1, "", true}), {20}).values;
  EXPECT_EQ(dateline(0, 0), 170.5);
  EXPECT_EQ(dateline(19, 0), -170.5);
}

TEST_F(LaidRasters, ARegionLiesAtItsOwnPlaceOnASphere) {
  // 400 km either side of 9° E, from the equator to 9° N.
  const RasterArray zone = array_of(
      {80, 100}, [](int, int) { return 7; }, GeoTransform{1e5, 1e4, 0, 1e6, 0, -1e4}, "EPSG:32632");
  const Grid<float> planet = lay_raster(zone, {Grid<float>({8, 4}), Domain::sphere}, {360}).values;
  for (int y = 0; y < 180; ++y) {
    for (int x = 0; x < 360; ++x)
      ASSERT_EQ(planet(x, y) == 7, x >= 185 && x < 193 && y >= 81 && y < 90) << x << ", " << y;
  }
}

TEST_F(LaidRasters, ARotatedGridAndItsControlPointsAreFollowed) {
  const auto x_at = [](double column, double row) { return -40 + 0.6 * column + 0.8 * row; };
  const auto y_at = [](double column, double row) { return 10 + 0.8 * column - 0.6 * row; };
  RasterArray turned = array_of(
      {100, 100}, [&](int x, int y) { return x_at(x + 0.5, y + 0.5) + 2 * y_at(x + 0.5, y + 0.5); },
      GeoTransform{-40, 0.6, 0.8, 10, 0.8, -0.6});
  RasterArray pinned = turned;
  pinned.transform.reset();
  for (const auto& [x, y] : {std::pair(0., 0.), {90, 5}, {10, 80}, {70, 70}})
    pinned.control_points.push_back({x, y, x_at(x, y), y_at(x, y)});
  for (const RasterArray& array : {turned, pinned}) {
    const Grid<float> values = lay_raster(array, region({20, 20}, {20, 30, 1, 1}), {40}).values;
    for (const int i : {0, 13, 39}) EXPECT_NEAR(values(i, i), 20.25 + i / 2.0 + 2 * (29.75 - i / 2.0), 1e-3);
  }
  EXPECT_TRUE(has_note(read_height_array(pinned), "control points"));
}

TEST_F(LaidRasters, TheRangeIsThatOfTheSamplesOnTheTerrain) {
  const auto spiked = [](int x, int y) {
    return x == 301 && y == 77 ? 90 : (x >= 400 ? 500 : (x == 9 && y == 9 ? 0.01 : x % 2));
  };
  const RasterArray fine = array_of({600, 400}, spiked, GeoTransform{0, 1, 0, 400, 0, -1});
  for (const int side : {20, 333, 400, 900}) {
    const LaidRaster laid = lay_raster(fine, region({40, 40}, {0, 400, 10, 10}), {side});
    EXPECT_EQ(laid.range.low, 0) << side;
    EXPECT_EQ(laid.range.least_positive, 0.01F) << side;
    if (side <= 400) {
      EXPECT_EQ(laid.range.high, 90) << side;
    }
  }
  EXPECT_NEAR(lay_raster(fine, region({40, 40}, {0, 400, 10, 10}), {20}).values(5, 15), 0.5, 1e-5);
}

TEST_F(LaidRasters, ClassesAreNeverMixed) {
  const RasterArray classes =
      array_of({90, 90}, [](int x, int y) { return x % 3 == 1 && y % 3 == 1 ? 9 : (x < 45 ? 1 : 3); });
  const Grid<float> values =
      lay_raster(classes, {Grid<float>({4, 4})}, {.longer_side = 30, .is_categorical = true}).values;
  for (int x = 0; x < 30; ++x) EXPECT_EQ(values(x, x), x < 15 ? 1 : 3);
}

TEST_F(LaidRasters, AnExrIsLinearLightUnlessItIsGrey) {
  const Terrain ground{Grid<float>({4, 4})};
  write_image(folder / "a.exr", Image({4, 4}, {0.1F, 0.2F, 0.4F, 0.5F}));
  EXPECT_EQ(lay_raster(folder / "a.exr", ground, {4}).picture(1, 1), (Rgba{0.1F, 0.2F, 0.4F, 0.5F}));
  write_image(folder / "b.exr", Image({4, 4}, {70, 70, 70, 1}));
  EXPECT_EQ(lay_raster(folder / "b.exr", ground, {4}).values(1, 1), 70);
}

TEST_F(LaidRasters, APremultipliedTiffIsNotDarkenedTwice) {
  const auto file =
      make("a.tif", {{2, 1}, {51, 51}, GDT_Byte, 4, {}, "", {"PHOTOMETRIC=RGB", "ALPHA=PREMULTIPLIED"}});
  EXPECT_FLOAT_EQ(lay_raster(file, {Grid<float>({4, 4})}, {4}).picture(0, 0).green, 0.2F);
}

TEST_F(LaidRasters, WhatCannotBeToldIsRefused) {
  RasterArray months = array_of({6, 6}, [](int x, int) { return x; });
  months.bands.resize(3, months.bands[0]);
  months.axes[0].name = "time";
  const Terrain ground = region({4, 4}, {0, 4, 1, 1});
  EXPECT_TRUE(refused([&] { lay_raster(months, ground, {4}); }, {"3 bands", "`band`"}));
  months.attributes = {{{"coordinates.lat", "50 40"}}};
  EXPECT_TRUE(refused([&] { lay_raster(months, ground, {4, 1}); }, {"cannot be placed"}));
}

}  // namespace
}  // namespace scarp::test
