#include "scarp/core/heights/height_formats.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>
#include <utility>

#include "scarp/core/files.hpp"
#include "scarp/core/geo/local_dataset.hpp"
#include "scarp/core/limits.hpp"
#include "scarp/core/meshes/mesh_files.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

struct Format {
  std::string_view extension;
  HeightOpener* open = nullptr;
  HeightWriter* write = nullptr;
};

// GDAL knows a raster by its content, so it gets every other extension too.
constexpr Format formats[] = {{".exr", open_picture_heights, write_exr_heights},
                              {".tif", open_gdal_raster, write_geotiff},
                              {".tiff", open_gdal_raster, write_geotiff},
                              {".png", open_gdal_raster, write_png_heights},
                              {".pfm", open_picture_heights, write_pfm},
                              {".pgm", open_pgm},
                              {".hgt", open_srtm_tile},
                              {".zip", open_srtm_tile},
                              {".gz", open_srtm_tile},
                              {".geotiff", open_gdal_raster},
                              {".gtif", open_gdal_raster},
                              {".nc", open_gdal_raster},
                              {".grd", open_gdal_raster},
                              {".bil", open_gdal_raster},
                              {".flt", open_gdal_raster},
                              {".img", open_gdal_raster},
                              {".dem", open_gdal_raster},
                              {".vrt", open_gdal_raster},
                              {".asc", open_text_heights, write_esri_grid},
                              {".csv", open_text_heights, write_csv},
                              {".txt", open_text_heights, write_csv},
                              {".tsv", open_text_heights},
                              {".dat", open_text_heights},
                              {".xyz", open_text_heights},
                              {".npy", open_npy, write_npy},
                              {".raw", open_raw, write_raw},
                              {".r16", open_raw, write_raw},
                              {".r32", open_raw, write_r32},
                              {".obj", nullptr, write_obj},
                              {".ply", nullptr, write_ply},
                              {".stl", nullptr, write_stl},
                              {".glb", nullptr, write_glb}};

Format format_of(const fs::path& file) {
  const auto* found = std::ranges::find(formats, extension_of(file), &Format::extension);
  return found == std::end(formats) ? Format() : *found;
}

template <class Function>
std::string extensions_with(Function Format::*ability) {
  std::vector<std::string> extensions;
  for (const Format& format : formats) {
    if (format.*ability) extensions.emplace_back(format.extension);
  }
  return list_alternatives(extensions);
}

}  // namespace

bool has_height_extension(const fs::path& file) {
  if (format_of(file).open != open_srtm_tile) return format_of(file).open != nullptr;
  return extension_of(file) == ".hgt" || extension_of(file.stem()) == ".hgt";
}

StoredHeights open_heights(const fs::path& file, const HeightFileOptions& options) {
  if (fs::is_empty(file)) refuse("it is empty");
  const fs::path named = format_of(file).open ? file : fs::canonical(file);
  HeightOpener* open = format_of(named).open;
  if (open == open_raw || open == open_text_heights) {
    const bool has_header = !options.raw_size && side_file(file, ".hdr") && raster_driver_of(file) == "ENVI";
    if (has_header) open = open_gdal_raster;
  } else if (!open || open == open_gdal_raster) {
    const std::string driver = raster_driver_of(file);
    if (!open && driver.empty())
      refuse("it is of no format that scarp reads. The usual ones end in " + extensions_with(&Format::open));
    const bool is_text = driver == "AAIGrid" || driver == "GRASSASCIIGrid" || driver == "XYZ";
    open = is_text ? open_text_heights : open_gdal_raster;
  }
  StoredHeights stored = open(open == open_gdal_raster || open == open_text_heights ? file : named, options);
  if (std::min(stored.size.width, stored.size.height) < 1) refuse("it holds no samples");
  return stored;
}

void require_height_output(const fs::path& file) {
  if (format_of(file).write) return;
  refuse(fmt::format("cannot write {}: a height file's name ends in {}", file.string(),
                     extensions_with(&Format::write)));
}

void export_terrain(const fs::path& file, const Terrain& terrain, const HeightOutput& output) {
  require_height_output(file);
  format_of(file).write(file, terrain, output);
}

void write_height_file(const fs::path& file, const Terrain& terrain, const std::string& description) {
  export_terrain(file, terrain, {description});
}

SampleReader whole_file_reader(std::function<Grid<float>()> load) {
  return [load = std::move(load), kept = std::make_shared<Grid<float>>()](SampleWindow window) {
    if (kept->empty()) *kept = load();
    if (window.size == kept->size()) return std::exchange(*kept, {});
    Grid<float> part(window.size);
    for (int y = 0; y < part.height(); ++y)
      std::ranges::copy(kept->row(window.top + y).subspan(window.left, part.width()), part.row(y).begin());
    return part;
  };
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

float to_sample(double number) {
  return std::abs(number) <= std::numeric_limits<float>::max() ? static_cast<float>(number) : NAN;
}

std::uint16_t sixteen_bit_level(float height, HeightRange range, int low_level) {
  if (std::isnan(height)) return 0;
  const double share = range.span() > 0 ? (static_cast<double>(height) - range.min) / range.span() : 0;
  return static_cast<std::uint16_t>(low_level +
                                    std::lrint(std::clamp(share, 0.0, 1.0) * (65535 - low_level)));
}

bool has_holes(const Terrain& terrain) {
  return std::ranges::any_of(terrain.heights.values(), [](float height) { return std::isnan(height); });
}

}  // namespace scarp
