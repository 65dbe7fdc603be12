// Overlays, from their files onto a terrain that circles the Earth. The first byte picks the kind.
#include "scarp/core/features/features.hpp"

#include "scarp/tests/fuzz/harness.hpp"
#include "scarp/tests/fuzz/input_file.hpp"

void scarp::fuzz::exercise(std::string_view input) {
  if (input.empty()) return;
  constexpr std::array extensions = {".csv", ".geojson", ".gpx", ".kml"};
  const auto choice = static_cast<unsigned char>(input[0] - '0');
  const InputFile file(extensions[choice % extensions.size()], input.substr(1));
  static const MapFrame frame({-180, 90, 10, 10, "EPSG:4326", true}, {36, 18});
  promise(!read_features(file.path(), {.field = "name", .join = choice >= extensions.size()}, frame)
               .features.empty());
}
