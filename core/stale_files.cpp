#include "scarp/core/stale_files.hpp"

#include <OpenImageIO/strutil.h>

#include <algorithm>
#include <set>
#include <string>

#include "scarp/core/files.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;
namespace strings = OIIO::Strutil;

using Endings = std::set<std::string>;

/// These follow a raster's whole name, as in dem.tif.ovr, so they can be no other file's.
const Endings own_endings = {".aux.xml", ".aux",     ".hdr",     ".ovr",        ".ovr.aux.xml",
                             ".msk",     ".ovr.msk", ".msk.ovr", ".msk.aux.xml"};

/// These take the place of its extension, as in dem.prj, so every file with that stem may read them.
const Endings picture_endings = {".wld", ".tab", ".aux", ".rrd", ".prj"};
const Endings grid_endings = {".prj", ".hdr", ".csvt", ".aux", ".rrd"};

const Endings pictures = {".png", ".tif", ".tiff", ".jpg", ".jpeg", ".webp", ".gif"};
const Endings grids = {".asc", ".csv", ".txt", ".raw", ".r16", ".r32"};
const Endings without_side_files = {".exr", ".pfm", ".npy", ".pdf",  ".svg",  ".obj",  ".ply", ".stl",
                                    ".glb", ".md",  ".tex", ".html", ".toml", ".json", ".py"};

/// The extensions of a picture's world file. None for another kind of file.
Endings world_endings(const fs::path& file) {
  if (!pictures.contains(extension_of(file))) return {};
  return {extension_of(world_file_of(file)), extension_of(file) + 'w'};
}

bool is_world_ending(const std::string& ending) {
  return std::ranges::any_of(
      pictures, [&](const std::string& picture) { return world_endings("a" + picture).contains(ending); });
}

/// The files in the folder of `file` whose names start with its stem and a dot, in any letter case.
std::vector<fs::path> namesakes_of(const fs::path& file) {
  const std::string start = file.stem().string() + ".";
  std::vector<fs::path> found;
  std::error_code unlisted;
  for (const fs::directory_entry& entry :
       fs::directory_iterator(fs::absolute(file).parent_path(), unlisted)) {
    const fs::path name = entry.path().filename();
    if (name != file.filename() && strings::istarts_with(name.native(), start) &&
        !entry.is_directory(unlisted))
      found.push_back(file.parent_path() / name);
  }
  return found;
}

bool has_stem_of(const fs::path& other, const fs::path& file) {
  return strings::iequals(other.stem().native(), file.stem().native());
}

/// A file of an unknown format is taken to read any side file but a picture's own world file.
bool may_read(const fs::path& reader, const std::string& ending, const std::vector<fs::path>& namesakes) {
  const std::string extension = extension_of(reader);
  if (is_world_ending(ending)) return world_endings(reader).contains(ending);
  if (!pictures.contains(extension)) {
    return !without_side_files.contains(extension) && !picture_endings.contains(extension) &&
           !grid_endings.contains(extension) && !is_world_ending(extension);
  }
  if (ending != ".prj") return picture_endings.contains(ending);
  // A picture has use for a projection only if a world file places it.
  return std::ranges::any_of(namesakes, [&](const fs::path& side) {
    return has_stem_of(side, reader) &&
           (extension_of(side) == ".wld" || world_endings(reader).contains(extension_of(side)));
  });
}

std::optional<fs::path> owner_among(const std::vector<fs::path>& namesakes, const fs::path& side) {
  for (const fs::path& other : namesakes) {
    if (has_stem_of(other, side) && may_read(other, extension_of(side), namesakes)) return other;
  }
  return std::nullopt;
}

/// Listing a folder for each of a million frames or seeds would take hours, so the usual names are tried
/// first.
bool has_usual_side_file(const fs::path& file, const Endings& stem_endings) {
  const auto any_exists = [](const fs::path& start, const Endings& endings) {
    return std::ranges::any_of(endings, [&](const std::string& ending) {
      std::error_code absent;
      return fs::exists(start.native() + ending, absent) ||
             fs::exists(start.native() + strings::upper(ending), absent);
    });
  };
  return any_exists(file, own_endings) || any_exists(fs::path(file).replace_extension(), stem_endings);
}

void add_stale_files(const fs::path& file, std::vector<fs::path>& stale) {
  const std::string extension = extension_of(file);
  std::error_code absent;
  const bool is_replaced = fs::exists(file, absent);
  Endings stem_endings = world_endings(file);
  // With no earlier file, a projection or a header is someone else's.
  if (is_replaced && pictures.contains(extension)) stem_endings.merge(Endings(picture_endings));
  if (is_replaced && grids.contains(extension)) stem_endings.merge(Endings(grid_endings));
  const bool is_map = is_replaced && (extension == ".asc" || extension.starts_with(".tif"));
  if (!is_map && !has_usual_side_file(file, stem_endings)) return;

  const std::vector<fs::path> namesakes = namesakes_of(file);
  const std::string name = file.filename().string();
  for (const fs::path& side : namesakes) {
    const std::string side_name = side.filename().string();
    if (strings::istarts_with(side_name, name) &&
        own_endings.contains(strings::lower(side_name.substr(name.size())))) {
      // DEM.tif.ovr is not that of dem.tif if there is a DEM.tif.
      const fs::path owner = file.parent_path() / side_name.substr(0, name.size());
      if (std::ranges::count(namesakes, owner) == 0) stale.push_back(side);
    } else if (has_stem_of(side, file) && stem_endings.contains(extension_of(side)) &&
               !owner_among(namesakes, side)) {
      stale.push_back(side);
    }
  }
}

}  // namespace

std::vector<fs::path> stale_side_files(const fs::path& file) {
  std::vector<fs::path> stale;
  add_stale_files(file, stale);
  // A write goes through a link, so its target is replaced too.
  if (std::error_code absent; fs::is_symlink(file, absent))
    add_stale_files(fs::weakly_canonical(file), stale);
  return stale;
}

std::optional<fs::path> other_owner(const fs::path& side, const fs::path& file) {
  return owner_among(namesakes_of(file), side);
}

fs::path world_file_of(const fs::path& picture) {
  const std::string extension = extension_of(picture);
  return fs::path(picture).replace_extension(extension.substr(0, 2) + extension.back() + 'w');
}

}  // namespace scarp
