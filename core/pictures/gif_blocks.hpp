// The parts of a GIF that OpenImageIO does not write: a comment, and in version 2.5 the frames' delay.
#pragma once

#include <string>
#include <string_view>

namespace scarp {

std::string with_gif_comment(std::string gif, std::string_view text);

/// The text that `with_gif_comment` added; empty if there is none.
std::string gif_comment(std::string_view gif);

/// `gif` must be whole.
std::string with_gif_frame_rate(std::string gif, double frames_per_second);

}  // namespace scarp
