// Points, lines and areas from a vector file, cut to a terrain and carried onto it.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "scarp/core/geo/frame.hpp"

namespace scarp {

/// The part of a feature that lies on the terrain, in its samples. Lines are cut finely enough to bend with
/// the projection, and are broken where the projection is.
struct Feature {
  std::vector<Point> points;
  std::vector<std::vector<Point>> lines;
  std::vector<std::vector<Point>> outlines;  ///< Of its area. They are open where they leave the terrain.
  std::vector<Point> interior;               ///< Evenly spread places in its area, if it has a name.
  bool is_area = false;
  std::string name;
  std::vector<std::string> values;  ///< Of `FeatureOptions::fields`, in order. Empty text for no value.
};

struct FeatureOptions {
  std::string field;  ///< Whose text names each feature; empty for none.
  std::string layer;  ///< Empty for all.
  std::string crs;    ///< In place of the file's own.
  bool join = false;  ///< Makes one line of each layer's points, in order.
  /// Whose values each feature carries. "z" is the third coordinate, unless a field has that name. With any,
  /// `join` makes a feature of each step.
  std::vector<std::string> fields;
  bool great_circles = false;  ///< Edges in degrees take the shortest way over the planet.
};

struct OverlayFeatures {
  /// For each sample that is in one of a layer's areas, sets `holders` to the index of the smallest such
  /// feature. Safe on any thread.
  using AreaTest = std::function<void(std::span<const Point> samples, std::span<int> holders)>;

  std::vector<Feature> features;
  std::vector<AreaTest> areas;
  std::vector<std::string> notes;  ///< On what was left out or was unclear. Each follows "Overlay N".

  /// For each sample, the index of the feature whose area holds it, or −1.
  std::vector<int> holders_of(std::span<const Point> samples) const;

  /// Every line and outline.
  std::vector<std::vector<Point>> strokes() const;
};

/// Refuses a file that has nothing on the terrain, saying where each lies.
OverlayFeatures read_features(const std::filesystem::path& file, const FeatureOptions& options,
                              const MapFrame& frame);

/// Counts things for a note, and keeps the first few names.
class NoteCount {
 public:
  void add(std::string_view name = "");
  void add(const NoteCount& other);
  bool empty() const { return count_ == 0; }

  /// Adds "has 2 NOUNs REST: A, B." unless the count is 0.
  void report(std::string_view noun, std::string_view rest, std::vector<std::string>& notes) const;

 private:
  std::size_t count_ = 0;
  std::vector<std::string> names_;
};

}  // namespace scarp
