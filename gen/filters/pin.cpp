// Conditional simulation (Journel and Huijbregts, 1978): the terrain gains a smooth surface through the
// differences between the pins' heights and its own. So it meets them, and keeps its roughness.
// Artefacts: two near pins of very different heights have a smooth slope between them.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "scarp/core/features/spot_heights.hpp"
#include "scarp/core/geo/reprojection.hpp"
#include "scarp/core/hash.hpp"
#include "scarp/core/settings/combinators.hpp"
#include "scarp/gen/landforms/pins.hpp"
#include "scarp/gen/maths/resample.hpp"
#include "scarp/gen/maths/tile.hpp"
#include "scarp/gen/nested_terrain.hpp"

namespace scarp::filters {
namespace {

// Pins are a survey if there are this many, and they vary this many times more than the terrain does.
constexpr std::size_t least_survey = 16;
constexpr double survey_contrast = 3;

constexpr int shore_points = 128;  // Along the longer side.
constexpr int free_shore = 6;      // The shore is not held within this many of those steps from a pin.

/// Each sample of a raster, which lies by its place if it and the terrain have one.
std::vector<PinnedLine> survey_of(const std::filesystem::path& file, const Terrain& terrain) {
  const Terrain survey = Recipe(Value::Table{{"file", file}}).generate();
  const MapFrame from(survey);
  const MapFrame to(terrain);
  const bool is_placed = from.is_on_planet() && to.is_on_planet();
  const std::optional<Reprojection> carry = is_placed ? std::optional(Reprojection(from, to)) : std::nullopt;
  // A grid of x, y and z may be in the terrain's own coordinates.
  const bool is_within = survey.georeference && to.covers(to.sample_at(from.coordinates_of(from.middle())));
  require_memory_per_sample(from.size(), 200);
  std::vector<PinnedLine> points;
  for (int y = 0; y < from.size().height; ++y) {
    for (int x = 0; x < from.size().width; ++x) {
      const Point sample{1. * x, 1. * y};
      const std::optional<Point> place = carry ? (*carry)(sample)
                                         : is_within
                                             ? to.sample_at(from.coordinates_of(sample))
                                             : corresponding(sample, from.size(), to.size(), terrain.domain);
      const double height = survey.heights(x, y) * survey.metres_per_unit / terrain.metres_per_unit;
      if (place && !std::isnan(height)) points.push_back({{*place, height}});
    }
  }
  return points;
}

/// Samples along the shore that are far from every pin, each with a value of 0.
std::vector<Scattered> shore_of(const Terrain& terrain, float sea, std::span<const Scattered> pins) {
  const auto [width, height] = terrain.heights.size();
  const int step = std::max(std::max(width, height) / shore_points, 1);
  Grid<std::uint8_t> has_pin({width / step + 1, height / step + 1});
  for (const Scattered& pin : pins) has_pin(pin.x / step, pin.y / step) = 1;
  std::vector<Scattered> shore;
  for (int y = 0; y + step < height; y += step) {
    for (int x = 0; x + step < width; x += step) {
      const bool is_dry = terrain.heights(x, y) > sea;
      bool is_held =
          is_dry != (terrain.heights(x + step, y) > sea) || is_dry != (terrain.heights(x, y + step) > sea);
      for (int row = std::max(y / step - free_shore, 0);
           is_held && row <= std::min(y / step + free_shore, has_pin.height() - 1); ++row) {
        for (int column = std::max(x / step - free_shore, 0);
             column <= std::min(x / step + free_shore, has_pin.width() - 1); ++column)
          is_held = is_held && has_pin(column, row) == 0;
      }
      if (is_held) shore.push_back({x, y, 0});
    }
  }
  return shore;
}

/// A point between samples: moves those around it that no pin holds, as little as lets their interpolation
/// meet it.
void meet_between_samples(Terrain& terrain, const SpotHeight& point, std::span<const Scattered> pinned) {
  const Size period = period_of(terrain);
  const int left = static_cast<int>(std::floor(point.place.x));
  const int top = static_cast<int>(std::floor(point.place.y));
  if (left < 0 || top < 0 || left + 1 >= period.width || top + 1 >= period.height) return;
  std::array<double, 4> weights{};
  double squares = 0;
  double held = 0;
  double nearest = 0;
  for (int corner = 0; corner < 4; ++corner) {
    const std::pair at(top + corner / 2, left + corner % 2);
    const double weight =
        (1 - std::abs(point.place.y - at.first)) * (1 - std::abs(point.place.x - at.second));
    const bool is_held = std::ranges::binary_search(
        pinned, at, {}, [](const Scattered& pin) { return std::pair(pin.y, pin.x); });
    (is_held ? held : weights[corner]) += weight;
    squares += weights[corner] * weights[corner];
    nearest = std::max(nearest, weight);
  }
  // Samples with little weight would have to move far.
  constexpr double least_weight = 1e-4;
  const double miss = point.height - interpolated(terrain.heights, terrain.domain, point.place);
  if (1 - held < std::max((1 - nearest) / 2, least_weight) || std::isnan(miss)) return;
  for (int corner = 0; corner < 4; ++corner)
    terrain.heights(left + corner % 2, top + corner / 2) +=
        static_cast<float>(miss * weights[corner] / squares);
}

class Pin final : public Filter {
 public:
  void declare(Parameters& p) override {
    p.add("points", points_, takes::list(takes::position(1e30), 1, INT_MAX, {"a list of [x, y, height]"}),
          "In the terrain's own coordinates: from -1 to 1 on a generated plane, and degrees on a sphere.");
    p.add("file", file_, takes::path(), "Points and lines that have heights, or a coarse raster of heights.");
    p.add(
        "field", field_, takes::text(),
        "The file's field or column of heights. Unset, one named as a height is, or else each vertex's own.");
    p.add("crs", crs_, takes::text(), "The file's coordinate system, in place of its own.");
    p.add("scale", scale_, takes::number(0, 1e9),
          "Multiplies the terrain first. Unset, 1; but under a survey that varies far more, as one in metres "
          "does, what makes the two alike.");
  }

