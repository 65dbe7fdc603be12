// Terrain in files: pictures, elevation formats, matrices of numbers, raw samples and meshes.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <variant>

#include "scarp/core/image.hpp"
#include "scarp/core/parameters.hpp"
#include "scarp/core/terrain.hpp"

namespace scarp {

enum class ByteOrder { little, big };
enum class Holes { keep, fill };

/// The sides of a matrix of numbers that hold labels and not heights.
enum class Labels { none, top, left, both };

/// How web maps pack a height into a pixel's red, green and blue.
enum class HeightEncoding { terrain_rgb, terrarium };

/// A band's number, from 1, or its name.
using BandChoice = std::variant<int, std::string>;

/// "plane" or "sphere".
Codec<Domain> domain_codec();

/// What a file does not say about itself, or says wrongly.
struct HeightFileOptions {
  std::optional<Size> raw_size;
  ByteOrder byte_order = ByteOrder::little;
  std::optional<Labels> labels;
  std::optional<double> nodata;
  Holes holes = Holes::keep;
  double height_scale = 1;
  std::optional<CellSize> cell_size;
  std::optional<Domain> domain;
  std::optional<BandChoice> band;
  std::optional<HeightEncoding> encoding;
  std::optional<std::string> height_unit;  ///< A length, such as "m" or "ft".
  bool takes_luma = false;                 ///< A colour picture gives its lightness, and is not refused.

  void declare(Parameters& p);
};

struct HeightFileInfo {
  Size size;
  Domain domain = Domain::plane;
  int bands = 1;      ///< How many surfaces it holds, of which `band` picks one.
  double aspect = 1;  ///< The ground's width over its height.
  std::optional<Georeference> place;
};

/// The longer side, which keeps a terrain's shape, or both sides.
using TerrainSize = std::variant<int, Size>;

/// N or "WxH".
Codec<TerrainSize> terrain_size_codec();

/// What `size` makes of a rectangle with these proportions.
Size fitted_size(const TerrainSize& size, double width, double height);

/// A crop that passes a cell's edge by less than this part of a cell does not take that cell in.
inline constexpr double crop_tolerance = 1e-3;

/// The part of a terrain to take, and how finely.
struct HeightWindow {
  std::optional<Extent> crop;  ///< In the terrain's own coordinates. Each cell that it touches is taken.
  std::optional<TerrainSize> size;

  void declare(Parameters& p);
};

/// How a mesh departs from the heights.
struct MeshOptions {
  /// The furthest that any sample may lie from the mesh, in the heights' unit. Unset, an OBJ or PLY keeps
  /// every sample, and an STL or glTF takes a thousandth of the relief.
  std::optional<double> max_error;
  double exaggeration = 1;
  double print_size = 150;      ///< An STL's longest level side, in millimetres.
  double base = 3;              ///< The millimetres under an STL's lowest point.
  std::optional<double> floor;  ///< The height under which an STL's base starts. Unset, its lowest.
  Point corner;  ///< Of a piece of a plane: its south-west sample's cells east and north of the whole's.
};

/// What a format may take besides the terrain.
struct HeightOutput {
  std::string description;  ///< ASCII.
  std::optional<HeightRange>
      range;                        ///< What 16 bits span; heights beyond it are clamped. Unset, all of them.
  std::optional<std::string> unit;  ///< Of samples that are not heights.
  MeshOptions mesh;
  bool reserves_void = false;      ///< Keeps level 0 of 16 bits for holes, even if this piece has none.
  const Image* colours = nullptr;  ///< For glTF: the ground from above, at any size.
  /// For glTF: one at each sample, where other ground joins on. Unset, they follow from the triangles.
  const Grid<std::array<float, 3>>* normals = nullptr;
};

/// Whether the extension is a usual one for heights. The file need not exist.
bool has_height_extension(const std::filesystem::path& file);

/// Reads no more than the header, where the format has one. Refuses a size past the limits.
HeightFileInfo probe_height_file(const std::filesystem::path& file, const HeightFileOptions& options = {});

/// North-up and in the file's own units. At least one sample has a height; the others are NaN.
Terrain read_height_file(const std::filesystem::path& file, const HeightFileOptions& options = {});

/// As those two, for tiles of one map, joined on the grid of the finest. Where they overlap the later one
/// shows. Only the samples that `window` needs are read, so the files may be of any size.
HeightFileInfo probe_height_files(std::span<const std::filesystem::path> files,
                                  const HeightFileOptions& options = {}, const HeightWindow& window = {});
Terrain read_height_files(std::span<const std::filesystem::path> files, const HeightFileOptions& options = {},
                          const HeightWindow& window = {});

/// The same for an array, which is read as a file of those samples would be.
HeightFileInfo probe_height_array(const RasterArray& array, const HeightFileOptions& options = {},
                                  const HeightWindow& window = {});
Terrain read_height_array(const RasterArray& array, const HeightFileOptions& options = {},
                          const HeightWindow& window = {});

/// The same for a terrain in memory. Its tilings and layers are left behind.
Terrain windowed(const Terrain& terrain, const HeightWindow& window);

/// The size that this gives a plane with no place or cell size.
Size windowed_size(Size plane, const HeightWindow& window);

/// Refuses a name that `write_height_file` has no format for, so that long work is not lost.
void require_height_output(const std::filesystem::path& file);

/// Writes the format of the file's extension, whole or not at all. The place, units, cell size, sea level
/// and `description` (ASCII) are stored where the format has room, and read back. A placed PNG or ESRI grid
/// gets side files.
void write_height_file(const std::filesystem::path& file, const Terrain& terrain,
                       const std::string& description = {});

/// As `write_height_file`, with more say.
void export_terrain(const std::filesystem::path& file, const Terrain& terrain, const HeightOutput& output);

}  // namespace scarp
