#include "scarp/core/features/features.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <span>
#include <utility>

#include "scarp/core/features/vector_file.hpp"
#include "scarp/core/files.hpp"

namespace scarp {
namespace {

using Line = std::vector<Point>;

// A line that is straight in its own system is cut into steps of this share of its layer, and of a degree.
constexpr double longest_step_share = 1.0 / 128;
constexpr double longest_step_degrees = 0.25;

template <class Features, class Visit>
void for_each_vertex(Features& features, const Visit& visit) {
  for (auto& feature : features) {
    std::ranges::for_each(feature.points, visit);
    for (auto& line : feature.lines) std::ranges::for_each(line, visit);
    for (auto& ring : feature.rings) std::ranges::for_each(ring, visit);
  }
}

template <class Visit>
void for_each_line(std::vector<Feature>& features, const Visit& visit) {
  for (Feature& feature : features) {
    std::ranges::for_each(feature.lines, visit);
    std::ranges::for_each(feature.rings, visit);
  }
}

Extent extent_of(std::span<const Feature> features) {
  Extent box{HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
  for_each_vertex(features, [&](Point at) {
    if (!std::isfinite(at.x + at.y)) return;
    box = {std::min(box.west, at.x), std::min(box.south, at.y), std::max(box.east, at.x),
           std::max(box.north, at.y)};
  });
  return box;
}

/// Takes each step of x the short way round. A step of a whole turn is meant, as along a pole.
void unwrap(Line& line) {
  constexpr double turn = 360;
  double shift = 0;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const double step = line[i].x - (line[i - 1].x - shift);
    if (std::isfinite(step) && std::abs(std::abs(step) - turn) > 1e-6)
      shift -= turn * std::round(step / turn);
    line[i].x += shift;
  }
}

/// Rings keep the way that they turn.
void unwrap(Feature& feature) {
  for (Line& line : feature.lines) unwrap(line);
  for (Line& ring : feature.rings) {
    const bool was_clockwise = is_clockwise(ring);
    unwrap(ring);
    if (is_clockwise(ring) != was_clockwise) std::ranges::reverse(ring);
  }
}

void cut_finely(Line& line, double longest) {
  if (line.empty()) return;
  Line fine{line.front()};
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Point from = line[i - 1];
    const Point to = line[i];
    const double steps = std::ceil(std::hypot(to.x - from.x, to.y - from.y) / longest);
    for (int step = 1; step < steps && std::isfinite(steps); ++step) {
      fine.push_back({std::lerp(from.x, to.x, step / steps), std::lerp(from.y, to.y, step / steps)});
    }
    fine.push_back(to);
  }
  line = std::move(fine);
}

void join_points(std::vector<Feature>& features) {
  Feature joined{.lines = {{}}};
  for (Feature& feature : features) {
    if (feature.points.empty()) continue;
    if (joined.name.empty()) joined.name = feature.name;
    std::ranges::copy(std::exchange(feature.points, {}), std::back_inserter(joined.lines.front()));
  }
  features.push_back(std::move(joined));
}

/// Where x is a longitude, a line jumps as it passes the far side of the planet.
void mend_jumps(Line& line, const MapFrame& frame) {
  const double turn = 360 / frame.georeference().x_step;
  const bool circles_planet = frame.size().width > turn - 1;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const double step = line[i].x - line[i - 1].x;
    if (!(std::abs(step) > turn / 2)) continue;
    line[i].x = circles_planet ? line[i].x - turn * std::round(step / turn) : NAN;
  }
}

void carry(VectorLayer& layer, const Extent& extent, const MapFrame& frame) {
  const bool could_be_degrees =
      std::max(-extent.west, extent.east) <= 360 && std::max(-extent.south, extent.north) <= 90;
  if (layer.crs_is_assumed && !(could_be_degrees && frame.is_on_planet()))
    layer = {std::move(layer.features)};
  const bool in_degrees = layer.crs.empty() ? frame.georeference().in_degrees : layer.in_degrees;
  if (in_degrees && !could_be_degrees) {
    refuse(
        fmt::format("its coordinates are too large to be longitudes and latitudes: they run from {:.8g} to "
                    "{:.8g} and from {:.8g} to {:.8g}. Are the two swapped, or is one row no place? If they "
                    "are projected, name "
                    "their system in the overlay's crs, as in EPSG:32613.",
                    extent.west, extent.east, extent.south, extent.north));
  }

  if (in_degrees || !layer.crs.empty()) {
    double longest = longest_step_share * std::hypot(extent.east - extent.west, extent.north - extent.south);
    if (in_degrees) longest = std::min(longest, longest_step_degrees);
    for (Feature& feature : layer.features) {
      if (in_degrees) unwrap(feature);
    }
    for_each_line(layer.features, [&](Line& line) { cut_finely(line, longest); });
  }
  std::vector<MapPoint> points;
  for_each_vertex(layer.features, [&](Point at) { points.push_back({at.x, at.y}); });
  const std::vector<Point> samples = frame.samples_at(points, layer.crs);
  auto next = samples.begin();
  for_each_vertex(layer.features, [&](Point& at) { at = *next++; });
  if (frame.georeference().in_degrees)
    for_each_line(layer.features, [&](Line& line) { mend_jumps(line, frame); });
}

bool reaches(const Feature& feature, const MapFrame& frame) {
  const Extent box = extent_of({&feature, 1});
  return box.east >= -0.5 && box.west <= frame.size().width - 0.5 && box.north >= -0.5 &&
         box.south <= frame.size().height - 0.5;
}

[[noreturn]] void refuse_no_overlap(const Extent& extent, bool in_degrees, const MapFrame& frame) {
  const Extent own = frame.bounds();
  const auto middle = frame.lon_lat_of({(frame.size().width - 1) / 2.0, (frame.size().height - 1) / 2.0});
  refuse(fmt::format(
      "it does not overlap the terrain. Its {} runs from {:.8g} to {:.8g} and its {} from {:.8g} to {:.8g}. "
      "The "
      "terrain's x runs from {:.8g} to {:.8g} and its y from {:.8g} to {:.8g}{}",
      in_degrees ? "longitude" : "x", extent.west, extent.east, in_degrees ? "latitude" : "y", extent.south,
      extent.north, own.west, own.east, own.south, own.north,
      middle ? fmt::format(", around lon = {:.5f}, lat = {:.5f}", middle->lon, middle->lat) : ""));
}

}  // namespace

OverlayFeatures read_features(const std::filesystem::path& file, const FeatureOptions& options,
                              const MapFrame& frame) {
  return reading(file, [&] {
    OverlayFeatures found;
    std::vector<VectorLayer> layers = read_vector_layers(file, options);
    const Extent first_extent = extent_of(layers.front().features);
    for (VectorLayer& layer : layers) {
      if (options.join) join_points(layer.features);
      carry(layer, extent_of(layer.features), frame);
      for (Feature& feature : layer.features) {
        if (reaches(feature, frame)) {
          found.features.push_back(std::move(feature));
        } else {
          found.far_points.insert(found.far_points.end(), feature.points.size(), feature.name);
        }
      }
    }
    if (found.features.empty()) refuse_no_overlap(first_extent, layers.front().in_degrees, frame);
    return found;
  });
}

}  // namespace scarp
