#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>

namespace scarp {

/// Whether programs often mark voids with this value: -9999, -32768, 65535 and their like.
bool is_usual_void_mark(float sample);

/// Notices a value that looks like an undeclared void: the lowest or highest of all, and far from the next.
class VoidWatch {
 public:
  void see(std::span<const float> samples);
  void join(const VoidWatch& other);

  bool is_empty() const { return std::isinf(lowest_[0]); }
  bool varies() const { return lowest_[0] < highest_[0]; }

  /// A usual mark that is too far from the rest to be data.
  std::optional<float> void_mark() const;

  /// A value that may be either.
  std::optional<float> suspect() const;

 private:
  void see(float sample);

  std::array<float, 2> lowest_ = {INFINITY, INFINITY};  ///< Distinct, and the most extreme first.
  std::array<float, 2> highest_ = {-INFINITY, -INFINITY};
  std::size_t count_ = 0;
};

}  // namespace scarp
