// Highway compiles this file once for each instruction set. No operation here is fused or approximate,
// which is what keeps the bits the same.
#include "scarp/gen/fields/noise.hpp"

#include <numbers>

#include "scarp/gen/maths/vector_width.hpp"

// The kernel keeps vectors in arrays, which these targets' vectors cannot be.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scarp/gen/fields/noise.cpp"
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

// Indexed by the number of dimensions, n: (1 − 1/√(n + 1))/n.
constexpr float unskews[] = {0, 0, 0.211324865F, 0.166666667F, 0.138196601F};

// What gives an octave a deviation of 0.3, by `Basis` and by dimensions from 2. A signed hash spans ±2³¹.
constexpr float gains[][3] = {{68.3F * 0x1p-31F, 85.3F * 0x1p-31F, 110.0F * 0x1p-31F},
                              {55.8F, 85.3F, 127.0F},
                              {1.391F, 1.571F, 1.775F},
                              {0.663F * 0x1p-31F, 0.749F * 0x1p-31F, 0.846F * 0x1p-31F}};

constexpr std::uint32_t axis_strides[] = {0x8da6b343, 0xd8163841, 0xcb1ab31f, 0x6c8e9cf5};

// A larger radius reaches beyond the neighbouring simplices, and leaves jumps at their borders.
constexpr float radius_squared = 0.5F;

HWY_INLINE Floats signed_value(Bits hashed) { return hn::ConvertTo(floats, hn::BitCast(ints, hashed)); }

HWY_INLINE Bits stirred(Bits corner) {
  return hn::Mul(hn::Xor(corner, hn::ShiftRight<15>(corner)), hn::Set(bits, 0x2c1b3c6dU));
}

/// After one stir, corners that are a fixed step apart are still faintly alike.
HWY_INLINE Bits well_stirred(Bits corner) { return stirred(stirred(corner)); }

/// The dot product of (x, y) with the unit vector at the angle that the hash's top bits give.
HWY_INLINE Floats along_angle(Floats x, Floats y, Bits hashed) {
  // Taylor's series for half the angle, which is within a quarter turn of 0. The error is under 4·10⁻⁴.
  const Floats half = hn::Mul(signed_value(hashed), hn::Set(floats, std::numbers::pi_v<float> * 0x1p-32F));
  const Floats square = hn::Mul(half, half);
  const auto series = [&](std::initializer_list<float> terms) HWY_ATTR {
    Floats sum = hn::Set(floats, *terms.begin());
    for (const float term : std::span(terms).subspan(1))
      sum = hn::Add(hn::Mul(sum, square), hn::Set(floats, term));
    return sum;
  };
  const Floats sine = hn::Mul(half, series({-1.0F / 5040, 1.0F / 120, -1.0F / 6, 1}));
  const Floats cosine = series({1.0F / 40320, -1.0F / 720, 1.0F / 24, -0.5F, 1});
  // cos 2a = 1 − 2 sin² a, and sin 2a = 2 sin a cos a.
  return hn::Add(x, hn::Mul(hn::Add(sine, sine), hn::Sub(hn::Mul(y, cosine), hn::Mul(x, sine))));
}

/// The dot product with a corner's unit gradient. On a sphere one coordinate is uniform, and in four
/// dimensions the sum of the squares of two is.
template <int N>
HWY_INLINE Floats along_even_gradient(const Floats (&offset)[N], Bits corner) {
  const Bits hashed = well_stirred(corner);
  const Floats first = along_angle(offset[0], offset[1], hashed);
  if constexpr (N == 2) return first;
  const Floats one = hn::Set(floats, 1);
  const Floats drawn = hn::Mul(signed_value(hn::ShiftLeft<10>(hashed)), hn::Set(floats, 0x1p-31F));
  if constexpr (N == 3)
    return hn::Add(hn::Mul(first, hn::Sqrt(hn::Sub(one, hn::Mul(drawn, drawn)))), hn::Mul(offset[2], drawn));
  const Floats second = along_angle(offset[N - 2], offset[N - 1], hn::ShiftLeft<20>(hashed));
  const Floats share = hn::Abs(drawn);
  return hn::Add(hn::Mul(first, hn::Sqrt(hn::Sub(one, share))), hn::Mul(second, hn::Sqrt(share)));
}

/// The same for a gradient whose components are slices of the hash, and so uniform in a cube.
template <int N>
HWY_INLINE Floats along_cube_gradient(const Floats (&offset)[N], Bits corner) {
  Bits hashed = stirred(corner);
  Floats slope = hn::Mul(offset[0], signed_value(hashed));
  for (int axis = 1; axis < N; ++axis) {
    hashed = hn::ShiftLeft<(N == 2 ? 10 : 7)>(hashed);
    slope = hn::Add(slope, hn::Mul(offset[axis], signed_value(hashed)));
  }
  return slope;
}

