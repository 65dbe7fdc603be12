#include "scarp/reports/build/failures.hpp"

#include <algorithm>
#include <filesystem>

namespace scarp {
namespace {

constexpr std::string_view between_words = " \n'\"`(=";

/// How many characters at the start of `text` are the folders of a path. A folder's name may hold
/// spaces, so the disk says where a path ends; and "m/s" is no path, since there is no such folder.
std::size_t folders_length(std::string_view text) {
  if (text.starts_with("/ ")) return 0;
  std::size_t length = 0;
  for (auto slash = text.find('/'); slash != std::string_view::npos; slash = text.find('/', slash + 1)) {
    std::error_code absent;
    if (!std::filesystem::is_directory(text.substr(0, slash + 1), absent)) break;
    length = slash + 1;
  }
  if (length == 0) return 0;
  // Folders that are missing follow those that are there.
  return text.substr(0, text.find_first_of(between_words, length)).rfind('/') + 1;
}

}  // namespace

std::string without_local_paths(std::string_view message) {
  std::string words;
  while (!message.empty()) {
    message.remove_prefix(folders_length(message));
    const std::string_view word =
        message.substr(0, std::min(message.find_first_of(between_words), message.size()) + 1);
    words += word;
    message.remove_prefix(word.size());
  }
  return words;
}

}  // namespace scarp
