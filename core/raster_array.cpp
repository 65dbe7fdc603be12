#include "scarp/core/raster_array.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scarp/core/files.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/core/rasters/raster.hpp"

namespace scarp {
namespace {

Value value_of(const HeldArray& array) {
  Value value(array.digest);
  value.origin.array = array.samples;
  return value;
}

/// Of its values and not its stored samples, so that it is also the digest of a file of them.
std::string digest_of(const Raster& raster) {
  std::vector<Grid<float>> bands;
  for (const Band& band : raster.bands) {
    bands.push_back(band.samples({0, 0, raster.size}));
    band.unpack(bands.back().values(), band.is_depth ? -1 : 1);
  }
  return array_digest(bands, raster.transform.has_value());
}

}  // namespace

Value array_value(RasterArray array) {
  if (array.bands.empty() || array.bands.front().empty()) refuse("the array holds no samples");
  if (std::ranges::count(array.bands, array.bands.front().size(), &Grid<float>::size) !=
      std::ssize(array.bands))
    refuse("the array's bands differ in size");
  if (std::ranges::count(array.masks, array.bands.front().size(), &Grid<float>::size) !=
      std::ssize(array.masks))
    refuse("the array's masks differ in size from its bands");
  std::string digest = reading_named("the array", [&] { return digest_of(open_raster(array)); });
  return value_of({std::make_shared<RasterArray>(std::move(array)), std::move(digest)});
}

Codec<HeldArray> array_codec(std::string table) {
  return {
      {"an array, from Python or C++"},
      [table = std::move(table)](const Value& value) -> std::optional<HeldArray> {
        const auto* digest = value.as<std::string>();
        if (!digest) return std::nullopt;
        if (value.origin.array) return HeldArray{value.origin.array, *digest};
        refuse(fmt::format(
            "{0}{1}.array is only the digest of an array that was in a program's memory ({2:.40}). Save the "
            "array to a file, and name that as {1}.file in its place.",
            value.origin.prefix(), table, *digest));
      },
      value_of};
}

}  // namespace scarp