/// The height that one corner gives a place at `offset` from it, before any fade.
template <Basis B, int N>
HWY_INLINE Floats corner_height(const Floats (&offset)[N], Bits corner) {
  if constexpr (B == Basis::value) return signed_value(well_stirred(corner));
  if constexpr (B == Basis::simplex) return along_cube_gradient<N>(offset, corner);
  return along_even_gradient<N>(offset, corner);
}

template <Basis B, int N>
HWY_INLINE Floats corner_share(const Floats (&offset)[N], Bits corner) {
  Floats falloff = hn::Set(floats, radius_squared);
  for (int axis = 0; axis < N; ++axis) falloff = hn::Sub(falloff, hn::Mul(offset[axis], offset[axis]));
  falloff = hn::Max(falloff, hn::Zero(floats));
  falloff = hn::Mul(falloff, falloff);
  return hn::Mul(hn::Mul(falloff, falloff), corner_height<B, N>(offset, corner));
}

/// Blends the corners of a cube along its first `Axes` axes. `offset` is from `corner`, the first of them.
template <Basis B, int N, int Axes = N>
HWY_INLINE Floats in_cube(const Floats (&offset)[N], Bits corner) {
  if constexpr (Axes == 0) {
    return corner_height<B, N>(offset, corner);
  } else {
    constexpr int axis = Axes - 1;
    const Floats t = offset[axis];
    Floats beyond[N];
    for (int n = 0; n < N; ++n) beyond[n] = n == axis ? hn::Sub(t, hn::Set(floats, 1)) : offset[n];
    const Floats from = in_cube<B, N, axis>(offset, corner);
    const Floats to = in_cube<B, N, axis>(beyond, hn::Add(corner, hn::Set(bits, axis_strides[axis])));
    // 6t⁵ − 15t⁴ + 10t³, which keeps the curvature continuous.
    const Floats inner = hn::Mul(t, hn::Sub(hn::Mul(t, hn::Set(floats, 6)), hn::Set(floats, 15)));
    const Floats fade = hn::Mul(hn::Mul(hn::Mul(t, t), t), hn::Add(inner, hn::Set(floats, 10)));
    return hn::Add(from, hn::Mul(fade, hn::Sub(to, from)));
  }
}

/// `within` is the place in its cell of the skewed lattice.
template <Basis B, int N>
HWY_INLINE Floats in_simplex(const Floats (&within)[N], Bits cell) {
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

  Floats total = within[0];
  for (int axis = 1; axis < N; ++axis) total = hn::Add(total, within[axis]);
  Floats first[N];
  for (int axis = 0; axis < N; ++axis) {
    first[axis] = hn::Sub(within[axis], hn::Mul(total, hn::Set(floats, unskews[N])));
  }
  Floats sum = corner_share<B, N>(first, cell);
#pragma GCC unroll 4
  for (int steps = 1; steps <= N; ++steps) {
    const Floats stay = hn::Set(floats, static_cast<float>(steps) * unskews[N]);
    const Floats move = hn::Set(floats, static_cast<float>(steps) * unskews[N] - 1);
    Floats offset[N];
    Bits corner = cell;
    for (int axis = 0; axis < N; ++axis) {
      const Bits stride = hn::Set(bits, axis_strides[axis]);
      auto moved = hn::Lt(turn[axis], hn::Set(ints, steps));
      if constexpr (N == 2)
        moved = hn::RebindMask(ints, axis == 0 ? hn::Ge(within[0], within[1]) : hn::Lt(within[0], within[1]));
      offset[axis] =
          hn::Add(first[axis], steps == N ? move : hn::IfThenElse(hn::RebindMask(floats, moved), move, stay));
      corner = hn::Add(corner, steps == N ? stride : hn::IfThenElseZero(hn::RebindMask(bits, moved), stride));
    }
    sum = hn::Add(sum, corner_share<B, N>(offset, corner));
  }
  return sum;
}

/// Out of range, it is the nearest whole number that fits.
HWY_INLINE Bits wrapped(Floats whole) {
#if HWY_TARGET == HWY_AVX2
  // Highway's own conversion spends twice the instructions on that.
  return hn::Xor(Bits{_mm256_cvttps_epi32(whole.raw)},
                 hn::BitCast(bits, hn::VecFromMask(floats, hn::Ge(whole, hn::Set(floats, 0x1p31F)))));
#else
  return hn::BitCast(bits, hn::ConvertTo(ints, whole));
#endif
}

