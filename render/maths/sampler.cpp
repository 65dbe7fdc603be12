#include "scarp/render/maths/sampler.hpp"

#include <vector>

namespace scarp {
namespace {

constexpr int digits = 16;
static_assert(max_samples == 1 << digits);

/// A primitive polynomial over GF(2), by its inner coefficients, with its first direction numbers
/// (Joe and Kuo, 2008). The degree is the count of those.
struct Polynomial {
  unsigned coefficients;
  std::vector<unsigned> first;
};

std::vector<unsigned> direction_numbers(const Polynomial& polynomial) {
  std::vector<unsigned> numbers = polynomial.first;
  const int degree = static_cast<int>(numbers.size());
  if (degree == 0) numbers.assign(digits, 1);
  for (int i = static_cast<int>(numbers.size()); i < digits; ++i) {
    unsigned next = numbers[i - degree] ^ numbers[i - degree] << degree;
    for (int back = 1; back < degree; ++back) {
      if ((polynomial.coefficients >> (degree - 1 - back) & 1) != 0) next ^= numbers[i - back] << back;
    }
    numbers.push_back(next);
  }
  return numbers;
}

}  // namespace

const Sampler::SobolPoint* Sampler::sobol_points() {
  static const std::vector<SobolPoint> points = [] {
    const std::array<Polynomial, dimensions> polynomials = {{{0, {}},
                                                             {0, {1}},
                                                             {1, {1, 3}},
                                                             {1, {1, 3, 1}},
                                                             {2, {1, 1, 1}},
                                                             {1, {1, 1, 3, 3}},
                                                             {4, {1, 3, 5, 13}},
                                                             {2, {1, 1, 5, 5, 17}}}};
    std::vector<SobolPoint> table(max_samples);
    for (int axis = 0; axis < dimensions; ++axis) {
      const std::vector<unsigned> numbers = direction_numbers(polynomials[axis]);
      for (int bit = 0; bit < digits; ++bit) {
        const unsigned column = numbers[bit] << (digits - 1 - bit);
        for (int low = 0; low < 1 << bit; ++low) table[(1 << bit) + low][axis] = table[low][axis] ^ column;
      }
    }
    return table;
  }();
  return points.data();
}

}  // namespace scarp
