// A file or an array of any kind, as bands with their meaning and a place. Heights and drapes are both read
// from this. An error gives the cause alone; the caller names the source.
#pragma once

#include <cmath>
#include <filesystem>
#include <functional>

#include "scarp/core/height_file.hpp"
#include "scarp/core/raster_array.hpp"
#include "scarp/core/rasters/height_record.hpp"

namespace scarp {

/// A rectangle of a raster's samples.
struct SampleWindow {
  int left = 0;
  int top = 0;
  Size size;

  bool operator==(const SampleWindow&) const = default;
};

using SampleReader = std::function<Grid<float>(SampleWindow)>;

enum class BandRole { value, red, green, blue, alpha };

struct Band {
  SampleReader read;  ///< The samples as they are stored. It may hold a `GdalSession`, so open one at a time.
  SampleReader mask;  ///< 0 at a hole. May be empty.
  std::string name;   ///< By which it is chosen.
  std::string title;
  std::string unit;
  std::string type;  ///< Of the stored samples, as NumPy has it: "u2", "f4".
  BandRole role = BandRole::value;
  std::vector<float> nodata;
  Bounds valid{-INFINITY, INFINITY};
  float blanked = 0;  ///< What a NaN held, where another library has put NaN for NoData.
  double scale = 1;   ///< value = offset + scale × sample
  double offset = 0;
  std::optional<double> white;  ///< The value of full brightness or opacity, where the source settles it.
  Palette palette;
  bool is_depth = false;
  bool is_premultiplied = false;  ///< Of an alpha: the colours are already multiplied by it.

  /// Puts NaN in the holes among the stored samples of a window.
  void mark_holes(Grid<float>& samples, SampleWindow window) const;

  /// Stored samples, with NaN in the holes.
  Grid<float> samples(SampleWindow window) const;

  /// Turns stored samples into values, times `factor`.
  void unpack(std::span<float> samples, double factor = 1) const;
};

/// The one place where a band's attributes get their meaning, whichever library has read them.
Band described_band(SampleReader read, const Attributes& attributes = {});

/// The attributes that still hold when they are found among the tags of another format than netCDF.
inline constexpr std::array copied_tags = {"units", "long_name", "positive", "standard_name"};

/// The attribute's text; empty if it is not there.
std::string attribute(const Attributes& attributes, const std::string& name);

/// The numbers in a list such as "{0, 100}".
std::vector<double> numbers_in(std::string_view text);

struct Raster {
  Size size;
  std::vector<Band> bands;
  std::optional<GeoTransform> transform;
  std::vector<ControlPoint> control_points;  ///< They count only with no transform.
  std::string crs;                           ///< WKT, or empty.
  bool is_in_metres = false;                 ///< Its x and y are, though it has no coordinate system.
  std::string unread_place;                  ///< How it is placed, if that is a way that scarp cannot follow.
  std::optional<HeightRecord> record;
  bool is_series = false;              ///< Its bands are times or levels, and so no colours.
  bool is_linear = false;              ///< Its colours are linear light, and not sRGB.
  std::vector<std::string> variables;  ///< Of a file with several, of which this is one.
  std::vector<std::string> notes;
  /// The size and bands of the coarsest overview that is at most that many times coarser, if it has one.
  std::function<std::optional<Raster>(double reduction)> overview;

  /// Becomes that overview. The place stays in the samples of the whole.
  void coarsen(double reduction);
};

/// Each has at least one sample. If it has a transform, its first row is the north and its first column the
/// west, as nearly as any rotation allows. Samples are read only on demand, so `array` must outlast the
/// result.
Raster open_raster(const std::filesystem::path& file, const HeightFileOptions& options);
Raster open_raster(const RasterArray& array);

/// The indices of the red, green and blue bands, if it has all three.
std::optional<std::array<int, 3>> colour_bands(const std::vector<Band>& bands);

/// That of the alpha, if it has one beside other bands.
std::optional<int> alpha_band(const std::vector<Band>& bands);

/// Stored samples with no holes: NoData says nothing of one colour or of an alpha alone.
Grid<float> read_levels(const Band& band, SampleWindow window);

/// Those of red, green and blue, with NaN where all three have a hole.
std::array<Grid<float>, 3> read_colours(const std::array<Band, 3>& bands, SampleWindow window);

/// A band with a palette as red, green, blue and alpha.
std::vector<Band> palette_bands(const Band& indices);

/// The index of the band that the user named. Refuses one that is not there, and lists those that are.
int find_band(const std::vector<std::string>& names, const BandChoice& choice);

/// The index of the first name that means heights, such as "elevation".
std::optional<int> band_named_as_heights(const std::vector<std::string>& names);

/// "1 (elevation), 2 (error)".
std::string list_bands(const std::vector<std::string>& names);

/// How many rows of this width to read at a time. It is a multiple of the usual side of a file's own tiles.
int strip_rows(int width);

/// Refuses a size past the limit, or one for which `bytes_per_sample` are not free.
void require_room(Size size, double bytes_per_sample);

/// The nearest float. A number beyond any float becomes a hole.
float to_sample(double number);

}  // namespace scarp
