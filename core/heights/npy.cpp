// NumPy's .npy: a signature, a Python dictionary that describes the array, and its samples.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstdio>
#include <fstream>
#include <map>

#include "scarp/core/files.hpp"
#include "scarp/core/heights/text_heights.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view signature = "\x93NUMPY";
constexpr bool is_little_endian = std::endian::native == std::endian::little;

template <class Number>
float decode(const char* bytes, bool is_swapped) {
  std::array<char, sizeof(Number)> copy{};
  std::copy_n(bytes, copy.size(), copy.begin());
  if (is_swapped) std::ranges::reverse(copy);
  return to_sample(static_cast<double>(std::bit_cast<Number>(copy)));
}

struct Layout {
  Size size;
  bool is_by_columns = false;
  bool is_swapped = false;
  std::string type;  ///< Such as "f4": a kind, and a count of bytes.

  std::size_t sample_bytes() const { return type.back() - '0'; }
};

const std::map<std::string, float (*)(const char*, bool)> decoders = {
    {"f4", decode<float>},        {"f8", decode<double>},        {"i1", decode<std::int8_t>},
    {"i2", decode<std::int16_t>}, {"i4", decode<std::int32_t>},  {"i8", decode<std::int64_t>},
    {"u1", decode<std::uint8_t>}, {"u2", decode<std::uint16_t>}, {"u4", decode<std::uint32_t>},
    {"u8", decode<std::uint64_t>}};

/// The dictionary, without its blanks. Version 1 is what NumPy writes for every plain array.
std::string read_dictionary(std::istream& in) {
  std::string opening(signature.size() + 4, '\0');
  if (!in.read(opening.data(), std::ssize(opening)) || !opening.starts_with(signature) || opening[6] != 1) {
    refuse("it is not a plain array from numpy.save");
  }
  std::string text(static_cast<unsigned char>(opening[8]) | static_cast<unsigned char>(opening[9]) << 8,
                   '\0');
  if (!in.read(text.data(), std::ssize(text))) refuse("it is truncated");
  std::erase(text, ' ');
  return text;
}

Layout read_layout(std::istream& in) {
  const std::string dictionary = read_dictionary(in);
  const auto entry = [&](const std::string& opening, char closing) {
    const std::size_t key = dictionary.find(opening);
    if (key == std::string::npos) return std::string();
    const std::size_t start = key + opening.size();
    return dictionary.substr(start, dictionary.find(closing, start) - start);
  };
  const std::string type = entry("'descr':'", '\'');
  if (type.empty() || !decoders.contains(type.substr(1))) {
    refuse("its samples are not whole numbers or floats of 32 or 64 bits; save array.astype('float32')");
  }
  Layout layout{.is_by_columns = entry("'fortran_order':", ',').starts_with("True"),
                .is_swapped = type.front() == (is_little_endian ? '>' : '<'),
                .type = type.substr(1)};
  const std::string shape = entry("'shape':(", ')');
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): nine digits cannot overflow.
  const int sides = std::sscanf(shape.c_str(), "%9d,%9d", &layout.size.height, &layout.size.width);
  if (sides != 2 || std::ranges::count(shape, ',') != 1) {
    refuse(fmt::format("its shape is ({:.40}), and heights have two dimensions", shape));
  }
  return layout;
}

}  // namespace

StoredHeights read_npy(const fs::path& file, const HeightFileOptions&, Wanted wanted) {
  std::ifstream in(file, std::ios::binary);
  const Layout layout = read_layout(in);
  StoredHeights stored{layout.size};
  require_room(stored.size, sizeof(float));
  const std::uintmax_t promised = stored.size.area() * layout.sample_bytes();
  const std::uintmax_t held = fs::file_size(file) - in.tellg();
  if (held != promised) {
    refuse(fmt::format("{}its header promises {} bytes of heights, but {} follow",
                       held < promised ? "it is truncated: " : "", promised, held));
  }
  if (layout.type == "i2") stored.nodata = -32768;
  if (wanted == Wanted::header) return stored;

  stored.samples = Grid<float>(stored.size);
  const auto sample_at = decoders.at(layout.type);
  const int lines = layout.is_by_columns ? stored.size.width : stored.size.height;
  const int length = layout.is_by_columns ? stored.size.height : stored.size.width;
  std::string bytes(length * layout.sample_bytes(), '\0');
  for (int line = 0; line < lines; ++line) {
    if (!in.read(bytes.data(), std::ssize(bytes))) refuse("it is truncated");
    for (int i = 0; i < length; ++i) {
      float& sample = layout.is_by_columns ? stored.samples(line, i) : stored.samples(i, line);
      sample = sample_at(&bytes[i * layout.sample_bytes()], layout.is_swapped);
    }
  }
  return stored;
}

void write_npy(const fs::path& file, const Terrain& terrain, const std::string&) {
  const Grid<float>& heights = terrain.heights;
  const std::string dictionary =
      fmt::format("{{'descr': '{}f4', 'fortran_order': False, 'shape': ({}, {}), }}",
                  is_little_endian ? '<' : '>', heights.height(), heights.width());
  constexpr char padded_length = 118;  // The samples must start at a multiple of 64 bytes.
  write_stream(file, [&](std::ostream& out) {
    out << signature << '\1' << '\0' << padded_length << '\0'
        << fmt::format("{:{}}\n", dictionary, padded_length - 1);
    out.write(reinterpret_cast<const char*>(heights.values().data()),
              static_cast<std::streamsize>(heights.values().size_bytes()));
  });
}

}  // namespace scarp