  void settle(const Value& table, const Host& /*host*/) override {
    if (!points_ && !file_) refuse(table.origin.prefix() + "the filter pin needs points or a file");
    origin_ = table.origin;
  }

  void apply(Terrain& terrain, const Request& request) const override {
    require_memory_per_sample(request.size, sizeof(float));
    const Pins pins = pins_on(terrain, lines_on(terrain));
    terrain.notes.insert(terrain.notes.end(), pins.notes.begin(), pins.notes.end());
    if (const double scale = scale_ ? *scale_ : fitting_scale(terrain, pins.samples); scale != 1) {
      const double level = terrain.sea_level.value_or(0);
      for (float& height : terrain.heights.values())
        height = static_cast<float>(level + scale * (height - level));
    }
    std::vector<Scattered> differences = pins.samples;
    for (Scattered& pin : differences) pin.value -= terrain.heights(pin.x, pin.y);
    add_surface_through(
        terrain, differences,
        terrain.sea_level ? shore_of(terrain, *terrain.sea_level, differences) : std::vector<Scattered>());
    for (const Scattered& pin : pins.samples) terrain.heights(pin.x, pin.y) = static_cast<float>(pin.value);
    for (const SpotHeight& point : pins.alone) meet_between_samples(terrain, point, pins.samples);
  }

 private:
  std::vector<PinnedLine> lines_on(const Terrain& terrain) const {
    const MapFrame frame(terrain);
    std::vector<PinnedLine> lines;
    if (file_) {
      lines = has_vector_extension(*file_)
                  ? read_spot_heights(*file_, {.field = field_.value_or(""), .crs = crs_.value_or("")}, frame)
                  : survey_of(*file_, terrain);
    }
    for (const auto& [x, y, height] : points_.value_or(Points())) {
      lines.push_back({{frame.sample_at(MapPoint{x, y}), height}});
      if (!frame.covers(lines.back().front().place))
        refuse(fmt::format("{}the pin at {}, {} is off the terrain, whose {}", origin_.prefix(), x, y,
                           frame.span_in_words()));
    }
    return lines;
  }

  /// By the mean difference between pins that are paired at random.
  static double fitting_scale(const Terrain& terrain, std::span<const Scattered> pins) {
    if (pins.size() < least_survey) return 1;
    double wanted = 0;
    double own = 0;
    for (std::size_t n = 0; n < pins.size(); ++n) {
      const Scattered& other = pins[hash(n) % pins.size()];
      wanted += std::abs(pins[n].value - other.value);
      own += std::abs(1. * terrain.heights(pins[n].x, pins[n].y) - terrain.heights(other.x, other.y));
    }
    return own > 0 && wanted > survey_contrast * own ? wanted / own : 1;
  }

  using Points = std::vector<std::array<double, 3>>;

  std::optional<Points> points_;
  std::optional<std::filesystem::path> file_;
  std::optional<std::string> field_;
  std::optional<std::string> crs_;
  std::optional<double> scale_;
  Origin origin_;
};

}  // namespace

FilterEntry pin() {
  return {
      {"pin", "Makes the ground pass through points, lines or a survey, and keeps it as rough as it was."},
      make<Pin>};
}

}  // namespace scarp::filters
