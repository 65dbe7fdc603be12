// Placed terrains, and ways to read the marks on their pictures.
#pragma once

#include <string>
#include <vector>

#include "scarp/core/files.hpp"
#include "scarp/render/marks/mark.hpp"
#include "scarp/tests/render/stage.hpp"

namespace scarp::test {

/// In UTM zone 32, where 9° E 45° N is at (500000, 4982950.4). It is 3 km square, and rises 300 m to the
/// east.
inline Terrain surveyed(double west = 499'000, double north = 4'984'950.4) {
  Terrain terrain = plane(101, [](double x, double /*y*/) { return 1150 + 150 * x; });
  terrain.cell_size = CellSize{30, 30};
  terrain.georeference = {west - 15, north + 15, 30, 30, "EPSG:32632"};
  return terrain;
}

class MarksTest : public testing::Test {
 protected:
  /// A pixel is a quarter of a millimetre.
  static constexpr double pixel = 0.25;

  Scene scene(const std::string& tables, std::initializer_list<std::string> changes = {}) const {
    Value settings = parse_toml(R"(
      terrain = { algorithm = "spectral", size = 65 }
      surface.style = "clay"
      image = { size = "320x240", dpi = 101.6, samples = 1, bounces = 1 }
    )" + tables,
                                {.folder = folder_.path()});
    for (const std::string& change : changes) apply_assignment(settings, change);
    return read_scene(settings);
  }

  void write(const std::string& name, const std::string& text) const { write_file(folder_ / name, text); }

  Scratch folder_;
};

template <class Element>
std::vector<Element> all_of(const Film& film) {
  std::vector<Element> found;
  for (const Sketch* layer : {&film.annotations->wires, &film.annotations->sketch}) {
    for (const Sketch::Element& element : layer->elements) {
      if (const auto* one = std::get_if<Element>(&element)) found.push_back(*one);
    }
  }
  return found;
}

inline std::optional<Sketch::Text> text_of(const Film& film, const std::string& words) {
  for (const Sketch::Text& text : all_of<Sketch::Text>(film)) {
    if (text.words == words) return text;
  }
  return std::nullopt;
}

inline double length_of(const Sketch::Lines& path) {
  double length = 0;
  for (const Polyline& line : path.lines) {
    for (std::size_t i = 1; i < line.size(); ++i)
      length += std::hypot(line[i].x - line[i - 1].x, line[i].y - line[i - 1].y);
  }
  return length;
}

}  // namespace scarp::test
