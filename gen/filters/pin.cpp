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

// Pins are a survey if there are this many, and they vary this many times more than the terrain does. Fewer
// are in another unit if they span this many times its relief.
constexpr std::size_t least_survey = 16;
constexpr double survey_contrast = 3;
constexpr double unit_contrast = 10;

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
  for (const Scattered& pin : pins)
    has_pin(static_cast<int>(pin.place.x) / step, static_cast<int>(pin.place.y) / step) = 1;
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
      if (is_held) shore.push_back({{1. * x, 1. * y}, 0});
    }
  }
  return shore;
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
          "Multiplies the terrain first. Unset, 1; but under pins that vary far more, as those in metres do, "
          "what makes the two alike.");
  }

  void settle(const Value& table, const Host& /*host*/) override {
    if (!points_ && !file_) refuse(table.origin.prefix() + "the filter pin needs points or a file");
    origin_ = table.origin;
  }

  void apply(Terrain& terrain, const Request& request) const override {
    require_memory_per_sample(request.size, sizeof(float));
    const Pins pins = pins_on(terrain, lines_on(terrain));
    terrain.notes.insert(terrain.notes.end(), pins.notes.begin(), pins.notes.end());
    if (const double scale = scale_ ? *scale_ : fitting_scale(terrain, pins.heights); scale != 1) {
      const double level = terrain.sea_level.value_or(0);
      for (float& height : terrain.heights.values())
        height = static_cast<float>(level + scale * (height - level));
    }
    std::vector<Scattered> differences = pins.heights;
    for (Scattered& pin : differences) pin.value -= height_under(terrain, pin.place);
    add_surface_through(
        terrain, differences,
        terrain.sea_level ? shore_of(terrain, *terrain.sea_level, differences) : std::vector<Scattered>());
    meet(terrain, pins.heights);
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
    if (pins.size() < least_survey) {
      const auto [lowest, highest] = std::ranges::minmax(pins, {}, &Scattered::value);
      const double ratio = (highest.value - lowest.value) / height_range(terrain.heights).span();
      return ratio > unit_contrast && std::isfinite(ratio) ? ratio : 1;
    }
    double wanted = 0;
    double own = 0;
    for (std::size_t n = 0; n < pins.size(); ++n) {
      const Scattered& other = pins[hash(n) % pins.size()];
      wanted += std::abs(pins[n].value - other.value);
      own += std::abs(height_under(terrain, pins[n].place) - height_under(terrain, other.place));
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
