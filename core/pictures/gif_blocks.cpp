#include <algorithm>
#include <cmath>

#include "scarp/core/pictures/blocks.hpp"

namespace scarp {
namespace {

constexpr std::string_view comment_opening = "\x21\xfe";
constexpr std::string_view timing_opening = "\x21\xf9";
constexpr char frame_opening = ',';
constexpr char trailer = ';';
constexpr std::size_t longest_piece = 255;

std::size_t colour_table_bytes(char flags) { return (flags & 0x80) != 0 ? 6U << (flags & 7) : 0; }

/// Past the header and its colour table, and past the block that makes it loop, which players want first.
std::size_t comment_place(std::string_view gif) {
  constexpr std::size_t header_bytes = 13;
  constexpr std::size_t loop_bytes = 19;
  if (gif.size() < header_bytes) return gif.size();
  const std::size_t place = std::min(header_bytes + colour_table_bytes(gif[10]), gif.size());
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

std::string with_gif_frame_rate(std::string gif, double frames_per_second) {
  const long hundredths = std::lround(100 / frames_per_second);
  for (std::size_t at = comment_place(gif); gif.at(at) != trailer; ++at) {
    if (gif.compare(at, timing_opening.size(), timing_opening) == 0) {
      gif.at(at + 4) = static_cast<char>(hundredths % 256);
      gif.at(at + 5) = static_cast<char>(hundredths / 256);
    }
    // Each block is a head, and then pieces that give their own length.
    at += gif[at] == frame_opening ? 11 + colour_table_bytes(gif.at(at + 9)) : 2;
    while (gif.at(at) != '\0') at += 1 + static_cast<unsigned char>(gif[at]);
  }
  return gif;
}

}  // namespace scarp
