// Surveyed files as they come: their formats, side files, planets, units, voids and bands.
#include <cpl_vsi.h>
#include <fmt/core.h>

#include <numbers>

#include "scarp/core/geo/crs.hpp"
#include "scarp/core/geo/frame.hpp"
#include "scarp/core/pictures/raster_io.hpp"
#include "scarp/tests/core/height_fixtures.hpp"

namespace scarp::test {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using Elevation = HeightFile;

double hill(int x, int y) { return 1000 + 10 * x + y; }

RasterFixture hillside(const std::vector<double>& transform = survey_grid,
                       const std::string& crs = "EPSG:32632") {
  return raster_of({12, 8}, hill, transform, crs);
}

GDALRasterBandH band(GDALDatasetH dataset, int number = 1) { return GDALGetRasterBand(dataset, number); }

void pack(const std::string& address, const std::string& content) {
  VSILFILE* member = VSIFOpenL(address.c_str(), "wb");
  ASSERT_EQ(VSIFWriteL(content.data(), content.size(), 1, member), 1);
  ASSERT_EQ(VSIFCloseL(member), 0);
}

TEST_F(Elevation, EveryUsualFormatGivesTheSameHeightsAndPlace) {
  const Terrain expected = read_height_file(make("plain.tif", hillside()));
  for (const auto& [name, driver] : {std::pair("a.nc", "netCDF"),
                                     {"b.bil", "EHdr"},
                                     {"c.img", "HFA"},
                                     {"d.xyz", "XYZ"},
                                     {"e.geotiff", "GTiff"},
                                     {"f.dat", "ENVI"},
                                     {"g.grd", "AAIGrid"},
                                     {"h.png", "PNG"},
                                     {"no-extension", "GTiff"}}) {
    RasterFixture fixture = hillside();
    fixture.driver = driver;
    fixture.type = GDT_UInt16;
    const Terrain terrain = read_height_file(make(name, fixture));
    EXPECT_EQ(terrain.heights, expected.heights) << name;
    EXPECT_EQ(MapFrame(terrain).bounds(), (Extent{5e5, 4e6 - 240, 5e5 + 360, 4e6})) << name;
    EXPECT_EQ(MapFrame(terrain).crs_name(), name == "d.xyz"s ? "" : "EPSG:32632") << name;
    EXPECT_EQ(terrain.notes, std::vector<std::string>()) << name;
  }
  const auto view_of = [&](const std::string& source) {
    return bytes("view.vrt",
                 "<VRTDataset rasterXSize='12' rasterYSize='8'><VRTRasterBand dataType='Float32' band='1'>"
                 "<SimpleSource><SourceFilename relativeToVRT='1'>" +
                     source + "</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>");
  };
  EXPECT_EQ(read_height_file(view_of("plain.tif")).heights, expected.heights);
  EXPECT_TRUE(refused([&] { read_height_file(view_of("/vsimem/plain.tif")); }, {"Only local files"}));
  EXPECT_TRUE(refused([&] { read_height_file(view_of("lost.tif")); }, {"lost.tif", "not there"}));
}

TEST_F(Elevation, AFileCutShortIsRefusedEvenWhereItsDriverWouldReadZeros) {
  for (const auto& [name, driver] : {std::pair("a.nc", "netCDF"), {"b.dat", "ENVI"}, {"c.bil", "EHdr"}}) {
    RasterFixture fixture = hillside();
    fixture.driver = driver;
    const fs::path file = make(name, fixture);
    fs::resize_file(file, fs::file_size(file) - 8);
    EXPECT_TRUE(refused([&] { read_height_file(file); }, {"truncated"})) << name;
  }
}

TEST_F(Elevation, SideFilesAreFoundInAnyCaseAndThroughLinks) {
  make("UPPER.TIF", raster_of({12, 8}, hill, {}, ""));
  bytes("UPPER.TFW", "0.001\n0\n0\n-0.001\n10\n60\n");
  make("grid.asc", hillside({10, 1e-3, 0, 60, 0, -1e-3}, "+proj=longlat +R=1737400"));
  fs::rename(folder / "grid.prj", folder / "GRID.Prj");
  fs::copy_file(folder / "GRID.Prj", folder / "upper.PRJ");
  fs::create_symlink("UPPER.TIF", folder / "link.tif");
  fs::create_symlink("grid.asc", folder / "link");
  RasterFixture picture = hillside({10, 1e-3, 0, 60, 0, -1e-3}, "+proj=longlat +R=1737400");
  picture.type = GDT_UInt16;
  make("picture.png", picture);
  fs::rename(folder / "picture.png.aux.xml", folder / "PICTURE.PNG.AUX.XML");
  for (const char* name : {"UPPER.TIF", "grid.asc", "link.tif", "link", "picture.png"})
    EXPECT_NEAR(cell_of(folder / name).north, 30.323, 1e-3) << name;
}

TEST_F(Elevation, EachFileHasItsOwnPlanetAndAngles) {
  const double degree = 1737400 * std::numbers::pi / 180;
  EXPECT_EQ(
      cell_of(make("pole.tif", hillside({-120, 20, 0, 80, 0, -20}, "+proj=stere +lat_0=-90 +R=1737400")))
          .east,
      20);
  EXPECT_NEAR(
      cell_of(make("moon.tif", hillside({0, 0.01, 0, 0.04, 0, -0.01}, "+proj=longlat +R=1737400"))).east,
      degree / 100, 1e-6);
  EXPECT_EQ(cell_of(make("lambert.tif", hillside({6e5, 25, 0, 22e5, 0, -25}, "EPSG:27572"))).north, 25);
  // A grad of latitude is 100 km, by the metre's first definition.
  EXPECT_NEAR(cell_of(make("grads.tif", hillside({0, 1e-3, 0, 50, 0, -1e-3}, "EPSG:4807"))).north, 100, 0.05);
  EXPECT_EQ(cell_of(make("rounded.tif", hillside({5e5, 30, 1e-13, 4e6, 1e-13, -30}))).east, 30);

  const Terrain whole = read_height_file(make(
      "whole.tif", raster_of({12, 6}, hill, {-180 * degree, 30 * degree, 0, 90 * degree, 0, -30 * degree},
                             "+proj=eqc +lon_0=180 +R=1737400")));
  EXPECT_EQ(whole.domain, Domain::sphere);
  EXPECT_EQ(whole.heights(6, 0), hill(0, 0));
  EXPECT_NEAR(whole.cell_size.value().east, 30 * degree, 1e-3);
}

TEST_F(Elevation, HeightsHaveTheirUnitHoweverItIsSpelt) {
  for (const char* name : {"feet.tif", "feet.asc"})
    EXPECT_NEAR(cell_of(make(name, hillside({1e6, 30, 0, 2e5, 0, -30}, "EPSG:2263+6360"))).east, 30, 1e-9)
        << name;
  const auto in_unit = [&](const char* unit) {
    RasterFixture fixture = hillside();
    fixture.adjust = [=](GDALDatasetH dataset) { GDALSetRasterUnitType(band(dataset), unit); };
    return make("unit.tif", fixture);
  };
  for (const auto& [unit, metres] :
       {std::pair("Foot_US", 1200.0 / 3937), {"Feet", 0.3048}, {"km", 1000}, {"meters above sea level", 1}})
    EXPECT_DOUBLE_EQ(cell_of(in_unit(unit)).east, 30 / metres) << unit;
  EXPECT_DOUBLE_EQ(read_height_file(in_unit("ft"), {.cell_size = CellSize{3.048, 1}}).cell_size.value().east,
                   10);
  EXPECT_TRUE(has_note(read_height_file(in_unit("cubit")), "'cubit'"));
  const fs::path in_feet = make("plane.tif", hillside({1e6, 30, 0, 2e5, 0, -30}, "EPSG:2263"));
  EXPECT_TRUE(has_note(read_height_file(in_feet), "taken as feet"));
  EXPECT_DOUBLE_EQ(cell_of(in_feet).east, 30);
  EXPECT_DOUBLE_EQ(read_height_file(in_feet, {.height_unit = "m"}).cell_size.value().east,
                   30 * 1200.0 / 3937);
}

TEST_F(Elevation, VoidsComeByMaskAlphaOrDefaultAndOthersGetANote) {
  const auto clear_a_column = [](GDALRasterBandH opacity) {
    std::array<GByte, 8> zeros{};
    GDALFillRaster(opacity, 255, 0);
    EXPECT_EQ(GDALRasterIO(opacity, GF_Write, 3, 0, 1, 8, zeros.data(), 1, 8, GDT_Byte, 0, 0), CE_None);
  };
  RasterFixture masked = hillside();
  masked.adjust = [&](GDALDatasetH dataset) {
    GDALCreateDatasetMaskBand(dataset, GMF_PER_DATASET);
    clear_a_column(GDALGetMaskBand(band(dataset)));
  };
  EXPECT_EQ(holes_in(read_height_file(make("masked.tif", masked))), 8);
  RasterFixture alpha = hillside();
  alpha.bands = 2;
  alpha.adjust = [&](GDALDatasetH dataset) {
    GDALSetRasterColorInterpretation(band(dataset, 2), GCI_AlphaBand);
    clear_a_column(band(dataset, 2));
  };
  EXPECT_EQ(holes_in(read_height_file(make("alpha.tif", alpha))), 8);
  alpha.type = GDT_UInt16;
  EXPECT_EQ(holes_in(read_height_file(make("alpha.png", alpha))), 8);
  EXPECT_EQ(holes_in(read_height_file(bytes("a.asc", "ncols 3\nnrows 2\ncellsize 30\n1 2 -9999\n4 5 6\n"))),
            1);

  for (const double mark : {-32768, -11000, -999, 0, 65535}) {
    const fs::path file =
        make("pit.tif", raster_of({12, 8}, [=](int x, int y) { return x + y == 3 ? mark : hill(x, y); }));
    const bool is_usual = mark != 0 && mark != -11000;
    const Terrain terrain = read_height_file(file);
    EXPECT_EQ(holes_in(terrain), is_usual ? 4 : 0) << mark;
    EXPECT_TRUE(has_note(terrain, is_usual ? "taken to mark voids" : fmt::format("nodata to {} ", mark)))
        << mark;
    EXPECT_EQ(holes_in(read_height_file(file, {.nodata = 1e9})), 0) << mark;
    EXPECT_TRUE(read_height_file(file, {.nodata = mark}).notes.empty()) << mark;
  }
  EXPECT_TRUE(
      read_height_file(make("coast.tif", raster_of({12, 8}, [](int x, int) { return std::max(x - 4, 0); })))
          .notes.empty());
}

TEST_F(Elevation, ABandIsChosenByNumberOrNameAndAnUnclearChoiceIsListed) {
  RasterFixture stack = hillside();
  stack.bands = 6;
  stack.adjust = [](GDALDatasetH dataset) {
    GDALFillRaster(band(dataset, 2), 7, 0);
    GDALSetDescription(band(dataset, 2), "Error");
  };
  const fs::path file = make("stack.tif", stack);
  EXPECT_EQ(read_height_file(file).heights(0, 0), 1000);
  EXPECT_TRUE(has_note(read_height_file(file), "2 (Error)"));
  EXPECT_EQ(read_height_file(file, {.band = 2}).heights(0, 0), 7);
  EXPECT_EQ(read_height_file(file, {.band = "error"}).heights(0, 0), 7);
  EXPECT_TRUE(refused([&] { read_height_file(file, {.band = 7}); }, {"no band 7", "2 (Error)"}));
  stack.driver = "netCDF";
  const fs::path variables = make("stack.nc", stack);
  EXPECT_TRUE(refused([&] { read_height_file(variables); }, {"2 (Band2)", "band"}));
  EXPECT_EQ(read_height_file(variables, {.band = "Band2"}).heights(0, 0), 7);

  RowSource red_alone = [](int, void* row) {
    std::ranges::copy(std::array{1000.0F, 0.0F, 0.0F, 1.0F, 5.0F, 0.0F, 0.0F, 0.0F},
                      static_cast<float*>(row));
  };
  write_raster(folder / "red.exr", {{2, 2}, 4}, {}, [&](int) { return red_alone; });
  EXPECT_EQ(read_height_file(folder / "red.exr").heights(0, 0), 1000);
  EXPECT_EQ(holes_in(read_height_file(folder / "red.exr")), 2);
  EXPECT_EQ(read_height_file(folder / "red.exr", {.band = "alpha"}).heights(0, 0), 1);
}

TEST_F(Elevation, WebTilesAreDecoded) {
  const auto colour = [](GDALDatasetH dataset) {
    for (const auto& [number, level] : {std::pair(1, 1), {2, 173}, {3, 176}})
      GDALFillRaster(band(dataset, number), level, 0);
  };
  const fs::path tile = make("tile.png", {.type = GDT_Byte, .bands = 3, .adjust = colour});
  EXPECT_EQ(read_height_file(tile, {.encoding = HeightEncoding::terrain_rgb}).heights(0, 0), 1000);
  EXPECT_EQ(read_height_file(tile, {.encoding = HeightEncoding::terrarium}).heights(0, 0),
            256 + 173 + 176 / 256.0 - 32768);
  EXPECT_TRUE(refused([&] { read_height_file(tile); }, {"terrain-rgb", "band"}));
}

TEST_F(Elevation, PlainSamplesOfEveryKindKeepTheirValues) {
  const std::string dictionary = "{'descr': '<f2', 'fortran_order': False, 'shape': (1, 2, 2), }";
  for (const char version : {'\2', '\3'}) {
    const std::string opening =
        "\x93NUMPY"s + version + '\0' + static_cast<char>(dictionary.size()) + "\0\0\0"s;
    const Grid<float> halves =
        read_height_file(bytes("a.npy", opening + dictionary + "\0\x3c\0\xc1\1\0\xff\x7b"s)).heights;
    EXPECT_TRUE(std::ranges::equal(halves.values(), std::array{1.0F, -2.5F, 0x1p-24F, 65504.0F}));
  }
  const fs::path stack = bytes("stack.npy", npy("|i1", "False", "(3, 2, 2)") + "abcdefghijkl");
  EXPECT_EQ(probe_height_file(stack).bands, 3);
  EXPECT_EQ(read_height_file(stack, {.band = 3}).heights(1, 0), 'j');
  EXPECT_EQ(read_height_file(bytes("deep.pgm", "P5 2 1 40000\n\x80\x01\x9c\x40")).heights(1, 0), 40000);
  EXPECT_EQ(read_height_file(bytes("a.r32", "\0\0\0\0\0\0\xc8\x42"s), {Size{2, 1}}).heights(1, 0), 100);
}

TEST_F(Elevation, SrtmTilesReadAsTheyAreDownloadedUnlessDamaged) {
  std::string tile(std::size_t{2} * 1201 * 1201, '\1');
  for (std::size_t i = 1; i < 60'000; i += 2) tile[i] = static_cast<char>(i * i >> 7);
  pack("/vsizip/" + (folder / "S38E050.SRTMGL1.hgt.zip/S38E050.SRTMGL1.hgt").string(), tile);
  pack("/vsizip/" + (folder / "NASADEM.zip/s38e050.hgt").string(), tile);
  pack("/vsigzip/" + (folder / "S38E050.hgt.gz").string(), tile);
  bytes("S38E050 (1).hgt", tile);
  for (const char* name : {"S38E050.SRTMGL1.hgt.zip", "NASADEM.zip", "S38E050.hgt.gz", "S38E050 (1).hgt"}) {
    const Terrain terrain = read_height_file(folder / name);
    EXPECT_EQ(terrain.heights(600, 600), 257) << name;
    EXPECT_NEAR(MapFrame(terrain).coordinates_of({0, 0}).y, -37, 1e-9) << name;
  }
  for (const char* name : {"NASADEM.zip", "S38E050.hgt.gz"}) {
    std::string archive = read_file(folder / name);
    archive[archive.size() / 3] ^= 0x40;
    EXPECT_TRUE(refused([&] { read_height_file(bytes(name, archive)); }, {"damaged"})) << name;
  }
}

TEST_F(Elevation, ThePlaceAndUnitSurviveConversionForScarpAndForGdal) {
  const Terrain source =
      read_height_file(make("feet.tif", hillside({1e6, 30, 0, 2e5, 0, -20}, "EPSG:2263+6360")));
  for (const std::string name : {"a.tif", "b.png", "c.asc", "d.exr"}) {
    write_height_file(folder / name, source);
    const Terrain back = read_height_file(folder / name);
    EXPECT_EQ(back.georeference, source.georeference) << name;
    EXPECT_EQ(back.metres_per_unit, source.metres_per_unit) << name;
    if (name == "d.exr") continue;
    GDALDatasetH dataset = GDALOpen((folder / name).c_str(), GA_ReadOnly);
    std::vector<double> transform(6);
    GDALGetGeoTransform(dataset, transform.data());
    EXPECT_EQ(transform, (std::vector<double>{1e6, 30, 0, 2e5, 0, -20})) << name;
    EXPECT_NE(std::string(GDALGetProjectionRef(dataset)).find("Long"), std::string::npos) << name;
    EXPECT_STREQ(GDALGetRasterUnitType(band(dataset)), "US survey foot") << name;
    GDALClose(dataset);
    // Its side files must not place the next file of that name.
    write_height_file(folder / name, {source.heights});
    EXPECT_FALSE(read_height_file(folder / name).georeference) << name;
  }
}

TEST_F(Elevation, ACopyKeepsAnySystemAndIsCroppedAsItsOriginalIs) {
  for (const char* crs : {"EPSG:3857", "+proj=eqearth +lon_0=150 +datum=WGS84"}) {
    const fs::path original = make("a.tif", hillside({0, 4e5, 0, 8e6, 0, -4e5}, crs));
    const fs::path copy = folder / "copy.tif";
    write_height_file(copy, read_height_file(original));
    const DatasetHandle dataset(GDALOpen(copy.c_str(), GA_ReadOnly));
    EXPECT_TRUE(is_same_map(wkt_of(GDALGetSpatialRef(dataset.get())), crs)) << crs;
    const HeightWindow top{Extent{0, 7.2e6, 8e5, 8e6}};
    const double north = read_height_files({&original, 1}, {}, top).cell_size.value().north;
    EXPECT_DOUBLE_EQ(read_height_files({&copy, 1}, {}, top).cell_size.value().north, north) << crs;
    EXPECT_DOUBLE_EQ(windowed(read_height_file(copy), top).cell_size.value().north, north) << crs;
  }
}

TEST_F(Elevation, AWorldFileIsReadOrRefusedAndNeverPassedOver) {
  const fs::path picture = make("a.png", {.type = GDT_UInt16});
  bytes("a.pgw",
        "\xef\xbb\xbf"
        "2,5\r\n0\r\n0\r\n-2,5\r\n101,25\r\n48,75");
  EXPECT_EQ(MapFrame(read_height_file(picture)).bounds(), (Extent{100, 42.5, 112.5, 50}));
  bytes("a.pgw", "2.5\n0\n0\n");
  EXPECT_TRUE(refused([&] { read_height_file(picture); }, {"a.pgw", "six numbers"}));
}

TEST_F(Elevation, AnOldProjectionFileMayCountInSecondsOfArc) {
  bytes("a.prj", "Projection GEOGRAPHIC\nDatum WGS84\nZunits FEET\nUnits DS\nSpheroid WGS84\nParameters\n");
  const Terrain terrain = read_height_file(
      bytes("a.asc", "ncols 2\nnrows 2\nxllcorner 36000\nyllcorner 216000\ncellsize 30\n1 2\n3 4\n"));
  EXPECT_NEAR(MapFrame(terrain).bounds().south, 60, 1e-12);
  EXPECT_EQ(terrain.metres_per_unit, 0.3048);
}

TEST_F(Elevation, TilesHaveTheirHolesBeforeTheyAreJoined) {
  const auto beside = [&](int place, const std::function<double(int, int)>& height) {
    return raster_of({12, 8}, height, {5e5 + 360 * place, 30, 0, 4e6, 0, -30});
  };
  RasterFixture clear = beside(1, hill);
  clear.bands = 2;
  clear.adjust = [](GDALDatasetH dataset) {
    GDALSetRasterColorInterpretation(band(dataset, 2), GCI_AlphaBand);
    GDALFillRaster(band(dataset, 2), 0, 0);
  };
  const std::vector tiles = {make("a.tif", beside(0, [](int x, int) { return x == 5 ? -9999 : 700; })),
                             make("b.tif", clear), make("c.tif", beside(2, [](int, int) { return -32767; }))};
  const Terrain joined = read_height_files(tiles, {}, {.size = 18});
  EXPECT_EQ(holes_in(joined), 12 * 4);
  EXPECT_EQ(height_range(joined.heights).span(), 0);
  EXPECT_TRUE(has_note(read_height_file(tiles[1]), "alpha is 0 everywhere"));
}

TEST_F(Elevation, APlaceThatAnotherProgramGaveWinsOverScarpsRecord) {
  write_height_file(folder / "made.tif", {Grid<float>({4, 4})});
  GDALDatasetH dataset = GDALOpen((folder / "made.tif").c_str(), GA_Update);
  GDALSetGeoTransform(dataset, std::vector(survey_grid).data());
  GDALClose(dataset);
  EXPECT_EQ(cell_of(folder / "made.tif").east, 30);
}

TEST_F(Elevation, AGridDoesNotTakeOverTheProjectionFileOfAnother) {
  RasterFixture fixture = hillside();
  fixture.driver = "EHdr";
  const Terrain terrain = read_height_file(make("dem.bil", fixture));
  const std::string projection = read_file(folder / "dem.prj");
  write_height_file(folder / "dem.asc", terrain);
  EXPECT_TRUE(
      refused([&] { write_height_file(folder / "dem.asc", {terrain.heights}); }, {"dem.prj", "dem.bil"}));
  EXPECT_EQ(read_file(folder / "dem.prj"), projection);
}

}  // namespace
}  // namespace scarp::test
