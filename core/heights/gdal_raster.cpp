// Rasters through GDAL, which knows their sample types, voids, side files and map units.
#include "scarp/core/heights/gdal_raster.hpp"

#include <cpl_string.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <regex>

#include "scarp/core/files.hpp"
#include "scarp/core/geo/ellipsoid.hpp"
#include "scarp/core/geo/units.hpp"
#include "scarp/core/heights/channels.hpp"
#include "scarp/core/heights/gdal_bands.hpp"
#include "scarp/core/heights/placement.hpp"
#include "scarp/core/heights/truncation.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

void apply_crs(OGRSpatialReferenceH crs, StoredHeights& stored) {
  if (!stored.place) return;
  stored.place->crs = wkt_of(crs);
  stored.place->in_degrees = has_degree_axes(crs);
  if (!stored.metres_per_unit && OSRIsVertical(crs) != 0)
    stored.metres_per_unit = OSRGetTargetLinearUnits(crs, "VERT_CS", nullptr);
  // Maps of whole planets often come in metres along the equator.
  if (const auto degrees = degree_scale_of(crs)) {
    const auto [origin, scale] = *degrees;
    Georeference globe{origin.x + scale.x * stored.place->west, origin.y + scale.y * stored.place->north,
                       scale.x * stored.place->x_step,          scale.y * stored.place->y_step,
                       wkt_of(own_degrees(crs).get()),          true};
    if (covers_the_globe(north_up(globe, stored.size), stored.size)) stored.place = std::move(globe);
  }
}

/// A netCDF file may name its axes and no coordinate system.
bool names_degree_axes(GDALDatasetH dataset) {
  const CPLStringList items(GDALGetMetadata(dataset, nullptr), FALSE);
  return std::any_of(items.List(), items.List() + items.size(),
                     [](std::string_view item) { return item.ends_with("#units=degrees_east"); });
}

std::optional<Georeference> place_of(GDALDatasetH dataset, Size size) {
  using Transform = std::array<double, 6>;
  constexpr double turn_tolerance = 0.01;  // Cells, at the far corner.
  Transform transform{};
  if (GDALGetGeoTransform(dataset, transform.data()) != CE_None || transform == Transform{0, 1, 0, 0, 0, 1})
    return std::nullopt;
  const auto [west, x_step, x_turn, north, y_turn, y_step] = transform;
  if (std::abs(x_turn) * size.height > turn_tolerance * std::abs(x_step) ||
      std::abs(y_turn) * size.width > turn_tolerance * std::abs(y_step)) {
    refuse("its grid is rotated; turn it north-up with gdalwarp");
  }
  if (!std::isfinite(west + north) || !std::isnormal(x_step) || !std::isnormal(y_step))
    refuse(fmt::format("its cells measure {} by {}, from {}, {}", x_step, -y_step, west, north));
  return Georeference{west, north, x_step, -y_step, "", names_degree_axes(dataset)};
}

void apply_band(GDALRasterBandH band, const HeightFileOptions& options, StoredHeights& stored) {
  stored.scale = GDALGetRasterScale(band, nullptr);
  stored.offset = GDALGetRasterOffset(band, nullptr);
  if (const char* way = GDALGetMetadataItem(band, "positive", nullptr); way && EQUAL(way, "down")) {
    stored.scale = -stored.scale;
    stored.offset = -stored.offset;
    stored.notes.emplace_back("it holds depths, which were read as negative heights.");
  }
  int has_nodata = 0;
  const double nodata = GDALGetRasterNoDataValue(band, &has_nodata);
  if (has_nodata != 0) stored.nodata = nodata;
  if (has_nodata == 0 && GDALGetRasterDataType(band) == GDT_Int16) stored.nodata = INT16_MIN;
  const std::string_view unit = GDALGetRasterUnitType(band);
  stored.metres_per_unit = metres_in(unit);
  if (!unit.empty() && !stored.metres_per_unit && options.height_scale == 1) {
    stored.notes.push_back(
        fmt::format("its unit, '{:.40}', is no length that scarp knows, so the heights are taken as metres. "
                    "If they are not, "
                    "set terrain.height-scale.",
                    unit));
  }
}

