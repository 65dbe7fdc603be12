// The one door through which GDAL opens a user's file. Whatever that file names must be a local file too.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "scarp/core/geo/gdal_session.hpp"

namespace scarp {

struct MemoryFile {
  std::string name;
  std::string bytes;
};

/// An open file and its session. Use it on the thread that made it.
class LocalDataset {
 public:
  /// `options` are the driver's open options, as "KEY=VALUE". A refusal gives the cause alone, so call this
  /// inside `reading`.
  LocalDataset(const std::filesystem::path& file, GeoData kind, const std::vector<std::string>& options = {});

  /// A vector file inside a zip archive.
  LocalDataset(const std::filesystem::path& archive, const std::filesystem::path& member);

  /// Opens the first of `files`, with the rest beside it, by a raster driver that follows no names. If that
  /// fails, it refuses with `complaint`.
  LocalDataset(std::vector<MemoryFile> files, const char* driver, const std::string& complaint);

  /// Of a netCDF file with several.
  void open_variable(const std::string& name);

  GDALDatasetH get() const { return dataset_.get(); }
  std::string_view driver() const;
  const GdalSession& session() const { return session_; }

 private:
  /// A folder, in memory or of links, that lasts as long as this.
  struct PassingFolder {
    std::string path;
    std::vector<MemoryFile> files;

    ~PassingFolder();
  };

  GdalSession session_;
  PassingFolder folder_;
  DatasetHandle dataset_;
};

/// The other files that are read with `file`: its side files, and a VRT's members with theirs. Empty for a
/// file that GDAL does not open.
std::vector<std::filesystem::path> companions_of(const std::filesystem::path& file);

/// The short name of the local driver that takes a raster; empty if none does.
std::string raster_driver_of(const std::filesystem::path& file);

/// The file with the stem of `file` and this ending, in any letter case, beside it or beside the target of a
/// link.
std::optional<std::filesystem::path> side_file(const std::filesystem::path& file, const std::string& ending);

}  // namespace scarp
