// Fourier transforms of any length, in double precision and with the same bits on every machine.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "scarp/core/grid.hpp"
#include "scarp/gen/maths/portable.hpp"

namespace scarp {

/// One element of several complex sequences that are transformed side by side, in vector registers.
struct ComplexLanes {
  static constexpr int count = 2;
  using Numbers = double __attribute__((vector_size(count * sizeof(double))));

  Numbers real{};
  Numbers imaginary{};
};

class Fourier {
 public:
  explicit Fourier(int length);

  /// Replaces x by X, where X[k] = Σ x[n]·exp(2πi·kn/length).
  void transform(std::vector<ComplexLanes>& values) const;

  /// The least length from `length` up that has no prime factor above 5, and so is quick.
  static int quick_length(int length);

 private:
  void by_factors(std::vector<ComplexLanes>& values) const;
  void by_chirp(std::vector<ComplexLanes>& values) const;

  int length_;
  std::vector<portable::UnitVector> roots_;  ///< The roots of unity, or Bluestein's chirp.
  std::unique_ptr<Fourier> padded_;          ///< Set where the length has a large prime factor.
  std::vector<ComplexLanes> chirp_spectrum_;
};

struct Complex {
  double real = 0;
  double imaginary = 0;
};

/// The real part of Σ c(kx, ky)·exp(2πi(kx·x/period.width + ky·y/period.height)), over kx from 0 to half
/// the period and every ky. `column(kx, c)` fills c for all ky; `row(y, values)` takes each of the first
/// `rows` rows. Both are called from many threads. Needs 8 bytes for each sample of those rows.
void sum_waves(Size period, int rows, const std::function<void(int kx, std::span<Complex>)>& column,
               const std::function<void(int y, std::span<const double>)>& row);

/// The squared magnitudes of the transform of `values`, padded with zeros to `period`, for kx from 0 to half
/// the period and every ky. Holes count as zero.
Grid<float> power_spectrum(const Grid<float>& values, Size period);

/// A periodic, stationary Gaussian field. `variance(kx, ky)`, asked for kx, ky ≥ 0, is that of each wave
/// (±kx, ±ky). Noise is keyed on the wave vector, so a longer period adds detail to the same field.
void gaussian_field(std::uint64_t seed, Size period, int rows,
                    const std::function<double(int, int)>& variance,
                    const std::function<void(int y, std::span<const double>)>& row);

}  // namespace scarp
