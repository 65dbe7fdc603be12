// What the noises share: their parameters, and where a plane or a sphere samples them.
#pragma once

#include "scarp/gen/algorithm.hpp"
#include "scarp/gen/fields/octaves.hpp"
#include "scarp/gen/fields/places.hpp"

namespace scarp {

/// A plane's longer side spans −frequency…frequency of the noise, and a sphere has that radius.
class Field : public Algorithm {
 public:
  void choose_defaults(const Value& table, std::optional<Domain> wished) override;
  Domain domain() const override { return domain_; }

 protected:
  void declare_field(Parameters& p);

  /// `declare_field`, and `ridged`.
  void declare_ridged_field(Parameters& p);

  Fractal fractal(const Request& request) const;
  int position_dimensions() const { return domain_ == Domain::sphere ? 3 : 2; }

  /// Gives `row` the positions of each row's samples, and keeps the heights that it sets.
  Terrain sample(const Request& request, const std::function<void(Places&, int y)>& row) const;

  Domain domain_ = Domain::plane;
  double frequency_ = 0.8;
  std::optional<int> octaves_;
  double hurst_ = 1;
  bool ridged_ = false;
};

}  // namespace scarp
