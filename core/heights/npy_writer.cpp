#include <fmt/core.h>

#include <bit>
#include <ostream>

#include "scarp/core/files.hpp"
#include "scarp/core/heights/height_formats.hpp"

namespace scarp {

std::string npy_header(Size size) {
  const std::string dictionary =
      fmt::format("{{'descr': '{}f4', 'fortran_order': False, 'shape': ({}, {}), }}",
                  std::endian::native == std::endian::little ? '<' : '>', size.height, size.width);
  constexpr char padded_length = 118;  // The samples must start at a multiple of 64 bytes.
  return std::string("\x93NUMPY") + std::string{'\1', '\0', padded_length, '\0'} +
         fmt::format("{:{}}\n", dictionary, padded_length - 1);
}

std::string to_npy(const Grid<float>& values) {
  return npy_header(values.size())
      .append(reinterpret_cast<const char*>(values.values().data()), values.values().size_bytes());
}

void write_npy(const std::filesystem::path& file, const Terrain& terrain, const HeightOutput& /*output*/) {
  const Grid<float>& heights = terrain.heights;
  write_stream(file, [&](std::ostream& out) {
    out << npy_header(heights.size());
    out.write(reinterpret_cast<const char*>(heights.values().data()),
              static_cast<std::streamsize>(heights.values().size_bytes()));
  });
}

}  // namespace scarp
