// A view is a camera or a projection onto a world: it gives the value of each pixel. The film decides how
// many samples that takes.
#pragma once

#include <memory>

#include "scarp/render/integrator/integrator.hpp"
#include "scarp/render/maths/map_grid.hpp"
#include "scarp/render/maths/sample.hpp"
#include "scarp/render/maths/sampler.hpp"
#include "scarp/render/maths/tiles.hpp"
#include "scarp/render/world/world.hpp"

namespace scarp {

/// Every decision about a camera or a map.
struct ViewPlan {
  Size picture;
  CameraSettings camera;
  std::optional<Point> aim;  ///< The terrain's sample at the centre of the picture, if one was asked for.
  Base base = Base::block;
  bool is_turntable = false;
  bool frames_range = false;  ///< It frames `view.range`, so that frames and panels share one camera.
  LonLat centre;              ///< Of a globe, or of a world map that is turned.
  std::optional<std::string> projection;
  std::optional<MapSheet> sheet;  ///< Of a map whose pixels are a grid in some coordinate system.
  SunSettings sun;
  float shading = 1;  ///< The strength of a map's hill shading.
  bool is_multidirectional = false;
  bool casts_shadows = false;
  bool shows_surface = true;
  bool shows_scenery = true;  ///< Without it, trees and crags are only painted, and a picture starts sooner.
  bool has_layers = false;
  bool is_monochrome = false;
  SkySettings sky;
  bool shows_sky = false;  ///< Behind the terrain.
  PathSampling sampling{};
  int samples = 1;
  std::optional<Bounds> reach;  ///< The z of marks that are off the ground, which it frames too.
  AddedTables added;
};

/// Where a point of the ground is in the picture, in pixels from its top left corner. It may be outside.
struct PicturePoint {
  Vec2 pixel;
  bool is_hidden = false;  ///< By other ground or by cloud, or on a globe's far side.
};

class View {
 public:
  virtual ~View() = default;

  /// For one of the film's tiles. Called from many threads at once.
  virtual TileSampler tile_sampler(const Tile& tile) const = 0;

  /// Of a column and a row of the terrain. Empty where the view has no such point: behind its camera, over a
  /// hole in perspective, or off its projection.
  virtual std::optional<PicturePoint> locate(Point sample) const = 0;

  /// Of any point of the world. Only an oblique view has it.
  virtual std::optional<PicturePoint> locate_point(const Vec3& /*point*/) const { return std::nullopt; }

  /// The other way: the column and row that are seen at a place in the picture, if the terrain is there.
  virtual std::optional<Point> sample_at(const Vec2& place) const = 0;

  /// The same two for any place on the planet, on the terrain or not. Only maps and globes have them.
  virtual std::optional<PicturePoint> locate_on_planet(LonLat place) const {
    return map_grid() ? seen_at(map_grid()->place_of(place)) : std::nullopt;
  }
  virtual std::optional<LonLat> lon_lat_at(const Vec2& place) const {
    return map_grid() ? map_grid()->lon_lat_at(place) : std::nullopt;
  }

  /// The edge of a world map that has a projection, in pixels.
  virtual std::vector<std::vector<Point>> outline() const { return {}; }

  /// Null for a map.
  virtual const Camera* camera() const { return nullptr; }

  /// Null unless its pixels are a plain grid in some coordinate system.
  virtual const MapGrid* map_grid() const { return nullptr; }

 protected:
  static std::optional<PicturePoint> seen_at(const std::optional<Vec2>& place) {
    return place ? std::optional(PicturePoint{*place}) : std::nullopt;
  }
};

/// A view that deals in directions from a planet's centre.
class PlanetView : public View {
 public:
  std::optional<PicturePoint> locate(Point sample) const final {
    const std::optional<Vec3> direction = planet_->sphere().direction_of(sample);
    return direction ? locate_direction(*direction) : std::nullopt;
  }
  std::optional<Point> sample_at(const Vec2& place) const final {
    const std::optional<Vec3> direction = direction_at(place);
    return direction ? planet_->sphere().sample_of(*direction) : std::nullopt;
  }
  std::optional<PicturePoint> locate_on_planet(LonLat place) const final {
    return locate_direction(direction_of(place));
  }
  std::optional<LonLat> lon_lat_at(const Vec2& place) const final {
    const std::optional<Vec3> direction = direction_at(place);
    return direction ? std::optional(lon_lat_of(*direction)) : std::nullopt;
  }

 protected:
  explicit PlanetView(std::shared_ptr<const Planet> planet) : planet_(std::move(planet)) {}

  virtual std::optional<PicturePoint> locate_direction(const Vec3& direction) const = 0;
  virtual std::optional<Vec3> direction_at(const Vec2& place) const = 0;

  std::shared_ptr<const Planet> planet_;
};

/// For a view that has no noise.
template <class Measure>
TileSampler each_pixel(const Tile& tile, const Measure& measure) {
  Grid<Sample> samples(tile.size);
  for (int index = 0; index < std::ssize(samples.values()); ++index)
    samples.values()[index] = measure(tile.pixel(index));
  return [samples](SampleRun /*run*/) { return samples; };
}

/// The same sampler, with `change(sample)` applied to each of its pixels.
template <class Change>
TileSampler map_samples(TileSampler sampler, const Change& change) {
  return [sampler = std::move(sampler), change](SampleRun run) {
    Grid<Sample> samples = sampler(run);
    std::ranges::for_each(samples.values(), change);
    return samples;
  };
}

/// The mean of `look(place)` over a regular grid in the pixel, for views that have no noise.
template <class Look>
Sample mean_of_grid(Pixel pixel, int side, const Look& look) {
  Sample mean;
  const float step = 1 / static_cast<float>(side);
  const Vec2 first = pixel.centre() + Vec2(step / 2 - 0.5f);
  for (int down = 0; down < side; ++down) {
    for (int across = 0; across < side; ++across) {
      mean.add(look(first + Vec2(Imath::V2i(across, down)) * step), step * step);
    }
  }
  return mean;
}

struct ViewEntry {
  std::string name;
  std::string summary;
  std::optional<ViewKind> enumerator;
  ViewTraits traits;
  PluginKeys keys;
  DefaultSetter set_defaults = [](PictureSettings&, const SceneFacts&) {};
  std::unique_ptr<View> (*make)(const ViewPlan&, const World&) = nullptr;

  static std::deque<ViewEntry> built_in();
};

inline const ViewEntry& view_entry(ViewKind kind) { return registered<ViewEntry>(kind); }

/// The keys that every path-traced view reads.
inline std::vector<std::string> tracing_keys() {
  return {"sky", "sun.irradiance", "sun.angle", "image.bounces", "image.filter", "image.seed"};
}

}  // namespace scarp
