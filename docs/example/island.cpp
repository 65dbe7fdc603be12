#include <iostream>
#include <scarp/core/height_file.hpp>
#include <scarp/core/toml.hpp>
#include <scarp/render/render.hpp>

int main() try {
  const scarp::Value settings = scarp::parse_toml(R"(
    terrain = { algorithm = "spectral", seed = 7, filters = ["island"] }
    water.coverage = 0.5
  )");
  scarp::Scene scene = scarp::read_scene(settings, scarp::Quality::draft);
  scene.sun.elevation = 18;

  const scarp::Terrain terrain = scene.terrain.generate();
  scarp::write_height_file("island.tif", terrain);
  scarp::save(scarp::render(scene, terrain), scene, "island.png");
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
