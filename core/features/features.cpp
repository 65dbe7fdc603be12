// Lines and points are cut to the terrain in their own coordinates, and only then carried onto it. Areas are
// never carried: a sample is taken back to them, which is right round a pole and across any projection's
// cuts.
#include "scarp/core/features/features.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <numbers>
#include <utility>

#include "scarp/core/drawing/type.hpp"
#include "scarp/core/features/longitudes.hpp"
#include "scarp/core/features/window.hpp"
#include "scarp/core/files.hpp"
#include "scarp/core/geo/crs.hpp"
#include "scarp/core/geo/lines.hpp"
#include "scarp/core/parallel.hpp"

namespace scarp {
namespace {

using Line = std::vector<Point>;

constexpr std::size_t most_named = 5;

/// What was left out or guessed.
struct Remarks {
  NoteCount far_points, far_lines, far_areas, lost_fixes, long_way, short_way;

  void report(std::vector<std::string>& notes) const {
    constexpr std::string_view remedy = "; a vertex halfway along would settle it";
    far_points.report("point", "off the terrain", notes);
    far_lines.report("line", "off the terrain", notes);
    far_areas.report("area", "off the terrain", notes);
    lost_fixes.report("point", "at 0, 0 left out, as a lost fix", notes);
    long_way.report(
        "area", fmt::format("with an edge taken to span over 180°, and not to cross the dateline{}", remedy),
        notes);
    short_way.report(
        "area", fmt::format("with an edge taken to cross the dateline, and not to span over 180°{}", remedy),
        notes);
  }
};

bool is_off(Point sample) { return std::isnan(sample.x); }
double area_of(const Extent& box) { return (box.east - box.west) * (box.north - box.south); }

/// A lattice over the largest part of an area that the window holds, less the points that are outside the
/// area.
Line interior_of(std::span<const Ring> rings, const Window& window) {
  constexpr int side = 15;
  Extent largest;
  for (const Ring& ring : rings) {
    const Extent part = window.part_of(extent_of(ring.points)).value_or(Extent());
    if (area_of(part) > area_of(largest)) largest = part;
  }
  const RingIndex region(rings, window);
  Line inside;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const Point at{std::lerp(largest.west, largest.east, (column + 0.5) / side),
                     std::lerp(largest.south, largest.north, (row + 0.5) / side)};
      if (region.holder(at)) inside.push_back(at);
    }
  }
  inside = window.carry_points(inside);
  std::erase_if(inside, is_off);
  return inside;
}

/// Returns the rings that fill it; none if it is off the terrain.
std::vector<Ring> carry_area(std::vector<Ring> rings, const Window& window, Feature& feature) {
  if (window.in_degrees()) {
    for (const std::span<const Point> outline : uncut_outlines(rings))
      window.carry_line(outline, feature.outlines);
  }
  for (Ring& ring : rings) {
    if (window.in_degrees()) {
      close_over_pole(ring.points);
    } else {
      window.carry_line(ring.points, feature.outlines);
    }
    if (is_clockwise(ring.points) == ring.is_hole) std::ranges::reverse(ring.points);
  }
  std::erase_if(rings, [&](const Ring& ring) { return !window.part_of(extent_of(ring.points)); });
  if (rings.empty()) return {};
  // With no outline on the terrain, it holds all of it or none.
  if (feature.outlines.empty() || !feature.name.empty()) feature.interior = interior_of(rings, window);
  feature.is_area = !feature.outlines.empty() || !feature.interior.empty();
  return feature.is_area ? std::move(rings) : std::vector<Ring>();
}

OverlayFeatures::AreaTest area_test(const FrameTransform& transform, RingIndex rings) {
  return [transform, region = std::make_shared<const RingIndex>(std::move(rings))](
             std::span<const Point> samples, std::span<int> holders) {
    Line places(samples.begin(), samples.end());
    transform.from_samples(places);
    std::vector<int> found(places.size());
    for (std::size_t i = 0; i < places.size(); ++i) {
      const std::optional<int> holder = region->holder(places[i]);
      found[i] = holder.value_or(0);
      if (!holder) places[i] = {NAN, NAN};
    }
    // The layer's projection may fold far ground onto its areas, and that ground does not come back to its
    // place.
    transform.to_samples(places);
    constexpr double astray_share = 1.0 / 16;
    const double astray =
        astray_share * std::hypot(transform.frame().size().width, transform.frame().size().height);
    for (std::size_t i = 0; i < places.size(); ++i) {
      const Point home = transform.frame().sample_at(transform.frame().coordinates_of(samples[i]));
      if (std::hypot(places[i].x - home.x, places[i].y - home.y) < astray) holders[i] = found[i];
    }
  };
}

