#include "scarp/render/shapes/mesh.hpp"

#if SCARP_EMBREE >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <map>
#include <string>
#include <tuple>

#include "scarp/core/error.hpp"
#include "scarp/gen/maths/vector_width.hpp"
#include "scarp/render/shapes/height_tracer.hpp"

namespace scarp {
namespace {

// Cells along a side of one Embree grid, which holds at most 32,767 points a side.
constexpr int patch_side = 256;

// A compact hierarchy takes two fifths less memory and is built sooner, but is a little slower to trace.
constexpr std::size_t most_points_at_full_speed = 8'000'000;

RTCDevice shared_device() {
  // Never released: at exit, TBB's threads may already be gone.
  static RTCDevice device =
      rtcNewDevice(choose_vector_width() == VectorWidth::avx2 ? "max_isa=avx2" : nullptr);
  if (device == nullptr) fail("Embree does not support this processor");
  return device;
}

void check_device() {
  const RTCError error = rtcGetDeviceError(shared_device());
  if (error == RTC_ERROR_OUT_OF_MEMORY) fail("there is not enough memory for the terrain's mesh");
  if (error != RTC_ERROR_NONE) fail("Embree failed with error " + std::to_string(error));
}

template <class T>
void copy_buffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format, const T* items,
                 std::size_t count) {
  void* buffer = rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(T), count);
  check_device();
  std::uninitialized_copy_n(items, count, static_cast<T*>(buffer));
}

RTCRay to_embree(const Ray& ray, float max_distance) {
  return {.org_x = ray.origin.x,
          .org_y = ray.origin.y,
          .org_z = ray.origin.z,
          .dir_x = ray.direction.x,
          .dir_y = ray.direction.y,
          .dir_z = ray.direction.z,
          .tfar = max_distance,
          .mask = ~0u};  // With the default of 0 it would hit nothing.
}

constexpr int embree_lanes = 16;

/// Embree's flags for the lanes of a packet that hold a ray.
struct alignas(64) Lanes {
  std::array<int, embree_lanes> valid{};
  bool is_empty = true;
};

Lanes to_embree(const Packet<Ray>& rays, int first, float max_distance, RTCRay16& packet) {
  Lanes lanes;
  for (int lane = 0; lane < embree_lanes; ++lane) {
    if (!rays[first + lane]) continue;
    lanes.valid[lane] = -1;
    lanes.is_empty = false;
    const auto& [origin, direction] = *rays[first + lane];
    std::tie(packet.org_x[lane], packet.org_y[lane], packet.org_z[lane]) =
        std::tie(origin.x, origin.y, origin.z);
    std::tie(packet.dir_x[lane], packet.dir_y[lane], packet.dir_z[lane]) =
        std::tie(direction.x, direction.y, direction.z);
    packet.tfar[lane] = max_distance;
    packet.mask[lane] = ~0u;
  }
  return lanes;
}

enum class Coherence { scattered, bundled };

/// Calls an Embree query, which takes its options last in version 4 and before the ray in version 3.
template <class... Leading, class Query, class Function>
void trace(Function function, Coherence coherence, Query& query, Leading... leading) {
#if SCARP_EMBREE >= 4
  constexpr bool finds_hits = requires { query.hit; };
  std::conditional_t<finds_hits, RTCIntersectArguments, RTCOccludedArguments> options{
      .feature_mask = RTC_FEATURE_FLAG_ALL};
  if (coherence == Coherence::bundled) options.flags = RTC_RAY_QUERY_FLAG_COHERENT;
  function(leading..., &query, &options);
#else
  RTCIntersectContext options;
  rtcInitIntersectContext(&options);
  if (coherence == Coherence::bundled) options.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
  function(leading..., &options, &query);
#endif
}

}  // namespace

struct Mesh::Embree {
  RTCScene scene = rtcNewScene(shared_device());
  std::vector<Part> parts;  ///< By geometry ID.
  std::size_t points = 0;
  bool is_cluttered = false;  ///< With capsules or copies, among which rays part.
  std::map<unsigned, std::vector<Instance>, std::greater<>> instances;  ///< By the first one's geometry ID.

