// Samples with little or no header: raw 16-bit, as game engines take it, and PFM.
#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <ostream>

#include "scarp/core/files.hpp"
#include "scarp/core/heights/height_formats.hpp"

namespace scarp {

namespace fs = std::filesystem;

StoredHeights read_raw(const fs::path& file, const HeightFileOptions& options, Wanted wanted) {
  const std::uintmax_t length = fs::file_size(file);
  if (!options.raw_size) {
    const auto side = static_cast<std::uintmax_t>(std::sqrt(static_cast<double>(length) / 2));
    refuse("a raw file does not hold its size; give it as raw-size" +
           (side > 0 && 2 * side * side == length ? fmt::format(", which may be {0}x{0}", side) : ""));
  }
  StoredHeights stored{*options.raw_size};
  const auto [width, height] = stored.size;
  if (length != 2 * stored.size.area()) {
    refuse(fmt::format("it has {} bytes, but raw-size {}x{} takes {} at 16 bits a sample", length, width,
                       height, 2 * stored.size.area()));
  }
  require_room(stored.size, 6);
  if (wanted == Wanted::header) return stored;

  const std::string bytes = read_file(file);
  const int high = options.byte_order == ByteOrder::little ? 1 : 0;
  const auto* next = reinterpret_cast<const unsigned char*>(bytes.data());
  stored.samples = Grid<float>(stored.size);
  for (float& sample : stored.samples.values()) {
    sample = static_cast<float>(next[high] << 8 | next[1 - high]);
    next += 2;
  }
  return stored;
}

void write_raw(const fs::path& file, const Terrain& terrain, const std::string&) {
  const HeightRange range = height_range(terrain.heights);
  write_stream(file, [&](std::ostream& out) {
    if (has_holes(terrain)) refuse("raw samples cannot mark holes; set holes to fill");
    for (const float height : terrain.heights.values()) {
      const std::uint16_t level = sixteen_bit_level(height, range, 0);
      out.put(static_cast<char>(level & 0xff)).put(static_cast<char>(level >> 8));
    }
  });
}

void write_pfm(const fs::path& file, const Terrain& terrain, const std::string&) {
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
