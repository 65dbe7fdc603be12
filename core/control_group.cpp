#include "scarp/core/control_group.hpp"

#include <algorithm>
#include <fstream>
#include <string>

namespace scarp {

std::optional<double> control_group_headroom(const std::filesystem::path& root,
                                             const std::filesystem::path& group) {
  std::optional<double> least;
  for (std::filesystem::path level = group.relative_path();; level = level.parent_path()) {
    // With no limit it reads "max".
    if (double headroom = 0; std::ifstream(root / level / "memory.max") >> headroom) {
      std::ifstream figures(root / level / "memory.stat");
      std::string name;
      for (double bytes = 0; figures >> name >> bytes;)
        headroom -= name == "anon" || name == "shmem" ? bytes : 0;
      least = std::min(least.value_or(headroom), headroom);
    }
    if (level.empty()) return least;
  }
}

}  // namespace scarp
