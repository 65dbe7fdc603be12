// What the noises share: their parameters, and where a plane or a sphere samples them.
#pragma once

#include "scarp/gen/algorithm.hpp"
#include "scarp/gen/fields/octaves.hpp"
#include "scarp/gen/fields/sampling.hpp"

namespace scarp {

class Field : public Algorithm {
 public:
  void choose_defaults(const Value& table, std::optional<Domain> wished) override;
  void settle(const Value& table, const Request& request) override;
  Domain domain() const override { return domain_; }

 protected:
  void declare_field(Parameters& p);

  /// `declare_field`, and `ridged`.
  void declare_ridged_field(Parameters& p);

  Fractal fractal(const Request& request) const;
  int position_dimensions() const { return domain_ == Domain::sphere ? 3 : is_on_torus() ? 4 : 2; }

  /// A tile is, unless the noise wraps its own lattice.
  virtual bool is_on_torus() const { return tile_; }

  /// Gives `row` the positions of each row's samples, and keeps the heights that it sets.
  Terrain sample(const Request& request, const std::function<void(Places&, int y)>& row) const;

  Domain domain_ = Domain::plane;
  double frequency_ = 0.8;
  std::optional<int> octaves_;
  double hurst_ = 1;
  bool ridged_ = false;
  bool tile_ = false;

 private:
  Sampling sampling(const Request& request) const;
};

}  // namespace scarp
