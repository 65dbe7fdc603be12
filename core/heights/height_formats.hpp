// Each format's own reader and writer. `height_file.cpp` picks one and does what they have in common.
// A reader's error gives the cause alone.
#pragma once

#include "scarp/core/height_file.hpp"

namespace scarp {

/// Where a raster lies on a map. The steps are signed, so a north-up raster has a negative `y_step`.
struct Placement {
  enum class Units { unstated, degrees, lengths };

  double x = 0;  ///< The outer corner of the first sample.
  double y = 0;
  double x_step = 1;
  double y_step = -1;
  Units units = Units::unstated;
  CellSize metres_per_step_unit;  ///< On the ground, for `lengths`.
  std::string crs;
};

/// What scarp records beside the samples, since no format has a place for all of it.
struct HeightNotes {
  Domain domain = Domain::plane;
  std::optional<CellSize> cell_size;
  std::optional<double> sea_level;
  double metres_per_unit = 1;
  std::optional<double> low;  ///< The heights that `low_level` and 65535 stand for in a 16-bit file.
  std::optional<double> high;
  int low_level = 0;  ///< 1 where level 0 marks the holes.

  void declare(Parameters& p);
};

inline constexpr const char* notes_attribute = "ScarpHeights";

HeightNotes notes_on(const Terrain& terrain);
std::string to_text(HeightNotes notes);
HeightNotes parse_notes(const std::string& text);

/// A length for both directions, or [east, north].
Codec<CellSize> cell_size_codec();

/// A file's content in the order stored.
struct StoredHeights {
  Size size;
  Grid<float> samples;  ///< May be empty if only the header was asked for.
  std::optional<Placement> placement;
  std::optional<HeightNotes> notes;
  std::optional<double> nodata;
  double scale = 1;  ///< height = offset + scale × sample
  double offset = 0;
  double metres_per_unit = 1;
};

enum class Wanted { header, samples };

/// Refuses a size past the limit, or one for which `bytes_per_sample` are not free.
void require_room(Size size, double bytes_per_sample);

[[noreturn]] void refuse_colour(int column, int row);

StoredHeights read_picture_heights(const std::filesystem::path& file, const HeightFileOptions&,
                                   Wanted wanted);
StoredHeights read_elevation(const std::filesystem::path& file, const HeightFileOptions&, Wanted wanted);
StoredHeights read_text_heights(const std::filesystem::path& file, const HeightFileOptions& options, Wanted);
StoredHeights read_npy(const std::filesystem::path& file, const HeightFileOptions&, Wanted wanted);
StoredHeights read_raw(const std::filesystem::path& file, const HeightFileOptions& options, Wanted wanted);

/// Sets the units of `placement` from an ESRI .prj file.
void apply_projection_file(const std::filesystem::path& file, Size size, Placement& placement);

using HeightWriter = void(const std::filesystem::path& file, const Terrain& terrain,
                          const std::string& description);
HeightWriter write_exr_heights, write_png_heights, write_geotiff, write_pfm, write_npy, write_raw, write_csv,
    write_esri_grid, write_obj, write_ply;

/// The nearest of the levels from `low_level` to 65535, which span `range`. A hole is 0.
std::uint16_t sixteen_bit_level(float height, HeightRange range, int low_level);

bool has_holes(const Terrain& terrain);

}  // namespace scarp
