// A 5×3 grid with one peak in its north-east corner, from a file to each kind of picture.
#include <algorithm>

#include "scarp/core/height_file.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/render/render.hpp"
#include "scarp/tests/support.hpp"

namespace scarp::test {
namespace {

constexpr int side = 48;

class NorthEastPeak : public testing::Test {
 protected:
  NorthEastPeak() {
    Terrain terrain{Grid<float>({5, 3})};
    terrain.heights(4, 0) = 100;
    write_height_file(folder_ / "peak.tif", terrain);
  }

  Image picture(std::initializer_list<std::string> assignments) const {
    Value settings = parse_toml(R"(
      surface.style = "grey"
      water.coverage = 0
      sun.elevation = 90
      wireframe.width = 20
      image = { samples = 4, background = "transparent" })");
    settings.set("terrain.file", folder_ / "peak.tif");
    settings.set("image.size", side);
    for (const std::string& assignment : assignments) apply_assignment(settings, assignment);
    return render(read_scene(settings)).radiance;
  }

 private:
  Scratch folder_;
};

TEST_F(NorthEastPeak, IsBrightestAtTheTopRightOfMapsAndGlobes) {
  for (const Image& image : {picture({"view.kind=map", "view.shading=0"}),
                             picture({"view.kind=map", "view.shading=0", "terrain.domain=sphere"}),
                             picture({"terrain.domain=sphere", "view.longitude=105", "view.latitude=15"}),
                             picture({"camera.elevation=90", "camera.azimuth=180", "view.relief=0.1"})}) {
    const auto brightest =
        std::ranges::max_element(image.values(), {}, &Rgba::green) - image.values().begin();
    EXPECT_GT(brightest % side, side / 2);
    EXPECT_LT(brightest / side, side / 2);
  }
}

TEST_F(NorthEastPeak, StandsRightFromTheSouthAndLeftFromTheWest) {
  for (const std::string kind : {"view.kind=mountain", "view.kind=wireframe"}) {
    const auto summit_column = [&](const std::string& azimuth) {
      const Image image =
          picture({kind, azimuth, "view.relief=1", "camera.elevation=2", "camera.orthographic=true"});
      const auto is_drawn = [](Rgba pixel) { return pixel.alpha > 0.2f; };
      return (std::ranges::find_if(image.values(), is_drawn) - image.values().begin()) % side;
    };
    EXPECT_GT(summit_column("camera.azimuth=180"), 0.65 * side) << kind;
    EXPECT_LT(summit_column("camera.azimuth=270"), 0.35 * side) << kind;
  }
}

}  // namespace
}  // namespace scarp::test