void carry(VectorLayer& layer, const FeatureOptions& options, const Window& window, OverlayFeatures& found,
           Remarks& remarks) {
  Line points;  // All at once, since each call to PROJ has a cost of its own.
  for (StoredFeature& stored : layer.features) {
    if (window.in_degrees()) drop_lost_fixes(stored, layer.is_logged, remarks.lost_fixes);
    points.insert(points.end(), stored.points.begin(), stored.points.end());
  }
  points = window.carry_points(points);
  auto next_point = points.begin();
  std::multimap<double, Ring> rings;  // By the size of their area, so that no large one buries a small one.
  for (StoredFeature& stored : layer.features) {
    stop_if_asked();
    if (options.great_circles) {
      std::ranges::for_each(stored.lines, follow_great_circles);
      std::ranges::for_each(stored.rings, follow_great_circles, &Ring::points);
    }
    Feature feature{.name = stored.name, .values = std::move(stored.values)};
    feature.values.resize(options.fields.size());
    feature.points.assign(next_point, next_point + std::ssize(stored.points));
    next_point += std::ssize(stored.points);
    for (std::size_t count = std::erase_if(feature.points, is_off); count > 0; --count)
      remarks.far_points.add(stored.name);
    if (const Guess guess = window.in_degrees() ? unwrap(stored) : Guess::none; guess != Guess::none)
      (guess == Guess::long_way ? remarks.long_way : remarks.short_way).add(stored.name);
    for (const Line& line : stored.lines) window.carry_line(line, feature.lines);
    if (!stored.lines.empty() && feature.lines.empty()) remarks.far_lines.add(stored.name);
    if (!stored.rings.empty()) {
      Extent box = no_extent;
      for (const Ring& ring : stored.rings) box = extent_of(ring.points, box);
      for (Ring& ring : carry_area(std::move(stored.rings), window, feature)) {
        ring.owner = static_cast<int>(found.features.size());
        rings.emplace(area_of(box), std::move(ring));
      }
      if (!feature.is_area) remarks.far_areas.add(stored.name);
    }
    if (!feature.points.empty() || !feature.lines.empty() || feature.is_area)
      found.features.push_back(std::move(feature));
  }
  std::vector<Ring> sorted;
  for (auto& [size, ring] : rings) sorted.push_back(std::move(ring));
  if (!sorted.empty()) found.areas.push_back(area_test(window.transform(), RingIndex(sorted, window)));
}

}  // namespace

void drop_lost_fixes(StoredFeature& feature, bool is_logged, NoteCount& lost) {
  constexpr double far = 10;  // In diagonals of the rest.
  const auto is_origin = [](Point at) { return at.x == 0 && at.y == 0; };
  const auto drop = [&](Line& points) {
    for (std::size_t count = std::erase_if(points, is_origin); count > 0; --count) lost.add(feature.name);
  };
  if (is_logged) drop(feature.points);
  for (Line& line : std::exchange(feature.lines, {})) {
    if (std::ranges::any_of(line, is_origin)) {
      Line rest = line;
      std::erase_if(rest, is_origin);
      const Extent box = extent_of(rest);
      const double diagonal = std::hypot(box.east - box.west, box.north - box.south);
      if (is_logged || (rest.size() > 1 && std::hypot(rest[0].x, rest[0].y) > far * diagonal)) drop(line);
    }
    feature.add_line(std::move(line));
  }
}

void join_points(VectorLayer& layer, bool in_degrees, NoteCount& lost) {
  StoredFeature joined;
  Line line;
  std::vector<std::vector<std::string>> values;
  for (StoredFeature& feature : layer.features) {
    if (joined.name.empty() && !feature.points.empty()) joined.name = feature.name;
    std::ranges::copy(std::exchange(feature.points, {}), std::back_inserter(line));
    values.resize(line.size(), feature.values);
  }
  joined.add_line(line);
  if (joined.lines.empty() || values.front().empty()) {
    if (!values.empty()) joined.values = values.front();
    layer.features.push_back(std::move(joined));
  } else {
    // Each step has the values of the point that it leaves.
    if (in_degrees) drop_lost_fixes(joined, layer.is_logged, lost);
    const Line kept = joined.lines.empty() ? Line() : joined.lines.front();
    for (std::size_t i = 0, next = 0; next + 1 < kept.size(); ++i) {
      if (distance_between(line[i], kept[next]) > 0) continue;
      layer.features.push_back(
          {.lines = {{line[i], kept[++next]}}, .name = std::exchange(joined.name, ""), .values = values[i]});
    }
  }
  std::erase_if(layer.features, std::mem_fn(&StoredFeature::empty));
}

Extent extent_of(const VectorLayer& layer) {
  Extent box = no_extent;
  for (const StoredFeature& feature : layer.features) {
    box = extent_of(feature.points, box);
    for (const Line& line : feature.lines) box = extent_of(line, box);
    for (const Ring& ring : feature.rings) box = extent_of(ring.points, box);
  }
  return box;
}

