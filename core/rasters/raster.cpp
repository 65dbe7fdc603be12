#include "scarp/core/rasters/raster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "scarp/core/files.hpp"
#include "scarp/core/geo/crs.hpp"
#include "scarp/core/geo/local_dataset.hpp"
#include "scarp/core/limits.hpp"
#include "scarp/core/rasters/axes.hpp"
#include "scarp/core/rasters/formats.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

// GDAL knows a raster by its content, so it gets every other extension too.
const std::pair<RasterOpener*, std::vector<std::string>> openers[] = {
    {open_gdal_raster,
     {".tif", ".tiff", ".geotiff", ".gtif", ".png", ".nc", ".grd", ".bil", ".flt", ".img", ".dem", ".vrt"}},
    {open_srtm_tile, {".hgt", ".zip", ".gz"}},
    {open_text_raster, {".asc", ".csv", ".txt", ".tsv", ".dat", ".xyz"}},
    {open_float_picture, {".exr", ".pfm"}},
    {open_netpbm, {".pgm", ".ppm"}},
    {open_npy, {".npy"}},
    {open_raw, {".raw", ".r16", ".r32"}}};

RasterOpener* opener_of(const fs::path& file) {
  for (const auto& [open, extensions] : openers) {
    if (std::ranges::count(extensions, extension_of(file)) > 0) return open;
  }
  return nullptr;
}

Raster stored_raster(const fs::path& file, const HeightFileOptions& options) {
  if (fs::is_empty(file)) refuse("it is empty");
  const fs::path named = opener_of(file) ? file : fs::canonical(file);
  RasterOpener* open = opener_of(named);
  if (open == open_raw || open == open_text_raster) {
    const bool has_header = !options.raw_size && side_file(file, ".hdr") && raster_driver_of(file) == "ENVI";
    if (has_header) open = open_gdal_raster;
  } else if (!open || open == open_gdal_raster) {
    const std::string driver = raster_driver_of(file);
    // These two take any file at all that has a namesake's header beside it.
    const bool is_by_header =
        (driver == "EHdr" || driver == "ENVI") &&
        !std::set<std::string>{"", ".bsq", ".bip", ".envi", ".bin"}.contains(extension_of(named));
    if (!open && (driver.empty() || is_by_header)) {
      std::vector<std::string> extensions;
      for (const auto& opener : openers) std::ranges::copy(opener.second, std::back_inserter(extensions));
      refuse("it is of no format that scarp reads. The usual ones end in " + list_alternatives(extensions));
    }
    const bool is_text = driver == "AAIGrid" || driver == "GRASSASCIIGrid" || driver == "XYZ";
    open = is_text ? open_text_raster : open_gdal_raster;
  }
  return open(open == open_gdal_raster || open == open_text_raster ? file : named, options);
}

Raster stored_raster(const RasterArray& array) {
  Raster raster{.size = array.bands.front().size(),
                .transform = array.transform,
                .control_points = array.control_points};
  Attributes attributes;
  for (std::size_t index = 0; index < array.bands.size(); ++index) {
    if (index < array.attributes.size()) attributes = array.attributes[index];
    attributes.insert({{"units", array.unit}, {"name", array.name}, {record_attribute, array.record}});
    Band& band = raster.bands.emplace_back(described_band(grid_reader(array.bands[index]), attributes));
    if (index < array.masks.size()) band.mask = grid_reader(array.masks[index]);
    if (array.white) band.white = index < 3 ? *array.white : UINT8_MAX;
  }
  if (!attributes.contains("MINISWHITE")) raster.bands.front().palette = array.palette;
  if (const std::string record = attribute(attributes, record_attribute); !record.empty())
    raster.record = parse_record(record);
  std::string crs = array.crs;
  for (const char* name : {"crs_wkt", "spatial_ref", "crs"})
    crs = crs.empty() ? attribute(attributes, name) : crs;
  if (!crs.empty()) {
    const GdalSession session;
    const bool is_code = crs.find_first_not_of("0123456789") == std::string::npos;
    raster.crs = wkt_of(parse_crs(is_code ? "EPSG:" + crs : crs).get());
  } else if (attributes.contains("grid_mapping")) {
    raster.notes.emplace_back("it has lost its coordinate system; open its file with decode_coords=\"all\".");
  }
  apply_axes(raster, array.axes, attributes);
  if (array.white) name_as_colours(raster.bands);
  return raster;
}

