// Heights as text. GDAL reads a grid's header and side files. The samples are parsed here, because it reads a
// word among them as 0, ignores any that are left over, and stops at a byte-order mark.
#include "scarp/core/rasters/text_raster.hpp"

#include <fmt/core.h>

#include <cmath>

#include "scarp/core/files.hpp"
#include "scarp/core/limits.hpp"
#include "scarp/core/rasters/axes.hpp"
#include "scarp/core/rasters/gdal_raster.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

const Georeference nowhere;

Raster described_grid(const fs::path& file, const std::string& header) {
  constexpr std::size_t max_side_file = 1 << 22;
  std::vector<MemoryFile> files = {{"grid.asc", header + "0.0 0.0 0.0 0.0\n"}};
  if (const auto side = side_file(file, file.extension().string() + ".aux.xml"))
    files.push_back({"grid.asc.aux.xml", read_text(*side, max_side_file)});
  const char* driver = header.starts_with("ncols") ? "AAIGrid" : "GRASSASCIIGrid";
  Raster raster = raster_in(std::make_shared<LocalDataset>(files, driver, "its header is incomplete"));
  raster.overview = {};
  if (raster.transform == transform_of(nowhere)) raster.transform.reset();
  if (raster.transform) apply_projection_file(file, raster);
  return raster;
}

}  // namespace

std::string esri_header(const std::optional<Georeference>& place, Size size) {
  const Georeference& at = place ? *place : nowhere;
  return fmt::format("ncols {}\nnrows {}\nxllcorner {}\nyllcorner {}\n", size.width, size.height, at.west,
                     at.extent(size).south) +
         (std::abs(at.x_step / at.y_step - 1) < 1e-12 ? fmt::format("cellsize {}\n", at.x_step)
                                                      : fmt::format("dx {}\ndy {}\n", at.x_step, at.y_step));
}

TextHeights parse_text_heights(std::string_view text, std::optional<Labels> labels, TextShape shape) {
  std::vector<TextLine> comments;
  const std::vector<TextLine> lines = content_lines(text, comments);
  return opens_as_text_grid(lines) ? parse_text_grid(lines) : parse_matrix(lines, comments, labels, shape);
}

Raster open_text_raster(const fs::path& file, const HeightFileOptions& options) {
  require_memory(5.0 * static_cast<double>(fs::file_size(file)), "its text");
  const bool is_list = extension_of(file) == ".xyz" && !options.labels;
  TextHeights text =
      parse_text_heights(read_text(file), options.labels, is_list ? TextShape::points : TextShape::any);
  Raster raster =
      text.header.empty() ? Raster{text.samples.size(), {Band()}} : described_grid(file, text.header);
  Band& band = raster.bands.front();
  if (text.nodata) band.nodata = {to_sample(*text.nodata)};
  raster.notes = std::move(text.notes);
  const auto kept = std::make_shared<const Grid<float>>(std::move(text.samples));
  band.read = [kept](SampleWindow window) { return grid_reader(*kept)(window); };
  return raster;
}

}  // namespace scarp
