// Whole files whose parsers are ours, through placement, hole filling and resampling. The first byte picks
// the kind.
#include <cmath>

#include "scarp/core/height_file.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/tests/fuzz/harness.hpp"
#include "scarp/tests/fuzz/input_file.hpp"

void scarp::fuzz::exercise(std::string_view input) {
  if (input.empty()) return;
  constexpr std::array extensions = {".asc", ".raw", ".svg", ".obj", ".gif",
                                     ".npy", ".xyz", ".pgm", ".pdf", ".glb"};
  const std::size_t kind = static_cast<unsigned char>(input[0] - '0') % extensions.size();
  const InputFile file(extensions[kind], input.substr(1));
  if (!has_height_extension(file.path())) {
    read_provenance(file.path());
    return;
  }
  const HeightFileOptions options{.raw_size = Size{3, 2}, .holes = Holes::fill};
  const Terrain terrain = read_height_file(file.path(), options);
  promise(probe_height_file(file.path(), options).size == terrain.heights.size());
  for (const float height : terrain.heights.values()) promise(std::isfinite(height));
}