bool settle_system(VectorLayer& layer, const FeatureOptions& options, const Extent& extent,
                   const MapFrame& frame) {
  constexpr double rounding = 1e-3;
  const bool could_be_degrees = std::max(-extent.west, extent.east) <= full_turn + rounding &&
                                std::max(-extent.south, extent.north) <= 90 + rounding;
  const auto is_degrees = [&] {
    const GdalSession session;
    const CrsHandle crs = parse_crs(layer.crs);
    return OSRIsGeographic(crs.get()) != 0 &&
           std::abs(OSRGetAngularUnits(crs.get(), nullptr) * 180 / std::numbers::pi - 1) < rounding;
  };
  if (!options.crs.empty()) {
    layer.crs = options.crs;
  } else if (layer.crs_is_assumed && !(could_be_degrees && frame.is_on_planet()) && is_degrees()) {
    layer.crs.clear();
  }
  const bool in_degrees = layer.crs.empty() ? frame.georeference().in_degrees : is_degrees();
  if (in_degrees && !could_be_degrees) {
    refuse(
        fmt::format("its coordinates are too large to be longitudes and latitudes: they run from {:.8g} to "
                    "{:.8g} and from {:.8g} to {:.8g}. Are the two swapped, or is one row no place? If they "
                    "are projected, name their system in crs, as in EPSG:32613.",
                    extent.west, extent.east, extent.south, extent.north));
  }
  return in_degrees;
}

std::string no_overlap(const Extent& extent, bool in_degrees, const MapFrame& frame) {
  return fmt::format(
      "it does not overlap the terrain. Its {} runs from {:.8g} to {:.8g} and its {} from {:.8g} to {:.8g}. "
      "The terrain's {}",
      in_degrees ? "longitude" : "x", extent.west, extent.east, in_degrees ? "latitude" : "y", extent.south,
      extent.north, frame.span_in_words());
}

std::vector<int> OverlayFeatures::holders_of(std::span<const Point> samples) const {
  std::vector<int> holders(samples.size(), -1);
  for (const AreaTest& test : areas) test(samples, holders);
  return holders;
}

std::vector<Line> OverlayFeatures::strokes() const {
  std::vector<Line> all;
  for (const Feature& feature : features) {
    all.insert(all.end(), feature.lines.begin(), feature.lines.end());
    all.insert(all.end(), feature.outlines.begin(), feature.outlines.end());
  }
  return all;
}

void NoteCount::add(std::string_view name) {
  ++count_;
  if (!name.empty() && names_.size() <= most_named && std::ranges::count(names_, name) == 0)
    names_.push_back(names_.size() == most_named ? "…" : fmt::format("{:.60}", plain_line(name)));
}

void NoteCount::add(const NoteCount& other) {
  for (const std::string& name : other.names_) add(name);
  count_ += other.count_ - other.names_.size();
}

void NoteCount::report(std::string_view noun, std::string_view rest, std::vector<std::string>& notes) const {
  if (count_ == 0) return;
  notes.push_back(fmt::format("has {} {}{} {}{}{}.", count_, noun, count_ > 1 ? "s" : "", rest,
                              names_.empty() ? "" : ": ", fmt::join(names_, ", ")));
}

OverlayFeatures read_features(const std::filesystem::path& file, const FeatureOptions& options,
                              const MapFrame& frame) {
  return reading(file, [&] {
    VectorFile stored = read_vector_file(file, options);
    OverlayFeatures found;
    Remarks remarks;
    NoteCount unplaced;
    std::string refusal;
    std::optional<Window> window;
    std::string window_crs;
    for (VectorLayer& layer : stored.layers) {
      unplaced.add(layer.unplaced);
      if (layer.features.empty()) continue;
      const Extent extent = extent_of(layer);
      const bool in_degrees = settle_system(layer, options, extent, frame);
      if (options.join) join_points(layer, in_degrees, remarks.lost_fixes);
      if (options.great_circles && !in_degrees)
        refuse("great-circles needs its places as longitudes and latitudes");
      // The folders of a KML may be thousands, and they share one window.
      if (!window || !in_degrees || layer.crs != window_crs)
        window.emplace(FrameTransform(frame, layer.crs), extent, in_degrees);
      window_crs = layer.crs;
      carry(layer, options, *window, found, remarks);
      if (refusal.empty()) refusal = no_overlap(extent, in_degrees, frame);
    }
    if (found.features.empty()) refuse(refusal);
    unplaced.report("feature", "with no place", found.notes);
    stored.unopened.report("part", "left unopened, such as a link or a picture", found.notes);
    remarks.report(found.notes);
    return found;
  });
}

}  // namespace scarp
