#include "scarp/render/scouting/viewpoints.hpp"

#include "scarp/core/parallel.hpp"
#include "scarp/render/scouting/scores.hpp"
#include "scarp/render/views/oblique.hpp"
#include "scarp/render/world/weather.hpp"

namespace scarp {
namespace {

constexpr int free_tries = 1600;
constexpr int orbit_tries = 144;
constexpr int climbers = 12;  // The best tries, each of which is then moved about to better it.
constexpr int climb_steps = 60;

// Lengths, where the terrain is 2 across.
constexpr float roaming = 1.6f;  // In half extents.
constexpr float lowest_eye = 0.014f;
constexpr float highest_eye = 0.3f;
constexpr float foothold = 0.02f;      // The eye is clear of the ground this far around.
constexpr float tree_clearance = 2;    // In their heights.
constexpr float distinct_gap = 0.45f;  // Between eyes, and the same in radians between headings.

constexpr float lofty_cost = 0.45f;
constexpr float peak_height = 0.4f;  // From the picture's middle to its top.
constexpr std::array sun_turns = {60.,  75.,  90.,  105.,  120.,
                                  -60., -75., -90., -105., -120.};    // Off the view.
constexpr std::array sun_elevations = {22., 10., 30., 5., 15., 38.};  // Each view has the next.

double rounded(double value) { return std::round(1e4 * value) / 1e4; }

/// A camera as a point of the unit cube, so that every kind is tried and bettered alike.
struct Candidate {
  Imath::V4f dials;
  CameraSettings camera;
  Vec3 eye{0};
  Vec2 heading{0};
  float score = -1;
};

class Search {
 public:
  Search(const ViewPlan& view, const SunSettings& sun, const PlanarPlan& planar, const Land& land,
         SearchSpace space)
      : view_(view),
        sun_(sun),
        space_(space),
        picture_(view.picture),
        framing_(oblique_framing(view, framed_box(land.field().transform(), view.base))),
        cloud_(cloud_layer(planar, land)),
        cover_(cloud_entry(cloud_.kind).cover),
        volume_(make_clouds(cloud_, std::nullopt)),
        land_(land, view.base, deck(land)),
        lowest_eye_(
            std::max(lowest_eye, tree_clearance * static_cast<float>(planar.options.scenery.forest.height) /
                                     land.metres_per_unit())) {}

  Candidate tried(const Imath::V4f& dials) const {
    Candidate attempt{dials, view_.camera};
    CameraSettings& settings = attempt.camera;
    if (space_.place) settings.position = tidy(standing(dials));
    if (space_.aim) settings.look_at = tidy(aimed(to_vec3(*settings.position), dials.w));
    if (space_.azimuth && !settings.position) settings.azimuth = std::round(360 * dials.w);
    if (space_.elevation && !settings.position)
      settings.elevation = rounded(view_.camera.elevation * std::exp2(2 * dials.z - 1));
    const Camera camera = camera_of(settings);
    const Vec3 sight = camera.target() - camera.eye();
    attempt.eye = camera.eye();
    attempt.heading = Vec2(sight.x, sight.y).normalized();
    attempt.score = view_score(land_.depth_picture(camera, picture_), land_);
    // Peaks look grander from below.
    attempt.score *=
        1 - lofty_cost * saturated((attempt.eye.z - land_.shore()) / (land_.summit() - land_.shore()));
    // From within cloud there is nothing to see, and from above cumulus, little.
    if (space_.place && cover_ == CloudCover::broken && attempt.eye.z > cloud_.base) attempt.score /= 2;
    return attempt;
  }

  Candidate bettered(Candidate best, int key) const {
    constexpr Imath::V4f reach(0.05f, 0.05f, 0.15f, 0.03f);
    for (int step = 0; step < climb_steps; ++step) {
      Imath::V4f dials = best.dials + (dice(hash(key, step)) * 2 - Imath::V4f(1)) * reach;
      dials = {saturated(dials.x), saturated(dials.y), saturated(dials.z), dials.w - std::floor(dials.w)};
      if (Candidate next = tried(dials); next.score > best.score) best = std::move(next);
    }
    return best;
  }

  /// `round` counts the times that this camera has been used already, and `rank` the views before it.
  Viewpoint lit(const Candidate& chosen, int rank, int round) const {
    Value settings;
    const auto set_point = [&](const char* key, const std::array<double, 3>& point) {
      settings.set(key, Value::Array(point.begin(), point.end()));
    };
    if (space_.place) set_point("camera.position", *chosen.camera.position);
    if (space_.aim) set_point("camera.look_at", *chosen.camera.look_at);
    if (space_.azimuth && !chosen.camera.position) settings.set("camera.azimuth", chosen.camera.azimuth);
    if (space_.elevation && !chosen.camera.position)
      settings.set("camera.elevation", chosen.camera.elevation);

    const double elevation =
        space_.sun_elevation ? sun_elevations.at(rank % sun_elevations.size()) : sun_.elevation;
    const double bearing = std::atan2(chosen.heading.x, chosen.heading.y) * 180 / std::numbers::pi;
    const Grid<DepthPixel> picture = land_.depth_picture(camera_of(chosen.camera), picture_);
    std::vector<std::pair<float, double>> suns;
    for (const double turn : sun_turns) {
      const double azimuth =
          space_.sun_azimuth ? std::fmod(std::round(bearing + turn) + 720, 360) : sun_.azimuth;
      suns.emplace_back(light_score(picture, land_, volume_.get(), direction_at(azimuth, elevation)),
                        azimuth);
    }
    std::ranges::sort(suns, std::greater());
    const auto [score, azimuth] = suns[round % suns.size()];
    if (space_.sun_azimuth) settings.set("sun.azimuth", azimuth);
    if (space_.sun_elevation) settings.set("sun.elevation", elevation);
    return {settings, chosen.score * score};
  }

