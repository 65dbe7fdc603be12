// Rasters through GDAL, which knows their sample types, masks and side files.
#include "scarp/core/rasters/gdal_raster.hpp"

#include <cpl_string.h>
#include <fmt/core.h>

#include <algorithm>
#include <regex>
#include <utility>

#include "scarp/core/files.hpp"
#include "scarp/core/geo/crs.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/core/stale_files.hpp"
#include "scarp/core/text_fields.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

/// About as many samples are read at a time, or GDAL's cache would hold a second copy of them all.
constexpr int samples_at_once = 1 << 21;

/// Bands are often decoded together, so a window up to this size stays in the cache until another is read.
constexpr std::size_t samples_kept = 1 << 24;

/// The bands of a dataset or of one of its overviews.
struct OpenBands {
  std::shared_ptr<LocalDataset> dataset;
  std::vector<GDALRasterBandH> bands;
  SampleWindow cached;

  Grid<float> read(GDALRasterBandH band, SampleWindow window) {
    const GdalSession session;
    const auto flush = [&] {
      for (GDALRasterBandH each : bands) GDALFlushRasterCache(each);
      GDALFlushRasterCache(band);
    };
    const bool is_kept = bands.size() > 1 && window.size.area() <= samples_kept;
    if (std::exchange(cached, window) != window) flush();
    const auto [width, height] = window.size;
    Grid<float> samples(window.size);
    int block_width = 0;
    int block_rows = 0;
    GDALGetBlockSize(band, &block_width, &block_rows);
    const int step = block_rows * std::max(1, samples_at_once / std::max(width, block_width) / block_rows);
    for (int top = 0, rows = 0; top < height; top += rows) {
      stop_if_asked();
      rows = std::min(step - (window.top + top) % step, height - top);
      if (GDALRasterIO(band, GF_Read, window.left, window.top + top, width, rows, &samples(0, top), width,
                       rows, GDT_Float32, 0, 0) != CE_None ||
          session.failed()) {
        refuse("it is truncated or damaged" + session.detail());
      }
      if (!is_kept) flush();
    }
    return samples;
  }
};

/// Before version 3.7 GDAL hands signed bytes over as unsigned.
bool has_disguised_sign(GDALRasterBandH band) {
  return GDALGetRasterDataType(band) == GDT_Byte && GDALGetMetadataItem(band, "PIXELTYPE", "IMAGE_STRUCTURE");
}

Attributes attributes_of(const LocalDataset& dataset, GDALRasterBandH band) {
  const GDALDataType type = GDALGetRasterDataType(band);
  if (GDALDataTypeIsComplex(type) != 0) refuse("it holds complex numbers");
  const bool is_signed = GDALDataTypeIsSigned(type) != 0 || has_disguised_sign(band);
  const char kind = GDALDataTypeIsFloating(type) != 0 ? 'f' : (is_signed ? 'i' : 'u');
  Attributes attributes = {
      {"driver", std::string(dataset.driver())},
      {"dtype", fmt::format("{}{}", kind, GDALGetDataTypeSizeBytes(type))},
      {"colorinterp", lower_case(GDALGetColorInterpretationName(GDALGetRasterColorInterpretation(band)))},
      {"scale_factor", fmt::format("{}", GDALGetRasterScale(band, nullptr))},
      {"add_offset", fmt::format("{}", GDALGetRasterOffset(band, nullptr))}};
  const auto add = [&](const std::string& name, const char* text) {
    if (text && *text != '\0') attributes.emplace(name, text);
  };
  int has_nodata = 0;
  const double nodata = GDALGetRasterNoDataValue(band, &has_nodata);
  if (has_nodata != 0) add("nodata", fmt::format("{}", nodata).c_str());
  add("name", GDALGetDescription(band));
  add("name", GDALGetMetadataItem(band, "NETCDF_VARNAME", nullptr));
  add("units", GDALGetRasterUnitType(band));
  for (GDALMajorObjectH owner : {band, dataset.get()}) {
    for (const char* name : copied_tags) add(name, GDALGetMetadataItem(owner, name, nullptr));
    add("NBITS", GDALGetMetadataItem(owner, "NBITS", "IMAGE_STRUCTURE"));
  }
  // GDAL tells of a premultiplied alpha nowhere else.
  add("TIFFTAG_EXTRASAMPLES", GDALGetMetadataItem(dataset.get(), "TIFFTAG_EXTRASAMPLES", "_DEBUG_"));
  // A copy in another format carries these on, even once its samples are changed.
  for (const char* name : {"missing_value", "valid_min", "valid_max"})
    add(name, dataset.driver() == "netCDF" ? GDALGetMetadataItem(band, name, nullptr) : nullptr);
  return attributes;
}

