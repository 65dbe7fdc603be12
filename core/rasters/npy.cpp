// NumPy's .npy: a signature, a Python dictionary that describes the array, and its samples.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <fstream>

#include "scarp/core/rasters/axes.hpp"
#include "scarp/core/rasters/binary_samples.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view signature = "\x93NUMPY";
constexpr int max_bands = 1 << 20;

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

}  // namespace

Raster open_npy(const fs::path& file, const HeightFileOptions& /*options*/) {
  std::ifstream in(file, std::ios::binary);
  const std::string dictionary = read_dictionary(in);
  const std::string description = entry_of(dictionary, "'descr':'", '\'');
  const std::string type = description.empty() ? "" : description.substr(1);
  const auto sample_bytes = bytes_of_type(type);
  if (!sample_bytes)
    refuse("its samples are not whole numbers or floats of up to 64 bits; save array.astype('float32')");
  const std::size_t start = in.tellg();
  const auto held = static_cast<double>(fs::file_size(file) - start);

  const std::string shape = entry_of(dictionary, "'shape':(", ')');
  std::vector<ArrayAxis> axes;
  for (std::size_t at = 0; at < shape.size(); at = std::min(shape.find(',', at), shape.size()) + 1)
    std::from_chars(&shape[at], shape.data() + shape.size(), axes.emplace_back().length);
  const bool is_by_columns = entry_of(dictionary, "'fortran_order':", ',').starts_with("True");
  std::vector<std::size_t> strides(axes.size());
  auto promised = static_cast<double>(*sample_bytes);
  for (std::size_t i = 0; i < axes.size(); ++i) {
    const std::size_t axis = is_by_columns ? i : axes.size() - 1 - i;
    if (axes[axis].length < 1) refuse("it holds no samples");
    strides[axis] = static_cast<std::size_t>(std::min(promised, held));
    promised *= axes[axis].length;
  }
  const auto [bands, rows, columns] = raster_dimensions(axes);
  const std::array<ArrayAxis, 3> chosen = raster_axes(axes);
  if (chosen[0].length > max_bands) refuse(fmt::format("it has more than {} bands", max_bands));
  if (promised != held) {
    refuse(fmt::format("{}its header promises {:.0f} bytes of heights, but {:.0f} follow",
                       promised > held ? "it is truncated: " : "", promised, held));
  }

  const ByteOrder order = description.front() == '>' ? ByteOrder::big : ByteOrder::little;
  Raster raster{{axes[columns].length, axes[rows].length}};
  for (int band = 0; band < chosen[0].length; ++band) {
    const std::size_t first = band == 0 ? start : start + band * strides[bands];
    raster.bands.push_back(binary_band(file, {type, order, first, strides[columns], strides[rows]}));
  }
  apply_axes(raster, chosen, {});
  return raster;
}

}  // namespace scarp
