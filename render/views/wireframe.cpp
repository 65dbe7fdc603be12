// What lies under a wireframe's lines, which are marks: its lit facets, or nothing.
#include "scarp/render/views/mountain.hpp"

namespace scarp {
namespace {

class BareView final : public MountainView {
 public:
  BareView(const Scene& scene, const World& world)
      : MountainView(scene, world),
        has_layers_(scene.image.layers.depth || scene.image.layers.normal || scene.image.layers.albedo) {}

  Gauge gauge(const Tile& tile) const override {
    if (!has_layers_) return each_pixel(tile, [](Pixel /*pixel*/) { return Sample(); });
    return retouched(MountainView::gauge(tile), [](Sample& sample) {
      sample.radiance = Rgb(0);
      sample.alpha = 0;
    });
  }

 private:
  bool has_layers_;
};

}  // namespace

std::unique_ptr<View> wireframe_view(const Scene& scene, const World& world) {
  return scene.wireframe.shaded ? mountain_view(scene, world) : std::make_unique<BareView>(scene, world);
}

}  // namespace scarp
