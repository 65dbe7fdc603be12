// A base's own cells as lines. Each is cut into strokes of about a pixel; a ray from the camera decides
// whether a stroke is hidden, and those that show are inked by their distance from a grid in each pixel.
#include "scarp/core/parallel.hpp"
#include "scarp/render/shapes/facets.hpp"
#include "scarp/render/views/mountain.hpp"

namespace scarp {
namespace {

using Line = std::array<Vec3, 2>;

// Ground this close in front of a line does not hide it, so that the facets beside it do not cut into it.
constexpr float lift = 0.014f;
constexpr int dots = 4;  // Along each side of a pixel.

/// The ground at a place in samples. On the rim of a hole it is a vertex close by; further in, NaN.
Vec3 on_ground(const HeightField& relief, Point sample) {
  const Vec2 place = relief.footing().position(sample);
  Vec3 ground(place.x, place.y, relief.height_at(place.x, place.y));
  const GridCell cell = relief.cell_at(place.x, place.y);
  for (int i = 0; i < 16 && std::isnan(ground.z); ++i) {
    ground.z = relief
                   .vertex(std::clamp(cell.column - 1 + i % 4, 0, relief.size().width - 1),
                           std::clamp(cell.row - 1 + i / 4, 0, relief.size().height - 1))
                   .z;
  }
  return ground;
}

std::vector<Line> lines_of(const Facets& facets, const Landform& landform, Base base) {
  const HeightField& relief = landform.land().field();
  const float floor = landform.bounds().min.z;
  std::vector<Line> lines;
  const auto hang_from = [&](const Vec3& top) {
    if (base == Base::block) lines.push_back({top, Vec3(top.x, top.y, floor)});
  };
  for (const auto& [from, to] : facets.edges) {
    const Line line = {on_ground(relief, from), on_ground(relief, to)};
    const bool has_ground = !std::isnan(on_ground(relief, {(from.x + to.x) / 2, (from.y + to.y) / 2}).z);
    if (has_ground) lines.push_back(line);
    // An edge that runs into a hole marks a corner of its wall.
    if (!has_ground) std::ranges::for_each(line, hang_from);
  }
  for (const Quad& wall : side_walls(relief, floor)) {
    lines.push_back({wall[0], wall[1]});
    if (base == Base::block) lines.push_back({wall[2], wall[3]});
  }
  for (const int row : {0, relief.size().height - 1}) {
    for (const int column : {0, relief.size().width - 1}) hang_from(relief.vertex(column, row));
  }
  std::erase_if(lines, [](const Line& line) { return std::isnan(line[0].z + line[1].z); });
  return lines;
}

/// A piece of a line that shows, in pixels.
struct Stroke {
  Vec2 from;
  Vec2 to;
  float depth;

  float distance_to(const Vec2& place) const {
    const Vec2 along = to - from;
    return std::sqrt(
        (from + along * saturated(along.dot(place - from) / (along.length2() + 1e-12f)) - place).length2());
  }
};

class WireframeView : public View {
 public:
  WireframeView(const Scene& scene, const World& world)
      : mountain_(scene, world),
        picture_(picture_size(scene)),
        tiles_(picture_),
        strokes_(tiles_.count()),
        ink_(linear(scene.wireframe.colour)),
        width_(static_cast<float>(scene.wireframe.width * picture_.width / 1000)),
        reach_(width_ / 2 + 1.f / dots),
        is_shaded_(scene.wireframe.shaded) {
    const std::vector<Line> lines = lines_of(*world.facets, mountain_.landform(), scene.view.base);
    std::vector<std::vector<Stroke>> showing(lines.size());
    parallel_for(static_cast<int>(lines.size()),
                 [&](int line) { cut(lines[line][0], lines[line][1], showing[line]); });
    for (const auto& line : showing) {
      for (const Stroke& stroke : line) {
        const Tile box = pixels_near(stroke);
        for (const int tile : tiles_.touching(box)) strokes_[tile].push_back(stroke);
      }
    }
  }

