// What every use of GDAL needs: its drivers, its errors and the ownership of its handles.
#pragma once

#include <cpl_error.h>
#include <gdal.h>

#include <memory>
#include <span>
#include <string>

namespace scarp {

template <auto release>
struct GdalRelease {
  void operator()(void* handle) const { release(handle); }
};

/// Owns one of GDAL's C handles.
template <auto release>
using GdalHandle = std::unique_ptr<void, GdalRelease<release>>;
using DatasetHandle = GdalHandle<GDALClose>;

enum class GeoData { raster, vector };

/// The names of the drivers that may read such data, and then a null. None of them reaches a network.
std::span<const char* const> local_drivers(GeoData kind);

/// While it lives, GDAL prints nothing and fetches nothing from this thread, and its first error is kept.
/// Sessions nest, and must end in the reverse of the order in which they began.
class GdalSession {
 public:
  GdalSession();
  GdalSession(const GdalSession&) = delete;
  GdalSession& operator=(const GdalSession&) = delete;
  ~GdalSession();

  bool failed() const { return !error_.empty(); }
  void forget() { error_.clear(); }

  /// " (GDAL's words)", to end a message; empty if nothing failed.
  std::string detail() const { return failed() ? " (" + error_ + ")" : ""; }

  /// Of a failed write. GDAL's own words do not say that the disk is full.
  std::string cause() const;

 private:
  static void record(CPLErr severity, CPLErrorNum number, const char* message);

  char** outer_options_;
  mutable std::string error_;
  mutable int system_error_ = 0;
};

}  // namespace scarp