void apply_record(GDALDatasetH dataset, GDALRasterBandH band, StoredHeights& stored) {
  const char* text = GDALGetMetadataItem(dataset, record_attribute, nullptr);
  if (!text) return;
  const HeightRecord& record = stored.record.emplace(parse_record(text));
  const GDALDataType type = GDALGetRasterDataType(band);
  if (!record.low || !record.high || (type != GDT_Byte && type != GDT_UInt16)) return;
  stored.scale =
      (*record.high - *record.low) / ((type == GDT_Byte ? UINT8_MAX : UINT16_MAX) - record.low_level);
  stored.offset = *record.low - stored.scale * record.low_level;
  if (record.low_level == 1) stored.nodata = 0;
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

/// The variables of a netCDF file that has several.
std::vector<std::string> variables_of(GDALDatasetH dataset) {
  std::vector<std::string> names;
  CSLConstList items = GDALGetMetadata(dataset, "SUBDATASETS");
  while (const char* item =
             CSLFetchNameValue(items, fmt::format("SUBDATASET_{}_NAME", names.size() + 1).c_str())) {
    const std::string_view name = item;
    names.emplace_back(name.substr(name.rfind(':') + 1));
  }
  return names;
}

}  // namespace

StoredHeights heights_in(const std::shared_ptr<LocalDataset>& dataset, const HeightFileOptions& options) {
  const GdalSession session;
  GDALDatasetH handle = dataset->get();
  StoredHeights stored{{GDALGetRasterXSize(handle), GDALGetRasterYSize(handle)}};
  const int chosen = choose_channel(channels_of(dataset), options, stored);
  GDALRasterBandH band = GDALGetRasterBand(handle, std::min(chosen + 1, GDALGetRasterCount(handle)));
  if (!options.encoding) apply_band(band, options, stored);
  apply_record(handle, band, stored);
  stored.place = place_of(handle, stored.size);
  if (OGRSpatialReferenceH crs = GDALGetSpatialRef(handle)) apply_crs(crs, stored);

  // The mean of packed colours is no height.
  if (options.encoding) return stored;
  stored.coarsen = [=](StoredHeights& coarse, double reduction) {
    const std::optional<int> level = best_overview(band, reduction);
    if (!level) return;
    GDALRasterBandH overview = GDALGetOverview(band, *level);
    StoredHeights small{{GDALGetRasterBandXSize(overview), GDALGetRasterBandYSize(overview)}};
    choose_channel(channels_of(dataset, level), options, small);
    if (coarse.place) coarse.place = resized_place(*coarse.place, coarse.size, small.size);
    coarse.size = small.size;
    coarse.read = small.read;
  };
  return stored;
}

void apply_projection_file(const fs::path& file, StoredHeights& stored) {
  const auto projection = side_file(file, ".prj");
  if (!projection || !stored.place || !stored.place->crs.empty()) return;
  const GdalSession session;
  const std::string text = read_text(*projection, 1 << 20);
  CPLStringList lines(CSLTokenizeString2(text.c_str(), "\r\n", 0));
  const CrsHandle crs(OSRNewSpatialReference(nullptr));
  if (OSRImportFromESRI(crs.get(), lines.List()) != OGRERR_NONE)
    refuse(projection->filename().string() + " beside it names no map projection");
  apply_crs(crs.get(), stored);
  // GDAL passes over this line of ArcInfo's older form.
  const std::regex height_unit("zunits[ \t]+([a-z]{1,20})", std::regex::icase);
  if (std::smatch line; !stored.metres_per_unit && std::regex_search(text, line, height_unit))
    stored.metres_per_unit = metres_in(line.str(1));
}

StoredHeights open_gdal_raster(const fs::path& file, const HeightFileOptions& options) {
  auto dataset = std::make_shared<LocalDataset>(file, GeoData::raster);
  refuse_if_cut_short(file, *dataset);
  HeightFileOptions within = options;
  std::vector<std::string> notes;
  if (dataset->driver() == "netCDF") {
    const std::vector<std::string> names = variables_of(dataset->get());
    if (!names.empty()) {
      const auto index = options.band ? find_band(names, *options.band) : band_named_as_heights(names);
      if (!index) refuse(fmt::format("its variables are {}. Choose one with band.", list_bands(names)));
      if (!options.band) {
        notes.push_back(
            fmt::format("its variables are {}, and {} was read. Choose another with terrain.band.",
                        list_bands(names), names[*index]));
      }
      dataset->open_variable(names[*index]);
      within.band.reset();
    }
  }
  StoredHeights stored = heights_in(dataset, within);
  stored.notes.insert(stored.notes.end(), notes.begin(), notes.end());
  // A terrain that scarp wrote says all that there is to say about its place.
  if (!stored.record) apply_projection_file(file, stored);
  return stored;
}

}  // namespace scarp
