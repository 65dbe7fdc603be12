#pragma once

#include "scarp/gen/fields/field.hpp"
#include "scarp/gen/fields/noise.hpp"

namespace scarp {

/// A terrain that is the octaves of one noise, and no more.
class SummedNoise : public Field {
 public:
  explicit SummedNoise(Basis basis) : basis_(basis) {}

  void declare(Parameters& p) override;
  void settle(const Value& table, const Request& request) override;
  Terrain generate(const Request& request) const override;

 protected:
  Basis basis_;

 private:
  int least_dimensions() const { return position_dimensions() + (slice_ && !tile_ ? 1 : 0); }
  int dimensions() const { return dimensions_.value_or(least_dimensions()); }

  std::optional<int> dimensions_;
  std::optional<double> slice_;
  bool aligned_ = false;
};

}  // namespace scarp
