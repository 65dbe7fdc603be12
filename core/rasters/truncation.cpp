#include <cpl_conv.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "scarp/core/error.hpp"
#include "scarp/core/rasters/gdal_raster.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

/// Walks the header of a classic netCDF file: lists of dimensions, attributes and variables, in big-endian
/// numbers and padded to four bytes.
class ClassicHeader {
 public:
  explicit ClassicHeader(const fs::path& file) : in_(file, std::ios::binary) {}

  /// Where the last variable ends, but for padding. 0 for any other kind of file.
  double least_bytes() {
    constexpr std::uint64_t signature = 'C' << 16 | 'D' << 8 | 'F';
    if (number(3) != signature) return 0;
    const std::uint64_t version = number(1);
    count_bytes_ = version == 5 ? 8 : 4;
    const std::uint64_t records = count();
    std::vector<std::uint64_t> lengths;
    for_each_entry([&] { lengths.push_back(count()); });
    skip_attributes();
    double end = 0;
    for_each_entry([&] {
      bool has_records = false;
      for (std::uint64_t left = count(); left > 0 && in_; --left) {
        const std::uint64_t dimension = count();
        has_records = has_records || (dimension < lengths.size() && lengths[dimension] == 0);
      }
      skip_attributes();
      number(4);  // Its type.
      const double bytes = static_cast<double>(count()) - padding;
      const auto start = static_cast<double>(number(version == 1 ? 4 : 8));
      end = std::max(end, start + bytes * static_cast<double>(has_records ? records : 1));
    });
    return end;
  }

 private:
  static constexpr int padding = 3;

  std::uint64_t number(int bytes) {
    std::uint64_t value = 0;
    for (int byte = 0; byte < bytes; ++byte) value = value << 8 | (in_.get() & 0xff);
    return value;
  }

  std::uint64_t count() { return number(count_bytes_); }
  void skip(std::uint64_t bytes) {
    in_.seekg(static_cast<std::streamoff>((bytes + padding) / 4 * 4), std::ios::cur);
  }

  /// `read` starts after an entry's name.
  template <class Read>
  void for_each_entry(const Read& read) {
    number(4);  // The list's tag.
    for (std::uint64_t left = count(); left > 0 && in_; --left) {
      skip(count());
      read();
    }
  }

  void skip_attributes() {
    constexpr std::array<std::uint64_t, 12> bytes_of_type = {0, 1, 1, 2, 4, 4, 8, 1, 2, 4, 8, 8};
    for_each_entry([&] {
      const std::uint64_t bytes = bytes_of_type.at(number(4) % bytes_of_type.size());
      skip(bytes * count());
    });
  }

  std::ifstream in_;
  int count_bytes_ = 4;
};

double envi_bytes(GDALDatasetH dataset) {
  const auto item = [&](const char* name) {
    const char* text = GDALGetMetadataItem(dataset, name, "ENVI");
    return text ? CPLAtof(text) : 0;
  };
  if (item("file_compression") != 0 || GDALGetRasterCount(dataset) == 0) return 0;
  return item("header_offset") +
         1.0 * GDALGetRasterXSize(dataset) * GDALGetRasterYSize(dataset) * GDALGetRasterCount(dataset) *
             GDALGetDataTypeSizeBytes(GDALGetRasterDataType(GDALGetRasterBand(dataset, 1)));
}

}  // namespace

void refuse_if_cut_short(const fs::path& file, const LocalDataset& dataset) {
  const double promised =
      dataset.driver() == "ENVI" ? envi_bytes(dataset.get()) : ClassicHeader(file).least_bytes();
  if (static_cast<double>(fs::file_size(file)) < promised)
    refuse(fmt::format("it is truncated: its header promises {:.0f} bytes, but it has {}", promised,
                       fs::file_size(file)));
}

}  // namespace scarp
