#include "scarp/core/features/spot_heights.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scarp/core/features/vector_file.hpp"
#include "scarp/core/files.hpp"
#include "scarp/core/geo/frame_transform.hpp"
#include "scarp/core/text_fields.hpp"

namespace scarp {
namespace {

using Run = std::vector<SpotHeight>;

/// In the file's own coordinates.
void add_runs(StoredFeature& feature, std::vector<Run>& runs) {
  const std::optional<double> level = feature.name.empty() ? std::nullopt : parse_number(feature.name);
  if (!level && !feature.name.empty()) refuse("one of its heights is wrong: " + not_a_number(feature.name));
  const auto place_of = [](const SpotHeight& spot) { return std::pair(spot.place.x, spot.place.y); };
  std::ranges::stable_sort(feature.heights, {}, place_of);
  const auto add = [&](std::span<const Point> line) {
    Run& run = runs.emplace_back();
    for (const Point at : line) {
      const auto own = std::ranges::equal_range(feature.heights, std::pair(at.x, at.y), {}, place_of);
      const double height = level.value_or(own.empty() ? NAN : own.front().height);
      if (!std::isfinite(height)) {
        refuse(
            fmt::format("it gives no height at {}, {}. Give each place a third coordinate, or a field named "
                        "height, or name another in `field`.",
                        at.x, at.y));
      }
      run.push_back({at, height});
    }
    // A second height at one place is kept, for the caller to refuse.
    for (const Point at : level ? std::span<const Point>() : line) {
      const auto own = std::ranges::equal_range(feature.heights, std::pair(at.x, at.y), {}, place_of);
      if (own.back().height != own.front().height) runs.push_back({own.back()});
    }
  };
  for (const Point& at : feature.points) add({&at, 1});
  for (const std::vector<Point>& line : feature.lines) add(line);
  for (const Ring& ring : feature.rings) add(ring.points);
}

}  // namespace

std::vector<Run> read_spot_heights(const std::filesystem::path& file, const FeatureOptions& options,
                                   const MapFrame& frame) {
  return reading(file, [&] {
    std::vector<Run> runs;
    std::string refusal;
    bool overlaps = false;
    VectorFile stored = read_vector_file(file, options, true);
    for (VectorLayer& layer : stored.layers) {
      if (layer.features.empty()) continue;
      const Extent extent = extent_of(layer);
      refusal = no_overlap(extent, settle_system(layer, options, extent, frame), frame);
      const std::size_t first = runs.size();
      for (StoredFeature& feature : layer.features) add_runs(feature, runs);
      std::vector<Point> places;
      for (const Run& run : std::span(runs).subspan(first)) {
        for (const SpotHeight& spot : run) places.push_back(spot.place);
      }
      FrameTransform(frame, layer.crs).to_samples(places);
      auto next = places.begin();
      for (Run& run : std::span(runs).subspan(first)) {
        for (SpotHeight& spot : run) spot.place = *next++;
        overlaps = overlaps || run.size() > 1 || frame.covers(run.front().place);
      }
    }
    if (!overlaps) refuse(refusal);
    return runs;
  });
}

}  // namespace scarp