  void attach_grids(const PointGrid& sheet, const std::vector<RTCGrid>& grids, Part part) {
    if (grids.empty()) return;
    points += sheet.size().area();
    RTCGeometry geometry = rtcNewGeometry(shared_device(), RTC_GEOMETRY_TYPE_GRID);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, &sheet(0, 0), 0,
                               sizeof(Vec3), sheet.size().area());
    copy_buffer(geometry, RTC_BUFFER_TYPE_GRID, RTC_FORMAT_GRID, grids.data(), grids.size());
    attach(geometry, part);
  }

  /// Faces that share no corners.
  template <std::size_t corners>
  void attach_faces(const std::vector<std::array<Vec3, corners>>& faces, RTCGeometryType type,
                    RTCFormat format, Part part) {
    if (faces.empty()) return;
    std::vector<std::array<unsigned, corners>> indices(faces.size());
    for (unsigned corner = 0; corner < corners * faces.size(); ++corner)
      indices[corner / corners][corner % corners] = corner;
    RTCGeometry geometry = rtcNewGeometry(shared_device(), type);
    copy_buffer(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, faces.front().data(),
                corners * faces.size());
    copy_buffer(geometry, RTC_BUFFER_TYPE_INDEX, format, indices.data(), indices.size());
    attach(geometry, part);
  }

  void attach(RTCGeometry geometry, Part part) {
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(scene, geometry, parts.size());
    rtcReleaseGeometry(geometry);
    parts.push_back(part);
  }

  std::optional<Hit> hit(const Ray& ray, float distance, const RTCHit& found) const {
    if (found.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
    Hit met{distance, {found.Ng_x, found.Ng_y, found.Ng_z}, Part::terrain, found.primID, {found.u, found.v}};
    if (instances.empty() || found.instID[0] == RTC_INVALID_GEOMETRY_ID) {
      met.part = parts[found.geomID];
    } else {
      const auto& [first, copies] = *instances.lower_bound(found.instID[0]);
      met.item = found.instID[0] - first;
      const Instance& instance = copies[met.item];
      met.part = instance.model->embree_->parts[found.geomID];
      const Vec2 plan = turned_in_plan({found.Ng_x, found.Ng_y}, instance.heading);
      met.normal = {plan.x, plan.y, found.Ng_z};
    }
    met.normal = unit(met.normal) * std::copysign(1.f, -met.normal.dot(ray.direction));
    return met;
  }
};

Mesh::Mesh() : embree_(std::make_unique<Embree>()) {}

Mesh::~Mesh() { rtcReleaseScene(embree_->scene); }

void Mesh::add(const PointGrid& sheet, Part part) {
  const Size size = sheet.size();
  std::vector<RTCGrid> grids;
  const auto lay = [&](int column, int row, int columns, int rows) {
    grids.push_back({static_cast<unsigned>(row) * size.width + column, static_cast<unsigned>(size.width),
                     static_cast<unsigned short>(columns + 1), static_cast<unsigned short>(rows + 1)});
  };
  for (int top = 0; top < size.height - 1; top += patch_side) {
    const int bottom = std::min(top + patch_side, size.height - 1);
    for (int left = 0; left < size.width - 1; left += patch_side) {
      const int right = std::min(left + patch_side, size.width - 1);
      // One NaN would silently remove a whole grid, so a patch with a hole is laid as runs of cells.
      bool has_hole = false;
      for (int row = top; row <= bottom; ++row) {
        for (int column = left; column <= right; ++column) has_hole |= std::isnan(sheet(column, row).z);
      }
      if (!has_hole) lay(left, top, right - left, bottom - top);
      for (int row = top; has_hole && row < bottom; ++row) {
        for (int start = left, end = left; start < right; start = ++end) {
          while (end < right && sheet.has_cell(end, row)) ++end;
          if (end > start) lay(start, row, end - start, 1);
        }
      }
    }
  }
  embree_->attach_grids(sheet, grids, part);
}

void Mesh::add_stack(const PointGrid& stack, Part part) {
  const auto side = static_cast<unsigned short>(stack.size().width);
  std::vector<RTCGrid> grids;
  for (unsigned first = 0; first < stack.size().area(); first += side * side)
    grids.push_back({first, side, side, side});
  embree_->attach_grids(stack, grids, part);
}

void Mesh::add(const std::vector<Quad>& quads, Part part) {
  embree_->attach_faces(quads, RTC_GEOMETRY_TYPE_QUAD, RTC_FORMAT_UINT4, part);
}

void Mesh::add(const std::vector<Triangle>& triangles, Part part) {
  embree_->attach_faces(triangles, RTC_GEOMETRY_TYPE_TRIANGLE, RTC_FORMAT_UINT3, part);
}

void Mesh::add(const std::vector<Capsule>& capsules, Part part) {
  if (capsules.empty()) return;
  embree_->is_cluttered = true;
  RTCGeometry geometry = rtcNewGeometry(shared_device(), RTC_GEOMETRY_TYPE_ROUND_LINEAR_CURVE);
  auto* ends = static_cast<Capsule*>(rtcSetNewGeometryBuffer(
      geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT4, sizeof(Capsule) / 2, 2 * capsules.size()));
  check_device();
  std::uninitialized_copy(capsules.begin(), capsules.end(), ends);
  std::vector<unsigned> starts(capsules.size());
  for (unsigned capsule = 0; capsule < starts.size(); ++capsule) starts[capsule] = 2 * capsule;
  copy_buffer(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT, starts.data(), starts.size());
  embree_->attach(geometry, part);
}

