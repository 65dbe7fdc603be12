// TIFF, GeoTIFF and SRTM through GDAL, which knows their sample types, voids and map units.
#include <cpl_error.h>
#include <cpl_string.h>
#include <fmt/core.h>
#include <gdal.h>
#include <gdal_frmts.h>
#include <ogr_srs_api.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <memory>

#include "scarp/core/files.hpp"
#include "scarp/core/geo/crs.hpp"
#include "scarp/core/heights/height_formats.hpp"
#include "scarp/core/heights/placement.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

using Dataset = DatasetHandle;
using Reference = CrsHandle;

Dataset open_local(const GdalSession& session, const fs::path& file) {
  // Only these neighbours are looked at. Others, such as masks and overviews, could be of any format.
  std::vector<std::string> names = {file.filename()};
  for (const fs::path& neighbour : {fs::path(file).replace_extension(".tfw"), fs::path(file) += ".aux.xml"}) {
    if (fs::is_regular_file(neighbour)) names.push_back(neighbour.filename());
  }
  std::vector<const char*> neighbours(names.size() + 1);
  std::ranges::transform(names, neighbours.begin(), &std::string::c_str);
  const bool is_tiff = extension_of(file).starts_with(".tif");
  const char* drivers[] = {is_tiff ? "GTiff" : "SRTMHGT", nullptr};
  Dataset dataset(GDALOpenEx(file.c_str(), GDAL_OF_RASTER, drivers, nullptr, neighbours.data()));
  if (dataset && GDALGetRasterCount(dataset.get()) > 0) return dataset;
  if (!is_tiff && file.filename().string().find('.') != std::string_view("N46W122").size()) {
    refuse(
        "an SRTM tile's name says where it lies, so give it back its own, such as N46W122.hgt or "
        "N46W122.hgt.zip");
  }
  refuse((is_tiff ? "it is damaged, or is not a TIFF file"
                  : "it is not a whole SRTM tile of 1201² or 3601² samples with a name like N46W122.hgt") +
         session.detail());
}

/// Ground metres for one map unit, east and north, at the raster's centre. Web Mercator's are far from 1.
std::optional<CellSize> ground_scale(OGRSpatialReferenceH map, Size size, const Placement& placement) {
  const Reference globe(OSRCloneGeogCS(map));
  if (!globe) return std::nullopt;
  OSRSetAxisMappingStrategy(map, OAMS_TRADITIONAL_GIS_ORDER);
  OSRSetAxisMappingStrategy(globe.get(), OAMS_TRADITIONAL_GIS_ORDER);
  const GdalHandle<OCTDestroyCoordinateTransformation> inverse(
      OCTNewCoordinateTransformation(map, globe.get()));
  const double x = placement.x + placement.x_step * size.width / 2;
  const double y = placement.y + placement.y_step * size.height / 2;
  double east[] = {x, x + 1, x};
  double north[] = {y, y, y + 1};
  if (!inverse || OCTTransform(inverse.get(), 3, east, north, nullptr) == 0) return std::nullopt;
  const CellSize degree = metres_per_degree(north[0]);
  const auto distance = [&](int i) {
    return std::hypot(std::remainder(east[i] - east[0], 360) * degree.east,
                      (north[i] - north[0]) * degree.north);
  };
  return CellSize{distance(1), distance(2)};
}

void apply_reference(OGRSpatialReferenceH reference, Size size, Placement& placement) {
  placement.crs = wkt_of(reference);
  if (OSRIsGeographic(reference) != 0) {
    placement.units = Placement::Units::degrees;
    return;
  }
  placement.units = Placement::Units::lengths;
  const double unit = OSRGetLinearUnits(reference, nullptr);
  placement.metres_per_step_unit = {unit, unit};
  const auto ground =
      OSRIsProjected(reference) != 0 ? ground_scale(reference, size, placement) : std::nullopt;
  // A survey grid is true to a fraction of a percent, and its users expect its round cell size.
  if (ground && std::max(std::abs(ground->east / unit - 1), std::abs(ground->north / unit - 1)) > 0.01) {
    placement.metres_per_step_unit = *ground;
  }
}

