// The one door to OpenImageIO's readers and writers, for pictures and heights alike.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scarp/core/grid.hpp"

namespace scarp {

enum class SampleType { uint8, uint16, float32 };

struct RasterHeader {
  Size size;
  int channels = 1;  ///< Grey or RGB, then alpha if the count is even. Only EXR's alpha is premultiplied.
  SampleType type = SampleType::float32;
  std::map<std::string, std::string> texts;  ///< Attributes by OpenImageIO's names.
  std::vector<std::string> channel_names;    ///< As read.
};

inline constexpr const char* description_attribute = "ImageDescription";

/// Whether `RasterReader` takes this file's extension.
bool is_raster_name(const std::filesystem::path& file);

/// Errors give the cause alone; the caller names the file.
class RasterReader {
 public:
  explicit RasterReader(const std::filesystem::path& file);
  ~RasterReader();

  const RasterHeader& header() const { return header_; }

  /// The first `channels` of each pixel, `stride` floats apart. Whole-number samples come scaled to 0…1.
  void read(int channels, int stride, float* samples);

 private:
  struct Source;
  std::unique_ptr<Source> source_;
  RasterHeader header_;
};

struct RasterEncoding {
  std::optional<double> dpi;
  int quality = 92;
  bool srgb = false;
  int frames = 1;
  double frames_per_second = 0;
};

/// Fills one row with interleaved samples of the header's type. Called from several threads.
using RowSource = std::function<void(int row, void* samples)>;

/// Writes whole or not at all, asking `frame` for the rows of each frame in turn.
void write_raster(const std::filesystem::path& file, const RasterHeader& header,
                  const RasterEncoding& encoding, const std::function<RowSource(int frame)>& frame);

/// Resamples interleaved float channels with a filter that has no negative lobe.
void resample(const float* from, Size from_size, float* to, Size to_size, int channels);

}  // namespace scarp