/// A vector of places on their way through the octaves.
template <int N>
struct Sum {
  Floats place[N];
  Floats within[N];  ///< Its cell of this octave's lattice.
  Bits cell;
  Floats height;
  Floats weight;
};

template <int N>
HWY_INLINE void locate(const Octave& octave, Sum<N>& sum) {
  sum.cell = hn::Set(bits, static_cast<std::uint32_t>(octave.key));
  for (int axis = 0; axis < N; ++axis) {
    Floats on_lattice = hn::Set(floats, octave.shift[axis]);
    for (int n = 0; n < N; ++n)
      on_lattice = hn::Add(on_lattice, hn::Mul(sum.place[n], hn::Set(floats, octave.matrix[axis][n])));
    const Floats whole = hn::Floor(on_lattice);
    sum.within[axis] = hn::Sub(on_lattice, whole);
    sum.cell = hn::Add(sum.cell, hn::Mul(wrapped(whole), hn::Set(bits, axis_strides[axis])));
  }
}

template <Basis B, int N>
HWY_INLINE void add_noise(float amplitude, bool ridged, Sum<N>& sum) {
  const Floats one = hn::Set(floats, 1);
  Floats noise = hn::Set(floats, gains[static_cast<int>(B)][N - 2]);
  if constexpr (is_simplex(B))
    noise = hn::Mul(in_simplex<B, N>(sum.within, sum.cell), noise);
  else
    noise = hn::Mul(in_cube<B, N>(sum.within, sum.cell), noise);
  if (ridged) {
    const Floats ridge = hn::Sub(one, hn::Abs(noise));
    noise = hn::Mul(hn::Mul(ridge, ridge), sum.weight);
    sum.weight = hn::Min(hn::Mul(noise, hn::Set(floats, 1.6F)), one);
  }
  sum.height = hn::Add(sum.height, hn::Mul(noise, hn::Set(floats, amplitude)));
}

/// An octave is a long chain of instructions that each wait for the last. So a block of places takes it in
/// two short stages, in which the processor can overlap many.
template <Basis B, int N>
void sum_octaves(std::span<const Octave> octaves, bool ridged, Places& places) {
  constexpr int lanes = hn::MaxLanes(floats);
  constexpr int most_vectors = 32;
  Sum<N> sums[most_vectors];
  for (int start = 0; start < places.count(); start += most_vectors * lanes) {
    const int vectors = std::min(most_vectors, (places.count() - start + lanes - 1) / lanes);
    for (int i = 0, first = start; i < vectors; ++i, first += lanes) {
      for (int axis = 0; axis < N; ++axis)
        sums[i].place[axis] = hn::LoadU(floats, places.axis(axis).data() + first);
      sums[i].height = hn::Set(floats, ridged ? -1 : 0);
      sums[i].weight = hn::Set(floats, 1);
    }
    for (const Octave& octave : octaves) {
      for (int i = 0; i < vectors; ++i) locate(octave, sums[i]);
      for (int i = 0; i < vectors; ++i) add_noise<B>(octave.amplitude, ridged, sums[i]);
    }
    for (int i = 0, first = start; i < vectors; ++i, first += lanes)
      hn::StoreU(sums[i].height, floats, places.heights().data() + first);
  }
}

template <Basis B>
constexpr std::array by_dimensions = {sum_octaves<B, 2>, sum_octaves<B, 3>, sum_octaves<B, 4>};

}  // namespace

// NOLINTNEXTLINE(misc-definitions-in-headers): the file includes itself.
void fractal_noise(Basis basis, int dimensions, std::span<const Octave> octaves, bool ridged,
                   Places& places) {
  constexpr std::array kernels = {by_dimensions<Basis::simplex>, by_dimensions<Basis::even_simplex>,
                                  by_dimensions<Basis::perlin>, by_dimensions<Basis::value>};
  kernels[static_cast<int>(basis)][dimensions - 2](octaves, ridged, places);
}

}  // namespace scarp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include <cmath>

namespace scarp {

HWY_EXPORT(fractal_noise);

Noise::Noise(std::uint64_t seed, int dimensions, const Fractal& fractal, Basis basis)
    : basis_(basis),
      dimensions_(dimensions),
      ridged_(fractal.ridged),
      octaves_(make_octaves(seed, dimensions, fractal,
                            is_simplex(basis) ? (std::sqrt(dimensions + 1.0) - 1) / dimensions : 0)) {}

void Noise::evaluate(Places& places) const {
  choose_vector_width();
  HWY_DYNAMIC_DISPATCH(fractal_noise)(basis_, dimensions_, octaves_, ridged_, places);
}

}  // namespace scarp
#endif