std::optional<Placement> placement_of(GDALDatasetH dataset, Size size) {
  double transform[6];
  if (GDALGetGeoTransform(dataset, transform) != CE_None) return std::nullopt;
  if (transform[2] != 0 || transform[4] != 0) refuse("its grid is rotated; turn it north-up with gdalwarp");
  Placement placement{transform[0], transform[3], transform[1], transform[5]};
  if (OGRSpatialReferenceH reference = GDALGetSpatialRef(dataset)) {
    apply_reference(Reference(OSRClone(reference)).get(), size, placement);
  }
  return placement;
}

double metres_per_height_unit(GDALRasterBandH band) {
  const std::string_view unit = GDALGetRasterUnitType(band);
  if (unit == "US survey foot") return 1200.0 / 3937;
  return unit == "ft" || unit == "foot" || unit == "feet" ? 0.3048 : 1;
}

Grid<float> read_band(const GdalSession& session, GDALRasterBandH band, Size size) {
  Grid<float> samples(size);
  int block_width = 0;
  int block_rows = 0;
  GDALGetBlockSize(band, &block_width, &block_rows);
  // A row of blocks at a time, or GDAL's cache would hold a second copy.
  const int step = block_rows * std::max(1, 256 / block_rows);
  for (int top = 0; top < size.height; top += step) {
    const int rows = std::min(step, size.height - top);
    if (GDALRasterIO(band, GF_Read, 0, top, size.width, rows, &samples(0, top), size.width, rows, GDT_Float32,
                     0, 0) != CE_None) {
      refuse("it is truncated or damaged" + session.detail());
    }
    GDALFlushRasterCache(band);
  }
  return samples;
}

template <class Visit>
void for_each_sample(Grid<float>& samples, const Visit& visit) {
  for (int y = 0; y < samples.height(); ++y) {
    for (int x = 0; x < samples.width(); ++x) visit(x, y, samples(x, y));
  }
}

bool has_item(GDALMajorObjectH object, const char* name) {
  return GDALGetMetadataItem(object, name, "IMAGE_STRUCTURE") != nullptr;
}

Grid<float> read_samples(const GdalSession& session, GDALDatasetH dataset, Size size) {
  GDALRasterBandH first = GDALGetRasterBand(dataset, 1);
  if (GDALDataTypeIsComplex(GDALGetRasterDataType(first)) != 0) refuse("it holds complex numbers");
  Grid<float> samples = read_band(session, first, size);

  // Before version 3.7 GDAL hands signed bytes over as unsigned.
  if (GDALGetRasterDataType(first) == GDT_Byte && has_item(first, "PIXELTYPE")) {
    for (float& sample : samples.values()) sample -= sample > 127 ? 256.0f : 0.0f;
  }
  GDALColorTableH palette = GDALGetRasterColorTable(first);
  if (palette && !has_item(dataset, "MINISWHITE")) {
    for_each_sample(samples, [&](int x, int y, float& sample) {
      const GDALColorEntry* colour =
          GDALGetColorEntry(palette, static_cast<int>(std::clamp(sample, 0.0f, 1e6f)));
      if (!colour || colour->c1 != colour->c2 || colour->c1 != colour->c3) refuse_colour(x, y);
      sample = colour->c1;
    });
  }
  const int bands = GDALGetRasterCount(dataset);
  for (int number = 2; number <= (bands < 3 ? 1 : 3); ++number) {
    const Grid<float> other = read_band(session, GDALGetRasterBand(dataset, number), size);
    for_each_sample(samples, [&](int x, int y, float sample) {
      if (!std::isnan(sample) && sample != other(x, y)) refuse_colour(x, y);
    });
  }
  if (GDALGetMaskFlags(first) == GMF_PER_DATASET) {
    const Grid<float> valid = read_band(session, GDALGetMaskBand(first), size);
    for_each_sample(samples, [&](int x, int y, float& sample) { sample = valid(x, y) > 0 ? sample : NAN; });
  }
  return samples;
}

}  // namespace

