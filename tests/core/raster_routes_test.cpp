// One random placed raster, saved in many ways and handed over by every route, reads the same.
#include <fmt/core.h>

#include "scarp/core/geo/crs.hpp"
#include "scarp/core/hash.hpp"
#include "scarp/core/raster_array.hpp"
#include "scarp/core/rasters/laid_raster.hpp"
#include "scarp/tests/core/height_fixtures.hpp"

namespace scarp::test {
namespace {

namespace fs = std::filesystem;

using Sample = std::function<double(int band, int x, int y)>;
using Source = std::variant<fs::path, RasterArray>;
using Sources = std::vector<std::pair<std::string, Source>>;

class RasterRoutes : public HeightFile, public testing::WithParamInterface<int> {
 protected:
  int random(int purpose, int count, int x = 0, int y = 0) const {
    return static_cast<int>(hash(hash(GetParam(), purpose), x, y) % count);
  }

  const Size size{9 + random(1, 20), 8 + random(2, 20)};
  const double west = 4e5 + 10 * random(3, 9000);
  const double north = 5e6 + 10 * random(4, 9000);
  const double step = 5 + random(5, 40);
  const std::vector<double> grid = {west, step, 0, north, 0, -step};

  bool is_hole(int x, int y) const { return (x == 2 && y == 1) || random(6, 8, x, y) == 0; }

  Grid<float> samples(const Sample& sample, int band = 0) const {
    Grid<float> result(size);
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) result(x, y) = static_cast<float>(sample(band, x, y));
    }
    return result;
  }

  /// The bands' roles are "r", "g", "b", "a" or "-". `adjust` gets the dataset and its first band.
  fs::path save(const std::string& name, GDALDataType type, std::string_view roles, const Sample& sample,
                const std::function<void(GDALDatasetH, GDALRasterBandH)>& adjust = {},
                RasterFixture fixture = {}) {
    fixture.size = size;
    fixture.samples.resize(size.area());
    fixture.type = type;
    fixture.bands = static_cast<int>(roles.size());
    if (fixture.transform.empty()) fixture.transform = grid;
    fixture.crs = "EPSG:32632";
    fixture.adjust = [&](GDALDatasetH dataset) {
      for (int index = 0; index < std::ssize(roles); ++index) {
        GDALRasterBandH band = GDALGetRasterBand(dataset, index + 1);
        EXPECT_EQ(GDALRasterIO(band, GF_Write, 0, 0, size.width, size.height, &samples(sample, index)(0, 0),
                               size.width, size.height, GDT_Float32, 0, 0),
                  CE_None);
        const std::size_t role = std::string_view("rgba").find(roles[index]);
        if (role < 4)
          GDALSetRasterColorInterpretation(band, static_cast<GDALColorInterp>(GCI_RedBand + role));
      }
      if (adjust) adjust(dataset, GDALGetRasterBand(dataset, 1));
    };
    return make(name, fixture);
  }

  RasterArray array(int bands, const Sample& sample, const Attributes& attributes = {}) const {
    RasterArray result{.transform = GeoTransform{west, step, 0, north, 0, -step},
                       .crs = "32632",
                       .attributes = {attributes}};
    for (int band = 0; band < bands; ++band) result.bands.push_back(samples(sample, band));
    return result;
  }

  /// The ways to store any samples that differ only in how they are placed.
  Sources placings(int bands, GDALDataType type, const Sample& sample) {
    const std::string roles = std::string(bands == 1 ? "-" : "rgba").substr(0, bands);
    const auto turned = [&](int band, int x, int y) {
      return sample(band, size.width - 1 - x, size.height - 1 - y);
    };
    const double east = west + step * size.width;
    const double south = north - step * size.height;
    const Attributes stored = {{"dtype", type == GDT_Byte ? "u1" : "f4"}};
    RasterArray by_points = array(bands, sample, stored);
    by_points.transform.reset();
    RasterArray by_axes = array(bands, turned, stored);
    by_axes.transform.reset();
    by_points.control_points = {
        {0, 0, west, north}, {1. * size.width, 0, east, north}, {0, 1. * size.height, west, south}};
    by_axes.axes[1].attributes = by_axes.axes[2].attributes = {{"units", "km"}};
    for (int y = 0; y < size.height; ++y)
      by_axes.axes[1].coordinates.push_back((south + (y + 0.5) * step) / 1000);
    for (int x = 0; x < size.width; ++x)
      by_axes.axes[2].coordinates.push_back((east - (x + 0.5) * step) / 1000);
    return {
        {"plain", save("plain.tif", type, roles, sample)},
        {"tiled", save("tiled.tif", type, roles, sample, {}, {.options = {"TILED=YES", "INTERLEAVE=BAND"}})},
        {"turned",
         save("turned.tif", type, roles, turned, {}, {.transform = {east, -step, 0, south, 0, step}})},
        {"array", array(bands, sample, stored)},
        {"control points", by_points},
        {"axes in km", by_axes}};
  }

