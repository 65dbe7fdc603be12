// The kinds of cloud, and a layer of one over a plane.
#pragma once

#include <memory>

#include "scarp/render/media/volume.hpp"
#include "scarp/render/plugins/keys.hpp"

namespace scarp {

/// Lengths are the world's.
struct CloudLayer {
  CloudKind kind = CloudKind::cumulus;
  float coverage = 0;
  std::uint64_t seed = 1;
  float base = 0;
  float relief = 0;  ///< From the shore to the summit.
  float metre = 1;   ///< Its length, for the sizes of clouds.
  float thickness = 0;
  float reach = 0;         ///< Of an endless layer, from its middle.
  Vec2 half_extent{1};     ///< Of the terrain, over which the coverage is met.
  bool is_endless = true;  ///< Otherwise there is cloud only over the terrain.

  Box bounds() const;

  /// From 1 to 0 toward the sides of `bounds`.
  float presence(const Vec3& point) const;

  bool operator==(const CloudLayer&) const = default;
};

/// A kind of cloud round a planet.
struct ShellShape {
  float height;  ///< Metres.
  // Deviations of moisture that it adds to the usual mixture.
  float deck = 0;
  float ice = 0;
  float ice_body = 1;  ///< Beside its usual optical depth.
};

enum class CloudCover {
  broken,  ///< It hides the ground from above, so it stays over a camera that looks out level.
  deck,    ///< Peaks stand out of it as they would of a sea.
  thin,
};

struct CloudEntry {
  std::string name;
  std::string summary;
  std::optional<CloudKind> enumerator;
  PluginKeys keys;
  double usual_coverage = 0.5;
  CloudCover cover = CloudCover::thin;
  float reach = 260e3f;  ///< Metres to where an endless layer sinks into the haze.
  ShellShape shell;
  // These two are lengths of the world, for a layer that has all but its base.
  float (*thickness)(const CloudLayer&);
  float (*usual_rise)(const CloudLayer&);  ///< Of its base, above the shore.
  std::shared_ptr<const Volume> (*make)(const CloudLayer&, const std::optional<Vec3>& sun);

  static std::deque<CloudEntry> built_in();
};

inline const CloudEntry& cloud_entry(CloudKind kind) { return registered<CloudEntry>(kind); }

/// Null for none. `sun` is the direction toward it; with none, they are made quickly and cast no shadows.
std::shared_ptr<const Volume> make_clouds(const CloudLayer& layer, const std::optional<Vec3>& sun);

namespace clouds {
/// Faint cirrus to lie above `layer`: a fair day's sky is seldom clean of high cloud.
std::shared_ptr<const Volume> veil_over(CloudLayer layer, const Vec3& sun);
}  // namespace clouds

/// The value that `coverage` of `values` exceed. It lies `margin` beyond them all at 0 and at 1.
float covering_level(std::vector<float> values, float coverage, float margin);

}  // namespace scarp
