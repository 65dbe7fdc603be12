#include "scarp/gen/fields/field.hpp"

#include <numbers>

#include "scarp/core/height_file.hpp"
#include "scarp/gen/maths/sphere.hpp"

namespace scarp {
namespace {

// Together these keep every lattice coordinate within a 32-bit integer.
constexpr int max_octaves = 20;
constexpr double max_frequency = 256;

}  // namespace

void Field::choose_defaults(const Value& /*table*/, std::optional<Domain> wished) {
  domain_ = wished.value_or(domain_);
}

void Field::declare_field(Parameters& p) {
  p.add("domain", domain_, domain_codec(), "Where the noise is sampled.");
  p.add("frequency", frequency_, takes::number(0.01, max_frequency),
        "Roughly how many of the largest forms span half the longer side, or the sphere's radius.");
  p.add("octaves", octaves_, takes::whole(1, max_octaves),
        "How many layers, each twice as fine as the last. Unset, as many as the raster can show.");
  p.add("hurst", hurst_, takes::number(0, 2),
        "Each octave is 2^-hurst as high as the last. Higher is smoother.");
}

void Field::declare_ridged_field(Parameters& p) {
  declare_field(p);
  p.add("ridged", ridged_, takes::on_off(),
        "Fold each octave into sharp ridges with smooth valleys between.");
}

Fractal Field::fractal(const Request& request) const {
  const Size size = request.size;
  const double around =
      request.region ? size.height * 360 / (request.region->north - request.region->south) : size.width;
  const double spacing = domain_ == Domain::sphere ? 2 * std::numbers::pi * frequency_ / around
                                                   : 2 * frequency_ / (std::max(size.width, size.height) - 1);
  // The finest octave keeps more than two samples to a unit of its lattice.
  int shown = 1;
  while (shown < max_octaves && spacing * (1 << shown) < 0.5) ++shown;
  return {octaves_.value_or(shown), hurst_, ridged_};
}

Terrain Field::sample(const Request& request, const std::function<void(Places&, int)>& row) const {
  const Size size = request.size;
  Terrain terrain = blank_terrain(size, domain_);
  const double step = frequency_ / (std::max(size.width, size.height) - 1);
  // The plane's x, or the x and y of the sphere's equator.
  std::vector<float> east(size.width);
  std::vector<float> beyond(size.width);
  for (int x = 0; x < size.width; ++x) {
    const portable::UnitVector longitude = longitude_of(x, size.width, request.region);
    east[x] = static_cast<float>(domain_ == Domain::sphere ? frequency_ * longitude.cos
                                                           : (2 * x + 1 - size.width) * step);
    beyond[x] = static_cast<float>(frequency_ * longitude.sin);
  }

  for_each_row(size.height, request.progress, [&](int y) {
    Places places(size.width);
    if (domain_ == Domain::sphere) {
      const portable::UnitVector latitude = latitude_of(y, size.height, request.region);
      const auto on_parallel = [radius = static_cast<float>(latitude.cos)](float at) { return radius * at; };
      std::ranges::transform(east, places.axis(0).begin(), on_parallel);
      std::ranges::transform(beyond, places.axis(1).begin(), on_parallel);
      places.fill(2, static_cast<float>(frequency_ * latitude.sin));
    } else {
      std::ranges::copy(east, places.axis(0).begin());
      places.fill(1, static_cast<float>((size.height - 1 - 2 * y) * step));
    }
    row(places, y);
    std::ranges::copy(places.heights(), terrain.heights.row(y).begin());
  });
  return terrain;
}

}  // namespace scarp
