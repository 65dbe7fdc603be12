#include "scarp/core/geo/geotag.hpp"

#include <array>

#include "scarp/core/error.hpp"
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

}  // namespace scarp
