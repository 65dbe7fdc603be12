// Pictures in memory and in files.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "scarp/core/grid.hpp"

namespace scarp {

struct Rgba {
  float red = 0;
  float green = 0;
  float blue = 0;
  float alpha = 1;

  bool operator==(const Rgba&) const = default;
};

/// Linear light with sRGB primaries, premultiplied by alpha.
using Image = Grid<Rgba>;

enum class ImageFormat { png, tiff, jpeg, webp, exr };

/// The format that a file's extension asks for. Refuses any other, listing these.
ImageFormat image_format(const std::filesystem::path& file);

enum class BitDepth { eight, sixteen };

struct ImageOptions {
  BitDepth depth = BitDepth::eight;  ///< For PNG and TIFF. EXR is 32-bit float; JPEG and WebP are 8-bit.
  bool dither = true;                ///< For 8 bits. Black, white and other exact levels stay exact.
  std::optional<double> dpi;
  int quality = 92;         ///< For JPEG and WebP, 1…100.
  std::string description;  ///< ASCII; stored where the format has room.
};

/// Writes whole or not at all, and the same bytes for the same arguments. EXR keeps linear values as they
/// are. The other formats are clamped to 0…1 and encoded as sRGB. Alpha is stored only if some pixel is
/// not opaque; JPEG is laid over white.
void write_image(const std::filesystem::path& file, const Image& image, const ImageOptions& options = {});

/// Reads a picture back into linear, premultiplied light.
Image read_image(const std::filesystem::path& file);

/// The description stored in a picture or height file; empty if there is none.
std::string read_description(const std::filesystem::path& file);

/// Writes a looping GIF, which is opaque, or WebP, asking for one frame at a time.
void write_animation(const std::filesystem::path& file, int frames, double frames_per_second,
                     const std::function<Image(int frame)>& frame, const std::string& description = "");

/// Each refuses a size that the format or the memory cannot hold, so that long work is not lost.
void require_image_fits(const std::filesystem::path& file, Size size);
void require_animation_fits(const std::filesystem::path& file, Size size, int frames);

/// Resamples in linear light with a filter that does not ring.
Image resized(const Image& image, Size size);

}  // namespace scarp
