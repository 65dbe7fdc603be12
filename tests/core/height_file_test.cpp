#include "scarp/core/height_file.hpp"

#include <cpl_conv.h>
#include <gdal.h>
#include <ogr_srs_api.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include "scarp/core/files.hpp"
#include "scarp/tests/core/height_fixtures.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using namespace test;

Grid<float> north_east_peak() {
  Grid<float> heights({5, 3});
  heights(4, 0) = 100;
  return heights;
}

TEST_F(HeightFile, SixteenBitRampKeepsItsLevelsWhateverTheGamma) {
  RasterFixture ramp{{256, 1}, std::vector<double>(256), GDT_UInt16};
  std::iota(ramp.samples.begin(), ramp.samples.end(), 30000);
  for (const char* option : {"ZLEVEL=6", "PNG_GAMMA=0.45455"}) {
    ramp.options = {option};
    const fs::path file = make("ramp.png", ramp);
    EXPECT_EQ(read_file(file).find("gAMA") != std::string::npos, option[0] == 'P');
    EXPECT_TRUE(std::ranges::equal(read_height_file(file).heights.values(), ramp.samples)) << option;
  }
}

TEST_F(HeightFile, SixteenBitsSpanTheRangeExactly) {
  EXPECT_EQ(read_height_file(make("ends.png", {{2, 1}, {0, 65535}, GDT_UInt16})).heights(1, 0), 65535);
  Terrain terrain{Grid<float>({100, 2})};
  for (int i = 0; i < 200; ++i) terrain.heights.values()[i] = -3.3f + 0.0371f * static_cast<float>(i);
  write_height_file(folder / "a.png", terrain);
  const Grid<float> back = read_height_file(folder / "a.png").heights;
  EXPECT_EQ(back(0, 0), terrain.heights(0, 0));
  EXPECT_EQ(back(99, 1), terrain.heights(99, 1));
  for (int x = 0; x < 100; ++x) EXPECT_NEAR(back(x, 0), terrain.heights(x, 0), 0.0371 * 199 / 65535);
  write_height_file(folder / "a.raw", terrain);
  const std::string raw = read_file(folder / "a.raw");
  EXPECT_EQ(raw.substr(0, 2) + raw.substr(398), "\0\0\xff\xff"s);
}

TEST_F(HeightFile, EveryReaderKeepsThePeakNorthEast) {
  std::vector<fs::path> files = {
      bytes("text.pgm", "P2\n# ten bits\n5 3\n1023\n0 0 0 0 100\n0 0 0 0 0\n0 0 0 0 0\n"),
      bytes("odd.pgm", "P5 5 3 200\n\0\0\0\0\x64"s + std::string(10, '\0')),
      bytes("wide.pgm", "P5 5 3 65535\n" + std::string(9, '\0') + "\x64" + std::string(20, '\0')),
      bytes("a.pfm", "Pf\n5 3\n-1.0\n" + std::string(56, '\0') + "\0\0\xc8\x42"s),
      bytes("rows.npy",
            npy("<f8", "False", "(3, 5)") + std::string(38, '\0') + "\x59\x40" + std::string(80, '\0')),
      bytes("columns.npy",
            npy(">i2", "True", "(3, 5)") + std::string(25, '\0') + "\x64" + std::string(4, '\0')),
      make("a.asc", {.transform = {5e5, 30, 0, 4e6, 0, -30}, .crs = "EPSG:32610"}),
      make("south-up.tif", {.samples = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 100},
                            .transform = {5e5, 30, 0, 4e6, 0, 30}}),
      make("mirror.tif", {.samples = {100, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0},
                          .transform = {5e5, -30, 0, 4e6, 0, -30}}),
      make("tiled.tif", {.options = {"TILED=YES", "COMPRESS=DEFLATE", "ENDIANNESS=BIG"}})};
  for (const GDALDataType type : {GDT_Byte, GDT_UInt16, GDT_Int16, GDT_UInt32, GDT_Int32, GDT_Float64}) {
    for (int bands = 1; bands <= 4; ++bands) {
      const std::string name = GDALGetDataTypeName(type) + std::to_string(bands);
      const auto opaque = [bands](GDALDatasetH dataset) {
        if (bands % 2 == 0) GDALFillRaster(GDALGetRasterBand(dataset, bands), 255, 0);
      };
      files.push_back(make(name + ".tif", {.type = type, .bands = bands, .adjust = opaque}));
      if (type <= GDT_UInt16)
        files.push_back(make(name + ".png", {.type = type, .bands = bands, .adjust = opaque}));
    }
  }
  for (const fs::path& file : files) {
    EXPECT_EQ(read_height_file(file).heights, north_east_peak()) << file;
    EXPECT_EQ(probe_height_file(file).size, (Size{5, 3})) << file;
  }
  const fs::path raw = bytes("a.raw", std::string(9, '\0') + "\x64" + std::string(20, '\0'));
  EXPECT_EQ(read_height_file(raw, {Size{5, 3}, ByteOrder::big}).heights, north_east_peak());
  EXPECT_EQ(read_height_file(raw, {Size{5, 3}}).heights(4, 0), 25600);
  EXPECT_TRUE(refused([&] { read_height_file(raw); }, {"a.raw", "raw-size"}));
  EXPECT_TRUE(refused([&] { read_height_file(raw, {Size{4, 4}}); }, {"30 bytes", "takes 32"}));
}

