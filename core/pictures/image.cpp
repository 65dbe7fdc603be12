#include "scarp/core/image.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "scarp/core/colour.hpp"
#include "scarp/core/error.hpp"
#include "scarp/core/files.hpp"
#include "scarp/core/limits.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/core/pictures/srgb.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

constexpr int max_webp_side = 16383;
constexpr double animation_bytes_per_pixel = 3;  // A GIF's byte, in its stream and in two copies.

RowSource linear_rows(const Image& image, int channels) {
  return [&image, channels](int y, void* samples) {
    auto* out = static_cast<float*>(samples);
    for (const Rgba& pixel : image.row(y)) {
      out = std::copy_n(std::array{pixel.red, pixel.green, pixel.blue, pixel.alpha}.data(), channels, out);
    }
  };
}

/// A pixel whose members hold a file's first `channels` samples, as linear and premultiplied light.
Rgba decoded(Rgba stored, int channels, bool is_linear) {
  if (channels < 3) stored = {stored.red, stored.red, stored.red, channels == 2 ? stored.green : 1};
  if (is_linear) return stored;
  const auto light = [&](float sample) { return srgb_to_linear(sample) * stored.alpha; };
  return {light(stored.red), light(stored.green), light(stored.blue), stored.alpha};
}

}  // namespace

ImageFormat image_format(const fs::path& file) {
  const std::string extension = extension_of(file);
  if (extension == ".png") return ImageFormat::png;
  if (extension == ".tif" || extension == ".tiff") return ImageFormat::tiff;
  if (extension == ".jpg" || extension == ".jpeg") return ImageFormat::jpeg;
  if (extension == ".webp") return ImageFormat::webp;
  if (extension == ".exr") return ImageFormat::exr;
  refuse(fmt::format("cannot write {}: a picture's name ends in .png, .tif, .jpg, .webp or .exr",
                     file.string()));
}

void require_image_fits(const fs::path& file, Size size) {
  if (extension_of(file) == ".webp" && std::max(size.width, size.height) > max_webp_side) {
    refuse(fmt::format("cannot write {}: WebP holds at most {} pixels a side", file.string(), max_webp_side));
  }
}

void require_animation_fits(const fs::path& file, Size size, int frames) {
  if (extension_of(file) != ".gif" && extension_of(file) != ".webp") {
    refuse(fmt::format("cannot write {}: an animation's name ends in .gif or .webp", file.string()));
  }
  require_image_fits(file, size);
  require_memory(animation_bytes_per_pixel * frames * static_cast<double>(size.area()),
                 fmt::format("an animation of {} frames of {}×{}", frames, size.width, size.height));
}

void write_image(const fs::path& file, const Image& image, const ImageOptions& options) {
  const ImageFormat format = image_format(file);
  require_image_fits(file, image.size());
  const bool has_alpha =
      format != ImageFormat::jpeg &&
      std::ranges::any_of(image.values(), [](const Rgba& pixel) { return pixel.alpha < 1; });
  RasterHeader header{image.size(), has_alpha ? 4 : 3};
  header.texts[description_attribute] = options.description;
  RowSource rows;
  if (format == ImageFormat::exr) {
    rows = linear_rows(image, header.channels);
  } else if (options.depth == BitDepth::sixteen &&
             (format == ImageFormat::png || format == ImageFormat::tiff)) {
    header.type = SampleType::uint16;
    rows = srgb_rows(image, header.type, header.channels, false);
  } else {
    header.type = SampleType::uint8;
    rows = srgb_rows(image, header.type, header.channels, options.dither);
  }
  write_raster(file, header, {options.dpi, options.quality, format != ImageFormat::exr},
               [&](int) { return rows; });
}

Image read_image(const fs::path& file) {
  return reading(file, [&] {
    RasterReader reader(file);
    const RasterHeader& header = reader.header();
    const std::string what = fmt::format("a {}×{} picture", header.size.width, header.size.height);
    if (std::max(header.size.width, header.size.height) > max_image_side) {
      refuse(fmt::format("{} is past the limit of {} pixels a side", what, max_image_side));
    }
    require_memory(static_cast<double>(header.size.area()) * sizeof(Rgba), what);
    Image image(header.size);
    const int channels = std::min(header.channels, 4);
    reader.read(channels, 4, &image(0, 0).red);
    parallel_for(image.height(), [&](int y) {
      for (Rgba& pixel : image.row(y)) pixel = decoded(pixel, channels, header.type == SampleType::float32);
    });
    return image;
  });
}

std::string read_description(const fs::path& file) {
  return reading(file, [&]() -> std::string {
    if (!is_raster_name(file)) return "";
    auto texts = RasterReader(file).header().texts;
    return texts[description_attribute];
  });
}

void write_animation(const fs::path& file, int frames, double frames_per_second,
                     const std::function<Image(int)>& frame, const std::string& description) {
  Image image = frame(0);
  require_animation_fits(file, image.size(), frames);
  RasterHeader header{image.size(), extension_of(file) == ".gif" ? 3 : 4, SampleType::uint8};
  header.texts[description_attribute] = description;
  write_raster(file, header, {.frames = frames, .frames_per_second = frames_per_second}, [&](int index) {
    if (index > 0) image = frame(index);
    if (image.size() != header.size) refuse("its frames differ in size");
    return srgb_rows(image, header.type, header.channels, false);
  });
}

Image resized(const Image& image, Size size) {
  if (size == image.size()) return image;
  Image result(size);
  resample(&image(0, 0).red, image.size(), &result(0, 0).red, size, 4);
  // Weights that sum to 1 only within rounding must not make an opaque picture translucent.
  for (Rgba& pixel : result.values()) {
    if (pixel.alpha > 0.99999f) pixel.alpha = 1;
  }
  return result;
}

}  // namespace scarp