  Terrain ground() const {
    return {.heights = Grid<float>(size),
            .georeference = Georeference{west, north, step, step, "EPSG:32632"}};
  }

  /// On a terrain that is a cell wider to the west, so that a drape which only covers it shows.
  LaidRaster laid(const Source& source) const {
    Terrain terrain = ground();
    terrain.heights = Grid<float>({size.width + 1, size.height});
    terrain.georeference->west -= step;
    return std::visit(
        [&](const auto& given) {
          return lay_raster(given, terrain, {std::max(size.width + 1, size.height)});
        },
        source);
  }

  static Terrain read(const Source& source, const HeightWindow& window = {}) {
    const auto* file = std::get_if<fs::path>(&source);
    return file ? read_height_files({file, 1}, {}, window)
                : read_height_array(std::get<RasterArray>(source), {}, window);
  }
};

testing::AssertionResult are_alike(const Grid<float>& found, const Grid<float>& expected, int shift = 0) {
  if (found.size() != Size{expected.width() + shift, expected.height()})
    return testing::AssertionFailure() << "size";
  for (int y = 0; y < found.height(); ++y) {
    for (int x = 0; x < found.width(); ++x) {
      const float right = x < shift ? NAN : expected(x - shift, y);
      if (found(x, y) != right && !(std::isnan(right) && std::isnan(found(x, y))))
        return testing::AssertionFailure() << found(x, y) << " for " << right << " at " << x << ", " << y;
    }
  }
  return testing::AssertionSuccess();
}

