#include "scarp/gen/maths/fourier.hpp"

#include <algorithm>
#include <cmath>

#include "scarp/core/parallel.hpp"
#include "scarp/gen/maths/normal.hpp"

namespace scarp {
namespace {

using portable::UnitVector;
constexpr int lanes = ComplexLanes::count;

ComplexLanes operator+(const ComplexLanes& a, const ComplexLanes& b) {
  return {a.real + b.real, a.imaginary + b.imaginary};
}

ComplexLanes operator-(const ComplexLanes& a, const ComplexLanes& b) {
  return {a.real - b.real, a.imaginary - b.imaginary};
}

template <class Number>
ComplexLanes times(const ComplexLanes& a, const Number& real, const Number& imaginary) {
  return {a.real * real - a.imaginary * imaginary, a.real * imaginary + a.imaginary * real};
}

ComplexLanes operator*(const ComplexLanes& a, UnitVector b) { return times(a, b.cos, b.sin); }

bool is_quick(int length) {
  for (const int factor : {2, 3, 5}) {
    while (length % factor == 0) length /= factor;
  }
  return length == 1;
}

/// One pass of Stockham's self-sorting transform, on `stride` interleaved sequences.
template <int Radix>
void pass(const ComplexLanes* from, ComplexLanes* to, int stride, std::span<const UnitVector> roots) {
  const int part = static_cast<int>(roots.size()) / Radix;
  for (int start = 0; start < part; start += stride) {
    for (int offset = 0; offset < stride; ++offset) {
      const ComplexLanes* in = from + start + offset;
      ComplexLanes* out = to + start * Radix + offset;
      if constexpr (Radix == 4) {
        const ComplexLanes even_sum = in[0] + in[2 * part];
        const ComplexLanes even_difference = in[0] - in[2 * part];
        const ComplexLanes odd_sum = in[part] + in[3 * part];
        const ComplexLanes odd_difference = in[part] - in[3 * part];
        const ComplexLanes turned{-odd_difference.imaginary, odd_difference.real};
        out[0] = even_sum + odd_sum;
        out[stride] = (even_difference + turned) * roots[start];
        out[2 * stride] = (even_sum - odd_sum) * roots[2 * start];
        out[3 * stride] = (even_difference - turned) * roots[3 * start];
      } else if constexpr (Radix == 2) {
        out[0] = in[0] + in[part];
        out[stride] = (in[0] - in[part]) * roots[start];
      } else {
        // Terms n and Radix − n share a cosine and have opposite sines; so do the outputs.
        std::array<ComplexLanes, Radix / 2 + 1> sums{in[0]};
        std::array<ComplexLanes, Radix / 2 + 1> differences{};
        for (int n = 1; n <= Radix / 2; ++n) {
          sums[n] = in[n * part] + in[(Radix - n) * part];
          differences[n] = in[n * part] - in[(Radix - n) * part];
          sums[0] = sums[0] + sums[n];
        }
        for (int k = 1; k <= Radix / 2; ++k) {
          ComplexLanes even = in[0];
          ComplexLanes odd;
          for (int n = 1; n <= Radix / 2; ++n) {
            const UnitVector root = roots[k * n % Radix * part];
            even = even + ComplexLanes{sums[n].real * root.cos, sums[n].imaginary * root.cos};
            odd = odd + ComplexLanes{differences[n].imaginary * -root.sin, differences[n].real * root.sin};
          }
          out[k * stride] = (even + odd) * roots[k * start];
          out[(Radix - k) * stride] = (even - odd) * roots[(Radix - k) * start];
        }
        out[0] = sums[0];
      }
    }
  }
}

/// Runs `work` on groups of `lanes` indices, in tasks that each reuse one buffer.
void for_each_group(int count, const std::function<void(int first, std::vector<ComplexLanes>&)>& work) {
  constexpr int per_task = 16 * lanes;
  parallel_for((count + per_task - 1) / per_task, [&](int task) {
    std::vector<ComplexLanes> buffer;
    for (int first = task * per_task; first < std::min(count, (task + 1) * per_task); first += lanes) {
      work(first, buffer);
    }
  });
}

}  // namespace

int Fourier::quick_length(int length) {
  while (!is_quick(length)) ++length;
  return length;
}

Fourier::Fourier(int length) : length_(length), roots_(length) {
  if (is_quick(length)) {
    for (int n = 0; n < length; ++n) roots_[n] = portable::turn(static_cast<double>(n) / length);
    return;
  }
  // Bluestein: kn = (k² + n² − (k − n)²)/2 makes the transform a convolution with a chirp.
  const int padded = quick_length(2 * length - 1);
  padded_ = std::make_unique<Fourier>(padded);
  chirp_spectrum_.resize(padded);
  for (int n = 0; n < length; ++n) {
    roots_[n] = portable::turn(static_cast<double>(std::int64_t{n} * n % (2 * length)) / (2 * length));
    chirp_spectrum_[n].real += roots_[n].cos / padded;
    chirp_spectrum_[n].imaginary -= roots_[n].sin / padded;
    chirp_spectrum_[(padded - n) % padded] = chirp_spectrum_[n];
  }
  padded_->transform(chirp_spectrum_);
}

void Fourier::transform(std::vector<ComplexLanes>& values) const {
  padded_ ? by_chirp(values) : by_factors(values);
}

void Fourier::by_factors(std::vector<ComplexLanes>& values) const {
  values.resize(2 * static_cast<std::size_t>(length_));
  ComplexLanes* from = values.data();
  ComplexLanes* to = from + length_;
  for (int stride = 1; stride < length_; std::swap(from, to)) {
    const int rest = length_ / stride;
    const int radix = rest % 4 == 0 ? 4 : rest % 2 == 0 ? 2 : rest % 3 == 0 ? 3 : 5;
    constexpr std::array passes = {pass<2>, pass<3>, pass<4>, pass<5>};
    passes[radix - 2](from, to, stride, roots_);
    stride *= radix;
  }
  if (from != values.data()) std::copy_n(from, length_, values.data());
  values.resize(length_);
}

void Fourier::by_chirp(std::vector<ComplexLanes>& values) const {
  const std::size_t padded = chirp_spectrum_.size();
  for (int n = 0; n < length_; ++n) values[n] = values[n] * roots_[n];
  values.resize(padded);
  padded_->transform(values);
  for (std::size_t k = 0; k < padded; ++k) {
    values[k] = times(values[k], chirp_spectrum_[k].real, chirp_spectrum_[k].imaginary);
  }
  // The inverse transform is the forward one, read backwards.
  padded_->transform(values);
  std::reverse(values.begin() + 1, values.end());
  values.resize(length_);
  for (int k = 0; k < length_; ++k) values[k] = values[k] * roots_[k];
}

void sum_waves(Size period, int rows, const std::function<void(int, std::span<Complex>)>& column,
               const std::function<void(int, std::span<const double>)>& row) {
  const int columns = period.width / 2 + 1;
  // Each group of columns is allocated by the thread that fills it.
  std::vector<std::vector<ComplexLanes>> groups((columns + lanes - 1) / lanes);

  const Fourier down(period.height);
  for_each_group(columns, [&](int first, std::vector<ComplexLanes>& values) {
    values.assign(period.height, {});
    std::vector<Complex> waves(period.height);
    for (int lane = 0; lane < std::min(lanes, columns - first); ++lane) {
      column(first + lane, waves);
      for (int ky = 0; ky < period.height; ++ky) {
        values[ky].real[lane] = waves[ky].real;
        values[ky].imaginary[lane] = waves[ky].imaginary;
      }
    }
    down.transform(values);
    groups[first / lanes].assign(values.begin(), values.begin() + rows);
  });

  const Fourier across(period.width);
  for_each_group(rows, [&](int first, std::vector<ComplexLanes>& values) {
    const int used = std::min(lanes, rows - first);
    values.assign(period.width, {});
    for (int kx = 0; kx < columns; ++kx) {
      for (int lane = 0; lane < used; ++lane) {
        const ComplexLanes& source = groups[kx / lanes][first + lane];
        values[kx].real[lane] = source.real[kx % lanes];
        values[kx].imaginary[lane] = source.imaginary[kx % lanes];
      }
    }
    across.transform(values);
    std::vector<double> sums(period.width);
    for (int lane = 0; lane < used; ++lane) {
      for (int x = 0; x < period.width; ++x) sums[x] = values[x].real[lane];
      row(first + lane, sums);
    }
  });
}

Grid<float> power_spectrum(const Grid<float>& values, Size period) {
  const int columns = period.width / 2 + 1;
  Grid<ComplexLanes> rows({columns, (values.height() + lanes - 1) / lanes});
  const Fourier across(period.width);
  for_each_group(values.height(), [&](int first, std::vector<ComplexLanes>& line) {
    line.assign(period.width, {});
    for (int lane = 0; lane < std::min(lanes, values.height() - first); ++lane) {
      const std::span<const float> row = values.row(first + lane);
      for (int x = 0; x < values.width(); ++x) line[x].real[lane] = std::isnan(row[x]) ? 0 : row[x];
    }
    across.transform(line);
    std::copy_n(line.begin(), columns, rows.row(first / lanes).begin());
  });

  Grid<float> power({columns, period.height});
  const Fourier down(period.height);
  for_each_group(columns, [&](int first, std::vector<ComplexLanes>& line) {
    const int used = std::min(lanes, columns - first);
    line.assign(period.height, {});
    for (int y = 0; y < values.height(); ++y) {
      for (int lane = 0; lane < used; ++lane) {
        line[y].real[lane] = rows(first + lane, y / lanes).real[y % lanes];
        line[y].imaginary[lane] = rows(first + lane, y / lanes).imaginary[y % lanes];
      }
    }
    down.transform(line);
    for (int ky = 0; ky < period.height; ++ky) {
      const auto squares = line[ky].real * line[ky].real + line[ky].imaginary * line[ky].imaginary;
      for (int lane = 0; lane < used; ++lane) power(first + lane, ky) = static_cast<float>(squares[lane]);
    }
  });
  return power;
}

void gaussian_field(std::uint64_t seed, Size period, int rows,
                    const std::function<double(int, int)>& variance,
                    const std::function<void(int, std::span<const double>)>& row) {
  const Ziggurat& gaussian = Ziggurat::shared();
  const auto column = [&](int kx, std::span<Complex> waves) {
    // A column stands for its mirror image too, unless it is its own.
    const double copies = kx == 0 || 2 * kx == period.width ? 1 : 2;
    const std::uint64_t key = hash(seed, kx);
    for (int ky = 0; 2 * ky <= period.height; ++ky) {
      const double deviation = std::sqrt(copies * variance(kx, ky));
      for (const int signed_ky : {-ky, ky}) {
        waves[signed_ky < 0 ? signed_ky + period.height : signed_ky] = {
            deviation * gaussian(nth_hash(key, 2 * signed_ky)),
            deviation * gaussian(nth_hash(key, 2 * signed_ky + 1))};
      }
    }
  };
  sum_waves(period, rows, column, row);
}

}  // namespace scarp
