// NumPy's .npy: a signature, a Python dictionary that describes the array, and its samples.
#include "scarp/core/heights/npy.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <fstream>

#include "scarp/core/files.hpp"
#include "scarp/core/heights/binary_samples.hpp"
#include "scarp/core/heights/channels.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view signature = "\x93NUMPY";
constexpr int max_bands = 1 << 20;

/// The last of three axes holds a picture's channels if it is no longer than this and the first is longer.
constexpr int max_picture_channels = 4;

/// Without its blanks, and with single quotes.
std::string read_dictionary(std::istream& in) {
  constexpr std::size_t longest = 1 << 20;
  std::string opening(signature.size() + 2, '\0');
  if (!in.read(opening.data(), std::ssize(opening)) || !opening.starts_with(signature))
    refuse("it is not a plain array from numpy.save");
  const int version = static_cast<unsigned char>(opening[signature.size()]);
  if (version < 1 || version > 3)
    refuse(fmt::format("it is of version {} of NumPy's format, and 1 to 3 are read", version));
  std::size_t length = 0;
  for (int byte = 0; byte < (version == 1 ? 2 : 4); ++byte)
    length |= static_cast<std::size_t>(in.get() & 0xff) << 8 * byte;
  std::string text(std::min(length, longest), '\0');
  if (!in.read(text.data(), std::ssize(text))) refuse("it is truncated");
  std::erase(text, ' ');
  std::ranges::replace(text, '"', '\'');
  return text;
}

std::string entry_of(const std::string& dictionary, const std::string& opening, char closing) {
  const std::size_t key = dictionary.find(opening);
  if (key == std::string::npos) return "";
  const std::size_t start = key + opening.size();
  return dictionary.substr(start, dictionary.find(closing, start) - start);
}

struct ArrayAxis {
  int count = 0;
  std::size_t stride = 0;  ///< In bytes.
};

/// Bands, rows and columns.
std::vector<ArrayAxis> axes_of(const std::string& dictionary, std::size_t sample_bytes, std::size_t held) {
  const std::string shape = entry_of(dictionary, "'shape':(", ')');
  std::vector<ArrayAxis> axes;
  for (std::size_t at = 0; at < shape.size(); at = std::min(shape.find(',', at), shape.size()) + 1)
    std::from_chars(&shape[at], shape.data() + shape.size(), axes.emplace_back().count);

  const bool is_by_columns = entry_of(dictionary, "'fortran_order':", ',').starts_with("True");
  auto promised = static_cast<double>(sample_bytes);
  for (std::size_t i = 0; i < axes.size(); ++i) {
    ArrayAxis& axis = axes[is_by_columns ? i : axes.size() - 1 - i];
    if (axis.count < 1) refuse("it holds no samples");
    axis.stride = static_cast<std::size_t>(std::min(promised, static_cast<double>(held)));
    promised *= axis.count;
  }
  while (axes.size() > 2 && axes.front().count == 1) axes.erase(axes.begin());
  while (axes.size() > 2 && axes.back().count == 1) axes.pop_back();
  if (axes.size() == 4 && axes[1].count == 1) axes.erase(axes.begin() + 1);
  if (axes.size() == 2) axes.insert(axes.begin(), {1, 0});
  if (axes.size() != 3 || axes[0].count > max_bands)
    refuse(fmt::format("its shape is ({:.40}), and heights have two dimensions, or three with bands", shape));
  if (promised != static_cast<double>(held)) {
    refuse(fmt::format("{}its header promises {:.0f} bytes of heights, but {} follow",
                       promised > static_cast<double>(held) ? "it is truncated: " : "", promised, held));
  }
  return axes;
}

}  // namespace

StoredHeights open_npy(const fs::path& file, const HeightFileOptions& options) {
  std::ifstream in(file, std::ios::binary);
  const std::string dictionary = read_dictionary(in);
  const std::string description = entry_of(dictionary, "'descr':'", '\'');
  const std::string type = description.empty() ? "" : description.substr(1);
  const auto sample_bytes = bytes_of_type(type);
  if (!sample_bytes)
    refuse("its samples are not whole numbers or floats of up to 64 bits; save array.astype('float32')");
  const std::size_t start = in.tellg();
  std::vector<ArrayAxis> axes = axes_of(dictionary, *sample_bytes, fs::file_size(file) - start);
  const bool is_picture = axes[2].count <= max_picture_channels && axes[0].count > max_picture_channels;
  if (is_picture) std::rotate(axes.begin(), axes.end() - 1, axes.end());

  const ByteOrder order = description.front() == '>' ? ByteOrder::big : ByteOrder::little;
  std::vector<FileChannel> channels;
  for (int band = 0; band < axes[0].count; ++band) {
    const BinaryLayout layout{type, order, start + band * axes[0].stride, axes[2].stride, axes[1].stride};
    const bool is_colour = is_picture && axes[0].count > 2;
    channels.push_back({is_colour ? std::string(1, "RGBA"[band]) : "",
                        is_colour ? role_in_picture(band, axes[0].count) : ChannelRole::value,
                        binary_reader(file, layout)});
  }
  StoredHeights stored{{axes[2].count, axes[1].count}};
  choose_channel(channels, options, stored);
  if (type == "i2") stored.nodata = INT16_MIN;
  return stored;
}

void write_npy(const fs::path& file, const Terrain& terrain, const HeightOutput& /*output*/) {
  const Grid<float>& heights = terrain.heights;
  write_stream(file, [&](std::ostream& out) {
    out << npy_header(heights.size());
    out.write(reinterpret_cast<const char*>(heights.values().data()),
              static_cast<std::streamsize>(heights.values().size_bytes()));
  });
}

}  // namespace scarp
