#include <algorithm>

#include "scarp/core/pictures/blocks.hpp"

namespace scarp {
namespace {

// A segment is a marker of two bytes, a length of two that counts itself, and its content.
constexpr std::string_view comment_marker = "\xff\xfe";
constexpr std::size_t head_bytes = 4;
constexpr std::size_t longest_comment = 65533;

unsigned byte_at(std::string_view jpeg, std::size_t at) { return static_cast<unsigned char>(jpeg[at]); }

std::size_t segment_end(std::string_view jpeg, std::size_t at) {
  return at + std::max<std::size_t>(head_bytes, 2 + (byte_at(jpeg, at + 2) << 8 | byte_at(jpeg, at + 3)));
}

bool is_application_segment(std::string_view jpeg, std::size_t at) {
  return byte_at(jpeg, at + 1) >> 4 == 0xe;
}

}  // namespace

std::string with_jpeg_comment(std::string jpeg, std::string_view text) {
  std::string segments;
  for (std::size_t start = 0; start < text.size(); start += longest_comment) {
    const std::string_view piece = text.substr(start, longest_comment);
    segments += comment_marker;
    segments += {static_cast<char>((piece.size() + 2) >> 8), static_cast<char>(piece.size() + 2)};
    segments += piece;
  }
  std::size_t at = 2;
  while (is_application_segment(jpeg, at)) at = segment_end(jpeg, at);
  return jpeg.insert(at, segments);
}

std::string jpeg_comment(std::string_view jpeg) {
  std::string text;
  for (std::size_t at = 2; at + head_bytes <= jpeg.size(); at = segment_end(jpeg, at)) {
    if (is_application_segment(jpeg, at)) continue;
    if (!jpeg.substr(at).starts_with(comment_marker)) break;
    const std::string_view piece = jpeg.substr(at + head_bytes, segment_end(jpeg, at) - at - head_bytes);
    text += piece.substr(0, piece.find('\0'));
    if (piece.size() < longest_comment) break;
  }
  return text;
}

}  // namespace scarp
