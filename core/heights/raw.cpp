// Samples with little or no header: raw 16-bit levels and 32-bit floats, as game engines take them, and PFM.
#include <fmt/core.h>

#include <bit>
#include <ostream>

#include "scarp/core/files.hpp"
#include "scarp/core/heights/height_formats.hpp"

namespace scarp {

namespace fs = std::filesystem;

void write_r32(const fs::path& file, const Terrain& terrain, const HeightOutput& /*output*/) {
  write_stream(file, [&](std::ostream& out) {
    for (const float height : terrain.heights.values()) {
      for (int byte = 0; byte < 4; ++byte)
        out.put(static_cast<char>(std::bit_cast<std::uint32_t>(height) >> 8 * byte));
    }
  });
}

void write_raw(const fs::path& file, const Terrain& terrain, const HeightOutput& output) {
  const HeightRange range = output.range ? *output.range : height_range(terrain.heights);
  write_stream(file, [&](std::ostream& out) {
    if (has_holes(terrain)) refuse("raw samples cannot mark holes; set holes to fill");
    for (const float height : terrain.heights.values()) {
      const std::uint16_t level = sixteen_bit_level(height, range, 0);
      out.put(static_cast<char>(level & 0xff)).put(static_cast<char>(level >> 8));
    }
  });
}

void write_pfm(const fs::path& file, const Terrain& terrain, const HeightOutput& /*output*/) {
  const Grid<float>& heights = terrain.heights;
  write_stream(file, [&](std::ostream& out) {
    // The sign gives the byte order, and the format runs from the bottom row up.
    out << fmt::format("Pf\n{} {}\n{}1.0\n", heights.width(), heights.height(),
                       std::endian::native == std::endian::little ? "-" : "");
    for (int y = heights.height() - 1; y >= 0; --y) {
      out.write(reinterpret_cast<const char*>(heights.row(y).data()),
                static_cast<std::streamsize>(heights.row(y).size_bytes()));
    }
  });
}

}  // namespace scarp
