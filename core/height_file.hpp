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

  void declare(Parameters& p);
};

struct HeightFileInfo {
  Size size;
  Domain domain = Domain::plane;
};

/// Whether the extension is one that `read_height_file` takes. The file need not exist.
bool has_height_extension(const std::filesystem::path& file);

/// Reads no more than the header, where the format has one. Refuses a size past the limits.
HeightFileInfo probe_height_file(const std::filesystem::path& file, const HeightFileOptions& options = {});

/// North-up and in the file's own units. At least one sample has a height; the others are NaN.
Terrain read_height_file(const std::filesystem::path& file, const HeightFileOptions& options = {});

/// Refuses a name that `write_height_file` has no format for, so that long work is not lost.
void require_height_output(const std::filesystem::path& file);

/// Writes the format of the file's extension, whole or not at all. The domain, cell size, sea level and
/// `description` (ASCII) are stored where the format has room, and read back.
void write_height_file(const std::filesystem::path& file, const Terrain& terrain,
                       const std::string& description = {});

}  // namespace scarp
