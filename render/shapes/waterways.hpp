// A terrain's lakes and rivers, arranged so that any point can ask what is near it. A place is given from
// (0, 0) in the north-west to (1, 1) in the south-east.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "scarp/gen/hydrology/waters.hpp"
#include "scarp/render/maths/lookup.hpp"

namespace scarp {

/// The nearest river to a point.
struct Riverside {
  float gap;     ///< From the water's edge, in metres; negative in the water.
  float width;   ///< Metres.
  float height;  ///< Of the water, in the terrain's own units.
  float fall;    ///< Its drop along a metre, in those units.
  float size;    ///< 0 at a source, and 1 for a river that drains a hundred times as much.
  Vec2 middle;   ///< Of the river, abreast of the point. It is in metres from the north-west corner.
  float aside;   ///< Metres from there, which are positive toward one bank.
};

/// Lengths are in widths of its river.
struct DeltaForm {
  float radius;
  int arms;
  float breadth;  ///< Of an arm.
};

class Waterways {
 public:
  /// Banks reach this many widths from the water's edge.
  static constexpr float bank_widths = 2.5f;

  /// The terrain is `metres_across` from west to east. One of over 2,049 samples a side is read in steps.
  Waterways(const Terrain& terrain, std::optional<float> sea, Wetness wetness, float metres_across);

  /// In the terrain's own units, on a lake and a little way up its shores. Elsewhere it is −∞.
  float lake_level(const Vec2& share) const {
    if (lake_levels_.empty()) return -infinity;
    const Vec2 sample = sample_at(share);
    const GridCell cell(lake_levels_.size(), sample.x, sample.y);
    return lake_levels_(cell.column, cell.row);
  }

  /// Empty beyond the banks of every river, or some way further.
  std::optional<Riverside> river_near(const Vec2& share) const {
    const Vec2 sample = sample_at(share);
    const int bucket = bucket_at(static_cast<int>(sample.x), static_cast<int>(sample.y));
    if (starts_[bucket] == starts_[bucket + 1]) return std::nullopt;
    return nearest(sample, bucket);
  }

  /// How far a place is inside the nearest delta's shore, in metres. It is negative outside, and −∞ far from
  /// any.
  float inside_delta(const Vec2& share) const;

  /// The share of a pixel that rivers take on a map, which draws them wide enough to be seen. The pixel is
  /// `width` across, as a share of the raster's width.
  float drawn_river(const Vec2& share, float width) const;

 private:
  static constexpr int bucket_side = 4;  // Samples.

  /// A straight piece of river. Each pair is at its upper end and then at its lower.
  struct Reach {
    Vec2 from;
    Vec2 along;
    Vec2 widths;
    Vec2 heights;
    float size;
  };

  struct Delta {
    Vec2 middle;
    float radius;  ///< Metres.
  };

  /// The ground by a river's mouth, in the terrain's own units.
  struct Shelf {
    const Grid<float>& heights;
    float sea;
    float depth;  ///< No delta fills deeper water.
  };

  Vec2 sample_at(const Vec2& share) const { return share * scale_ + shift_; }
  int bucket_at(int column, int row) const {
    return std::clamp(row / bucket_side, 0, buckets_.height - 1) * buckets_.width +
           std::clamp(column / bucket_side, 0, buckets_.width - 1);
  }

  Vec2 metres_per_sample(float row) const;
  Riverside nearest(const Vec2& sample, int bucket) const;
  void lay_lakes(const Grid<float>& levels, const Grid<float>& heights);
  void lay_rivers(const Waters& waters, const Terrain& terrain);
  /// A delta on a shelf, a fan below a torrent, or else an estuary, whose `flares` multiply the widths of its
  /// stations.
  void lay_mouth(const std::vector<Station>& stations, int mouth, float width, const Shelf& shelf,
                 std::span<float> flares);
  /// The river is `width` metres wide, and its arms lie at the height of `bed`.
  void lay_delta(const DeltaForm& form, const Vec2& mouth, const Vec2& seaward, float width, float bed);
  void index_reaches();

  Size size_;
  bool is_sphere_;
  Vec2 scale_;
  Vec2 shift_;
  Vec2 cell_;                ///< Metres; on a sphere, at the equator.
  Grid<float> lake_levels_;  ///< For the cell east and south of each sample.
  std::vector<Reach> reaches_;
  std::vector<Delta> deltas_;
  Size buckets_;
  std::vector<int> starts_;   ///< Where each bucket's list begins in `members_`.
  std::vector<int> members_;  ///< Indices of reaches.
};

}  // namespace scarp
