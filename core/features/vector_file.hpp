// A vector file's features, in its own coordinates. Errors give the cause alone, so read inside `reading`.
#pragma once

#include <ogr_api.h>

#include <set>
#include <utility>

#include "scarp/core/features/spot_heights.hpp"

namespace scarp {

struct Ring {
  std::vector<Point> points;
  bool is_hole = false;
  int owner = 0;  ///< The index of its feature, once that is carried.
};

struct StoredFeature {
  std::vector<Point> points;
  std::vector<std::vector<Point>> lines;
  std::vector<Ring> rings;  ///< They turn as the file has them.
  std::string name;
  std::vector<SpotHeight> heights;  ///< Of the vertices that have one. Sure only if heights are wanted.
  std::vector<std::string> values;  ///< Of the fields that are wanted. It may stop short.

  bool empty() const { return points.empty() && lines.empty() && rings.empty(); }

  /// A line of one vertex is a point, and a ring too short to hold anything is a line.
  void add_line(std::vector<Point> line);
  void add_ring(std::vector<Point> ring, bool is_hole);
  void add_geometry(OGRGeometryH geometry);
};

struct VectorLayer {
  std::string name;
  std::string crs;              ///< Empty where the file names none.
  bool crs_is_assumed = false;  ///< GeoJSON is in degrees by default, but people write any numbers in it.
  bool is_logged = false;       ///< By a receiver, which writes 0, 0 when it has no fix.
  std::vector<StoredFeature> features;
  NoteCount unplaced;

  /// One with no geometry is only counted, under its name or else as "`noun` `number`".
  void add(StoredFeature feature, std::string_view noun, std::size_t number);
};

/// What becomes of a field that a feature has twice.
enum class Repeated { keeps_first, keeps_last };

/// Picks the field that names features, and those that give their values. A name may be in another case.
class WantedFields {
 public:
  /// If the name `is_height` and no field is given for it, any that is named as a height will do.
  WantedFields(const FeatureOptions& options, bool is_height);

  /// Whether third coordinates are needed.
  bool wants_heights() const { return wants_heights_; }

  /// Gives the feature `text()` wherever this field is wanted.
  template <class Text>
  void offer(std::string_view field, StoredFeature& feature, const Text& text,
             Repeated repeated = Repeated::keeps_last) {
    for (std::size_t slot = 0; slot < wanted_.size(); ++slot) {
      std::string& held = text_in(slot, feature);
      if (takes(slot, field, held) && (held.empty() || repeated == Repeated::keeps_last)) held = text();
    }
  }

  /// For a format whose features all have the same fields: the column for each slot of `text_in`.
  std::vector<std::optional<std::size_t>> columns(std::span<const std::string_view> names);

  /// Slot 0 is a feature's name, and the rest are its values.
  std::string& text_in(std::size_t slot, StoredFeature& feature) const;

  /// Fills in "z" from the third coordinates, and refuses a wanted field that was never seen.
  void finish(std::vector<VectorLayer>& layers);

 private:
  struct Wanted {
    std::string name;
    bool is_found = false;
  };

  /// Whether this field is to replace the slot's text so far.
  bool takes(std::size_t slot, std::string_view field, std::string_view so_far);

  std::vector<Wanted> wanted_;
  bool is_height_;
  bool wants_heights_;
  std::set<std::string, std::less<>> others_;
};

struct VectorFile {
  WantedFields fields;
  std::string wanted_layer;  ///< Empty for all.
  std::vector<VectorLayer> layers;
  NoteCount unopened;  ///< Links and pictures.
};

inline constexpr const char* wgs84_degrees = "EPSG:4326";

/// As people write a number, without the noise in the last digits of a float.
std::string number_text(double number);

/// Each adds the layers of one format to `file`, and calls the only one `name` if the format does not.
void read_geojson(std::string text, const std::string& name, VectorFile& file);
void read_table(std::string_view text, const std::string& name, VectorFile& file);
void read_gpx_or_kml(std::string_view bytes, const std::string& name, VectorFile& file);

/// The layers that `options` choose, of which at least one has features.
VectorFile read_vector_file(const std::filesystem::path& path, const FeatureOptions& options,
                            bool wants_heights = false);

Extent extent_of(const VectorLayer& layer);

/// Makes one line of the layer's points, in order.
void join_points(VectorLayer& layer, bool in_degrees, NoteCount& lost);

/// A receiver's 0, 0 is always a lost fix. In another line in degrees it is one if the rest lies far away.
void drop_lost_fixes(StoredFeature& feature, bool is_logged, NoteCount& lost);

/// Settles the layer's system, and returns whether that is longitude and latitude.
bool settle_system(VectorLayer& layer, const FeatureOptions& options, const Extent& extent,
                   const MapFrame& frame);

/// The message for a layer that has nothing on the terrain.
std::string no_overlap(const Extent& extent, bool in_degrees, const MapFrame& frame);

}  // namespace scarp