/// Scarp's record of a terrain says what the format has no room for.
void apply_record(Raster& raster, const HeightRecord& record) {
  if (!raster.transform && raster.control_points.empty() && record.place) {
    raster.transform = transform_of(*record.place);
    raster.crs = record.place->crs;
  } else if (raster.crs.empty() && record.place && raster.transform == transform_of(*record.place)) {
    raster.crs = record.place->crs;
  }
  for (Band& band : raster.bands) {
    if (!record.low || !record.high || (band.type != "u1" && band.type != "u2")) continue;
    band.scale =
        (*record.high - *record.low) / ((band.type == "u1" ? UINT8_MAX : UINT16_MAX) - record.low_level);
    band.offset = *record.low - band.scale * record.low_level;
    if (record.low_level == 1) band.nodata = {0};
  }
}

Raster settled(Raster raster) {
  if (std::min(raster.size.width, raster.size.height) < 1 || raster.bands.empty())
    refuse("it holds no samples");
  // GDAL's word for no place.
  if (raster.transform == GeoTransform{0, 1, 0, 0, 0, 1}) raster.transform.reset();
  if (raster.record) apply_record(raster, *raster.record);
  if (!raster.transform) return raster;
  const GeoTransform& terms = *raster.transform;
  if (!std::isfinite(terms[0] + terms[3]) || !std::isnormal(terms[1] * terms[5] - terms[2] * terms[4]))
    refuse(fmt::format("its cells measure {} by {}, from {}, {}", terms[1], -terms[5], terms[0], terms[3]));
  if (std::abs(terms[1] * terms[5]) < std::abs(terms[2] * terms[4])) transpose(raster);
  flip(raster, terms[1]<0, terms[5]> 0);
  return raster;
}

Grid<float> part_of(const Grid<float>& samples, SampleWindow window) {
  Grid<float> part(window.size);
  for (int y = 0; y < part.height(); ++y)
    std::ranges::copy(samples.row(window.top + y).subspan(window.left, part.width()), part.row(y).begin());
  return part;
}

}  // namespace

bool has_height_extension(const fs::path& file) {
  if (opener_of(file) != open_srtm_tile) return opener_of(file) != nullptr;
  return extension_of(file) == ".hgt" || extension_of(file.stem()) == ".hgt";
}

Raster open_raster(const fs::path& file, const HeightFileOptions& options) {
  return settled(stored_raster(file, options));
}

Raster open_raster(const RasterArray& array) {
  Raster raster = settled(stored_raster(array));
  if (!array.bounds) return raster;
  const auto [west, south, east, north] = *array.bounds;
  raster.transform = {west, (east - west) / raster.size.width,   0, north,
                      0,    (south - north) / raster.size.height};
  return raster;
}

void Raster::coarsen(double reduction) {
  auto coarse = overview ? std::exchange(overview, {})(reduction) : std::nullopt;
  if (!coarse) return;
  size = coarse->size;
  for (std::size_t index = 0; index < bands.size(); ++index) {
    bands[index].read = coarse->bands[index].read;
    bands[index].mask = coarse->bands[index].mask;
  }
}

SampleReader whole_file_reader(std::function<Grid<float>()> load) {
  return [load = std::move(load), kept = std::make_shared<Grid<float>>()](SampleWindow window) {
    if (kept->empty()) *kept = load();
    return window.size == kept->size() ? std::exchange(*kept, {}) : part_of(*kept, window);
  };
}

SampleReader grid_reader(const Grid<float>& samples) {
  return [&samples](SampleWindow window) { return part_of(samples, window); };
}

void name_as_colours(std::vector<Band>& bands) {
  if (bands.size() != 3 && bands.size() != 4) return;
  for (std::size_t index = 0; index < bands.size(); ++index) {
    bands[index].role = static_cast<BandRole>(index + 1);
    if (bands[index].name.empty()) bands[index].name = std::array{"red", "green", "blue", "alpha"}.at(index);
  }
}

int strip_rows(int width) {
  constexpr int samples_a_strip = 1 << 22;
  constexpr int rows_a_block = 256;
  return rows_a_block * std::max(1, samples_a_strip / rows_a_block / width);
}

void require_room(Size size, double bytes_per_sample) {
  if (std::min(size.width, size.height) < 1) refuse("it holds no samples");
  if (std::max(size.width, size.height) > max_raster_side) {
    refuse(fmt::format("its {}×{} samples are past the limit of {} a side", size.width, size.height,
                       max_raster_side));
  }
  require_memory(static_cast<double>(size.area()) * bytes_per_sample,
                 fmt::format("a {}×{} terrain", size.width, size.height));
}

}  // namespace scarp
