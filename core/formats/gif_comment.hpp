// OpenImageIO writes no GIF comments, and reads only their last 255 bytes.
#pragma once

#include <string>
#include <string_view>

namespace scarp {

/// Puts `text` in a comment before the first frame.
std::string with_gif_comment(std::string gif, std::string_view text);

/// The comment in that place; empty if there is none.
std::string gif_comment(std::string_view gif);

}  // namespace scarp