TEST_F(HeightFile, EveryWriterKeepsThePeakTheHoleAndWhatItHasRoomFor) {
  Terrain terrain{north_east_peak(), Domain::plane, CellSize{0.02, 0.03}, 12.5f};
  terrain.heights(1, 2) = NAN;
  for (const std::string name : {"a.exr", "a.tif", "a.png", "a.asc", "a.pfm", "a.npy", "a.csv", "a.txt"}) {
    write_height_file(folder / name, terrain);
    Terrain back = read_height_file(folder / name);
    EXPECT_TRUE(std::isnan(std::exchange(back.heights(1, 2), 0))) << name;
    EXPECT_EQ(back.heights, north_east_peak()) << name;
    if (name == "a.pfm" || name == "a.npy" || name == "a.csv" || name == "a.txt") continue;
    EXPECT_DOUBLE_EQ(cell_of(folder / name).north, 0.03) << name;
    EXPECT_EQ(back.sea_level, terrain.sea_level) << name;
  }
  EXPECT_TRUE(refused([&] { write_height_file(folder / "a.raw", terrain); }, {"a.raw", "holes"}));
  write_height_file(folder / "a.raw", {north_east_peak()});
  EXPECT_EQ(read_height_file(folder / "a.raw", {Size{5, 3}}).heights(4, 0), 65535);

  Terrain sphere{Grid<float>({8, 4}, -7), Domain::sphere};
  sphere.heights(7, 0) = 1;
  for (const char* name : {"s.exr", "s.tif", "s.png", "s.asc"}) {
    write_height_file(folder / name, sphere);
    EXPECT_EQ(probe_height_file(folder / name).domain, Domain::sphere) << name;
    EXPECT_EQ(read_height_file(folder / name).heights, sphere.heights) << name;
  }
}

TEST_F(HeightFile, MeshesFaceUpAndLoseOnlyTheTrianglesAtAHole) {
  Terrain terrain{north_east_peak(), Domain::plane, CellSize{10, 20}};
  terrain.heights(2, 1) = NAN;
  write_height_file(folder / "a.obj", terrain);
  const std::string obj = read_file(folder / "a.obj");
  EXPECT_NE(obj.find("v 40 40 100\n"), std::string::npos);
  EXPECT_NE(obj.find("f 1 6 2\n"), std::string::npos);  // North-west, south of it, east of it.
  EXPECT_EQ(std::ranges::count(obj, 'f'), 16 - 6);

  write_height_file(folder / "a.ply", terrain);
  const std::string ply = read_file(folder / "a.ply");
  const std::string body = ply.substr(ply.find("end_header\n") + 11);
  EXPECT_NE(ply.find("element vertex 14\n"), std::string::npos);
  ASSERT_EQ(body.size(), 14 * 12 + 10 * 13);
  std::array<float, 3> peak{};
  std::memcpy(peak.data(), &body[4 * sizeof peak], sizeof peak);
  EXPECT_EQ(peak, (std::array<float, 3>{40, 40, 100}));

  // A closed surface of triangles has F = 2V - 4.
  write_height_file(folder / "s.obj", {Grid<float>({8, 4}), Domain::sphere});
  EXPECT_EQ(std::ranges::count(read_file(folder / "s.obj"), 'f'), 2 * 32 - 4);
}