StoredHeights read_elevation(const fs::path& file, const HeightFileOptions&, Wanted wanted) {
  const GdalSession session;
  const Dataset dataset = open_local(session, fs::canonical(file));
  StoredHeights stored{{GDALGetRasterXSize(dataset.get()), GDALGetRasterYSize(dataset.get())}};
  require_room(stored.size, GDALGetRasterCount(dataset.get()) < 3 ? 5 : 12);
  stored.placement = placement_of(dataset.get(), stored.size);
  if (const char* notes = GDALGetMetadataItem(dataset.get(), notes_attribute, nullptr)) {
    stored.notes = parse_notes(notes);
  }
  if (wanted == Wanted::header) return stored;

  GDALRasterBandH band = GDALGetRasterBand(dataset.get(), 1);
  stored.samples = read_samples(session, dataset.get(), stored.size);
  stored.scale = GDALGetRasterScale(band, nullptr);
  stored.offset = GDALGetRasterOffset(band, nullptr);
  stored.metres_per_unit = metres_per_height_unit(band);
  int has_nodata = 0;
  const double nodata = GDALGetRasterNoDataValue(band, &has_nodata);
  if (has_nodata != 0) stored.nodata = nodata;
  if (has_nodata == 0 && GDALGetRasterDataType(band) == GDT_Int16) stored.nodata = -32768;
  return stored;
}

void apply_projection_file(const fs::path& file, Size size, Placement& placement) {
  const GdalSession session;
  std::string text = read_text(file, 1 << 20);
  const Reference reference(OSRNewSpatialReference(nullptr));
  char** lines = CSLTokenizeString2(text.c_str(), "\r\n", 0);
  const OGRErr outcome = OSRImportFromESRI(reference.get(), lines);
  CSLDestroy(lines);
  if (outcome != OGRERR_NONE) refuse(file.filename().string() + " beside it names no map projection");
  apply_reference(reference.get(), size, placement);
}

void write_geotiff(const fs::path& file, const Terrain& terrain, const std::string& description) {
  const int width = terrain.heights.width();
  const int height = terrain.heights.height();
  write_atomically(file, [&](const fs::path& temporary) {
    const GdalSession session;
    const char* options[] = {"BIGTIFF=IF_NEEDED", nullptr};
    Dataset dataset(GDALCreate(GDALGetDriverByName("GTiff"), temporary.c_str(), width, height, 1, GDT_Float32,
                               const_cast<char**>(options)));
    if (!dataset) fail(session.cause());
    GDALSetMetadataItem(dataset.get(), notes_attribute, to_text(notes_on(terrain)).c_str(), nullptr);
    GDALSetMetadataItem(dataset.get(), "TIFFTAG_IMAGEDESCRIPTION", description.c_str(), nullptr);
    if (const auto placement = placement_for(terrain)) {
      double transform[] = {placement->x, placement->x_step, 0, placement->y, 0, placement->y_step};
      GDALSetGeoTransform(dataset.get(), transform);
    }
    if (terrain.domain == Domain::sphere) GDALSetProjection(dataset.get(), SRS_WKT_WGS84_LAT_LONG);
    GDALRasterBandH band = GDALGetRasterBand(dataset.get(), 1);
    if (has_holes(terrain)) GDALSetRasterNoDataValue(band, NAN);
    errno = 0;
    bool done = true;
    for (int top = 0; done && top < height; top += 256) {
      const int rows = std::min(256, height - top);
      done = GDALRasterIO(band, GF_Write, 0, top, width, rows, const_cast<float*>(&terrain.heights(0, top)),
                          width, rows, GDT_Float32, 0, 0) == CE_None &&
             GDALFlushRasterCache(band) == CE_None;
    }
    dataset.reset();
    if (!done || session.failed()) fail(session.cause());
  });
}

}  // namespace scarp
