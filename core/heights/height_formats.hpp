// Each format's own reader and writer, and the table that picks one. A reader's error gives the cause alone.
#pragma once

#include <cstdint>
#include <functional>

#include "scarp/core/height_file.hpp"
#include "scarp/core/heights/height_record.hpp"

namespace scarp {

/// A rectangle of a raster's samples.
struct SampleWindow {
  int left = 0;
  int top = 0;
  Size size;

  bool operator==(const SampleWindow&) const = default;
};

using SampleReader = std::function<Grid<float>(SampleWindow)>;

/// An open file, as it is stored. Its samples are read only when they are asked for.
struct StoredHeights {
  Size size;
  SampleReader read;  ///< It may hold a `GdalSession`, so have one file open at a time.
  /// Its `x_step` is negative if the first column is the east, and its `y_step` if the first row is the
  /// south.
  std::optional<Georeference> place;
  std::optional<HeightRecord> record;
  std::optional<double> nodata;
  double scale = 1;  ///< height = offset + scale × sample
  double offset = 0;
  std::optional<double> metres_per_unit;
  int bands = 1;
  std::vector<std::string> notes;
  /// Turns this into the file's coarsest overview that is at most that many times coarser, if it has one.
  std::function<void(StoredHeights&, double reduction)> coarsen;
};

/// Opens a file of any format.
StoredHeights open_heights(const std::filesystem::path& file, const HeightFileOptions& options);

/// For a format that must be read whole. `load` is called when the first window is asked for.
SampleReader whole_file_reader(std::function<Grid<float>()> load);

/// Refuses a size past the limit, or one for which `bytes_per_sample` are not free.
void require_room(Size size, double bytes_per_sample);

/// The nearest float. A number beyond any float becomes a hole.
float to_sample(double number);

using HeightOpener = StoredHeights(const std::filesystem::path& file, const HeightFileOptions& options);
HeightOpener open_gdal_raster, open_srtm_tile, open_picture_heights, open_pgm, open_text_heights, open_npy,
    open_raw;

using HeightWriter = void(const std::filesystem::path& file, const Terrain& terrain,
                          const HeightOutput& output);
HeightWriter write_exr_heights, write_png_heights, write_geotiff, write_pfm, write_npy, write_raw, write_r32,
    write_csv, write_esri_grid;

/// The nearest of the levels from `low_level` to 65535, which span `range`. A hole is 0.
std::uint16_t sixteen_bit_level(float height, HeightRange range, int low_level);

bool has_holes(const Terrain& terrain);

}  // namespace scarp