Palette palette_of(GDALRasterBandH band) {
  Palette palette;
  GDALColorTableH table = GDALGetRasterColorTable(band);
  for (int code = 0; table && code < GDALGetColorEntryCount(table); ++code) {
    const GDALColorEntry& entry = *GDALGetColorEntry(table, code);
    palette[code] = {entry.c1, entry.c2, entry.c3, entry.c4};
  }
  return palette;
}

/// The size and bands of a dataset, or of one of its overviews.
Raster bands_of(const std::shared_ptr<LocalDataset>& dataset, std::optional<int> overview) {
  const auto open = std::make_shared<OpenBands>(OpenBands{dataset});
  Raster raster;
  for (int number = 1; number <= GDALGetRasterCount(dataset->get()); ++number) {
    GDALRasterBandH whole = GDALGetRasterBand(dataset->get(), number);
    GDALRasterBandH source = open->bands.emplace_back(overview ? GDALGetOverview(whole, *overview) : whole);
    if (!source) refuse(fmt::format("band {} lacks an overview that the others have", number));
    raster.size = {GDALGetRasterBandXSize(source), GDALGetRasterBandYSize(source)};
    const auto read = [open, source, is_signed = has_disguised_sign(whole)](SampleWindow window) {
      Grid<float> samples = open->read(source, window);
      for (float& sample : is_signed ? samples.values() : std::span<float>())
        sample -= sample > INT8_MAX ? 256.F : 0;
      return samples;
    };
    Band& band = raster.bands.emplace_back(described_band(read, attributes_of(*dataset, whole)));
    // This palette only says that 0 is drawn white.
    if (!GDALGetMetadataItem(dataset->get(), "MINISWHITE", "IMAGE_STRUCTURE"))
      band.palette = palette_of(whole);
    // GDAL's masks for NoData and alpha are left out: it has none for an alpha of floats or after a fifth
    // band.
    const int flags = GDALGetMaskFlags(source);
    if ((flags & (GMF_ALL_VALID | GMF_ALPHA)) == 0 && flags != GMF_NODATA)
      band.mask = [open, source](SampleWindow window) { return open->read(GDALGetMaskBand(source), window); };
  }
  return raster;
}

/// Of the overviews that are at most `reduction` times coarser than the band, the coarsest.
std::optional<int> best_overview(GDALRasterBandH band, double reduction) {
  std::optional<int> best;
  int best_width = GDALGetRasterBandXSize(band);
  for (int level = 0; level < GDALGetOverviewCount(band); ++level) {
    const int width = GDALGetRasterBandXSize(GDALGetOverview(band, level));
    if (width >= best_width || width * reduction < GDALGetRasterBandXSize(band)) continue;
    best = level;
    best_width = width;
  }
  return best;
}

/// GDAL passes over a world file that is damaged, or that opens with a byte-order mark, without a word.
std::optional<GeoTransform> world_file_transform(const fs::path& picture) {
  const std::string extension = extension_of(picture);
  if (extension.size() < 3) return std::nullopt;
  for (const std::string& ending :
       {world_file_of(picture).extension().string(), extension + 'w', std::string(".wld")}) {
    const auto world = side_file(picture, ending);
    if (!world) continue;
    const std::string text = read_text(*world, 1 << 20);
    const CPLStringList words(CSLTokenizeString2(text.c_str(), " \t\r\n", 0));
    std::array<double, 6> terms{};
    for (int i = 0; i < std::ssize(terms); ++i) {
      terms.at(i) = i < words.size() ? parse_number(words[i]).value_or(NAN) : NAN;
      if (std::isnan(terms.at(i)))
        refuse(world->filename().string() + " beside it does not hold the six numbers of a world file");
    }
    // It places the centre of the first cell.
    const auto [x_step, y_turn, x_turn, y_step, x, y] = terms;
    return GeoTransform{x - (x_step + x_turn) / 2, x_step, x_turn, y - (y_turn + y_step) / 2, y_turn, y_step};
  }
  return std::nullopt;
}

