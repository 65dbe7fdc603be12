// Every key's decoder, and that a resolved scene reads back to itself.
#include "scarp/render/scene.hpp"

#include "scarp/core/toml.hpp"
#include "scarp/tests/fuzz/harness.hpp"

void scarp::fuzz::exercise(std::string_view input) {
  // Paths and PROJ strings would reach outside the input.
  if (input.find_first_of("/\\") != std::string_view::npos || input.find("proj=") != std::string_view::npos)
    return;
  const std::string resolved = to_toml(write_scene(read_scene(parse_toml(input))));
  promise(resolved == accepted([&] { return to_toml(write_scene(read_scene(parse_toml(resolved)))); }));
}
