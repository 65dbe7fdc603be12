#include "scarp/render/shapes/curved_sight.hpp"

namespace scarp {
namespace {

/// One ray's way along its chords.
class ChordWalk {
 public:
  ChordWalk(const CurvedSight& sight, const Ray& ray) : sight_(&sight), ray_(ray) { settle(); }

  bool has_ended() const { return has_ended_; }
  const Ray& line() const { return chord_.line; }
  Ray piece() const { return {line().at(start()), line().direction}; }
  float length() const { return chord_.span.leave - start(); }

  /// Takes what lies along `piece`, and gives it if that is within the chord.
  std::optional<Hit> meet(std::optional<Hit> hit) {
    if (hit && hit->distance <= length()) {
      hit->distance += start();
      has_ended_ = true;
      return hit;
    }
    has_ended_ = is_last();
    if (has_ended_) return std::nullopt;
    ++index_;
    settle();
    return std::nullopt;
  }

 private:
  /// Chords overlap by more than rounding, so that no ground slips between them.
  float start() const { return chord_.span.enter * 0.9999f; }

  bool is_last() const {
    const Vec3 end = line().at(chord_.span.leave);
    return line().direction.z < 0 ? end.z < sight_->extent.min.z : end.z > sight_->extent.max.z;
  }

  /// Passes over the chords that are off the mesh.
  void settle() {
    for (;; ++index_) {
      chord_ = sight_->curvature.chord(ray_, index_);
      const Span within = sight_->extent.clip(piece());
      if (!within.empty() && within.enter < length()) return;
      has_ended_ = is_last();
      if (has_ended_) return;
    }
  }

  const CurvedSight* sight_;
  Ray ray_;
  int index_ = 0;
  Curvature::Chord chord_{ray_, {}};
  bool has_ended_ = false;
};

}  // namespace

Packet<Hit> CurvedSight::follow(const Mesh& mesh, Packet<Ray>& rays) const {
  if (curvature.is_flat()) return mesh.intersect(rays);
  Packet<ChordWalk> walks;
  for (int lane = 0; lane < packet_size; ++lane) {
    if (rays[lane]) walks[lane].emplace(*this, *rays[lane]);
  }
  for (Packet<Hit> hits;;) {
    Packet<Ray> pieces;
    float longest = 0;
    for (int lane = 0; lane < packet_size; ++lane) {
      if (!walks[lane]) continue;
      rays[lane] = walks[lane]->line();
      if (walks[lane]->has_ended()) continue;
      pieces[lane] = walks[lane]->piece();
      longest = std::max(longest, walks[lane]->length());
    }
    if (longest == 0) return hits;
    const Packet<Hit> found = mesh.intersect(pieces, longest);
    for (int lane = 0; lane < packet_size; ++lane) {
      if (pieces[lane]) hits[lane] = walks[lane]->meet(found[lane]);
    }
  }
}

std::optional<Hit> CurvedSight::follow(const Mesh& mesh, Ray& ray) const {
  if (curvature.is_flat()) return mesh.intersect(ray);
  ChordWalk walk(*this, ray);
  std::optional<Hit> hit;
  while (!walk.has_ended()) hit = walk.meet(mesh.intersect(walk.piece(), walk.length()));
  ray = walk.line();
  return hit;
}

}  // namespace scarp
