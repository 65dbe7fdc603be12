// Heights as grey pictures. They are the stored samples: no gamma or colour profile applies.
#include <algorithm>

#include "scarp/core/heights/side_files.hpp"
#include "scarp/core/pictures/raster_io.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

void write_grey(const fs::path& file, const Terrain& terrain, SampleType type, const HeightRecord& record,
                const std::string& description, const RowSource& rows) {
  const RasterHeader header{terrain.heights.size(),
                            1,
                            type,
                            {{description_attribute, description}, {record_attribute, to_text(record)}}};
  write_raster(file, header, {}, [&](int) { return rows; });
}

}  // namespace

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
  record.low_level = output.reserves_void || has_holes(terrain) ? 1 : 0;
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
