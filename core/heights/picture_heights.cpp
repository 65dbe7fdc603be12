// Heights as grey pictures. They are the stored samples: no gamma or colour profile applies.
#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "scarp/core/files.hpp"
#include "scarp/core/heights/channels.hpp"
#include "scarp/core/heights/side_files.hpp"
#include "scarp/core/pictures/raster_io.hpp"
#include "scarp/core/text_fields.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

/// `name` may have a layer before it, as in "Composite.Combined.R".
ChannelRole role_of(const std::string& name) {
  const std::string last = lower_case(name.substr(name.rfind('.') + 1));
  if (last == "a" || last == "alpha") return ChannelRole::alpha;
  return last == "r" || last == "g" || last == "b" ? ChannelRole::colour : ChannelRole::value;
}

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

void write_grey(const fs::path& file, const Terrain& terrain, SampleType type, const HeightRecord& record,
                const std::string& description, const RowSource& rows) {
  const RasterHeader header{terrain.heights.size(),
                            1,
                            type,
                            {{description_attribute, description}, {record_attribute, to_text(record)}}};
  write_raster(file, header, {}, [&](int) { return rows; });
}

}  // namespace

StoredHeights open_picture_heights(const fs::path& file, const HeightFileOptions& options) {
  const RasterHeader header = RasterReader(file).header();
  // Without this, a file of a few bytes could cost gigabytes before its end was met. EXR's codecs have no
  // bound.
  if (extension_of(file) != ".exr" && header.size.area() > fs::file_size(file)) {
    refuse(fmt::format("it is truncated: {} bytes cannot hold its {}×{} samples", fs::file_size(file),
                       header.size.width, header.size.height));
  }
  StoredHeights stored{header.size};
  if (header.texts.contains(record_attribute))
    stored.record = parse_record(header.texts.at(record_attribute));
  std::vector<FileChannel> channels;
  for (const std::string& name : header.channel_names) {
    const int index = static_cast<int>(channels.size());
    channels.push_back({name, role_of(name), whole_file_reader([=] { return read_channel(file, index); })});
  }
  choose_channel(channels, options, stored);
  return stored;
}

void write_exr_heights(const fs::path& file, const Terrain& terrain, const HeightOutput& output) {
  write_grey(
      file, terrain, SampleType::float32, record_of(terrain), output.description,
      [&](int y, void* samples) { std::ranges::copy(terrain.heights.row(y), static_cast<float*>(samples)); });
}

void write_png_heights(const fs::path& file, const Terrain& terrain, const HeightOutput& output) {
  const HeightRange range = output.range ? *output.range : height_range(terrain.heights);
  HeightRecord record = record_of(terrain);
  record.low = range.min;
  record.high = range.max;
  record.low_level = has_holes(terrain) ? 1 : 0;
  write_grey(file, terrain, SampleType::uint16, record, output.description, [&](int y, void* samples) {
    std::ranges::transform(terrain.heights.row(y), static_cast<std::uint16_t*>(samples),
                           [&](float height) { return sixteen_bit_level(height, range, record.low_level); });
  });
  const double step = range.span() / (UINT16_MAX - record.low_level);
  place_picture(file, terrain,
                BandMeaning{unit_label(terrain, output), step, range.min - step * record.low_level,
                            record.low_level == 1});
}

}  // namespace scarp
