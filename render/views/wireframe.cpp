// What lies under a wireframe's lines, which are marks: its lit facets, or nothing.
#include "scarp/render/views/mountain.hpp"

namespace scarp {
namespace {

class BareView final : public MountainView {
 public:
  BareView(const Scene& scene, const World& world)
      : MountainView(scene, world),
        has_layers_(scene.image.layers.depth || scene.image.layers.normal || scene.image.layers.albedo) {}

  Grid<Sample> measure(const Tile& tile, SampleRun run) const override {
    if (!has_layers_) return Grid<Sample>(tile.size);
    Grid<Sample> samples = MountainView::measure(tile, run);
    for (Sample& sample : samples.values()) {
      sample.radiance = Rgb(0);
      sample.alpha = 0;
    }
    return samples;
  }

 private:
  bool has_layers_;
};

}  // namespace

std::unique_ptr<View> wireframe_view(const Scene& scene, const World& world) {
  return scene.wireframe.shaded ? mountain_view(scene, world) : std::make_unique<BareView>(scene, world);
}

}  // namespace scarp
