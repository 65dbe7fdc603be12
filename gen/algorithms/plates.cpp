// A planet of plates. They are spherical Voronoi cells with warped borders, and each turns about an axis of
// its own. Where two close, a range stands on the one that overrides and a trench lies before it; between two
// oceans the range is an arc of islands, and between two continents it is broad. Where they part, a ridge
// runs down the middle of an ocean. Crust is continent or ocean floor, with a shelf between, so heights have
// two modes. Heights are in kilometres above the sea, over 10. Source: Cortial, Peytavie, Galin and Guérin
// (2019), without its steps in time. Artefacts: nothing has eroded, and there are no old ranges within a
// plate.
#include <Imath/ImathVec.h>

#include <algorithm>
#include <cmath>

#include "scarp/gen/fields/noise.hpp"
#include "scarp/gen/fields/sampling.hpp"
#include "scarp/gen/maths/normal.hpp"

namespace scarp::algorithms {
namespace {

using Vector = Imath::V3f;

constexpr int most_plates = 64;
constexpr float kilometres_per_height = 10;

// Lengths are in radii.
constexpr Fractal border_noise{.octaves = 6, .hurst = 1.05};
constexpr float border_warp = 0.24F;
constexpr float reach = 0.24F;  // Of anything that a border does.
constexpr float junction =
    0.07F;  // Over which a border fades, beyond the point where it meets a third plate.
/// A plate's lag is how much further its centre is than the nearest, as a cosine. Beyond this it does
/// nothing.
constexpr float most_lag = 0.27F;
constexpr float crust_blend = 0.2F;
constexpr double continent_frequency = 1.3;
constexpr float range_frequency = 7;  // Beside that of the continents.

// Continentality is 0 at a shore, and about 1 and -1 in the heart of a continent and of an ocean.
constexpr float plate_continentality = 0.55F;
constexpr float noise_continentality = 1.05F;
constexpr float shelf_edge = -0.09F;
constexpr float slope_foot = -0.24F;
constexpr float active_margin = 7;  // Its rise for each radius, across a coast where plates close.

// Kilometres.
constexpr float shelf_depth = 0.2F;
constexpr float abyss_depth = 4.4F;
constexpr float upland_height = 0.75F;
constexpr float ridge_height = 2.1F;
constexpr float trench_depth = 4.5F;
constexpr float hill_height = 0.3F;
constexpr float abyssal_hill_height = 0.3F;

/// Across a border, positive on the plate that overrides.
struct Belt {
  float middle;
  float half_width;
  float height;
};
constexpr Belt coastal_range{0.085F, 0.085F, 6};
constexpr Belt island_arc{0.055F, 0.05F, 7.5F};
constexpr Belt collision_range{0.02F, 0.15F, 7.5F};
constexpr Belt trench{-0.012F, 0.035F, trench_depth};

float step(float share) {
  const float t = std::clamp(share, 0.0F, 1.0F);
  return t * t * (3 - 2 * t);
}

float height_in(const Belt& belt, float across) {
  return belt.height * step(1 - std::abs(across - belt.middle) * (1 / belt.half_width));
}

Vector random_direction(std::uint64_t key) {
  const auto part = [=](int axis) { return static_cast<float>(normal(hash(key, axis))); };
  return Vector(part(0), part(1), part(2)).normalized();
}

struct Plate {
  Vector centre;
  Vector spin;
  bool is_continent = false;
};

/// Between two plates, of which a continent overrides.
struct Border {
  enum class Kind { oceans, coast, continents };

  Vector inward;   ///< Its dot product with a place is how far that is onto the plate that overrides,
  Vector closing;  ///< and with this, how fast the two close there.
  Kind kind;