void Mesh::add(const std::vector<Instance>& instances) {
  if (instances.empty()) return;
  embree_->is_cluttered = true;
  embree_->instances.emplace(embree_->parts.size(), instances);
  for (const auto& [model, foot, heading, width, height] : instances) {
    const std::array<Vec3, 4> columns = {Vec3(heading.x, heading.y, 0) * width,
                                         Vec3(-heading.y, heading.x, 0) * width, zenith * height, foot};
    RTCGeometry geometry = rtcNewGeometry(shared_device(), RTC_GEOMETRY_TYPE_INSTANCE);
    rtcSetGeometryInstancedScene(geometry, model->embree_->scene);
    rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, columns.data());
    embree_->attach(geometry, Part::foliage);
  }
}

void Mesh::build(Seams seams) {
  if (seams == Seams::tight) {
    // Unless it is robust, a fifth of the rays aimed at an edge pass through it.
    rtcSetSceneFlags(embree_->scene, embree_->points > most_points_at_full_speed
                                         ? RTC_SCENE_FLAG_ROBUST | RTC_SCENE_FLAG_COMPACT
                                         : RTC_SCENE_FLAG_ROBUST);
  }
  rtcCommitScene(embree_->scene);
  check_device();
}

std::optional<Hit> Mesh::intersect_shapes(const Ray& ray, float max_distance) const {
  RTCRayHit query{to_embree(ray, max_distance), {.geomID = RTC_INVALID_GEOMETRY_ID}};
  trace(rtcIntersect1, Coherence::scattered, query, embree_->scene);
  return embree_->hit(ray, query.ray.tfar, query.hit);
}

std::optional<Hit> Mesh::intersect(const Ray& ray, float max_distance) const {
  std::optional<Hit> hit = intersect_shapes(ray, max_distance);
  if (relief_) relief_->trace_bundle(std::array{std::optional(ray)}, max_distance, std::span(&hit, 1));
  return hit;
}

Packet<Hit> Mesh::intersect(const Packet<Ray>& rays, float max_distance) const {
  Packet<Hit> hits;
  for (int first = 0; first < packet_size && !embree_->parts.empty(); first += embree_lanes) {
    RTCRayHit16 query{};
    std::ranges::fill(query.hit.geomID, RTC_INVALID_GEOMETRY_ID);
    const Lanes lanes = to_embree(rays, first, max_distance, query.ray);
    if (lanes.is_empty) continue;
    trace(rtcIntersect16, Coherence::bundled, query, lanes.valid.data(), embree_->scene);
    for (int lane = 0; lane < embree_lanes; ++lane) {
      if (!rays[first + lane]) continue;
      hits[first + lane] =
          embree_->hit(*rays[first + lane], query.ray.tfar[lane],
                       rtcGetHitFromHitN(reinterpret_cast<RTCHitN*>(&query.hit), embree_lanes, lane));
    }
  }
  if (relief_) relief_->trace_bundle(rays, max_distance, hits);
  return hits;
}

std::bitset<packet_size> Mesh::occluded(const Packet<Ray>& rays, float max_distance) const {
  std::bitset<packet_size> blocked;
  for (int first = 0; first < packet_size && !embree_->parts.empty(); first += embree_lanes) {
    RTCRay16 query{};
    const Lanes lanes = to_embree(rays, first, max_distance, query);
    if (lanes.is_empty) continue;
    // Embree 3.13 can loop for ever on a bundle of shadow rays among capsules and copies.
    trace(rtcOccluded16, embree_->is_cluttered ? Coherence::scattered : Coherence::bundled, query,
          lanes.valid.data(), embree_->scene);
    for (int lane = 0; lane < embree_lanes; ++lane) blocked[first + lane] = query.tfar[lane] < 0;
  }
  if (!relief_) return blocked;
  // A ray that is blocked already has no way left to go.
  Packet<Hit> hits;
  for (int lane = 0; lane < packet_size && blocked.any(); ++lane) {
    if (blocked[lane]) hits[lane] = Hit{0, zenith, Part::wall};
  }
  relief_->trace_bundle(rays, max_distance, hits);
  for (int lane = 0; lane < packet_size; ++lane) {
    if (hits[lane]) blocked.set(lane);
  }
  return blocked;
}

}  // namespace scarp
