// Heights as text. GDAL reads a grid's header and side files. The samples are parsed here, because it reads a
// word among them as 0, ignores any that are left over, and stops at a byte-order mark.
#include "scarp/core/heights/text_heights.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ostream>

#include "scarp/core/files.hpp"
#include "scarp/core/heights/channels.hpp"
#include "scarp/core/heights/gdal_raster.hpp"
#include "scarp/core/heights/placement.hpp"
#include "scarp/core/heights/side_files.hpp"
#include "scarp/core/limits.hpp"
#include "scarp/core/parallel.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

const Georeference nowhere;

StoredHeights described_grid(const fs::path& file, const std::string& header,
                             const HeightFileOptions& options) {
  constexpr std::size_t max_side_file = 1 << 22;
  std::vector<MemoryFile> files = {{"grid.asc", header + "0.0 0.0 0.0 0.0\n"}};
  if (const auto side = side_file(file, file.extension().string() + ".aux.xml"))
    files.push_back({"grid.asc.aux.xml", read_text(*side, max_side_file)});
  const char* driver = header.starts_with("ncols") ? "AAIGrid" : "GRASSASCIIGrid";
  StoredHeights stored =
      heights_in(std::make_shared<LocalDataset>(files, driver, "its header is incomplete"), options);
  stored.coarsen = {};
  if (stored.place == nowhere) stored.place.reset();
  apply_projection_file(file, stored);
  return stored;
}

void write_rows(std::ostream& out, const Grid<float>& heights, char separator, std::string_view hole) {
  for (int y = 0; y < heights.height(); ++y) {
    stop_if_asked();
    std::string line;
    for (const float height : heights.row(y)) {
      line += std::isnan(height) ? std::string(hole) : fmt::format("{}", height);
      line += separator;
    }
    line.back() = '\n';
    out << line;
  }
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

StoredHeights open_text_heights(const fs::path& file, const HeightFileOptions& options) {
  require_memory(5.0 * static_cast<double>(fs::file_size(file)), "its text");
  const bool is_list = extension_of(file) == ".xyz" && !options.labels;
  TextHeights text =
      parse_text_heights(read_text(file), options.labels, is_list ? TextShape::points : TextShape::any);
  StoredHeights stored =
      text.header.empty() ? StoredHeights{text.samples.size()} : described_grid(file, text.header, options);
  if (text.nodata) stored.nodata = text.nodata;
  stored.notes.insert(stored.notes.end(), text.notes.begin(), text.notes.end());
  const auto kept = std::make_shared<const Grid<float>>(std::move(text.samples));
  choose_channel({{.read = whole_file_reader([kept] { return *kept; })}}, options, stored);
  return stored;
}

void write_csv(const fs::path& file, const Terrain& terrain, const HeightOutput& /*output*/) {
  write_stream(file, [&](std::ostream& out) {
    write_rows(out, terrain.heights, extension_of(file) == ".csv" ? ',' : ' ', "NaN");
  });
}

void write_esri_grid(const fs::path& file, const Terrain& terrain, const HeightOutput& output) {
  const float hole = std::min(-9999.0F, 2 * height_range(terrain.heights).min);
  require_own_projection_file(file, terrain);
  write_stream(file, [&](std::ostream& out) {
    out << esri_header(written_place(terrain), terrain.heights.size())
        << fmt::format("NODATA_value {}\n", hole);
    write_rows(out, terrain.heights, ' ', fmt::format("{}", hole));
  });
  place_text_grid(file, terrain, output);
}

}  // namespace scarp
