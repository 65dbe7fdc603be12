#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>

namespace scarp {

/// Notices a value that looks like an undeclared void: the lowest or highest of all, and far from the next.
class VoidWatch {
 public:
  void see(std::span<const float> samples);
  void join(const VoidWatch& other);

  std::optional<float> suspect() const;

 private:
  void see(float sample);

  std::array<float, 2> lowest_ = {INFINITY, INFINITY};  ///< Distinct, and the most extreme first.
  std::array<float, 2> highest_ = {-INFINITY, -INFINITY};
  std::size_t count_ = 0;
};

}  // namespace scarp