/// Exif's orientations 1 to 4 are as stored, mirrored, half turned and upside down; 5 to 8 are those
/// transposed.
void turn_upright(Raster& raster, int orientation) {
  if (orientation < 1 || orientation > 8) return;
  if (orientation > 4) transpose(raster);
  const int way = (orientation - 1) % 4;
  flip(raster, way == 1 || way == 2, way >= 2);
}

}  // namespace

Raster raster_in(const std::shared_ptr<LocalDataset>& dataset) {
  const GdalSession session;
  GDALDatasetH handle = dataset->get();
  Raster raster = bands_of(dataset, std::nullopt);
  raster.overview = [dataset](double reduction) {
    const std::optional<int> level = best_overview(GDALGetRasterBand(dataset->get(), 1), reduction);
    return level ? std::optional(bands_of(dataset, level)) : std::nullopt;
  };
  if (const char* record = GDALGetMetadataItem(handle, record_attribute, nullptr))
    raster.record = parse_record(record);
  if (GeoTransform terms{}; GDALGetGeoTransform(handle, terms.data()) == CE_None) raster.transform = terms;
  for (const GDAL_GCP& point : std::span(GDALGetGCPs(handle), GDALGetGCPCount(handle)))
    raster.control_points.push_back({point.dfGCPPixel, point.dfGCPLine, point.dfGCPX, point.dfGCPY});
  raster.crs = wkt_of(GDALGetSpatialRef(handle) ? GDALGetSpatialRef(handle) : GDALGetGCPSpatialRef(handle));
  if (GDALGetMetadata(handle, "RPC") || GDALGetMetadata(handle, "GEOLOCATION"))
    raster.unread_place = "it is placed by a sensor's model or by arrays of longitudes and latitudes";
  return raster;
}

std::vector<GDAL_GCP> gdal_points(const std::vector<ControlPoint>& points) {
  static char no_name = '\0';
  std::vector<GDAL_GCP> result;
  for (const auto& [column, row, x, y] : points) result.push_back({&no_name, &no_name, column, row, x, y, 0});
  return result;
}

void apply_projection_file(const fs::path& file, Raster& raster) {
  const auto projection = side_file(file, ".prj");
  if (!projection || !raster.crs.empty()) return;
  const GdalSession session;
  const std::string text = read_text(*projection, 1 << 20);
  CPLStringList lines(CSLTokenizeString2(text.c_str(), "\r\n", CSLT_STRIPLEADSPACES));
  const CrsHandle crs(OSRNewSpatialReference(nullptr));
  if (OSRImportFromESRI(crs.get(), lines.List()) != OGRERR_NONE)
    refuse(projection->filename().string() + " beside it names no map projection");
  raster.crs = wkt_of(crs.get());
  // GDAL passes over these two lines of ArcInfo's older form.
  const auto value_of = [&](const std::string& key) {
    std::smatch line;
    std::regex_search(text, line, std::regex("\\b" + key + "[ \t]+([a-z]{1,20})", std::regex::icase));
    return lower_case(line.str(1));
  };
  for (Band& band : raster.bands) {
    if (band.unit.empty() && value_of("zunits") != "no") band.unit = value_of("zunits");
  }
  constexpr double seconds_a_degree = 3600;
  if (!raster.transform || value_of("units") != "ds") return;
  for (double& term : *raster.transform) term /= seconds_a_degree;
}

Raster open_gdal_raster(const fs::path& file, const HeightFileOptions& options) {
  if (raster_driver_of(file) == "netCDF") return open_netcdf(file, options);
  const auto dataset = std::make_shared<LocalDataset>(file, GeoData::raster);
  refuse_if_cut_short(file, *dataset);
  Raster raster = raster_in(dataset);
  // A terrain that scarp wrote says all that there is to say about its place.
  if (raster.record) return raster;
  if (!raster.transform && raster.control_points.empty()) raster.transform = world_file_transform(file);
  if (raster.transform || !raster.control_points.empty()) apply_projection_file(file, raster);
  const char* orientation =
      options.takes_luma ? GDALGetMetadataItem(dataset->get(), "EXIF_Orientation", nullptr) : nullptr;
  if (orientation && !raster.transform)
    turn_upright(raster, static_cast<int>(parse_number(orientation).value_or(1)));
  return raster;
}

}  // namespace scarp