TEST_F(HeightFile, WholeNumbersAreHeightsAndVoidsAreHoles) {
  std::string tile(std::size_t{2} * 1201 * 1201, '\0');
  tile.replace(2 * 1199, 4, "\x80\x00\x02\x23"s);
  VSILFILE* zip = VSIFOpenL(("/vsizip/" + (folder / "N60E010.hgt.zip/N60E010.hgt").string()).c_str(), "wb");
  ASSERT_EQ(VSIFWriteL(tile.data(), tile.size(), 1, zip), 1);
  ASSERT_EQ(VSIFCloseL(zip), 0);
  for (const fs::path& file : {make("a.tif", {{2, 1}, {-32768, 547}, GDT_Int16}), bytes("N60E010.hgt", tile),
                               folder / "N60E010.hgt.zip"}) {
    const Grid<float> heights = read_height_file(file).heights;
    EXPECT_EQ(heights(heights.width() - 1, 0), 547) << file;
    EXPECT_TRUE(std::isnan(heights(heights.width() - 2, 0))) << file;
  }
  EXPECT_NEAR(cell_of(folder / "N60E010.hgt").east, 45.8, 0.1);

  const auto packed = [](GDALDatasetH dataset) {
    GDALSetRasterNoDataValue(GDALGetRasterBand(dataset, 1), 7);
    GDALSetRasterScale(GDALGetRasterBand(dataset, 1), 0.5);
    GDALSetRasterOffset(GDALGetRasterBand(dataset, 1), -100);
  };
  const fs::path file =
      make("b.tif", {.size = {5, 1}, .samples = {7, -9999, -3.4e38, INFINITY, 8}, .adjust = packed});
  const Grid<float> heights = read_height_file(file, {.nodata = -9999}).heights;
  EXPECT_EQ(std::ranges::count_if(heights.values(), [](float height) { return std::isnan(height); }), 4);
  EXPECT_EQ(heights(4, 0), -96);
}

TEST_F(HeightFile, FillingAHoleInASlopeRestoresTheSlope) {
  RasterFixture slope{{80, 70}, {}};
  for (int y = 0; y < 70; ++y) {
    for (int x = 0; x < 80; ++x) slope.samples.push_back(std::hypot(x - 37, y - 33) < 25 ? NAN : 2.0 * x - y);
  }
  const Grid<float> filled = read_height_file(make("a.tif", slope), {.holes = Holes::fill}).heights;
  for (int y = 0; y < 70; ++y) {
    for (int x = 0; x < 80; ++x)
      ASSERT_NEAR(filled(x, y), 2 * x - y, std::hypot(x - 37, y - 33) < 25 ? 1 : 0);
  }
}

TEST_F(HeightFile, CellsAreMetresOnTheGround) {
  // A degree at 60° is 55.80 km east and 111.41 km north.
  for (const auto& [name, crs] :
       {std::pair("a.tif", "EPSG:4326"), {"a.asc", "EPSG:4326"}, {"bare.asc", ""}}) {
    const CellSize cell = cell_of(make(name, {.transform = {10, 1e-3, 0, 60, 0, -1e-3}, .crs = crs}));
    EXPECT_NEAR(cell.east, 55.80, 0.01) << name;
    EXPECT_NEAR(cell.north, 111.41, 0.01) << name;
  }
  EXPECT_EQ(cell_of(make("utm.tif", {.transform = {5e5, 30, 0, 4e6, 0, -30}, .crs = "EPSG:32610"})).east, 30);
  EXPECT_EQ(cell_of(make("local.asc", {.transform = {0, 1, 0, 3, 0, -1}})).east, 1);
  EXPECT_NEAR(
      cell_of(make("feet.tif", {.transform = {1e6, 10, 0, 2e5, 0, -10}, .crs = "EPSG:2263+5703"})).east,
      3.048, 1e-4);
  EXPECT_NEAR(cell_of(make("web.tif", {.transform = {0, 100, 0, 8399738, 0, -100}, .crs = "EPSG:3857"})).east,
              50.1, 0.1);
  EXPECT_FALSE(read_height_file(make("plain.tif", {})).cell_size);
}

