// EXR and PFM, through OpenImageIO. Their colours are linear light.
#include <fmt/core.h>

#include "scarp/core/files.hpp"
#include "scarp/core/pictures/raster_io.hpp"
#include "scarp/core/rasters/formats.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

Grid<float> read_channel(const fs::path& file, int channel) {
  RasterReader reader(file);
  const auto [width, height] = reader.header().size;
  const int count = channel + 1;
  require_room(reader.header().size, sizeof(float) * (count + 1));
  Grid<float> pixels({width * count, height});
  reader.read(count, count, pixels.values().data());
  if (count == 1) return pixels;
  Grid<float> samples({width, height});
  for (std::size_t i = 0; i < samples.size().area(); ++i)
    samples.values()[i] = pixels.values()[i * count + channel];
  return samples;
}

}  // namespace

Raster open_float_picture(const fs::path& file, const HeightFileOptions& /*options*/) {
  const RasterHeader header = RasterReader(file).header();
  // Without this, a file of a few bytes could cost gigabytes before its end was met. EXR's codecs have no
  // bound.
  if (extension_of(file) != ".exr" && header.size.area() > fs::file_size(file)) {
    refuse(fmt::format("it is truncated: {} bytes cannot hold its {}×{} samples", fs::file_size(file),
                       header.size.width, header.size.height));
  }
  Raster raster{.size = header.size, .is_linear = true};
  if (header.texts.contains(record_attribute))
    raster.record = parse_record(header.texts.at(record_attribute));
  for (const std::string& name : header.channel_names) {
    const int index = static_cast<int>(raster.bands.size());
    // A name may have a layer before it, as in "Composite.Combined.R".
    Band& band = raster.bands.emplace_back(
        described_band(whole_file_reader([=] { return read_channel(file, index); }),
                       {{"name", name}, {"colorinterp", name.substr(name.rfind('.') + 1)}}));
    band.white = 1;
    band.is_premultiplied = band.role == BandRole::alpha;
    // These are what OpenImageIO calls a channel with no name.
    if (name == "Y" || name == "I" || band.role != BandRole::value) band.title = "";
  }
  return raster;
}

}  // namespace scarp