TEST_P(RasterRoutes, GiveTheSameHeightsAndValues) {
  const auto marked = [&](double mark, double scale = 1, double offset = 0) -> Sample {
    return [=, this](int, int x, int y) {
      return is_hole(x, y) ? mark : (300 + random(7, 900, x, y) / 2.0 - offset) / scale;
    };
  };
  const auto with_alpha = [&](double opaque) -> Sample {
    return [=, this](int band, int x, int y) {
      return band == 0 ? marked(77)(0, x, y) : (is_hole(x, y) ? 0 : opaque);
    };
  };
  const auto declare = [](GDALDatasetH, GDALRasterBandH band) { GDALSetRasterNoDataValue(band, 5); };
  const auto pack = [&](GDALDatasetH dataset, GDALRasterBandH band) {
    declare(dataset, band);
    GDALSetRasterScale(band, 0.5);
    GDALSetRasterOffset(band, 100);
  };
  const auto mask = [&](GDALDatasetH dataset, GDALRasterBandH band) {
    GDALCreateDatasetMaskBand(dataset, GMF_PER_DATASET);
    EXPECT_EQ(GDALRasterIO(GDALGetMaskBand(band), GF_Write, 0, 0, size.width, size.height,
                           &samples(with_alpha(255), 1)(0, 0), size.width, size.height, GDT_Float32, 0, 0),
              CE_None);
  };
  RasterArray masked = array(1, marked(77));
  masked.masks = {samples(with_alpha(1), 1)};
  Sources sources = placings(1, GDT_Float32, marked(NAN));
  sources.insert(
      sources.end(),
      {{"NoData", save("a.tif", GDT_Float64, "-", marked(5), declare)},
       {"undeclared", save("b.tif", GDT_Float32, "-", marked(-9999))},
       {"packed", save("c.tif", GDT_Int16, "-", marked(5, 0.5, 100), pack)},
       {"packed PNG", save("d.png", GDT_UInt16, "-", marked(5, 0.5, 100), pack)},
       {"packed netCDF", save("e.nc", GDT_Int16, "-", marked(5, 0.5, 100), pack, {.driver = "netCDF"})},
       {"netCDF from the top", save("f.nc", GDT_Float32, "-", marked(5), declare,
                                    {.options = {"WRITE_BOTTOMUP=NO"}, .driver = "netCDF"})},
       {"float alpha", save("g.tif", GDT_Float32, "-a", with_alpha(255))},
       {"mask", save("h.tif", GDT_Float32, "-", marked(77), mask)},
       {"text grid", save("i.txt", GDT_Float32, "-", marked(5), declare, {.driver = "AAIGrid"})},
       {"ENVI", save("j.dat", GDT_Float32, "-", marked(5), declare, {.driver = "ENVI"})},
       {"undeclared array", array(1, marked(-32767))},
       {"packed array",
        array(1, marked(5, 0.5, 100), {{"_FillValue", "5"}, {"scale_factor", "0.5"}, {"add_offset", "100"}})},
       {"valid range", array(1, marked(4000), {{"valid_range", "0 1000"}})},
       {"masked array", masked}});
  Terrain copy = ground();
  const Grid<float> right = copy.heights = samples(marked(NAN));
  for (const char* name : {"copy.exr", "copy.asc", "copy.tif"}) {
    write_height_file(folder / name, copy);
    sources.emplace_back(name, folder / name);
  }
  const Grid<float> smaller = windowed(copy, {.size = 5}).heights;
  for (const auto& [name, source] : sources) {
    const Terrain terrain = read(source);
    EXPECT_TRUE(are_alike(terrain.heights, right)) << name;
    EXPECT_TRUE(are_alike(read(source, {.size = 5}).heights, smaller)) << name;
    ASSERT_TRUE(terrain.georeference) << name;
    EXPECT_NEAR(terrain.georeference->west, west, 1e-5) << name;
    EXPECT_NEAR(terrain.georeference->north, north, 1e-5) << name;
    EXPECT_NEAR(terrain.georeference->y_step, step, 1e-6) << name;
    EXPECT_TRUE(is_same_map(terrain.georeference->crs, "EPSG:32632")) << name;
    const LaidRaster drape = laid(source);
    EXPECT_TRUE(are_alike(drape.values, right, 1)) << name;
    EXPECT_EQ(drape.range.low, height_range(right).min) << name;
  }
  const auto depth_datum = [](GDALDatasetH dataset, GDALRasterBandH) {
    GDALSetSpatialRef(dataset, parse_crs("EPSG:32632+5715").get());
  };
  for (const Source& depths :
       {Source(save("down.tif", GDT_Float32, "-", marked(NAN, -1), depth_datum)),
        Source(array(1, marked(NAN, -1), {{"positive", "down"}})),
        Source(array(1, marked(NAN, -1), {{"standard_name", "sea_floor_depth_below_geoid"}}))}) {
    write_height_file(folder / "up.tif", read(depths));
    EXPECT_TRUE(are_alike(read(folder / "up.tif").heights, right));
  }
}

