#include "scarp/core/geo/laid_raster.hpp"

#include <cpl_string.h>
#include <fmt/core.h>
#include <gdal_utils.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "scarp/core/files.hpp"
#include "scarp/core/geo/crs.hpp"
#include "scarp/core/geo/frame.hpp"
#include "scarp/core/geo/local_dataset.hpp"
#include "scarp/core/limits.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/core/raster_array.hpp"

namespace scarp {
namespace {

using Arguments = std::vector<std::string>;

template <class... Parts>
void append(Arguments& arguments, const Parts&... parts) {
  (arguments.push_back(fmt::format("{}", parts)), ...);
}

CPLStringList listed(const Arguments& arguments) {
  CPLStringList list;
  for (const std::string& argument : arguments) list.AddString(argument.c_str());
  return list;
}

DatasetHandle translated(GDALDatasetH source, const Arguments& arguments) {
  GDALTranslateOptions* options = GDALTranslateOptionsNew(listed(arguments).List(), nullptr);
  DatasetHandle result(GDALTranslate("", source, options, nullptr));
  GDALTranslateOptionsFree(options);
  return result;
}

DatasetHandle warped(GDALDatasetH source, const Arguments& arguments) {
  GDALWarpAppOptions* options = GDALWarpAppOptionsNew(listed(arguments).List(), nullptr);
  DatasetHandle result(GDALWarp("", nullptr, 1, &source, options, nullptr));
  GDALWarpAppOptionsFree(options);
  return result;
}

/// What to take from a file.
struct Content {
  GDALRasterBandH band;
  bool is_picture = false;
  bool is_paletted = false;
};

Content content_of(GDALDatasetH dataset, const Laying& laying) {
  int bands = GDALGetRasterCount(dataset);
  if (bands == 0) refuse("it holds several rasters; write the one that you want to a file of its own");
  if (laying.band > bands) refuse(fmt::format("drape.band is {}, and it has only {}", *laying.band, bands));
  GDALRasterBandH band = GDALGetRasterBand(dataset, laying.band.value_or(1));
  if (laying.band || laying.is_categorical) return {band};
  if (GDALGetRasterColorTable(band)) return {band, true, true};
  if (GDALGetRasterColorInterpretation(GDALGetRasterBand(dataset, bands)) == GCI_AlphaBand) --bands;
  if (bands <= 1) return {band};
  if (bands == 3 || GDALGetRasterColorInterpretation(band) == GCI_RedBand) return {band, true};
  refuse(fmt::format("it has {} bands, and they are not red, green and blue; choose one with drape.band",
                     bands));
}

/// The bands wanted, and last their coverage.
Arguments band_arguments(const LocalDataset& source, const Content& content) {
  Arguments arguments = {"-of", "VRT"};
  const int band = GDALGetBandNumber(content.band);
  if (content.is_paletted) {
    append(arguments, "-expand", "rgba");
  } else if (content.is_picture) {
    append(arguments, "-b", 1, "-b", 2, "-b", 3);
    // GDAL takes no float band as an alpha, having no scale for it. An array's has one.
    const bool has_alpha = (GDALGetMaskFlags(content.band) & GMF_ALPHA) || source.driver() == "MEM";
    if (GDALGetRasterCount(source.get()) == 4 && has_alpha) append(arguments, "-b", 4);
  } else {
    append(arguments, "-b", band, "-unscale", "-ot", "Float32");
    if (GDALGetMaskFlags(content.band) & GMF_PER_DATASET)
      append(arguments, "-mask", band == 1 ? "mask" : fmt::format("mask,{}", band));
  }
  return arguments;
}

Size size_of(GDALDatasetH dataset) { return {GDALGetRasterXSize(dataset), GDALGetRasterYSize(dataset)}; }

/// Whether the file has a place of its own that differs from the terrain's whole rectangle.
bool must_be_moved(GDALDatasetH dataset, const Terrain& terrain, const Georeference& own) {
  std::array<double, 6> affine{};
  if (GDALGetGeoTransform(dataset, affine.data()) != CE_None) return false;
  OGRSpatialReferenceH crs = GDALGetSpatialRef(dataset);
  if (!terrain.georeference && terrain.domain == Domain::plane) {
    if (!crs || size_of(dataset) == terrain.heights.size()) return false;
    refuse("it has a place on a map, and the terrain has none to match it to");
  }
  if (!terrain.georeference && !crs && size_of(dataset) == terrain.heights.size()) return false;
  const bool is_same_system = !crs || own.crs.empty() || OSRIsSame(crs, parse_crs(own.crs).get());
  return !is_same_system || size_of(dataset) != terrain.heights.size() ||
         affine != std::array{own.west, own.x_step, 0., own.north, 0., -own.y_step};
}

/// The terrain's coordinate system, as the warper takes it; empty where both must be taken to share one.
std::string target_system(GDALDatasetH dataset, const Georeference& own) {
  OGRSpatialReferenceH crs = GDALGetSpatialRef(dataset);
  if (!crs) return "";
  if (!own.crs.empty()) return wkt_of(horizontal(parse_crs(own.crs).get()).get());
  return own.in_degrees && lies_on_a_planet(crs) ? wkt_of(own_degrees(crs).get()) : "";
}

Size fitted(Size shape, double longer_side) {
  const double scale = longer_side / std::max(shape.width, shape.height);
  return {std::max(1, static_cast<int>(std::lround(shape.width * scale))),
          std::max(1, static_cast<int>(std::lround(shape.height * scale)))};
}

Image picture_of(GDALDatasetH dataset, GDALDataType type, const std::optional<Bounds>& levels) {
  Image picture(size_of(dataset));
  const auto [width, height] = picture.size();
  if (GDALDatasetRasterIO(dataset, GF_Read, 0, 0, width, height, &picture(0, 0).red, width, height,
                          GDT_Float32, 4, nullptr, sizeof(Rgba), 0, sizeof(float)) != CE_None) {
    refuse("it is damaged");
  }
  const float opaque = type == GDT_UInt16 ? 65535 : type == GDT_Int16 ? 32767 : 255;
  const auto [black, white] = levels.value_or(Bounds{0, GDALDataTypeIsFloating(type) ? 1 : opaque});
  constexpr int steps = 255 * 16;  // Each level of a byte is one of them.
  std::vector<float> light(steps + 1);
  for (int step = 0; step <= steps; ++step) light[step] = srgb_to_linear(static_cast<float>(step) / steps);
  const auto low = static_cast<float>(black);
  const auto gain = static_cast<float>(steps / (white - black));
  parallel_for(height, [&](int row) {
    for (Rgba& pixel : picture.row(row)) {
      pixel.alpha /= opaque;
      for (float* part : {&pixel.red, &pixel.green, &pixel.blue}) {
        // In this order, NaN clamps to 0.
        *part = light[std::lrint(std::min(std::max(0.f, (*part - low) * gain), 1.f * steps))] * pixel.alpha;
      }
    }
  });
  return picture;
}

Grid<float> values_of(GDALDatasetH dataset) {
  Grid<float> values(size_of(dataset));
  const auto [width, height] = values.size();
  if (GDALRasterIO(GDALGetRasterBand(dataset, 1), GF_Read, 0, 0, width, height, &values(0, 0), width, height,
                   GDT_Float32, 0, 0) != CE_None) {
    refuse("it is damaged");
  }
  return values;
}

std::map<int, Colour> palette_of(GDALRasterBandH band) {
  std::map<int, Colour> palette;
  GDALColorTableH table = GDALGetRasterColorTable(band);
  for (int code = 0; table && code < GDALGetColorEntryCount(table); ++code) {
    const GDALColorEntry& entry = *GDALGetColorEntry(table, code);
    palette[code] = rgb(entry.c1 << 16 | entry.c2 << 8 | entry.c3);
  }
  return palette;
}

LaidRaster laid(const LocalDataset& source, const Terrain& terrain, const Laying& laying) {
  const Content content = content_of(source.get(), laying);
  const Georeference own = own_coordinates(terrain);
  const Extent extent = own.extent(terrain.heights.size());
  const bool is_moved = must_be_moved(source.get(), terrain, own);
  const Size native = size_of(source.get());
  const int native_side = std::max(native.width, native.height);
  const Size size = is_moved ? fitted(terrain.heights.size(), laying.longer_side)
                             : fitted(native, std::min(native_side, laying.longer_side));
  require_memory(2.0 * sizeof(Rgba) * static_cast<double>(size.area()), "the drape");

  Arguments taking = band_arguments(source, content);
  if (!is_moved) append(taking, "-a_ullr", extent.west, extent.north, extent.east, extent.south);
  Arguments moving = {"-of", "MEM", "-r", laying.is_categorical ? "mode" : "bilinear"};
  append(moving, "-te", extent.west, extent.south, extent.east, extent.north, "-ts", size.width, size.height);
  append(moving, "-wo", fmt::format("NUM_THREADS={}", thread_count()), "-wm", 256, "-novshift");
  if (const std::string system = is_moved ? target_system(source.get(), own) : ""; !system.empty())
    append(moving, "-t_srs", system);
  if (content.is_picture) append(moving, "-dstalpha");
  if (!content.is_picture) append(moving, "-dstnodata", "nan");
  const DatasetHandle taken = translated(source.get(), taking);
  const DatasetHandle moved = taken ? warped(taken.get(), moving) : nullptr;
  if (!moved) refuse("it cannot be carried onto the terrain" + source.session().detail());

  LaidRaster raster{.name = GDALGetDescription(content.band), .unit = GDALGetRasterUnitType(content.band)};
  if (content.is_picture) {
    raster.picture =
        picture_of(moved.get(), GDALGetRasterDataType(GDALGetRasterBand(moved.get(), 1)), laying.levels);
  } else {
    raster.values = values_of(moved.get());
    raster.palette = palette_of(content.band);
  }
  if (std::ranges::all_of(raster.values.values(), [](float value) { return std::isnan(value); }) &&
      std::ranges::all_of(raster.picture.values(), [](const Rgba& pixel) { return pixel.alpha == 0; })) {
    refuse(fmt::format(
        "it has no data that overlaps the terrain, which lies from {:.8g} to {:.8g} in x and {:.8g} to "
        "{:.8g} in y{}",
        extent.west, extent.east, extent.south, extent.north,
        GDALGetSpatialRef(source.get()) || !is_moved ? "" : "; the file names no coordinate system"));
  }
  return raster;
}

}  // namespace

LaidRaster lay_raster(const std::filesystem::path& file, const Terrain& terrain, const Laying& laying) {
  return reading(file, [&] { return laid(LocalDataset(file, GeoData::raster), terrain, laying); });
}

LaidRaster lay_raster(const RasterArray& array, const Terrain& terrain, Laying laying) {
  if (array.white && !laying.levels) laying.levels = Bounds{0, *array.white};
  return reading_named("the drape's array", [&] { return laid(LocalDataset(array), terrain, laying); });
}

bool is_map_raster(const std::filesystem::path& file) {
  constexpr std::array bare = {".npy", ".csv", ".tsv", ".txt", ".raw",
                               ".r16", ".r32", ".exr", ".pgm", ".pfm"};
  return std::ranges::find(bare, extension_of(file)) == bare.end();
}

}  // namespace scarp
