// Reading files, and writing them whole or not at all.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "scarp/core/error.hpp"
#include "scarp/core/paths.hpp"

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
  return reading_named(unmarked(file).string(), read);
}

/// A file's bytes. Refuses one that is larger than `max_bytes`.
std::string read_file(const std::filesystem::path& file, std::uintmax_t max_bytes = UINTMAX_MAX);

/// Bytes as UTF-8 with no byte-order mark. A mark overrules `encoding`. Refuses bytes that are not such text,
/// giving the cause alone.
std::string decode_text(std::string_view bytes, std::string encoding = "UTF-8");

/// The same for a file.
std::string read_text(const std::filesystem::path& file, std::uintmax_t max_bytes = UINTMAX_MAX);

/// Makes every later write of `file` by this process a refusal. A program calls it, before it starts any
/// threads, for the files that it was given.
void protect_input(const std::filesystem::path& file);

/// Refuses an `output` that is one of `inputs`, by any name.
void require_spared(const std::vector<std::filesystem::path>& inputs, const std::filesystem::path& output);

/// Gives `to` the mode, access list, group and owner of `from`, as far as this process may.
void copy_permissions(const std::filesystem::path& from, const std::filesystem::path& to);

/// Makes the folder of `file` and checks that a file can be written there, so that long work is not lost.
void require_writable(const std::filesystem::path& file);

/// Calls `write` with a temporary path beside `file`, with the same extension, and then renames that into
/// place. An earlier `file` passes on its permissions, and its side files are removed. If anything fails,
/// it is left as it was, and the error names `file`.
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
