#include "scarp/core/files.hpp"

#include <fmt/core.h>
#include <glib.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <memory>
#include <random>

#include "scarp/core/held_file.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/core/stale_files.hpp"
#include "scarp/core/text_fields.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view temporary_prefix = ".scarp-partial-";

std::string cannot(std::string_view verb, const fs::path& file, std::string_view cause) {
  return fmt::format("cannot {} {}: {}", verb, unmarked(file).string(), cause);
}

std::vector<fs::path> protected_inputs;

}  // namespace

void require_readable(const fs::path& file) {
  if (is_held_name(file) && held_bytes(file)) return;
  if (access(file.c_str(), R_OK) != 0) refuse(cannot("read", file, std::strerror(errno)));
  if (fs::is_directory(file)) refuse(cannot("read", file, "it is a folder"));
  if (!fs::is_regular_file(file)) refuse(cannot("read", file, "it is not a regular file"));
}

std::string read_file(const fs::path& file, std::uintmax_t max_bytes) {
  if (is_held_name(file)) return *held_bytes(file);
  require_readable(file);
  if (fs::file_size(file) > max_bytes) {
    refuse(cannot("read", file, fmt::format("it is larger than the limit of {} MiB", max_bytes >> 20)));
  }
  std::string bytes(fs::file_size(file), '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    fail(cannot("read", file, std::strerror(errno)));
  }
  return bytes;
}

std::string decode_text(std::string_view bytes, std::string encoding) {
  constexpr std::string_view mark = "\xef\xbb\xbf";
  if (bytes.starts_with(mark)) encoding = "UTF-8";
  if (bytes.starts_with("\xff\xfe")) encoding = "UTF-16LE";
  if (bytes.starts_with("\xfe\xff")) encoding = "UTF-16BE";
  gsize taken = bytes.size();
  std::string_view text = bytes;
  std::unique_ptr<char, decltype(&g_free)> decoded(nullptr, g_free);
  if (g_ascii_strcasecmp(encoding.c_str(), "UTF-8") != 0) {
    gsize length = 0;
    decoded.reset(
        g_convert(bytes.data(), std::ssize(bytes), "UTF-8", encoding.c_str(), &taken, &length, nullptr));
    text = decoded ? std::string_view(decoded.get(), length) : "";
  }
  // This refuses zero bytes too, which only binary data and UTF-16 with no mark have.
  if (const char* end = nullptr; !text.empty() && g_utf8_validate_len(text.data(), text.size(), &end) == 0)
    taken = std::min<gsize>(end - text.data(), bytes.size() - 1);
  if (taken < bytes.size()) {
    refuse(fmt::format("line {} is not {:.40} text; save the file as UTF-8",
                       1 + std::ranges::count(bytes.substr(0, taken), '\n'), encoding));
  }
  return std::string(text.substr(text.starts_with(mark) ? mark.size() : 0));
}

std::string read_text(const fs::path& file, std::uintmax_t max_bytes) {
  return reading(file, [&] { return decode_text(read_file(file, max_bytes)); });
}

void protect_input(const fs::path& file) { protected_inputs.push_back(file); }

void require_spared(const std::vector<fs::path>& inputs, const fs::path& output) {
  std::error_code absent;
  for (const fs::path& input : inputs) {
    if (fs::equivalent(input, output, absent)) refuse(cannot("write", output, "it is the input"));
  }
}

void require_writable(const fs::path& file) {
  require_spared(protected_inputs, file);
  const fs::path folder = fs::absolute(file).parent_path();
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) fail(cannot("write", file, error.message()));
  if (access(folder.c_str(), W_OK) != 0) fail(cannot("write", file, std::strerror(errno)));
  // Renaming over a device or a pipe would destroy it.
  if (fs::exists(file, error) && !fs::is_regular_file(file)) {
    fail(cannot("write", file, fs::is_directory(file) ? "it is a folder" : "it is not a regular file"));
  }
}

void copy_permissions(const fs::path& from, const fs::path& to) {
  struct stat status {};
  if (stat(from.c_str(), &status) != 0) return;
  // Only root may give a file away, and some file systems keep no owners or modes. Neither stops a write.
  if (chown(to.c_str(), status.st_uid, status.st_gid) != 0 && chown(to.c_str(), -1, status.st_gid) != 0)
    status.st_mode &= ~S_IRWXG | (status.st_mode & S_IRWXO) << 3;  // Another group gets what everyone had.
  chmod(to.c_str(), status.st_mode & ACCESSPERMS);
#ifdef __linux__
  constexpr const char* access_list = "system.posix_acl_access";
  std::array<char, 4096> entries{};
  const ssize_t size = getxattr(from.c_str(), access_list, entries.data(), entries.size());
  if (size > 0) setxattr(to.c_str(), access_list, entries.data(), size, 0);
#endif
}

void write_atomically(const fs::path& file, const std::function<void(const fs::path&)>& write) {
  require_writable(file);
  // Random, not a process id: workers on several machines may share the folder.
  std::random_device random;
  const fs::path target = fs::weakly_canonical(fs::absolute(file));
  const fs::path temporary =
      target.parent_path() /
      fmt::format("{}{:08x}{:08x}{}", temporary_prefix, random(), random(), file.extension().string());
  const auto discard = [](const fs::path* name) { unlink(name->c_str()); };
  const std::unique_ptr<const fs::path, decltype(discard)> leftover(&temporary, discard);
  try {
    write(temporary);
    stop_if_asked();
    copy_permissions(target, temporary);
    const std::vector<fs::path> stale = stale_side_files(file);
    fs::rename(temporary, target);
    for (const fs::path& side : stale) fs::remove(side);
  } catch (const std::exception& error) {
    const auto* own = dynamic_cast<const Error*>(&error);
    throw Error(own ? own->kind() : Error::Kind::failed, cannot("write", file, error.what()));
  }
}

void write_file(const fs::path& file, std::string_view bytes) {
  write_stream(file, [&](std::ostream& out) { out.write(bytes.data(), std::ssize(bytes)); });
}

void write_stream(const fs::path& file, const std::function<void(std::ostream&)>& write) {
  write_atomically(file, [&](const fs::path& temporary) {
    std::ofstream out(temporary, std::ios::binary);
    write(out);
    out.close();
    if (!out) fail(std::strerror(errno));
  });
}

bool is_temporary(const fs::path& file) { return file.filename().string().starts_with(temporary_prefix); }

std::string extension_of(const fs::path& file) { return lower_case(file.extension().string()); }

}  // namespace scarp
