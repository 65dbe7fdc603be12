#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <fstream>

#include "scarp/core/geo/crs.hpp"
#include "scarp/core/geo/geotag.hpp"
#include "scarp/core/heights/placement.hpp"
#include "scarp/core/heights/side_files.hpp"
#include "scarp/core/rasters/axes.hpp"

namespace scarp {

namespace {

/// libtiff has one error handler, and once OpenImageIO has taken it GDAL misses a failed last write.
void require_whole_tiff(const std::filesystem::path& file, bool is_written, const GdalSession& session) {
  if (!is_written || session.failed()) fail(session.cause());
  const char* drivers[] = {"GTiff", nullptr};
  const DatasetHandle dataset(GDALOpenEx(file.c_str(), GDAL_OF_RASTER, drivers, nullptr, nullptr));
  float last = 0;
  if (!dataset ||
      GDALRasterIO(GDALGetRasterBand(dataset.get(), 1), GF_Read, 0, GDALGetRasterYSize(dataset.get()) - 1, 1,
                   1, &last, 1, 1, GDT_Float32, 0, 0) != CE_None) {
    // The cause went with the lost error, and one more write meets it again.
    errno = EIO;
    std::ofstream(file, std::ios::app) << std::string(BUFSIZ, '\0');
    fail(std::strerror(errno));
  }
}

/// WKT gives no codes for the parts of a compound system that has one, and GeoTIFF needs them for the
/// heights' unit.
CrsHandle with_coded_parts(const std::string& wkt) {
  CrsHandle crs = parse_crs(wkt);
  const char* authority = OSRGetAuthorityName(crs.get(), nullptr);
  if (OSRIsCompound(crs.get()) == 0 || !authority || std::string_view(authority) != "EPSG") return crs;
  return parse_crs(std::string("EPSG:") + OSRGetAuthorityCode(crs.get(), nullptr));
}

}  // namespace

void write_geotiff(const std::filesystem::path& file, const Terrain& terrain, const HeightOutput& output) {
  constexpr int rows_at_once = 256;
  const int width = terrain.heights.width();
  const int height = terrain.heights.height();
  const std::optional<Georeference> place = written_place(terrain);
  const std::string unit = unit_label(terrain, output);
  write_with_overflow(file, [&](const std::filesystem::path& temporary) {
    const GdalSession session;
    const char* options[] = {"BIGTIFF=IF_NEEDED", nullptr};
    DatasetHandle dataset(GDALCreate(GDALGetDriverByName("GTiff"), temporary.c_str(), width, height, 1,
                                     GDT_Float32, const_cast<char**>(options)));
    if (!dataset) fail(session.cause());
    GDALSetMetadataItem(dataset.get(), record_attribute, to_text(record_of(terrain)).c_str(), nullptr);
    GDALSetMetadataItem(dataset.get(), "TIFFTAG_IMAGEDESCRIPTION", output.description.c_str(), nullptr);
    if (place) {
      GDALSetGeoTransform(dataset.get(), transform_of(*place).data());
      if (!place->crs.empty()) GDALSetSpatialRef(dataset.get(), with_coded_parts(place->crs).get());
    }
    GDALRasterBandH band = GDALGetRasterBand(dataset.get(), 1);
    if (!unit.empty()) GDALSetRasterUnitType(band, unit.c_str());
    // Even with no holes, or a warp would fill its margins with 0.
    if (place || has_holes(terrain)) GDALSetRasterNoDataValue(band, NAN);
    errno = 0;
    bool done = true;
    for (int top = 0; done && top < height; top += rows_at_once) {
      const int rows = std::min(rows_at_once, height - top);
      done = GDALRasterIO(band, GF_Write, 0, top, width, rows, const_cast<float*>(&terrain.heights(0, top)),
                          width, rows, GDT_Float32, 0, 0) == CE_None &&
             GDALFlushRasterCache(band) == CE_None;
    }
    dataset.reset();
    require_whole_tiff(temporary, done, session);
  });
}

}  // namespace scarp