  static Imath::V4f dice(std::uint64_t key) {
    return Imath::V4f(Imath::V4d(uniform(hash(key, 0)), uniform(hash(key, 1)), uniform(hash(key, 2)),
                                 uniform(hash(key, 3))));
  }

 private:
  static std::array<double, 3> tidy(const Vec3& point) {
    return {rounded(point.x), rounded(point.y), rounded(point.z)};
  }

  std::optional<float> deck(const Land& land) const {
    const float top = cloud_.base + cloud_.thickness / 2;
    const bool is_below =
        cover_ == CloudCover::deck && cloud_.coverage > 0 && top < land.field().transform().highest;
    return is_below ? std::optional(top) : std::nullopt;
  }

  Vec3 standing(const Imath::V4f& dials) const {
    const Vec2 place = (Vec2(dials.x, dials.y) * 2 - Vec2(1)) * land_.half_extent() * roaming;
    float ground = land_.surface(place);
    for (int side = 0; side < 8; ++side)
      ground = std::max(ground, land_.surface(place + on_circle(static_cast<float>(side) / 8) * foothold));
    if (cover_ == CloudCover::deck && cloud_.base < land_.shore())
      ground = std::max(ground, cloud_.bounds().max.z);
    return {place.x, place.y,
            ground + lowest_eye_ * std::pow(std::max(highest_eye / lowest_eye_, 1.f), dials.z)};
  }

  /// Tilted so that the highest of the skyline stands at its place in the picture.
  Vec3 aimed(const Vec3& eye, float dial) const {
    constexpr int columns = 9;
    const Vec2 inward = Vec2(-eye.x, 1e-6f - eye.y).normalized();
    const Vec2 turn = on_circle(dial);
    // From beyond the terrain, it looks back toward it.
    const float outside = smoothstep(0.6f, 1.6f, Vec2(eye.x, eye.y).length());
    const Vec2 heading = (turn + inward * (2.5f * outside)).normalized();
    const auto half_height = static_cast<float>(std::tan(radians(view_.camera.fov) / 2) / view_.camera.zoom);
    const float half_width =
        half_height * static_cast<float>(picture_.width) / static_cast<float>(picture_.height);
    float steepest = 0;
    for (int column = 0; column < columns; ++column) {
      const float aside = half_width * (2 * static_cast<float>(column) / (columns - 1) - 1);
      steepest = std::max(steepest,
                          land_.skyline(eye, (heading + Vec2(heading.y, -heading.x) * aside).normalized()));
    }
    return eye + Vec3(heading.x, heading.y, std::min(steepest - peak_height * half_height, half_height / 2));
  }

  Camera camera_of(const CameraSettings& settings) const {
    Camera camera(settings, framing_, picture_);
    if (view_.base == Base::landscape && !settings.orthographic)
      raise_over_foreground(camera, settings, [&](const Vec2& place) { return land_.surface(place); });
    return camera;
  }

  const ViewPlan& view_;
  SunSettings sun_;
  SearchSpace space_;
  Size picture_;
  FramingTarget framing_;
  CloudLayer cloud_;
  CloudCover cover_;
  std::shared_ptr<const Volume> volume_;
  CoarseLand land_;
  float lowest_eye_;
};

/// The best, each unlike all before it.
std::vector<Candidate> distinct(std::vector<Candidate> tries, int count) {
  std::ranges::sort(tries, std::greater(), &Candidate::score);
  std::vector<Candidate> kept;
  for (const Candidate& next : tries) {
    const auto is_like = [&](const Candidate& other) {
      return (next.eye - other.eye).length2() + (next.heading - other.heading).length2() <
             2 * squared(distinct_gap);
    };
    if (std::ssize(kept) < count && std::ranges::none_of(kept, is_like)) kept.push_back(next);
  }
  return kept;
}

}  // namespace

std::vector<Viewpoint> best_viewpoints(const ViewPlan& plan, const WorldPlan& world, const Land& land,
                                       SearchSpace space, int count) {
  PlanarPlan planar = std::get<PlanarPlan>(world.ground);
  if (space.place) planar.clear_up_to = 0;  // The cloud must not follow a camera that is still to be found.
  const Search search(plan, world.sun, planar, land, space);
  std::vector<Candidate> tries(space.place ? free_tries : orbit_tries);
  parallel_for(static_cast<int>(tries.size()),
               [&](int index) { tries[index] = search.tried(Search::dice(index)); });
  std::vector<Candidate> best = distinct(tries, std::max(climbers, count));
  parallel_for(static_cast<int>(best.size()),
               [&](int index) { best[index] = search.bettered(best[index], index); });
  tries.insert(tries.end(), best.begin(), best.end());
  best = distinct(std::move(tries), count);

  // With too few cameras, each is used again under another sun.
  const auto cameras = static_cast<int>(best.size());
  std::vector<Viewpoint> views;
  for (int rank = 0; rank < count; ++rank) {
    Viewpoint view = search.lit(best[rank % cameras], rank, rank / cameras);
    if (std::ranges::count(views, view.settings, &Viewpoint::settings) == 0) views.push_back(std::move(view));
  }
  std::ranges::sort(views, std::greater(), &Viewpoint::score);
  return views;
}

}  // namespace scarp
