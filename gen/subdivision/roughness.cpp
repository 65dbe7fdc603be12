#include "scarp/gen/subdivision/roughness.hpp"

#include <algorithm>

#include "scarp/gen/algorithm.hpp"
#include "scarp/gen/maths/portable.hpp"

namespace scarp {

void Roughness::declare(Parameters& p, double margin) {
  p.add("hurst", hurst_, takes::number(margin, 1 - margin), "The Hurst exponent H. Higher is smoother.");
  p.add("roughness", roughness_, takes::number(0.5 + margin, 1 - margin),
        "In place of hurst: the factor 2^-H by which offsets shrink as the spacing halves.");
  p.add("levels", levels_, takes::whole(0, 32),
        "Stop after this many subdivisions. Unset, they go on until the lattice is as fine as the raster.");
}

void Roughness::settle(const Value& table) {
  if (!roughness_) return;
  if (table.find("hurst")) {
    refuse_key(table, "roughness", "hurst and roughness say the same thing (roughness = 2^-hurst): give one");
  }
  hurst_.reset();
}

double Roughness::hurst() const {
  return roughness_ ? -portable::log2(*roughness_) : hurst_.value_or(default_hurst);
}

int Roughness::levels(int needed) const { return std::min(needed, levels_.value_or(needed)); }

}  // namespace scarp
