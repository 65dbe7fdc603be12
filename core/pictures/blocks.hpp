// The parts of a GIF and a JPEG that OpenImageIO does not write whole: comments, and a GIF's frame rate.
#pragma once

#include <string>
#include <string_view>

namespace scarp {

std::string with_gif_comment(std::string gif, std::string_view text);

/// The text that `with_gif_comment` added; empty if there is none.
std::string gif_comment(std::string_view gif);

/// `gif` must be whole.
std::string with_gif_frame_rate(std::string gif, double frames_per_second);

/// Puts `text` in as many comment segments as it needs, after the application segments.
std::string with_jpeg_comment(std::string jpeg, std::string_view text);

/// Empty if there is none.
std::string jpeg_comment(std::string_view jpeg);

}  // namespace scarp
