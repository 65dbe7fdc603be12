// The steady state of the stream-power law, at which erosion balances uplift U, and the slope is
// U·A^−concavity for a drained area A. Heights follow by climbing each river from its mouth. Routing and
// climbing alternate, so that divides migrate and streams capture each other.
#pragma once

#include <bit>

#include "scarp/gen/hydrology/drainage.hpp"
#include "scarp/gen/maths/portable.hpp"

namespace scarp {

/// (A + hillslope²)^−concavity, from a table over the leading bits of A.
class SlopeLaw {
 public:
  SlopeLaw(double concavity, double hillslope)
      : slopes_((std::bit_cast<std::uint32_t>(4.0F) >> dropped_bits)) {
    for (std::uint32_t n = 0; n < slopes_.size(); ++n) {
      const double area = std::bit_cast<float>(n << dropped_bits);
      slopes_[n] = static_cast<float>(portable::pow(area + hillslope * hillslope, -concavity));
    }
  }

  float operator()(float area) const { return slopes_[std::bit_cast<std::uint32_t>(area) >> dropped_bits]; }

 private:
  static constexpr int dropped_bits = 18;
  std::vector<float> slopes_;
};

/// Each of `passes` takes `heights` half way to the steady state of the ways that water then takes. No slope
/// is steeper than a hillslope's at `threshold_uplift`: beyond it, landslides keep pace. `hardness`
/// multiplies it.
void carve(Grid<float>& heights, Drainage& drainage, const Grid<float>& uplift, const Grid<float>& hardness,
           const SlopeLaw& law, int passes);

inline constexpr float threshold_uplift = 0.6F;

}  // namespace scarp
