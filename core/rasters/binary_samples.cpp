#include "scarp/core/rasters/binary_samples.hpp"

#include <Imath/half.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <fstream>
#include <map>

#include "scarp/core/files.hpp"

namespace scarp {
namespace {

template <class Number>
float decode(const char* bytes, bool is_swapped) {
  std::array<char, sizeof(Number)> copy{};
  std::copy_n(bytes, copy.size(), copy.begin());
  if (is_swapped) std::ranges::reverse(copy);
  return to_sample(static_cast<double>(std::bit_cast<Number>(copy)));
}

const std::map<std::string, float (*)(const char*, bool)> decoders = {
    {"f2", decode<Imath::half>},   {"f4", decode<float>},         {"f8", decode<double>},
    {"i1", decode<std::int8_t>},   {"i2", decode<std::int16_t>},  {"i4", decode<std::int32_t>},
    {"i8", decode<std::int64_t>},  {"u1", decode<std::uint8_t>},  {"u2", decode<std::uint16_t>},
    {"u4", decode<std::uint32_t>}, {"u8", decode<std::uint64_t>}, {"b1", decode<std::uint8_t>}};

}  // namespace

std::optional<std::size_t> bytes_of_type(const std::string& type) {
  return decoders.contains(type) ? std::optional<std::size_t>(type.back() - '0') : std::nullopt;
}

Band binary_band(const std::filesystem::path& file, const BinaryLayout& layout) {
  const auto read = [=](SampleWindow window) {
    const auto sample_at = decoders.at(layout.type);
    const bool is_swapped =
        (layout.order == ByteOrder::little) != (std::endian::native == std::endian::little);
    const bool is_by_columns = layout.column_stride > layout.row_stride;
    const int lines = is_by_columns ? window.size.width : window.size.height;
    const int length = is_by_columns ? window.size.height : window.size.width;
    const auto [sample_stride, line_stride] = std::minmax(layout.column_stride, layout.row_stride);
    const std::size_t first =
        layout.start + window.top * layout.row_stride + window.left * layout.column_stride;

    Grid<float> samples(window.size);
    std::ifstream in(file, std::ios::binary);
    std::string bytes((length - 1) * sample_stride + bytes_of_type(layout.type).value_or(0), '\0');
    for (int line = 0; line < lines; ++line) {
      in.seekg(static_cast<std::streamoff>(first + line * line_stride));
      if (!in.read(bytes.data(), std::ssize(bytes))) refuse("it is truncated");
      for (int i = 0; i < length; ++i)
        (is_by_columns ? samples(line, i) : samples(i, line)) =
            sample_at(&bytes[i * sample_stride], is_swapped);
    }
    return samples;
  };
  return described_band(read, {{"dtype", layout.type}});
}

Raster open_raw(const std::filesystem::path& file, const HeightFileOptions& options) {
  const std::uintmax_t length = std::filesystem::file_size(file);
  const bool is_float = extension_of(file) == ".r32";
  const std::size_t bytes = is_float ? 4 : 2;
  if (!options.raw_size) {
    const std::uintmax_t samples = length / bytes;
    const auto side = static_cast<std::uintmax_t>(std::sqrt(static_cast<double>(samples)));
    refuse("a raw file does not hold its size; give it as raw-size" +
           (side > 0 && bytes * side * side == length ? fmt::format(", which may be {0}x{0}", side) : ""));
  }
  const Size size = *options.raw_size;
  const auto [width, height] = size;
  if (length != bytes * size.area()) {
    refuse(fmt::format("it has {} bytes, but raw-size {}x{} takes {} at {} bits a sample", length, width,
                       height, bytes * size.area(), 8 * bytes));
  }
  const BinaryLayout layout{is_float ? "f4" : "u2", options.byte_order, 0, bytes, bytes * width};
  return {size, {binary_band(file, layout)}};
}

}  // namespace scarp