TEST_F(HeightFile, TheWholeEarthIsASphereFromTheDateline) {
  // Each sample is the sine of its longitude.
  for (const auto& [size, west, north] : {std::tuple(Size{72, 36}, 0.0, 90.0), {{73, 37}, -182.5, 92.5}}) {
    RasterFixture earth{
        .size = size, .samples = {}, .transform = {west, 5, 0, north, 0, -5}, .crs = "EPSG:4326"};
    for (std::size_t i = 0; i < size.area(); ++i) {
      earth.samples.push_back(std::sin((west + 5 * (static_cast<int>(i) % size.width + 0.5)) * M_PI / 180));
    }
    const Terrain terrain = read_height_file(make("earth.tif", earth));
    EXPECT_EQ(terrain.domain, Domain::sphere);
    ASSERT_EQ(terrain.heights.size(), (Size{72, 36}));
    for (int x = 0; x < 72; ++x)
      EXPECT_NEAR(terrain.heights(x, 9), std::sin((5 * x - 177.5) * M_PI / 180), 1e-3);
  }
  EXPECT_TRUE(refused(
      [&] {
        read_height_file(make("a.tif", {.size = {3, 5}}), {.domain = Domain::sphere});
      },
      {"3×5"}));
}

TEST_F(HeightFile, AProbeFollowsALargeFileAndItsOptions) {
  for (const Size size : {Size{400, 200}, Size{402, 201}}) {
    write_height_file(folder / "a.csv", {Grid<float>(size, 7)});
    EXPECT_EQ(probe_height_file(folder / "a.csv").size, size);
    EXPECT_EQ(probe_height_file(folder / "a.csv", {.domain = Domain::sphere}).domain, Domain::sphere);
  }
}

TEST_F(HeightFile, WhatCannotBeReadIsNamedWithItsCause) {
  const auto tint = [](GDALDatasetH dataset) { GDALFillRaster(GDALGetRasterBand(dataset, 3), 9, 0); };
  Terrain rough{Grid<float>({64, 64})};
  for (int i = 0; i < 64 * 64; ++i) rough.heights.values()[i] = static_cast<float>(std::sin(i * i));
  std::vector<std::pair<fs::path, std::string>> cases = {
      {make("colour.png", {.type = GDT_Byte, .bands = 3, .adjust = tint}), "colour picture"},
      {make("colour.tif", {.type = GDT_Byte, .bands = 3, .options = {"PHOTOMETRIC=RGB"}, .adjust = tint}),
       "colour picture"},
      {make("void.tif", {{2, 1}, {NAN, NAN}}), "every sample is missing"},
      {make("turned.tif", {.transform = {0, 1, 0.5, 0, 0.5, -1}}), "rotated"},
      {bytes("vast.asc", "ncols 200000\nnrows 200000\ncellsize 1\n1 2\n"), "limit of 32769"},
      {bytes(
           "vast.png",
           "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\x03\x0d\x40\0\x03\x0d\x40\x10\0\0\0\0\x8c\xc0\x0b\x95\0\0\0\0IDAT"s),
       "200000"},
      {bytes("words.tif", "no raster at all"), "damaged"},
      {bytes("short.pgm", "P5 5 3 255\n1234"), "truncated"},
      {bytes("long.pgm", "P2\r# one too many\r2 1 9\r1 2 3"), "more than the 2×1"},
      {bytes("stub.pgm", "P5 3000 3000 255\n1234"), "cannot hold its 3000×3000"},
      {bytes("vast.npy", npy("<f4", "False", "(200000, 200000)")), "truncated"},
      {bytes("stack.npy", npy("|u1", "False", "(3,)") + "abc"), "shape is (3,)"},
      {bytes("objects.npy", npy("|O", "False", "(1, 1)")), "astype"},
      {bytes("N60E010.hgt", "1234"), "whole SRTM tile"},
      {bytes("empty.exr", ""), "empty"},
      {bytes("a.doc", "1"), ".hgt"},
      {folder / "absent.png", "No such file"}};
  for (const std::string name : {"cut.png", "cut.exr", "cut.tif", "cut.pfm", "cut.npy", "cut.asc"}) {
    write_height_file(folder / name, rough);
    fs::resize_file(folder / name, fs::file_size(folder / name) * 3 / 4);
    cases.emplace_back(folder / name, "truncated");
  }
  for (const auto& bad : cases) {
    EXPECT_TRUE(refused([&] { read_height_file(bad.first); }, {bad.first.string(), bad.second})) << bad.first;
  }
}

}  // namespace
}  // namespace scarp
