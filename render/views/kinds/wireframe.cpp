// What lies under a wireframe's lines, which are marks: its lit facets, or nothing.
#include "scarp/render/views/oblique.hpp"

namespace scarp::views {
namespace {

class BareView final : public ObliqueView {
 public:
  BareView(const ViewPlan& plan, const World& world)
      : ObliqueView(plan, world), has_layers_(plan.has_layers) {}

  TileSampler tile_sampler(const Tile& tile) const override {
    if (!has_layers_) return each_pixel(tile, [](Pixel /*pixel*/) { return Sample(); });
    return map_samples(ObliqueView::tile_sampler(tile), [](Sample& sample) {
      sample.radiance = Rgb(0);
      sample.alpha = 0;
    });
  }

 private:
  bool has_layers_;
};

KeyUses wireframe_key_uses(const PictureSettings& settings, const SceneFacts& /*facts*/) {
  const bool is_shaded = settings.wireframe.shaded;
  const std::string bare = "a wireframe has no surface unless wireframe.shaded is true";
  return {reads(oblique_camera_keys()), reads({"wireframe"}), reads_if(is_shaded, bare, tracing_keys()),
          reads_if(is_shaded, bare, {"view.normals", "water.waves"}),
          ignores_if(!is_shaded, bare,
                     {"sun", "surface", "drape", "contours", "water.colour", "water.clarity", "water.floor",
                      "legend.colours"})};
}

void set_wireframe_defaults(PictureSettings& settings, const SceneFacts& /*facts*/) {
  settings.view.normals = Normals::flat;
  settings.surface.albedo = 0.8;
  if (!settings.wireframe.shaded) settings.image.tone = Tone::linear;
}

std::unique_ptr<View> make_wireframe(const ViewPlan& plan, const World& world) {
  return plan.shows_surface ? std::make_unique<ObliqueView>(plan, world)
                            : std::make_unique<BareView>(plan, world);
}

}  // namespace

ViewEntry wireframe() {
  return {.name = "wireframe",
          .summary = "its cells as lines",
          .enumerator = ViewKind::wireframe,
          .traits = {.viewing = Viewing::oblique, .is_diagram = true, .shows_cells = true},
          .keys = {wireframe_key_uses},
          .set_defaults = set_wireframe_defaults,
          .make = make_wireframe};
}

}  // namespace scarp::views
