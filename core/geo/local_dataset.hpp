// The one door through which GDAL opens a user's file. Whatever that file names must be a local file too.
#pragma once

#include <filesystem>
#include <vector>

#include "scarp/core/geo/gdal_session.hpp"

namespace scarp {

/// An open file and its session. Use it on the thread that made it.
class LocalDataset {
 public:
  /// `options` are the driver's open options, as "KEY=VALUE". A refusal gives the cause alone, so call this
  /// inside `reading`.
  LocalDataset(const std::filesystem::path& file, GeoData kind, const std::vector<std::string>& options = {});

  GDALDatasetH get() const { return dataset_.get(); }
  std::string_view driver() const;
  const GdalSession& session() const { return session_; }

 private:
  GdalSession session_;
  DatasetHandle dataset_;
};

/// The other files that are read with `file`: its side files, and a VRT's members with theirs. Empty for a
/// file that GDAL does not open.
std::vector<std::filesystem::path> companions_of(const std::filesystem::path& file);

}  // namespace scarp
