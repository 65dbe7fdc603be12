#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "scarp/core/files.hpp"
#include "scarp/core/heights/placement.hpp"
#include "scarp/core/heights/side_files.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/core/rasters/text_raster.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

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
