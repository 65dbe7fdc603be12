// A view, a mark and a tree, each added by this one file with keys of its own.
#include "scarp/render/trees/species.hpp"
#include "scarp/render/views/view.hpp"
#include "scarp/tests/render/marked.hpp"

namespace scarp::test {
namespace {

struct Share {
  double share = 0;

  void declare(Parameters& p) { p.add("share", share, takes::number(0, 1), "How much of it there is."); }
};

/// The terrain's first row, as a silhouette.
class SectionView final : public View {
 public:
  SectionView(const ViewPlan& plan, const World& world)
      : terrain_(world.terrain),
        picture_(plan.picture),
        grey_(static_cast<float>(added_table<Share>(plan.added, "section").share)) {}

  TileSampler tile_sampler(const Tile& tile) const override {
    return each_pixel(tile, [&](Pixel pixel) {
      const float height = terrain_->heights(pixel.column * terrain_->heights.width() / picture_.width, 0);
      return picture_.height - pixel.centre().y < height ? Sample{Rgb(grey_), 1} : Sample();
    });
  }
  std::optional<PicturePoint> locate(Point /*sample*/) const override { return std::nullopt; }
  std::optional<Point> sample_at(const Vec2& /*place*/) const override { return std::nullopt; }

 private:
  std::shared_ptr<const Terrain> terrain_;
  Size picture_;
  float grey_;
};

const Registration<ViewEntry> section({.name = "section",
                                       .summary = "a silhouette",
                                       .traits = {.is_diagram = true},
                                       .keys = {.table = table_of<Share>("section")},
                                       .make = [](const ViewPlan& plan,
                                                  const World& world) -> std::unique_ptr<View> {
                                         return std::make_unique<SectionView>(plan, world);
                                       }});

/// A rule along a share of the picture's top, in a margin of its own.
const Registration<MarkEntry> rule({.keys = {.table = table_of<Share>("rule")},
                                    .plan = [](const FigurePlan& figure, const World& /*world*/,
                                               PageRequest& page) -> MarkPainter {
                                      const double share = added_table<Share>(figure.added, "rule").share;
                                      if (share == 0) return {};
                                      page.margins.top = 2;
                                      return [share](MarkContext& context) {
                                        const PageBox& box = context.projector.box();
                                        context.canvas.sketch().line(
                                            {{box.left, box.top}, {box.left + share * box.width(), box.top}},
                                            context.canvas.rule());
                                      };
                                    }});

/// One level, blue leaf on a pole.
const Registration<TreeEntry> parasol({.name = "parasol",
                                       .keys = {.table = table_of<Share>("parasols")},
                                       .crown = {CrownShape::dome, 0.1f, 0.9f},
                                       .abundance =
                                           [](const PictureSettings& settings) {
                                             return 100 *
                                                    static_cast<float>(
                                                        added_table<Share>(settings.added, "parasols").share);
                                           },
                                       .colour = [](const Foliage& /*foliage*/) { return Rgb(0, 0, 1); },
                                       .grow =
                                           [](TreeBuilder& tree) {
                                             tree.limb(Vec3(0), zenith, 0.01f, 0.01f);
                                             tree.leaf(zenith, {0.2f, 0, 0}, {0, 0.2f, 0});
                                           }});

TEST(AddedView, DrawsItsPictureAndHasItsKeysInTheRecipe) {
  const Scene scene = plan_view({"view.kind=section", "section.share=0.25"});
  const Film film = render(scene, plane(64, [](double x, double /*y*/) { return 32 + 31.5 * x; }));
  EXPECT_NEAR(mean(film.radiance), 0.25 / 2, 0.25 / 64);
  const Value recipe = recipe_of(film, scene);
  EXPECT_EQ(*recipe.find("view.kind"), Value("section"));
  EXPECT_EQ(*recipe.find("section.share"), Value(0.25));
  EXPECT_TRUE(refused([] { plan_view({"section.share=2"}); }, {"section.share", "0 to 1"}));
}

TEST(AddedView, GivesTheNotesOnKeysThatDoNothing) {
  const auto notes = [](const std::string& keys) {
    const Value settings = parse_toml("terrain.algorithm = 'simplex'\n" + keys);
    return idle_keys(settings, read_scene(settings));
  };
  EXPECT_EQ(notes("section.share = 1"),
            std::vector<std::string>{
                "section.share does nothing here: it is for view.kind = section, and this is mountain."});
  EXPECT_EQ(notes("view.kind = 'section'\nsection.share = 1\ncamera.fov = 9").size(), 1);
}

TEST(AddedMark, TakesItsRoomAndDraws) {
  const Scene scene = plan_view({"rule.share=0.5", "image.size=400", "image.dpi=101.6", "image.samples=1"});
  const Film film = render(scene, level_plane());
  const std::vector<Sketch::Lines> lines = all_of<Sketch::Lines>(film);
  ASSERT_EQ(lines.size(), 1);
  EXPECT_DOUBLE_EQ(length_of(lines[0]), 50);
  EXPECT_NEAR(lines[0].lines[0][0].y, 2 * 8 * millimetres_per_point, 0.25);
  EXPECT_EQ(film.radiance(200, 10).alpha, 0);
}

TEST(AddedTree, StandsInTheForestAsModelsAndAsCrowns) {
  for (const char* zoom : {"camera.zoom=4", "camera.zoom=60"}) {
    const auto blue = [&](const char* share) {
      const Scene scene =
          plan_view({share, zoom, "surface={ style = 'natural', detail = 0, treeline = 2 }",
                     "surface.layer=[{ colour = '#ff0000', trees = 1 }]",
                     "water={ coverage = 0, lakes = 0, rivers = 0 }",
                     "forest={ density = 1, needles = '#00ff00', leaves = '#00ff00' }", "view.span=1000",
                     "image.size=200", "image.samples=1", "image.layers=albedo"});
      return mean(render(scene, plane(9, [](double x, double /*y*/) { return x; })).albedo, &Rgba::blue);
    };
    EXPECT_LT(blue("parasols.share=0"), 0.01) << zoom;
    EXPECT_GT(blue("parasols.share=1"), 0.1) << zoom;
  }
}

}  // namespace
}  // namespace scarp::test
