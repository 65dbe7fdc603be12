// Netpbm's grey and colour maps. OpenImageIO stretches their samples to its own range, and overflows above
// 32,768; GDAL reads only the binary kind.
#include <fmt/core.h>

#include <climits>
#include <fstream>

#include "scarp/core/rasters/binary_samples.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

int next_number(std::istream& in, int most) {
  while ((in >> std::ws).peek() == '#') {
    while (in && in.peek() != '\n' && in.peek() != '\r') in.get();
  }
  int number = 0;
  if (!(in >> number)) refuse(in.eof() ? "it is truncated" : "it holds something other than whole numbers");
  if (number < 0 || number > most) refuse(fmt::format("it holds {}, where 0 to {} belong", number, most));
  return number;
}

struct MapHeader {
  bool is_text = false;
  int channels = 1;
  Size size;
  int maximum = 0;
};

MapHeader read_header(std::istream& in) {
  std::string kind(2, '\0');
  in.read(kind.data(), 2);
  if (kind != "P2" && kind != "P3" && kind != "P5" && kind != "P6")
    refuse("it is damaged, or is not a .pgm file");
  MapHeader header{kind < "P4", kind == "P3" || kind == "P6" ? 3 : 1};
  header.size = {next_number(in, INT_MAX), next_number(in, INT_MAX)};
  header.maximum = next_number(in, UINT16_MAX);
  in.ignore(1);
  return header;
}

Grid<float> read_text_channel(const fs::path& file, int channel) {
  std::ifstream in(file, std::ios::binary);
  const MapHeader header = read_header(in);
  require_room(header.size, 2 * sizeof(float));
  Grid<float> samples(header.size);
  for (float& sample : samples.values()) {
    for (int index = 0; index < header.channels; ++index) {
      const int number = next_number(in, header.maximum);
      if (index == channel) sample = static_cast<float>(number);
    }
  }
  if (int more = 0; in >> more)
    refuse(fmt::format("it holds more than the {}×{} samples of its header", header.size.width,
                       header.size.height));
  return samples;
}

}  // namespace

Raster open_netpbm(const fs::path& file, const HeightFileOptions& /*options*/) {
  std::ifstream in(file, std::ios::binary);
  const MapHeader header = read_header(in);
  const std::size_t start = in.tellg();
  const std::size_t bytes = header.maximum > UINT8_MAX && !header.is_text ? 2 : 1;
  const std::size_t stride = bytes * header.channels;
  if (!in || (fs::file_size(file) - start) / stride < header.size.area()) {
    refuse(fmt::format("it is truncated: {} bytes cannot hold its {}×{} samples", fs::file_size(file),
                       header.size.width, header.size.height));
  }
  Raster raster{header.size};
  for (int index = 0; index < header.channels; ++index) {
    Band& band = raster.bands.emplace_back(
        binary_band(file, {fmt::format("u{}", bytes), ByteOrder::big, start + index * bytes, stride,
                           stride * header.size.width}));
    if (header.is_text) band.read = whole_file_reader([=] { return read_text_channel(file, index); });
    band.white = std::max(header.maximum, 1);
  }
  name_as_colours(raster.bands);
  return raster;
}

}  // namespace scarp
