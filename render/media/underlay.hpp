#pragma once

namespace scarp {

/// What a planet's weather passes over. Each is from 0 to 1.
struct Underlay {
  float aridity = 0;
  float land = 0;
};

}  // namespace scarp
