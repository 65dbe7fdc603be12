// What lies under a profile, which is all marks: nothing.
#include "scarp/render/views/profile.hpp"

#include "scarp/render/views/view.hpp"

namespace scarp::views {
namespace {

class BlankView final : public View {
 public:
  TileSampler tile_sampler(const Tile& tile) const override {
    return each_pixel(tile, [](Pixel /*pixel*/) { return Sample(); });
  }
  std::optional<PicturePoint> locate(Point /*sample*/) const override { return std::nullopt; }
  std::optional<Point> sample_at(const Vec2& /*place*/) const override { return std::nullopt; }
};

KeyUses profile_key_uses(const PictureSettings& settings, const SceneFacts& /*facts*/) {
  return {ignores_if(true, "a profile is a plot",
                     {"camera", "sun", "surface", "inset", "view.relief", "view.graticule", "legend.north",
                      "legend.scale", "legend.colours", "legend.axes", "legend.coordinates", "legend.grid"}),
          reads_if(added_table<ProfileSettings>(settings.added, "profile").file.has_value(),
                   "there is no profile.file", {"profile.title", "profile.ground-title"})};
}

void set_profile_defaults(PictureSettings& settings, const SceneFacts& /*facts*/) {
  settings.view.exaggeration = 0;  // Whatever fills the plot.
  settings.image.tone = Tone::linear;
  settings.image.samples = 1;
}

std::unique_ptr<View> make_profile(const ViewPlan& /*plan*/, const World& /*world*/) {
  return std::make_unique<BlankView>();
}

}  // namespace

ViewEntry profile() {
  return {.name = "profile",
          .summary = "a plot of height against distance, by view.along",
          .traits = {.viewing = Viewing::overhead, .is_diagram = true},
          .keys = {profile_key_uses, table_of<ProfileSettings>("profile")},
          .set_defaults = set_profile_defaults,
          .make = make_profile};
}

}  // namespace scarp::views
