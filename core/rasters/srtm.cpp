// SRTM tiles as they are downloaded: bare, zipped or gzipped, under any name that holds their corner.
// They are unpacked here and checked against the archive's CRC: GDAL's driver reports no failed read,
// and its /vsizip/ checks only the members that are compressed.
#include <cpl_string.h>
#include <cpl_vsi.h>
#include <fmt/core.h>

#include <boost/crc.hpp>
#include <regex>

#include "scarp/core/files.hpp"
#include "scarp/core/rasters/gdal_raster.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_tile_bytes = std::size_t{2} * 7201 * 7201;

struct PackedTile {
  std::string name;
  std::string bytes;
};

std::string unpacked(const std::string& address, std::string_view archive, std::size_t checksum_at) {
  GByte* content = nullptr;
  vsi_l_offset length = 0;
  const bool is_read = VSIIngestFile(nullptr, address.c_str(), &content, &length, max_tile_bytes) != 0;
  const GdalHandle<VSIFree> owner(content);
  boost::crc_32_type checksum;
  if (is_read) checksum.process_bytes(content, length);
  std::string expected;
  for (int byte = 0; byte < 4; ++byte) expected += static_cast<char>(checksum.checksum() >> (8 * byte));
  if (!is_read || checksum_at > archive.size() || archive.substr(checksum_at, 4) != expected)
    refuse("it is truncated or damaged: its content does not match its checksum. Download it again.");
  return {content, content + length};
}

PackedTile from_zip(const fs::path& file) {
  const std::string folder = "/vsizip/{" + fs::absolute(file).string() + "}";
  const CPLStringList members(VSIReadDirRecursive(folder.c_str()));
  if (members.empty()) refuse("it is truncated or damaged, or is not a zip archive");
  std::vector<std::string> tiles;
  for (int index = 0; index < members.size(); ++index) {
    const fs::path member = members[index];
    // macOS adds a hidden twin of each file.
    if (extension_of(member) == ".hgt" && !member.filename().string().starts_with("._"))
      tiles.push_back(member);
  }
  if (tiles.size() != 1)
    refuse(fmt::format("it holds {} .hgt tiles. Unzip it, and name the files that you want.", tiles.size()));
  // In the directory at the archive's end, an entry's checksum and name lie this far into it.
  constexpr std::size_t checksum_offset = 16;
  constexpr std::size_t name_offset = 46;
  const std::string archive = read_file(file, 2 * max_tile_bytes);
  std::size_t entry = archive.rfind("PK\1\2");
  while (entry != std::string::npos && entry > 0 &&
         !std::string_view(archive)
              .substr(std::min(entry + name_offset, archive.size()))
              .starts_with(tiles[0])) {
    entry = archive.rfind("PK\1\2", entry - 1);
  }
  return {fs::path(tiles[0]).filename(), unpacked(folder + "/" + tiles[0], archive, entry + checksum_offset)};
}

PackedTile tile_in(const fs::path& file) {
  if (extension_of(file) == ".zip") return from_zip(file);
  std::string bytes = read_file(file, max_tile_bytes);
  if (extension_of(file) == ".hgt") return {"", std::move(bytes)};
  if (extension_of(file.stem()) != ".hgt")
    refuse("only an SRTM tile is read while packed; unpack it with gunzip");
  constexpr std::size_t trailer_bytes = 8;
  return {"", unpacked("/vsigzip/" + fs::absolute(file).string(), bytes, bytes.size() - trailer_bytes)};
}

}  // namespace

Raster open_srtm_tile(const fs::path& file, const HeightFileOptions& /*options*/) {
  PackedTile tile = [&] {
    const GdalSession session;
    CPLSetThreadLocalConfigOption("CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO");
    return tile_in(file);
  }();
  const std::string names =
      fmt::format("{} {} {}", tile.name, file.filename().string(), fs::canonical(file).filename().string());
  std::smatch corner;
  if (!std::regex_search(names, corner, std::regex(R"([NS]\d\d[EW]\d\d\d)", std::regex::icase)))
    refuse("an SRTM tile's name says where it lies, so give it back its own, such as N46W122.hgt");
  std::vector<MemoryFile> files;
  files.push_back({corner.str() + ".hgt", std::move(tile.bytes)});
  return raster_in(std::make_shared<LocalDataset>(std::move(files), "SRTMHGT",
                                                  "it is not a whole SRTM tile of 1201² or 3601² samples"));
}

}  // namespace scarp
