#pragma once

#include <memory>

#include "scarp/core/geo/local_dataset.hpp"
#include "scarp/core/rasters/formats.hpp"

namespace scarp {

/// An open dataset as a raster, whose bands keep it open.
Raster raster_in(const std::shared_ptr<LocalDataset>& dataset);

/// The variable that `options` choose, placed by its coordinates.
Raster open_netcdf(const std::filesystem::path& file, const HeightFileOptions& options);

std::vector<GDAL_GCP> gdal_points(const std::vector<ControlPoint>& points);

/// Takes the coordinate system from a .prj beside `file`, if the raster has none yet, and with it the
/// samples' unit. GDAL looks for one only with some formats.
void apply_projection_file(const std::filesystem::path& file, Raster& raster);

/// Refuses an ENVI or classic netCDF file that is shorter than its header says. Their drivers take the
/// missing part for zeros; the others report it.
void refuse_if_cut_short(const std::filesystem::path& file, const LocalDataset& dataset);

}  // namespace scarp
