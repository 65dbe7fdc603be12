#include "scarp/gen/fields/field.hpp"

#include "scarp/core/height_file.hpp"
#include "scarp/gen/maths/tile.hpp"

namespace scarp {

void Field::choose_defaults(const Value& table, std::optional<Domain> wished) {
  const Value* tile = table.find("tile");
  domain_ = tile && *tile == Value(true) ? Domain::plane : wished.value_or(domain_);
}

void Field::declare_field(Parameters& p) {
  p.add("domain", domain_, domain_codec(), "Where the noise is sampled.");
  p.add("frequency", frequency_, takes::number(0.01, max_frequency),
        "Roughly how many of the largest forms span half the longer side, or the sphere's radius.");
  p.add("octaves", octaves_, takes::whole(1, max_octaves),
        "How many layers, each twice as fine as the last. Unset, as many as the raster can show.");
  p.add("hurst", hurst_, takes::number(0, 2),
        "Each octave is 2^-hurst as high as the last. Higher is smoother.");
  p.add("tile", tile_, takes::on_off(), "Make a plane's opposite edges match.");
}

void Field::settle(const Value& table, const Request& /*request*/) {
  if (tile_ && domain_ == Domain::sphere)
    refuse_key(table, "tile", "a sphere has no edges, so it cannot tile");
}

void Field::declare_ridged_field(Parameters& p) {
  declare_field(p);
  p.add("ridged", ridged_, takes::on_off(),
        "Fold each octave into sharp ridges with smooth valleys between.");
}

Sampling Field::sampling(const Request& request) const {
  return {{.size = request.size, .tile = is_on_torus(), .region = request.region}, domain_, frequency_};
}

Fractal Field::fractal(const Request& request) const {
  return {octaves_.value_or(sampling(request).shown_octaves()), hurst_, ridged_};
}

Terrain Field::sample(const Request& request, const std::function<void(Places&, int)>& row) const {
  Terrain terrain = blank_terrain(request.size, domain_);
  const Sampling ground = sampling(request);
  for_each_row(request.size.height, request.progress, [&](int y) {
    Places places = ground.row(y);
    row(places, y);
    std::ranges::copy(places.heights(), terrain.heights.row(y).begin());
  });
  if (tile_) close_seams(terrain.heights);
  return terrain;
}

}  // namespace scarp
