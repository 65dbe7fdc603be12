// Lines and points are cut to the terrain in their own coordinates, and only then carried onto it. Areas are
// never carried: a sample is taken back to them, which is right round a pole and across any projection's
// cuts.
#include "scarp/core/features/features.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numbers>
#include <utility>

#include "scarp/core/drawing/type.hpp"
#include "scarp/core/features/longitudes.hpp"
#include "scarp/core/features/window.hpp"
#include "scarp/core/files.hpp"
#include "scarp/core/geo/crs.hpp"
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

void join_points(std::vector<StoredFeature>& features) {
  StoredFeature joined;
  Line line;
  for (StoredFeature& feature : features) {
    if (joined.name.empty() && !feature.points.empty()) joined.name = feature.name;
    std::ranges::copy(std::exchange(feature.points, {}), std::back_inserter(line));
  }
  joined.add_line(std::move(line));
  features.push_back(std::move(joined));
  std::erase_if(features, std::mem_fn(&StoredFeature::empty));
}

/// A receiver's 0, 0 is always a lost fix. In another line it is one if the rest lies far away.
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

/// A lattice over the largest part of an area that the window holds, less the points that are outside the
/// area.
Line interior_of(std::span<const Ring> rings, const Window& window) {
  constexpr int side = 15;
  const auto area_of = [](const Extent& box) { return (box.east - box.west) * (box.north - box.south); };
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
      if (region.holds(at)) inside.push_back(at);
    }
  }
  return window.carry_points(inside);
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
             std::span<const Point> samples, std::span<float> inside) {
    Line places(samples.begin(), samples.end());
    transform.from_samples(places);
    for (Point& at : places) {
      if (!region->holds(at)) at = {NAN, NAN};
    }
    // The layer's projection may fold far ground onto its areas, and that ground does not come back to its
    // place.
    transform.to_samples(places);
    constexpr double astray_share = 1.0 / 16;
    const double astray =
        astray_share * std::hypot(transform.frame().size().width, transform.frame().size().height);
    for (std::size_t i = 0; i < places.size(); ++i) {
      const Point home = transform.frame().sample_at(transform.frame().coordinates_of(samples[i]));
      if (std::hypot(places[i].x - home.x, places[i].y - home.y) < astray) inside[i] = 1;
    }
  };
}

void carry(VectorLayer& layer, const Window& window, OverlayFeatures& found, Remarks& remarks) {
  std::vector<Ring> rings;
  for (StoredFeature& stored : layer.features) {
    stop_if_asked();
    Guess guess = Guess::none;
    if (window.in_degrees()) {
      drop_lost_fixes(stored, layer.is_logged, remarks.lost_fixes);
      guess = unwrap(stored);
    }
    if (guess != Guess::none)
      (guess == Guess::long_way ? remarks.long_way : remarks.short_way).add(stored.name);
    Feature feature{.points = window.carry_points(stored.points), .name = stored.name};
    for (std::size_t i = feature.points.size(); i < stored.points.size(); ++i)
      remarks.far_points.add(stored.name);
    for (const Line& line : stored.lines) window.carry_line(line, feature.lines);
    if (!stored.lines.empty() && feature.lines.empty()) remarks.far_lines.add(stored.name);
    if (!stored.rings.empty()) {
      std::ranges::move(carry_area(std::move(stored.rings), window, feature), std::back_inserter(rings));
      if (!feature.is_area) remarks.far_areas.add(stored.name);
    }
    if (!feature.points.empty() || !feature.lines.empty() || feature.is_area)
      found.features.push_back(std::move(feature));
  }
  if (!rings.empty()) found.areas.push_back(area_test(window.transform(), RingIndex(rings, window)));
}

}  // namespace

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
      if (options.join) join_points(layer.features);
      const Extent extent = extent_of(layer);
      const bool in_degrees = settle_system(layer, options, extent, frame);
      // The folders of a KML may be thousands, and they share one window.
      if (!window || !in_degrees || layer.crs != window_crs)
        window.emplace(FrameTransform(frame, layer.crs), extent, in_degrees);
      window_crs = layer.crs;
      carry(layer, *window, found, remarks);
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
