// Highway compiles this file once for each instruction set. No operation here is fused or approximate,
// which is what keeps the bits the same.
#include "scarp/gen/fields/simplex_noise.hpp"

// The kernel keeps vectors in arrays, which these targets' vectors cannot be.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scarp/gen/fields/simplex_noise.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace scarp::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, Places::max_lanes>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<hn::RebindToSigned<FloatTag>>;
using Bits = hn::Vec<hn::RebindToUnsigned<FloatTag>>;
constexpr FloatTag floats;
constexpr hn::RebindToSigned<FloatTag> ints;
constexpr hn::RebindToUnsigned<FloatTag> bits;

// Indexed by the number of dimensions, n: (1 − 1/√(n + 1))/n, and what gives an octave a deviation of 0.3.
constexpr float unskews[] = {0, 0, 0.211324865F, 0.166666667F, 0.138196601F};
constexpr float gains[] = {0, 0, 68.3F, 85.3F, 110.0F};

constexpr std::uint32_t axis_strides[] = {0x8da6b343, 0xd8163841, 0xcb1ab31f, 0x6c8e9cf5};

// A larger radius reaches beyond the neighbouring simplices, and leaves jumps at their borders.
constexpr float radius_squared = 0.5F;

/// One corner's share. Its gradient's components are slices of the hash, and so uniform in a cube.
template <int N>
HWY_INLINE Floats corner_share(const Floats (&offset)[N], Bits corner) {
  Bits hashed = hn::Mul(hn::Xor(corner, hn::ShiftRight<15>(corner)), hn::Set(bits, 0x2c1b3c6dU));
  Floats falloff = hn::Set(floats, radius_squared);
  Floats slope = hn::Zero(floats);
  for (int axis = 0; axis < N; ++axis) {
    falloff = hn::Sub(falloff, hn::Mul(offset[axis], offset[axis]));
    const Floats rise = hn::Mul(offset[axis], hn::ConvertTo(floats, hn::BitCast(ints, hashed)));
    slope = axis == 0 ? rise : hn::Add(slope, rise);
    hashed = hn::ShiftLeft<(N == 2 ? 10 : 7)>(hashed);
  }
  falloff = hn::Max(falloff, hn::Zero(floats));
  falloff = hn::Mul(falloff, falloff);
  return hn::Mul(hn::Mul(falloff, falloff), slope);
}

template <int N>
HWY_INLINE Floats one_octave(const Floats (&place)[N], const Octave& octave) {
  Floats within[N];  // The place in its cell of the skewed lattice.
  Floats total = hn::Zero(floats);
  Bits cell = hn::Set(bits, static_cast<std::uint32_t>(octave.key));
  for (int axis = 0; axis < N; ++axis) {
    Floats skewed = hn::Set(floats, octave.shift[axis]);
    for (int n = 0; n < N; ++n)
      skewed = hn::Add(skewed, hn::Mul(place[n], hn::Set(floats, octave.matrix[axis][n])));
    const Floats whole = hn::Floor(skewed);
    within[axis] = hn::Sub(skewed, whole);
    total = axis == 0 ? within[0] : hn::Add(total, within[axis]);
    cell = hn::Add(cell,
                   hn::Mul(hn::BitCast(bits, hn::ConvertTo(ints, whole)), hn::Set(bits, axis_strides[axis])));
  }

  // The simplex's corners are reached by one step along each axis, from the largest coordinate down.
  Ints turn[N];
  for (int axis = 0; axis < N; ++axis) turn[axis] = hn::Set(ints, axis);
  for (int a = 0; a < N; ++a) {
    for (int b = a + 1; b < N; ++b) {
      const Ints minus_one_if_b_first =
          hn::BitCast(ints, hn::VecFromMask(floats, hn::Lt(within[a], within[b])));
      turn[a] = hn::Sub(turn[a], minus_one_if_b_first);
      turn[b] = hn::Add(turn[b], minus_one_if_b_first);
    }
  }

  Floats first[N];
  for (int axis = 0; axis < N; ++axis) {
    first[axis] = hn::Sub(within[axis], hn::Mul(total, hn::Set(floats, unskews[N])));
  }
  Floats sum = corner_share<N>(first, cell);
#pragma GCC unroll 4
  for (int steps = 1; steps <= N; ++steps) {
    const Floats stay = hn::Set(floats, static_cast<float>(steps) * unskews[N]);
    const Floats move = hn::Set(floats, static_cast<float>(steps) * unskews[N] - 1);
    Floats offset[N];
    Bits corner = cell;
    for (int axis = 0; axis < N; ++axis) {
      const Bits stride = hn::Set(bits, axis_strides[axis]);
      const auto moved = hn::Lt(turn[axis], hn::Set(ints, steps));
      offset[axis] =
          hn::Add(first[axis], steps == N ? move : hn::IfThenElse(hn::RebindMask(floats, moved), move, stay));
      corner = hn::Add(corner, steps == N ? stride : hn::IfThenElseZero(hn::RebindMask(bits, moved), stride));
    }
    sum = hn::Add(sum, corner_share<N>(offset, corner));
  }
  return hn::Mul(sum, hn::Set(floats, gains[N] * 0x1p-31F));
}

template <int N>
void sum_octaves(std::span<const Octave> octaves, bool ridged, Places& places) {
  const Floats one = hn::Set(floats, 1);
  for (int start = 0; start < places.count(); start += static_cast<int>(hn::Lanes(floats))) {
    Floats place[N];
    for (int axis = 0; axis < N; ++axis) place[axis] = hn::LoadU(floats, places.axis(axis).data() + start);
    Floats height = hn::Set(floats, ridged ? -1 : 0);
    Floats weight = one;
    for (const Octave& octave : octaves) {
      Floats noise = one_octave<N>(place, octave);
      if (ridged) {
        const Floats ridge = hn::Sub(one, hn::Abs(noise));
        noise = hn::Mul(hn::Mul(ridge, ridge), weight);
        weight = hn::Min(hn::Mul(noise, hn::Set(floats, 1.6F)), one);
      }
      height = hn::Add(height, hn::Mul(noise, hn::Set(floats, octave.amplitude)));
    }
    hn::StoreU(height, floats, places.heights().data() + start);
  }
}

}  // namespace

// NOLINTNEXTLINE(misc-definitions-in-headers): the file includes itself.
void fractal_simplex(int dimensions, std::span<const Octave> octaves, bool ridged, Places& places) {
  if (dimensions == 2) sum_octaves<2>(octaves, ridged, places);
  if (dimensions == 3) sum_octaves<3>(octaves, ridged, places);
  if (dimensions == 4) sum_octaves<4>(octaves, ridged, places);
}

}  // namespace scarp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include <cmath>

namespace scarp {

HWY_EXPORT(fractal_simplex);

SimplexNoise::SimplexNoise(std::uint64_t seed, int dimensions, const Fractal& fractal)
    : dimensions_(dimensions),
      ridged_(fractal.ridged),
      octaves_(make_octaves(seed, dimensions, fractal, (std::sqrt(dimensions + 1.0) - 1) / dimensions)) {}

void SimplexNoise::evaluate(Places& places) const {
  HWY_DYNAMIC_DISPATCH(fractal_simplex)(dimensions_, octaves_, ridged_, places);
}

}  // namespace scarp
#endif
