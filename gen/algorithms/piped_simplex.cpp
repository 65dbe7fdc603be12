// Piped simplex noise: h = S(position, 2^pipe-scale · input), where the input is any other terrain. On the
// sphere a planar input is read as an equirectangular map; on the plane a spherical one is its own map.
// Source: a prose description; the formula is scarp's reading of it.
// Artefacts: a planar input that does not tile leaves a seam on the sphere, and pinches at the poles.
#include <cmath>

#include "scarp/core/geo/place.hpp"
#include "scarp/core/height_file.hpp"
#include "scarp/gen/fields/field.hpp"
#include "scarp/gen/fields/noise.hpp"
#include "scarp/gen/maths/portable.hpp"
#include "scarp/gen/maths/resample.hpp"
#include "scarp/gen/maths/tile.hpp"
#include "scarp/gen/nested_terrain.hpp"
#include "scarp/gen/planet_region.hpp"

namespace scarp::algorithms {
namespace {

/// How far through the noise the input's whole range goes, where pipe-scale is unset.
constexpr double fitted_travel = 0.8;

/// Far beyond where floats can tell the noise's cells apart, and far short of overflow.
constexpr double max_coordinate = 1e6;

class PipedSimplex final : public Field {
 public:
  PipedSimplex() { domain_ = Domain::sphere; }

  void declare(Parameters& p) override {
    declare_ridged_field(p);
    p.add("pipe-scale", pipe_scale_, takes::number(-32, 32),
          "The input moves the noise by 2^pipe-scale times its height. Unset, its whole range moves it by "
          "0.8.");
    p.add("input", input_, NestedTerrain::codec(),
          "The terrain to pipe in. Its seed, size and domain are this one's unless it has its own.");
  }

  void settle(const Value& table, const Request& request) override {
    Field::settle(table, request);
    recipe_ = input_.settle({request.seed, request.size, domain_, tile_});
  }

  Terrain generate(const Request& request) const override {
    Terrain input = recipe_.value().generate(request.progress);
    if (tile_ && !input.is_periodic) make_periodic(input.heights);
    const double span = height_range(input.heights).span();
    const double factor = pipe_scale_ ? portable::exp2(*pipe_scale_) : span > 0 ? fitted_travel / span : 1;
    if (request.region) input = region_of(input, request, *request.region);
    const Noise noise(feedback_seed(request.seed, 0), position_dimensions() + (tile_ ? 0 : 1),
                      fractal(request));

    return sample(request, [&](Places& places, int y) {
      std::vector<float> piped(places.count());
      for (int x = 0; x < places.count(); ++x) {
        const Point sample{static_cast<double>(x), static_cast<double>(y)};
        piped[x] = interpolated(input.heights, input.domain,
                                corresponding(sample, request.size, input.heights.size(), input.domain));
        const double coordinate = std::isnan(piped[x]) ? 0 : factor * piped[x];
        places.heights()[x] = static_cast<float>(std::clamp(coordinate, -max_coordinate, max_coordinate));
      }
      if (tile_) {
        places.feed_back_diagonally(places, 1, 0);
      } else {
        places.feed_back(position_dimensions(), 1);
      }
      noise.evaluate(places);
      for (int x = 0; x < places.count(); ++x) {
        if (std::isnan(piped[x])) places.heights()[x] = piped[x];
      }
    });
  }

 private:
  /// The input under a region: made afresh if that gives the same ground, and otherwise upsampled.
  Terrain region_of(const Terrain& whole, const Request& request, const Extent& region) const {
    const Recipe& recipe = recipe_.value();
    Value table = recipe.resolved();
    if (recipe.source() == TerrainSource::algorithm && whole.domain == Domain::sphere &&
        !table.find("filters")) {
      table.set("crop", extent_codec().encode(region));
      table.set("size", terrain_size_codec().encode(request.size));
      table.set("sea-coverage", 0);
      return Recipe(table).generate(request.progress);
    }
    const int width = request.size.width;
    const int height = request.size.height;
    Terrain part = blank_terrain(request.size);
    for_each_row(height, {}, [&](int y) {
      const double latitude = region.north - (y + 0.5) * (region.north - region.south) / height;
      for (int x = 0; x < width; ++x) {
        const double longitude =
            std::remainder(region.west + (x + 0.5) * (region.east - region.west) / width, 360);
        const Point on_planet{(longitude + 180) / 360 * planet_survey.width - 0.5,
                              (90 - latitude) / 180 * planet_survey.height - 0.5};
        part.heights(x, y) =
            interpolated(whole.heights, whole.domain,
                         corresponding(on_planet, planet_survey, whole.heights.size(), whole.domain));
      }
    });
    return part;
  }

  std::optional<double> pipe_scale_;
  NestedTerrain input_{Value::Table{{"algorithm", "simplex"}}};
  std::optional<Recipe> recipe_;
};

}  // namespace

AlgorithmEntry piped_simplex() {
  return {{.name = "piped-simplex",
           .summary = "Uses another terrain's heights as one more coordinate of simplex noise.",
           .source = "A prose description, as scarp reads it",
           .domains = {Domain::sphere, Domain::plane},
           .tiles = Tiles::on_request,
           .complexity = "n × octaves, and its input"},
          make<PipedSimplex>};
}

}  // namespace scarp::algorithms
