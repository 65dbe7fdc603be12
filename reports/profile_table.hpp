// A profile as numbers.
#pragma once

#include "scarp/render/render.hpp"

namespace scarp {

struct ProfileColumn {
  std::string name;  ///< No two are the same.
  std::vector<double> values;
};

/// Distance, x, y and height, and then any second surface and each drape, along the scene's `view.along`.
/// Of the options, `progress` and `note` are used.
std::vector<ProfileColumn> profile_table(const Scene& scene, const RenderOptions& options = {});

/// With a line of names, and NaN for a gap.
void write_profile_table(const std::vector<ProfileColumn>& columns, const std::filesystem::path& file);

}  // namespace scarp
