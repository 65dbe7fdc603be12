#include "scarp/gen/maths/normal.hpp"

#include "scarp/gen/maths/portable.hpp"

namespace scarp {
namespace {

// Where the tail starts and the area of a layer, for 256 layers under exp(−x²/2).
constexpr double tail_start = 3.6541528853610088;
constexpr double layer_area = 0.004928673233974655;

double bell(double x) { return portable::exp(-x * x / 2); }

}  // namespace

Ziggurat::Ziggurat() {
  width_[0] = layer_area / bell(tail_start);
  width_[1] = tail_start;
  for (unsigned layer = 1; layer + 1 < layers; ++layer) {
    width_[layer + 1] = std::sqrt(-2 * portable::log(bell(width_[layer]) + layer_area / width_[layer]));
  }
  for (unsigned layer = 0; layer <= layers; ++layer) density_[layer] = bell(width_[layer]);
}

const Ziggurat& Ziggurat::shared() {
  static const Ziggurat ziggurat;
  return ziggurat;
}

double Ziggurat::near_curve(std::uint64_t bits) const {
  const unsigned layer = bits % layers;
  const double x = across(bits) * width_[layer];
  if (layer > 0) {
    const double y = density_[layer] + uniform(hash(bits, 0)) * (density_[layer + 1] - density_[layer]);
    return y < bell(x) ? x : (*this)(hash(bits, 1));
  }
  for (int attempt = 0;; ++attempt) {
    const double excess = -portable::log(uniform(hash(bits, attempt, 0))) / tail_start;
    if (-2 * portable::log(uniform(hash(bits, attempt, 1))) > excess * excess) {
      return std::copysign(tail_start + excess, x);
    }
  }
}

}  // namespace scarp
