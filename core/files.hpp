// Reading files, and writing them whole or not at all.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>

#include "scarp/core/error.hpp"

namespace scarp {

/// Refuses a path that is not a readable file, naming the cause.
void require_readable(const std::filesystem::path& file);

/// Returns `read()`, and puts `what` is read before the cause of any error that it throws.
template <class Read>
auto reading_named(const std::string& what, const Read& read) {
  try {
    return read();
  } catch (const Error& error) {
    const std::string opening = "cannot read " + what + ": ";
    if (std::string_view(error.what()).starts_with(opening)) throw;
    throw Error(error.kind(), opening + error.what());
  }
}

/// The same for a file, which must be there.
template <class Read>
auto reading(const std::filesystem::path& file, const Read& read) {
  require_readable(file);
  return reading_named(file.string(), read);
}

/// A file's bytes. Refuses one that is larger than `max_bytes`.
std::string read_file(const std::filesystem::path& file, std::uintmax_t max_bytes = UINTMAX_MAX);

/// Bytes as UTF-8 with no byte-order mark. A mark overrules `encoding`. Refuses bytes that are not such text,
/// giving the cause alone.
std::string decode_text(std::string_view bytes, std::string encoding = "UTF-8");

/// The same for a file.
std::string read_text(const std::filesystem::path& file, std::uintmax_t max_bytes = UINTMAX_MAX);

/// Makes the folder of `file` and checks that a file can be written there, so that long work is not lost.
void require_writable(const std::filesystem::path& file);

/// Calls `write` with a temporary path beside `file`, with the same extension, and then renames that into
/// place. If anything fails, an earlier `file` is left as it was, and the error names `file`.
void write_atomically(const std::filesystem::path& file,
                      const std::function<void(const std::filesystem::path& temporary)>& write);

void write_file(const std::filesystem::path& file, std::string_view bytes);

/// As `write_file`, for content too large to hold twice.
void write_stream(const std::filesystem::path& file, const std::function<void(std::ostream&)>& write);

/// Whether `file` is named like the temporary that a killed `write_atomically` leaves behind.
bool is_temporary(const std::filesystem::path& file);

/// The extension in lower case, with its dot.
std::string extension_of(const std::filesystem::path& file);

}  // namespace scarp
