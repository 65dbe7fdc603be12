#include "scarp/core/geo/gdal_session.hpp"

#include <cpl_conv.h>
#include <cpl_http.h>
#include <gdal_frmts.h>
#include <ogr_srs_api.h>
#include <ogrsf_frmts.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <mutex>
#include <vector>

// Some builds of GDAL, such as conda-forge's, have these as plugins.
#pragma weak GDALRegister_netCDF
#pragma weak GDALRegister_JP2OpenJPEG

namespace scarp {
namespace {

struct LocalDriver {
  const char* name;
  void (*add)();
  GeoData kind = GeoData::raster;
};

// GDAL asks them in this order, so those that know their files by a header beside them come last.
constexpr LocalDriver drivers[] = {
    {"VRT", GDALRegister_VRT},
    {"GTiff", GDALRegister_GTiff},
    {"HFA", GDALRegister_HFA},
    {"AAIGrid", GDALRegister_AAIGrid},
    {"GRASSASCIIGrid", GDALRegister_GRASSASCIIGrid},
    {"DTED", GDALRegister_DTED},
    {"PNG", GDALRegister_PNG},
    {"JPEG", GDALRegister_JPEG},
    {"WEBP", GDALRegister_WEBP},
    {"GIF", GDALRegister_GIF},
    {"BMP", GDALRegister_BMP},
    {"netCDF", GDALRegister_netCDF},
    {"JP2OpenJPEG", GDALRegister_JP2OpenJPEG},
    {"GSAG", GDALRegister_GSAG},
    {"GSBG", GDALRegister_GSBG},
    {"GS7BG", GDALRegister_GS7BG},
    {"BT", GDALRegister_BT},
    {"SAGA", GDALRegister_SAGA},
    {"USGSDEM", GDALRegister_USGSDEM},
    {"SRTMHGT", GDALRegister_SRTMHGT},
    {"XYZ", GDALRegister_XYZ},
    {"AIG", GDALRegister_AIGrid},
    {"ENVI", GDALRegister_ENVI},
    {"EHdr", GDALRegister_EHdr},
    {"ESRI Shapefile", RegisterOGRShape, GeoData::vector},
    {"GPKG", RegisterOGRGeoPackage, GeoData::vector},
};

std::vector<const char*> names_of(GeoData kind) {
  std::vector<const char*> names;
  for (const LocalDriver& driver : drivers) {
    if (driver.kind == kind) names.push_back(driver.name);
  }
  names.push_back(nullptr);
  return names;
}

/// Only these are registered, because a file that GDAL opens by itself may be given to any driver.
void register_drivers() {
  for (const LocalDriver& driver : drivers) {
    if (driver.add) driver.add();
#if GDAL_VERSION_NUM >= GDAL_COMPUTE_VERSION(3, 8, 0)
    const CPLErrorHandlerPusher quiet(CPLQuietErrorHandler);  // The plugin may not be installed.
    if (!driver.add) GDALRegisterPlugin(driver.name);
#endif
  }
  GDALRegister_MEM();
  OSRSetPROJEnableNetwork(FALSE);  // conda-forge turns it on, to fetch datum grids.
}

CPLHTTPResult* refuse_to_fetch(const char* /*url*/, CSLConstList /*options*/, GDALProgressFunc /*progress*/,
                               void* /*progress_data*/, CPLHTTPFetchWriteFunc /*write*/, void* /*write_data*/,
                               void* /*user_data*/) {
  auto* result = static_cast<CPLHTTPResult*>(CPLCalloc(1, sizeof(CPLHTTPResult)));
  result->nStatus = 1;
  result->pszErrBuf = CPLStrdup("only local files are opened");
  return result;
}

}  // namespace

std::span<const char* const> local_drivers(GeoData kind) {
  static const std::array names = {names_of(GeoData::raster), names_of(GeoData::vector)};
  return names.at(static_cast<int>(kind));
}

GdalSession::GdalSession() : outer_options_(CPLGetThreadLocalConfigOptions()) {
  static std::once_flag registered;
  std::call_once(registered, register_drivers);
  CPLPushErrorHandlerEx(&GdalSession::record, this);
  CPLHTTPPushFetchCallback(refuse_to_fetch, nullptr);
  // The network file systems open only the file of this name, and none has it.
  CPLSetThreadLocalConfigOption("CPL_VSIL_CURL_ALLOWED_FILENAME", "none");
  CPLSetThreadLocalConfigOption("GDAL_VRT_ENABLE_PYTHON", "NO");
  CPLSetThreadLocalConfigOption("GDAL_ERROR_ON_LIBJPEG_WARNING", "YES");  // Such as a file cut short.
  // xarray gives axes no attributes.
  CPLSetThreadLocalConfigOption("GDAL_NETCDF_IGNORE_XY_AXIS_NAME_CHECKS", "YES");
  // One big read would take a raw file that is cut short, and fill it out with zeros.
  CPLSetThreadLocalConfigOption("GDAL_ONE_BIG_READ", "NO");
  CPLSetThreadLocalConfigOption("GTIFF_REPORT_COMPD_CS", "YES");  // The heights' datum and unit.
}

GdalSession::~GdalSession() {
  CPLSetThreadLocalConfigOptions(outer_options_);
  CSLDestroy(outer_options_);
  CPLHTTPPopFetchCallback();
  CPLPopErrorHandler();
}

std::string GdalSession::cause() const { return system_error_ != 0 ? std::strerror(system_error_) : error_; }

void GdalSession::record(CPLErr severity, CPLErrorNum /*number*/, const char* message) {
  const int system_error = errno;
  const auto& session = *static_cast<const GdalSession*>(CPLGetErrorHandlerUserData());
  if (severity < CE_Failure) return;
  if (session.error_.empty()) session.error_ = message;
  std::ranges::replace(session.error_, '\n', ' ');
  if (session.system_error_ == 0) session.system_error_ = system_error;
}

}  // namespace scarp
