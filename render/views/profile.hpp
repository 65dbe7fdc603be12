// Heights, and other quantities, against distance along a route.
#pragma once

#include "scarp/render/maths/route.hpp"
#include "scarp/render/settings.hpp"

namespace scarp {

/// Keys of [view] that a profile and the map of its route share.
struct AlongSettings {
  std::optional<Route> route;
  std::optional<std::vector<std::string>> ends;

  std::vector<std::string> end_names() const { return ends.value_or(std::vector<std::string>{"A", "A′"}); }
  void declare(Parameters& p);
};

struct ProfileSettings {
  std::optional<std::filesystem::path> file;
  std::optional<std::string> title;
  std::optional<std::string> ground_title;

  void declare(Parameters& p);
};

struct ProfileSeries {
  std::string title;
  std::string unit;
  std::vector<float> values;  ///< One for each point of the route. NaN over a hole, and off the terrain.
};

struct Profile {
  TracedRoute route;
  std::vector<ProfileSeries> surfaces;  ///< The terrain's heights, and then any second surface in their unit.
  std::vector<ProfileSeries> drapes;
  std::vector<std::string> notes;
};

bool is_profile(const PictureSettings& settings);

/// Along `view.along`, by bilinear interpolation.
Profile measure_profile(const PictureSettings& settings, const Terrain& terrain);

}  // namespace scarp
