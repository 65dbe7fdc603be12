#include "scarp/core/paths.hpp"

#include <algorithm>

namespace scarp {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view mark = "/./";

std::ptrdiff_t count_names(const fs::path& path) {
  return std::ranges::count_if(path, [](const fs::path& part) { return part != ".."; });
}

/// In order of name, without hidden folders.
std::vector<fs::path> subfolders_of(const std::vector<fs::path>& folders) {
  std::vector<fs::path> inner;
  std::error_code unlisted;
  for (const fs::path& folder : folders) {
    for (fs::directory_iterator entry(folder, unlisted), end; entry != end; entry.increment(unlisted)) {
      if (!entry->path().filename().native().starts_with('.') && entry->is_directory(unlisted))
        inner.push_back(entry->path());
    }
  }
  std::ranges::sort(inner);
  return inner;
}

}  // namespace

fs::path marked_path(const fs::path& folder, const fs::path& typed) {
  if (typed.is_absolute()) return unmarked(typed);
  if (folder.is_absolute() && (folder / "").native().find(mark) != std::string::npos)
    return folder / unmarked(typed);
  return unmarked(fs::absolute(folder / ".")) / "." / unmarked(typed);
}

fs::path typed_part(const fs::path& file) {
  const std::size_t at = file.native().find(mark);
  if (at == std::string::npos) return file.filename();
  return fs::path(file.native().substr(at + mark.size())).lexically_normal();
}

fs::path untyped_part(const fs::path& file) {
  const std::size_t at = file.native().find(mark);
  return at == std::string::npos ? "" : file.native().substr(0, at + 1);
}

fs::path normal_path(const fs::path& file) {
  const fs::path folder = untyped_part(file);
  return folder.empty() ? file.lexically_normal() : folder.lexically_normal() / "." / typed_part(file);
}

fs::path unmarked(const fs::path& file) {
  fs::path plain;
  for (const fs::path& part : file) {
    if (part != "." && !part.empty()) plain /= part;
  }
  return plain;
}

fs::path route_to(const fs::path& file, const fs::path& folder) {
  const fs::path start = fs::weakly_canonical(unmarked(fs::absolute(folder)));
  fs::path whole = unmarked(fs::absolute(file));
  // A ".." after a link leads elsewhere than it reads.
  if (std::error_code absent; fs::equivalent(whole, whole.lexically_normal(), absent))
    whole = whole.lexically_normal();
  fs::path below = whole.filename();
  for (fs::path above = whole.parent_path(); above.has_relative_path(); above = above.parent_path()) {
    const fs::path real = fs::weakly_canonical(above);
    if (std::ranges::mismatch(real, start).in1 == real.end())
      return unmarked(real.lexically_relative(start) / below);
    below = above.filename() / below;
  }
  return whole;
}

fs::path published_path(const fs::path& file, const fs::path& folder) {
  const fs::path route = route_to(file, folder);
  const fs::path typed = typed_part(file);
  return route.is_relative() && count_names(route) <= count_names(typed) ? route : typed;
}

std::vector<fs::path> namesakes_near(const fs::path& named, const fs::path& carrier, int depth) {
  const fs::path beside = fs::absolute(carrier).lexically_normal().parent_path();
  std::vector<fs::path> folders = {beside, fs::current_path()};
  if (beside.parent_path().has_relative_path()) folders.push_back(beside.parent_path());
  std::vector<fs::path> found;
  std::error_code absent;
  for (int level = 0; level <= depth; ++level) {
    if (level > 0) folders = subfolders_of(folders);
    for (const fs::path& folder : folders) {
      for (const fs::path& name : {typed_part(named), named.filename()}) {
        const fs::path file = marked_path(folder, name);
        const auto is_same = [&](const fs::path& other) { return fs::equivalent(other, file, absent); };
        if (fs::is_regular_file(file, absent) && std::ranges::none_of(found, is_same)) found.push_back(file);
      }
    }
  }
  return found;
}

}  // namespace scarp
