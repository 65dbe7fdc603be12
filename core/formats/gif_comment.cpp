#include "scarp/core/formats/gif_comment.hpp"

#include <algorithm>

namespace scarp {
namespace {

constexpr std::string_view comment_opening = "\x21\xfe";
constexpr std::size_t longest_piece = 255;

/// Past the header and its colour table, and past the block that makes it loop, which players want first.
std::size_t comment_place(std::string_view gif) {
  constexpr std::size_t header_bytes = 13;
  constexpr std::size_t loop_bytes = 19;
  if (gif.size() < header_bytes) return gif.size();
  const auto flags = static_cast<unsigned char>(gif[10]);
  const std::size_t colours = (flags & 0x80) != 0 ? 2U << (flags & 7) : 0;
  const std::size_t place = std::min(header_bytes + 3 * colours, gif.size());
  const bool loops = gif.substr(place).starts_with("\x21\xff\x0bNETSCAPE2.0");
  return std::min(place + (loops ? loop_bytes : 0), gif.size());
}

}  // namespace

std::string with_gif_comment(std::string gif, std::string_view text) {
  std::string block(comment_opening);
  for (std::size_t start = 0; start < text.size(); start += longest_piece) {
    const std::string_view piece = text.substr(start, longest_piece);
    block += static_cast<char>(piece.size());
    block += piece;
  }
  gif.insert(comment_place(gif), block + '\0');
  return gif;
}

std::string gif_comment(std::string_view gif) {
  gif.remove_prefix(comment_place(gif));
  if (!gif.starts_with(comment_opening)) return "";
  gif.remove_prefix(comment_opening.size());
  std::string text;
  while (!gif.empty() && gif.front() != '\0') {
    const std::string_view piece = gif.substr(1, static_cast<unsigned char>(gif.front()));
    text += piece;
    gif.remove_prefix(1 + piece.size());
  }
  return text;
}

}  // namespace scarp
