// Surfaces that rays can hit. This is all of the renderer that knows Embree.
#pragma once

#include <bitset>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "scarp/core/grid.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/render/maths/vectors.hpp"

namespace scarp {

/// A grid of points, each four of which make a cell. A point whose z is NaN takes its cells out.
class PointGrid {
 public:
  /// The points start unset. One spare is kept, since Embree reads 16 bytes at the last.
  explicit PointGrid(Size size) : size_(size), points_(size.area() + 1) { points_.back() = Vec3(0); }

  Size size() const { return size_; }
  Vec3& operator()(int column, int row) {
    return points_[static_cast<std::size_t>(row) * size_.width + column];
  }
  const Vec3& operator()(int column, int row) const {
    return points_[static_cast<std::size_t>(row) * size_.width + column];
  }

  /// Whether the cell east and south of a point is there.
  bool has_cell(int column, int row) const {
    const PointGrid& at = *this;
    return column >= 0 && row >= 0 && column + 1 < size_.width && row + 1 < size_.height &&
           !std::isnan(at(column, row).z + at(column + 1, row).z + at(column, row + 1).z +
                       at(column + 1, row + 1).z);
  }

 private:
  Size size_;
  std::vector<Vec3> points_;
};

using Quad = std::array<Vec3, 4>;

using Triangle = std::array<Vec3, 3>;

/// A cone with a ball at each end.
struct Capsule {
  Vec3 from;
  float from_radius;
  Vec3 to;
  float to_radius;
};

class HeightTracer;
class Mesh;

/// A model that is turned about its z axis, scaled, and stood at a place.
struct Instance {
  const Mesh* model;
  Vec3 foot;
  Vec2 heading;
  float width;
  float height;
};

/// From `patch` on, they are invented scenery.
enum class Part : std::uint8_t { terrain, surround, wall, sea, patch, rock, crown, foliage, bark };

struct Hit {
  float distance;
  Vec3 normal;  ///< Of the facet, on the side that the ray came from.
  Part part;
  std::uint32_t item =
      0;           ///< Which of a stack's sheets, or of the capsules or copies that were added together.
  Vec2 within{0};  ///< On a stack's sheet, from 0 to 1 each way.
};

/// A ray that leaves a surface, and what it meets.
struct RayHit {
  Ray ray;
  bool is_mirrored = false;  ///< What it meets, or whose shadow it finds, shows in a reflection.
  bool is_traced = false;    ///< Against finer shapes, so that the bare terrain is to leave it alone.
  Hit hit{infinity, zenith, Part::terrain};
};

class Mesh {
 public:
  Mesh();
  ~Mesh();

  /// The sheet is not copied, and must outlast this. Each cell splits from north-east to south-west.
  void add(const PointGrid& sheet, Part part);
  void add(const std::vector<Quad>& quads, Part part);
  void add(const std::vector<Triangle>& triangles, Part part);
  void add(const std::vector<Capsule>& capsules, Part part);

  /// A relief, which needs no mesh. It must outlast this.
  void add(const HeightTracer& relief) { relief_ = &relief; }

  /// Square sheets, one below another in `stack`, which has no holes and must outlast this.
  void add_stack(const PointGrid& stack, Part part);

  /// The models are built, hold no copies themselves, and must outlast this.
  void add(const std::vector<Instance>& instances);

  enum class Seams {
    tight,
    loose,  ///< Rays may slip along an edge, as suits leaves. It is quicker to trace.
  };

  /// Call once, after adding and before tracing.
  void build(Seams seams = Seams::tight);

  std::optional<Hit> intersect(const Ray& ray, float max_distance = infinity) const;

  /// The same, leaving out any relief.
  std::optional<Hit> intersect_shapes(const Ray& ray, float max_distance = infinity) const;

  Packet<Hit> intersect(const Packet<Ray>& rays, float max_distance = infinity) const;
  std::bitset<packet_size> occluded(const Packet<Ray>& rays, float max_distance = infinity) const;

 private:
  struct Embree;
  std::unique_ptr<Embree> embree_;
  const HeightTracer* relief_ = nullptr;
};

/// A model that the first thread to ask for it builds. Those in a static are never released, as Embree's
/// device is not.
class LazyMesh {
 public:
  template <class Fill>
  const Mesh& get(Mesh::Seams seams, const Fill& fill) {
    std::call_once(made_, [&] {
      fill(mesh_.emplace());
      // Embree builds on many threads, and one that waits must not take up work that waits for this.
      parallel_for(1, [&](int) { mesh_->build(seams); });
    });
    return *mesh_;
  }

 private:
  std::once_flag made_;
  std::optional<Mesh> mesh_;
};

}  // namespace scarp
