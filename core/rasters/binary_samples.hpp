// Samples that lie in a file one after another, as in raw, NumPy and PGM files.
#pragma once

#include "scarp/core/rasters/formats.hpp"

namespace scarp {

/// Offsets and strides are in bytes.
struct BinaryLayout {
  std::string type;  ///< As NumPy has it, such as "f4": a kind, and a count of bytes.
  ByteOrder order = ByteOrder::little;
  std::size_t start = 0;
  std::size_t column_stride = 0;
  std::size_t row_stride = 0;
};

/// Empty for a type that is not read.
std::optional<std::size_t> bytes_of_type(const std::string& type);

/// It seeks to each window, so that a part of a vast file costs little.
Band binary_band(const std::filesystem::path& file, const BinaryLayout& layout);

}  // namespace scarp
