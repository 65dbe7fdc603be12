#pragma once

#include <Imath/ImathVec.h>

#include <array>
#include <bit>
#include <vector>

#include "scarp/core/height_file.hpp"

namespace scarp {

using MeshPoint = Imath::V3d;

/// A sample's column and row. On a sphere the column may be the width, which is the first again.
struct MeshNode {
  int x = 0;
  int y = 0;
};

using NodeTriangle = std::array<MeshNode, 3>;

/// Where each sample of a terrain stands: x east, y north and z up, or about a sphere's centre.
class MeshSpace {
 public:
  MeshSpace(const Terrain& terrain, const MeshOptions& options);

  bool is_sphere() const { return !meridians_.empty(); }
  double exaggeration() const { return exaggeration_; }

  /// Of the cells between the samples. A sphere's run on across its seam.
  Size cells() const { return {heights_.width() - (is_sphere() ? 0 : 1), heights_.height() - 1}; }

  /// The node's sample, counted in reading order.
  std::size_t sample_of(MeshNode node) const {
    return static_cast<std::size_t>(node.y) * heights_.width() + (node.x == heights_.width() ? 0 : node.x);
  }

  bool has_height(MeshNode node) const;
  MeshPoint point(MeshNode node) const;

  /// Fans that close the small ring around each of a sphere's poles, but for holes. None for a plane.
  std::vector<NodeTriangle> polar_caps() const;

 private:
  struct Direction {
    double cos;
    double sin;
  };

  const Grid<float>& heights_;
  CellSize cell_;
  double exaggeration_;
  Point corner_;
  double radius_ = 0;  ///< At height 0.
  std::vector<Direction> meridians_;
  std::vector<Direction> parallels_;
};

/// At right angles to a triangle, and as long as twice its area.
inline MeshPoint area_normal(const MeshPoint& a, const MeshPoint& b, const MeshPoint& c) {
  return (b - a).cross(c - a);
}

/// Of length 1. Straight up for a vector of no length.
inline MeshPoint unit_vector(const MeshPoint& vector) {
  return vector.length() > 0 ? vector.normalized() : MeshPoint(0, 0, 1);
}

/// Appends a float or a 32-bit whole number as STL and glTF store them.
template <class Number>
void append_little_endian(std::string& bytes, Number number) {
  for (int byte = 0; byte < 4; ++byte)
    bytes += static_cast<char>(std::bit_cast<std::uint32_t>(number) >> 8 * byte);
}

}  // namespace scarp