  Border(const Plate& one, const Plate& other) {
    const bool is_turned = other.is_continent && !one.is_continent;
    const Plate& upper = is_turned ? other : one;
    const Plate& lower = is_turned ? one : other;
    inward = (upper.centre - lower.centre).normalized();
    closing = inward.cross(lower.spin - upper.spin);
    kind = lower.is_continent ? Kind::continents : upper.is_continent ? Kind::coast : Kind::oceans;
  }
};

/// What the plates do at one place.
struct Tectonics {
  float continentality = 0;
  float ranges = 0;  ///< These two are in kilometres.
  float floor = 0;
};

class Lithosphere {
 public:
  Lithosphere(std::uint64_t seed, int count, double continents) {
    // Of two places for a plate, the one further from the rest is taken, which leaves no slivers.
    for (int n = 0; n < count; ++n) {
      const std::array places = {random_direction(hash(seed, n, 0)), random_direction(hash(seed, n, 1))};
      const auto crowding = [&](const Vector& at) {
        return n == 0 ? 0.0F : at.dot(plates_[nearest(at)].centre);
      };
      plates_.push_back(
          {places[crowding(places[1]) < crowding(places[0]) ? 1 : 0], random_direction(hash(seed, n, 2))});
    }
    constexpr int probes = 2000;
    std::vector<double> areas(count);
    for (int probe = 0; probe < probes; ++probe)
      areas[nearest(random_direction(hash(seed, probe)))] += 1.0 / probes;
    for (int n = 0; n < count; ++n) {
      plates_[n].is_continent = areas[n] / 2 < continents;
      continents -= plates_[n].is_continent ? areas[n] : 0;
    }
    for (int n = 0; n < count; ++n) {
      for (int earlier = 0; earlier < n; ++earlier) borders_.emplace_back(plates_[earlier], plates_[n]);
    }
  }

  /// The plates that can matter to any of some places, in their order.
  std::vector<int> near(std::span<const Vector> places) const {
    const Vector middle = places[places.size() / 2];
    float square = 0;
    for (const Vector& place : places) square = std::max(square, (place - middle).length2());
    const Vector& own = plates_[nearest(middle)].centre;
    std::vector<int> found;
    for (int n = 0; n < std::ssize(plates_); ++n) {
      const Vector apart = own - plates_[n].centre;
      if (middle.dot(apart) - std::sqrt(square * apart.length2()) < most_lag) found.push_back(n);
    }
    return found;
  }

  /// `noise` is what the continentality has besides its plate's.
  Tectonics at(const Vector& place, std::span<const int> near, float noise) const {
    const int count = static_cast<int>(near.size());
    std::array<float, most_plates> lags;
    float best = -1;
    for (int n = 0; n < count; ++n) best = std::max(best, lags[n] = place.dot(plates_[near[n]].centre));
    float crust = 0;
    float weights = 0;
    for (int n = 0; n < count; ++n) {
      lags[n] = best - lags[n];
      const float weight = step(1 - lags[n] * (1 / crust_blend));
      crust += plates_[near[n]].is_continent ? weight : -weight;
      weights += weight;
    }
    Tectonics ground{plate_continentality * crust / weights + noise};
    for (int n = 1; n < count; ++n) {
      for (int earlier = 0; earlier < n; ++earlier) {
        const auto [lag, greater] = std::minmax(lags[earlier], lags[n]);
        if (lag >= junction || greater >= most_lag) continue;
        const float presence = step(1 - lag * (1 / junction)) * step((most_lag - greater) * (1 / junction));
        add_border(borders_[near[n] * (near[n] - 1) / 2 + near[earlier]], place, presence, noise, ground);
      }
    }
    return ground;
  }

 private:
  int nearest(const Vector& place) const {
    return static_cast<int>(
        std::ranges::max_element(plates_, {}, [&](const Plate& plate) { return place.dot(plate.centre); }) -
        plates_.begin());
  }

  static void add_border(const Border& border, const Vector& place, float presence, float noise,
                         Tectonics& ground) {
    const float across = place.dot(border.inward);
    const float nearness = 1 - std::abs(across) * (1 / reach);
    if (nearness <= 0) return;
    const float closing = place.dot(border.closing);
    const float speed = presence * step(1.6F * std::abs(closing));
    const auto draw_to = [&](float wanted) {
      ground.continentality += speed * step(1.5F * nearness) * (wanted - ground.continentality);
    };
    if (closing < 0) {
      draw_to(std::min(ground.continentality, noise / 2 - plate_continentality));
      ground.floor += speed * ridge_height * nearness * nearness;
    } else if (border.kind == Border::Kind::continents) {
      draw_to(std::max(ground.continentality, noise / 2 + plate_continentality));
      ground.ranges += speed * height_in(collision_range, across);
    } else {
      const bool is_coast = border.kind == Border::Kind::coast;
      if (is_coast) draw_to(active_margin * (across - trench.half_width) + noise / 4);
      ground.ranges += speed * (is_coast ? height_in(coastal_range, across) : height_in(island_arc, across));
      ground.floor -= speed * height_in(trench, across);
    }
  }

