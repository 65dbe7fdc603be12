#include <cmath>
#include <limits>

#include "scarp/core/geo/geotag.hpp"
#include "scarp/core/heights/height_formats.hpp"
#include "scarp/core/heights/placement.hpp"
#include "scarp/core/heights/side_files.hpp"
#include "scarp/core/pictures/raster_io.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

void write_placed(const fs::path& file, const Terrain& terrain,
                  const std::function<void(const fs::path&)>& write) {
  const auto place = written_place(terrain);
  if (image_format(file) != ImageFormat::tiff || !place) {
    write(file);
    return place_picture(file, terrain);
  }
  write_geotagged(file, *place, write);
}

template <class Sample>
void encode_row(std::span<const std::array<float, 3>> normals, void* row) {
  auto* next = static_cast<Sample*>(row);
  for (const auto& normal : normals) {
    for (const float component : normal) {
      const float share = (component + 1) / 2;
      if constexpr (std::is_integral_v<Sample>) {
        *next++ = static_cast<Sample>(std::lround(share * std::numeric_limits<Sample>::max()));
      } else {
        *next++ = share;
      }
    }
  }
}

}  // namespace

void write_ground_picture(const fs::path& file, const Image& picture, const Terrain& terrain,
                          const std::string& description) {
  write_placed(file, terrain, [&](const fs::path& path) {
    write_image(path, picture, {.dither = false, .description = description});
  });
}

void write_normal_map(const fs::path& file, const Grid<std::array<float, 3>>& normals, const Terrain& terrain,
                      const std::string& description) {
  const ImageFormat format = image_format(file);
  RasterHeader header{normals.size(), 3, SampleType::uint16, {{description_attribute, description}}};
  auto* encode = encode_row<std::uint16_t>;
  if (format == ImageFormat::exr) {
    header.type = SampleType::float32;
    encode = encode_row<float>;
  } else if (format == ImageFormat::jpeg || format == ImageFormat::webp) {
    header.type = SampleType::uint8;
    encode = encode_row<std::uint8_t>;
  }
  RowSource rows = [&](int y, void* row) { encode(normals.row(y), row); };
  write_placed(file, terrain,
               [&](const fs::path& path) { write_raster(path, header, {}, [&](int) { return rows; }); });
}

}  // namespace scarp
