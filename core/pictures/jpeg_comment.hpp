// A JPEG's comment, of any length. OpenImageIO writes one segment, and ends the process if that is over 64
// KiB.
#pragma once

#include <string>
#include <string_view>

namespace scarp {

/// Puts `text` in as many comment segments as it needs, after the application segments.
std::string with_jpeg_comment(std::string jpeg, std::string_view text);

/// Empty if there is none.
std::string jpeg_comment(std::string_view jpeg);

}  // namespace scarp
