// Each format's own opener, and what they share. An opener gives the raster as it is stored.
#pragma once

#include "scarp/core/rasters/raster.hpp"

namespace scarp {

using RasterOpener = Raster(const std::filesystem::path& file, const HeightFileOptions& options);
RasterOpener open_gdal_raster, open_srtm_tile, open_float_picture, open_netpbm, open_text_raster, open_npy,
    open_raw;

/// For a format that must be read whole. `load` is called when the first window is asked for.
SampleReader whole_file_reader(std::function<Grid<float>()> load);

/// It shares the samples, which must outlast it.
SampleReader grid_reader(const Grid<float>& samples);

/// Gives three or four bands the roles of red, green, blue and alpha.
void name_as_colours(std::vector<Band>& bands);

/// Swaps the rows with the columns, and keeps each sample in its place.
void transpose(Raster& raster);

/// Reverses the order of the columns, of the rows or of both, and likewise.
void flip(Raster& raster, bool columns, bool rows);

/// Makes a column at each of these rising places among the stored ones, if there are any. It is interpolated,
/// except beside a hole and among classes, where the nearer is taken.
void resample_columns(Raster& raster, const std::vector<double>& places);

}  // namespace scarp
