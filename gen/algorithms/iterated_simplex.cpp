// Iterated simplex noise. h₀ is fractal simplex noise; then hᵢ = Sᵢ(x, y, P·hᵢ₋₁, I·i) in four dimensions.
// On the sphere the position takes three of them, so I·i shifts the position along its diagonal instead.
// Source: a prose description; these formulas are scarp's reading of it.
// Artefacts: over-large plateaus, and noise where a high P folds the terrain finer than the raster.
#include <numbers>

#include "scarp/gen/fields/field.hpp"
#include "scarp/gen/fields/noise.hpp"
#include "scarp/gen/maths/portable.hpp"

namespace scarp::algorithms {
namespace {

enum class Preset { cliffs, clouds };

class IteratedSimplex final : public Field {
 public:
  void declare(Parameters& p) override {
    p.add("preset", preset_, presets(), "A set of defaults for the other parameters.");
    declare_ridged_field(p);
    p.add("iterations", iterations_, takes::whole(0, 64),
          "How often the heights are fed back. 0 is simplex.");
    p.add("prev-scale", prev_scale_, takes::number(-16, 8),
          "The previous height moves the noise by 2^prev-scale times itself.");
    p.add("iter-scale", iter_scale_, takes::number(-16, 8),
          "Each iteration moves the noise by 2^iter-scale.");
    p.add("same-noise", same_noise_, takes::on_off(), "Use one noise for every iteration.");
  }

  void choose_defaults(const Value& table, std::optional<Domain> wished) override {
    Field::choose_defaults(table, wished);
    const Value* preset = table.find("preset");
    if (!preset) return;
    if (presets().decode(*preset) == Preset::cliffs) {
      iterations_ = 8;
      prev_scale_ = -1.6;
      iter_scale_ = -7;
      hurst_ = 1.2;
      frequency_ = 1.1;
    } else {
      iterations_ = 2;
      prev_scale_ = 0.3;
      iter_scale_ = -2;
      hurst_ = 1.25;
    }
  }

  Terrain generate(const Request& request) const override {
    const Fractal octaves = fractal(request);
    const Noise first(request.seed, position_dimensions(), octaves);
    std::vector<Noise> noises;
    for (int i = 1; i <= iterations_; ++i) {
      noises.emplace_back(feedback_seed(request.seed, same_noise_ ? 1 : i), 4, octaves);
    }
    const auto previous_factor = static_cast<float>(portable::exp2(prev_scale_));
    const auto step = static_cast<float>(portable::exp2(iter_scale_));

    return sample(request, [&](Places& places, int /*y*/) {
      first.evaluate(places);
      const Places origin = places;
      for (int i = 1; i <= iterations_; ++i) {
        if (tile_) {
          places.feed_back_diagonally(origin, previous_factor, step * static_cast<float>(i));
        } else if (domain() == Domain::plane) {
          places.feed_back(2, previous_factor);
          places.fill(3, step * static_cast<float>(i));
        } else {
          places.feed_back(3, previous_factor);
          for (int axis = 0; axis < 3; ++axis) {
            for (float& coordinate : places.axis(axis)) coordinate += step * std::numbers::inv_sqrt3_v<float>;
          }
        }
        noises[i - 1].evaluate(places);
      }
    });
  }

 private:
  static Codec<Preset> presets() { return takes::choice<Preset>({"cliffs", "clouds"}); }

  std::optional<Preset> preset_;
  int iterations_ = 4;
  double prev_scale_ = -2.2;
  double iter_scale_ = -5;
  bool same_noise_ = true;
};

}  // namespace

AlgorithmEntry iterated_simplex() {
  return {{.name = "iterated-simplex",
           .summary = "Feeds simplex noise its own heights as a coordinate, making cliffs and plateaus.",
           .source = "A prose description, as scarp reads it",
           .domains = {Domain::plane, Domain::sphere},
           .tiles = Tiles::on_request,
           .complexity = "n × octaves × iterations"},
          make<IteratedSimplex>};
}

}  // namespace scarp::algorithms
