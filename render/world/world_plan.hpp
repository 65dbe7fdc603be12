// Every decision that a world is built from. It has no camera: what a picture's size and zoom ask of the
// world is given as resolutions.
#pragma once

#include <variant>

#include "scarp/render/shapes/terrain_transform.hpp"
#include "scarp/render/shapes/waterways.hpp"
#include "scarp/render/world/preprocess.hpp"
#include "scarp/render/world/traced_plane.hpp"

namespace scarp {

/// The facets that stand in for a terrain under a wireframe.
struct FacetPlan {
  int cells = 0;
  bool levels_sea = false;  ///< With no shading to show it, the sea is drawn as level cells.
};

struct PlanarPlan {
  Base base = Base::block;
  TracedPlane::Options options;
  std::optional<FacetPlan> facets;
  double span = 0;           ///< Metres along the longer side of a terrain with no size of its own.
  bool is_outdoors = false;  ///< It has air that ridges shade, and may have cloud and mist.
  CloudSettings clouds;
  std::optional<float> clear_up_to;  ///< The z that broken cloud stays above.
  MistSettings mist;
  int horizon_side = 0;  ///< Of the survey of horizons.
};

struct PlanetPlan {
  bool is_round = false;  ///< It is as round as the Earth, and its relief is in its shading alone.
  double ice = 0;
  double detail = 0;
  CloudSettings clouds;
  Vec3 to_sun{0};
  float diameter = 0;  ///< In pixels, which sets how fine its mesh and its cloud are.
};

struct WorldPlan {
  Preprocess preprocess;
  VerticalScale scale;
  SurfaceSettings surface;
  bool invents = false;  ///< It may show what the terrain does not hold.
  WaterSettings water;
  Wetness wetness;
  std::vector<DrapeSettings> drapes;
  int drape_side = 0;  ///< The most texels along the terrain's longer side.
  SunSettings sun;
  SkySettings sky;
  std::variant<PlanarPlan, PlanetPlan> ground;
};

}  // namespace scarp