  std::vector<Plate> plates_;
  std::vector<Border> borders_;  ///< Of each plate with every earlier one.
};

/// In kilometres. `rough` is a noise from about −1 to 1, with sharp crests.
float height_of(const Tectonics& ground, float rough) {
  const float level = ground.continentality;
  const float ocean = step((shelf_edge - level) / (shelf_edge - slope_foot));
  const float platform = level > 0 ? level / (0.5F + level) * (upland_height + hill_height * rough)
                                   : shelf_depth * level / (-shelf_edge - level);
  // Ranges that overlap at a junction do not pile up.
  const float ranges = ground.ranges / std::sqrt(1 + ground.ranges * ground.ranges /
                                                         (island_arc.height * collision_range.height * 2));
  return platform + ocean * (ground.floor - abyss_depth + abyssal_hill_height * rough) +
         ranges * (0.62F + 0.38F * rough);
}

class Plates final : public Algorithm {
 public:
  void declare(Parameters& p) override {
    p.add("plates", count_, takes::whole(2, most_plates), "How many there are.");
    p.add("continents", continents_, takes::number(0, 1),
          "About what share of the planet is continental crust.");
    p.add("hurst", hurst_, takes::number(0.3, 1.5), "Of its coasts and its ranges. Higher is smoother.");
  }

  Domain domain() const override { return Domain::sphere; }

  Terrain generate(const Request& request) const override {
    Terrain terrain = blank_terrain(request.size, Domain::sphere);
    terrain.sea_level = 0;
    const Lithosphere lithosphere(hash(request.seed, 0), count_, continents_);
    const Sampling unit(request, Domain::sphere, 1);
    const Sampling broad(request, Domain::sphere, continent_frequency);
    const Sampling fine(request, Domain::sphere, continent_frequency * range_frequency);
    const auto noise = [&](int which, const Fractal& fractal) {
      return Noise(hash(request.seed, which), 3, fractal);
    };
    const std::array warps = {noise(1, border_noise), noise(2, border_noise), noise(3, border_noise)};
    const Noise coasts = noise(4, {std::max(broad.shown_octaves(), 2), hurst_});
    const Noise crests = noise(5, {fine.shown_octaves(), hurst_, true});
    for_each_row(request.size.height, request.progress, [&](int y) {
      Places places = unit.row(y);
      std::vector<Vector> warped(places.count());
      for (int axis = 0; axis < 3; ++axis) {
        warps[axis].evaluate(places);
        for (int x = 0; x < places.count(); ++x)
          warped[x][axis] = places.axis(axis)[x] + border_warp * places.heights()[x];
      }
      Places continents = broad.row(y);
      coasts.evaluate(continents);
      Places ranges = fine.row(y);
      crests.evaluate(ranges);
      for (Vector& place : warped) place *= 1 / std::sqrt(place.length2());
      const std::span<float> heights = terrain.heights.row(y);
      constexpr int run = 16;  // Samples that share a list of plates.
      for (int first = 0; first < places.count(); first += run) {
        const int end = std::min(first + run, places.count());
        const std::vector<int> near = lithosphere.near(std::span(warped).subspan(first, end - first));
        for (int x = first; x < end; ++x) {
          const Tectonics ground =
              lithosphere.at(warped[x], near, noise_continentality * continents.heights()[x]);
          heights[x] = height_of(ground, ranges.heights()[x]) * (1 / kilometres_per_height);
        }
      }
    });
    return terrain;
  }

 private:
  int count_ = 14;
  double continents_ = 0.42;
  double hurst_ = 0.8;
};

}  // namespace

AlgorithmEntry plates() {
  return {{.name = "plates",
           .summary = "Drifts plates over a sphere, with ranges and trenches where they meet.",
           .family = Family::faulting,
           .source = "Cortial, Peytavie, Galin and Guérin (2019), without its steps in time",
           .domains = {Domain::sphere},
           .complexity = "n × (octaves + plates)"},
          make<Plates>};
}

}  // namespace scarp::algorithms