TEST_P(RasterRoutes, GiveTheSamePicture) {
  // Forty colours, of which many are at 255 in one part, and none is white.
  const auto code = [&](int x, int y) { return is_hole(x, y) ? 40 : random(8, 40, x, y); };
  const auto level = [&](int part, int entry) {
    return entry == 40 ? (part == 3 ? 0 : 255)
                       : (part == 3 || part == entry % 3 ? 255 : random(9, 255, part, entry));
  };
  const auto parts = [&](std::string_view order, double white = 255, double opaque = 255) -> Sample {
    return [=](int band, int x, int y) {
      const std::size_t part = std::string_view("rgba").find(order[band]);
      return part > 3 ? 9 : level(static_cast<int>(part), code(x, y)) * (part == 3 ? opaque : white) / 255;
    };
  };
  Palette palette;
  for (int entry = 0; entry <= 40; ++entry)
    palette[entry] = {level(0, entry), level(1, entry), level(2, entry), level(3, entry)};
  const auto paletted = [&](GDALDatasetH, GDALRasterBandH band) {
    const GdalHandle<GDALDestroyColorTable> table(GDALCreateColorTable(GPI_RGB));
    for (const auto& [entry, c] : palette) {
      const GDALColorEntry colour{short(c[0]), short(c[1]), short(c[2]), short(c[3])};
      GDALSetColorEntry(table.get(), entry, &colour);
    }
    GDALSetRasterColorTable(band, table.get());
    GDALSetRasterNoDataValue(band, 40);
  };
  const auto white_is_void = [](GDALDatasetH dataset, GDALRasterBandH) {
    for (const int number : {1, 2, 3}) GDALSetRasterNoDataValue(GDALGetRasterBand(dataset, number), 255);
  };
  const Sample codes = [&](int, int x, int y) { return code(x, y); };
  RasterArray by_palette = array(1, codes);
  by_palette.palette = palette;
  RasterArray by_names = array(4, parts("abgr", 1, 1));
  by_names.attributes = {{{"name", "Alpha"}}, {{"name", "Blue"}}, {{"name", "Green"}}, {{"name", "Red"}}};
  const Sample blanked = [&](int band, int x, int y) {
    return parts("rgb")(band, x, y) == 255 ? NAN : parts("rgb")(band, x, y);
  };
  const fs::path scan = save("scan.png", GDT_Byte, "rgba", parts("rgba"), {}, {.options = {"WORLDFILE=YES"}});
  fs::remove(folder / "scan.png.aux.xml");
  bytes("scan.prj", esri_wkt("EPSG:32632"));

  Sources sources = placings(4, GDT_Byte, parts("rgba"));
  sources.insert(sources.end(),
                 {{"blue first", save("a.tif", GDT_Byte, "bgra", parts("bgra"))},
                  {"infrared", save("b.tif", GDT_Byte, "rgb-a", parts("rgb-a"))},
                  {"white NoData", save("c.tif", GDT_Byte, "rgb", parts("rgb"), white_is_void)},
                  {"16 bits", save("d.png", GDT_UInt16, "rgba", parts("rgba", 65535, 65535))},
                  {"10 bits", save("e.tif", GDT_UInt16, "rgba", parts("rgba", 1023, 1023), {},
                                   {.options = {"NBITS=10"}})},
                  {"12 bits unsaid", save("f.tif", GDT_UInt16, "rgba", parts("rgba", 4095, 65535))},
                  {"reflectance", save("g.tif", GDT_Int16, "rgba", parts("rgba", 10'000, 32767))},
                  {"floats to 255", save("h.tif", GDT_Float32, "rgba", parts("rgba"))},
                  {"floats to 1", save("i.tif", GDT_Float32, "rgba", parts("rgba", 1, 255))},
                  {"palette", save("j.tif", GDT_Byte, "-", codes, paletted)},
                  {"palette PNG", save("k.png", GDT_Byte, "-", codes, paletted)},
                  {"world file", scan},
                  {"array with a palette", by_palette},
                  {"array with names", by_names},
                  {"array with NaN for 255", array(3, blanked, {{"encoding._FillValue", "255"}})}});
  for (const auto& [name, source] : sources) {
    const Image picture = laid(source).picture;
    ASSERT_EQ(picture.size(), (Size{size.width + 1, size.height})) << name;
    double worst = 0;
    for (int y = 0; y < size.height; ++y) {
      for (int x = -1; x < size.width; ++x) {
        const auto [red, green, blue, alpha] = picture(x + 1, y);
        const auto& right = palette.at(x < 0 ? 40 : code(x, y));
        worst = std::max(worst, std::abs(255.0 * alpha - right[3]));
        for (int part = 0; part < 3 && right[3] > 0; ++part)
          worst = std::max(worst, std::abs(255.0 * linear_to_srgb(std::array{red, green, blue}.at(part)) -
                                           right.at(part)));
      }
    }
    EXPECT_LT(worst, 0.2) << name;
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RasterRoutes, testing::Range(1, 4));

}  // namespace
}  // namespace scarp::test
