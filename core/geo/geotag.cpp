#include "scarp/core/geo/geotag.hpp"

#include <array>

#include "scarp/core/error.hpp"
#include "scarp/core/files.hpp"
#include "scarp/core/geo/crs.hpp"

namespace scarp {

void geotag(const std::filesystem::path& tiff, const Georeference& place) {
  const GdalSession session;
  DatasetHandle dataset(GDALOpen(tiff.c_str(), GA_Update));
  std::array affine = {place.west, place.x_step, 0., place.north, 0., -place.y_step};
  if (dataset) GDALSetGeoTransform(dataset.get(), affine.data());
  if (dataset && !place.crs.empty())
    GDALSetSpatialRef(dataset.get(), horizontal(parse_crs(place.crs).get()).get());
  const bool was_open = dataset != nullptr;
  dataset.reset();
  if (!was_open || session.failed()) fail(session.cause());
}

void write_geotagged(const std::filesystem::path& file, const Georeference& place,
                     const std::function<void(const std::filesystem::path&)>& write) {
  write_with_overflow(file, [&](const std::filesystem::path& tiff) {
    write(tiff);
    geotag(tiff, place);
  });
}

void write_with_overflow(const std::filesystem::path& file,
                         const std::function<void(const std::filesystem::path&)>& write) {
  const std::filesystem::path auxiliary = file.native() + ".aux.xml";
  std::string overflow;
  write_atomically(file, [&](const std::filesystem::path& temporary) {
    const std::filesystem::path side = temporary.native() + ".aux.xml";
    try {
      write(temporary);
    } catch (...) {
      std::filesystem::remove(side);
      throw;
    }
    if (std::filesystem::exists(side)) overflow = read_file(side);
    std::filesystem::remove(side);
  });
  if (overflow.empty()) return;
  write_file(auxiliary, overflow);
  copy_permissions(file, auxiliary);
}

}  // namespace scarp
