#pragma once

#include <bit>
#include <cstdint>
#include <string>

namespace scarp {

/// Appends a float or a 32-bit whole number as STL and glTF store them.
template <class Number>
void append_little_endian(std::string& bytes, Number number) {
  for (int byte = 0; byte < 4; ++byte)
    bytes += static_cast<char>(std::bit_cast<std::uint32_t>(number) >> 8 * byte);
}

}  // namespace scarp