  Grid<Sample> measure(const Tile& tile, SampleRun run) const override {
    Grid<float> cover({tile.size.width * dots, tile.size.height * dots});
    Grid<float> depths(tile.size);
    for (const Stroke& stroke : strokes_[tiles_.holding(tile.pixel(0))]) {
      const Tile box = pixels_near(stroke).within(tile);
      for (int y = (box.top - tile.top) * dots; y < (box.top - tile.top + box.size.height) * dots; ++y) {
        for (int x = (box.left - tile.left) * dots; x < (box.left - tile.left + box.size.width) * dots; ++x) {
          const Vec2 place =
              (Vec2(Imath::V2i(tile.left * dots + x, tile.top * dots + y)) + Vec2(0.5f)) / dots;
          cover(x, y) = std::max(cover(x, y), line_cover(stroke.distance_to(place) * dots, width_ * dots));
          depths(x / dots, y / dots) = stroke.depth;
        }
      }
    }
    const Grid<Sample> ground = is_shaded_ ? mountain_.measure(tile, run) : Grid<Sample>(tile.size);
    return each_pixel(tile, [&](Pixel pixel) {
      const int x = pixel.column - tile.left;
      const int y = pixel.row - tile.top;
      float inked = 0;
      for (int i = 0; i < dots * dots; ++i)
        inked += cover(x * dots + i % dots, y * dots + i / dots) / (dots * dots);
      Sample both;
      both.add(Sample::of_surface(ink_, zenith, ink_, depths(x, y)), inked);
      both.add(ground(x, y), 1 - inked);
      return both;
    });
  }

  std::optional<Located> locate(Point sample) const override { return mountain_.locate(sample); }
  const Camera* camera() const override { return mountain_.camera(); }

 private:
  /// Halves a line until its pieces are short, and keeps those that show.
  void cut(const Vec3& from, const Vec3& to, std::vector<Stroke>& strokes) const {
    const Camera& camera = *mountain_.camera();
    const std::optional<Vec2> start = camera.place_of(from);
    const std::optional<Vec2> end = camera.place_of(to);
    if (!start && !end) return;
    const Vec3 middle = (from + to) / 2;
    if (start && end) {
      if (pixels_near({*start, *end, 0}).size.area() == 0) return;
      if ((*end - *start).length2() < 1) {
        const Ray sight = camera.ray((*start + *end) / 2);
        const float depth = (middle - sight.origin).length();
        if (mountain_.landform().hides(sight, depth - lift)) return;
        strokes.push_back({*start, *end, depth});
        return;
      }
    }
    if ((to - from).length2() < 1e-12f) return;
    cut(from, middle, strokes);
    cut(middle, to, strokes);
  }

  Tile pixels_near(const Stroke& stroke) const {
    const auto pixel = [](float place) {
      return static_cast<int>(std::floor(std::clamp(place, -1e6f, 1e6f)));
    };
    const int left = pixel(std::min(stroke.from.x, stroke.to.x) - reach_);
    const int top = pixel(std::min(stroke.from.y, stroke.to.y) - reach_);
    const Size size{pixel(std::max(stroke.from.x, stroke.to.x) + reach_) + 1 - left,
                    pixel(std::max(stroke.from.y, stroke.to.y) + reach_) + 1 - top};
    return Tile{left, top, size}.within({0, 0, picture_});
  }

  MountainView mountain_;
  Size picture_;
  FilmTiles tiles_;
  std::vector<std::vector<Stroke>> strokes_;  ///< By tile.
  Rgb ink_;
  float width_;  ///< Pixels.
  float reach_;  ///< From a stroke, to where its ink ends.
  bool is_shaded_;
};

}  // namespace

std::unique_ptr<View> wireframe_view(const Scene& scene, const World& world) {
  return std::make_unique<WireframeView>(scene, world);
}

}  // namespace scarp
