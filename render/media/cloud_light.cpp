#include "scarp/render/media/cloud_light.hpp"

#include <utility>

#include "scarp/core/parallel.hpp"

namespace scarp {
namespace {

using Body = CloudLight::Body;
using Imath::V3i;

constexpr float persistence = 1 / (1 - droplets::scaled_asymmetry);  // A transport length, in free paths.

// Successive over-relaxation, as suits clouds some thirty cells across. It ends when no cell changes by more
// than this, which leaves an error some twenty times as large, of fluences from 1 to 5.
constexpr float over_relaxation = 1.86f;
constexpr float settled_change = 1e-3f;

constexpr float least_share = 0.2f;  // Of a cell: a slope over less is too rough to carry on.
// Diffuse light near a surface is brightest on its way out. This is fitted with `scaled_phase`.
constexpr float diffuse_gain = 1.317f;
constexpr int halo_cells = 3;  // Finer billows stand this far out from the lattice's own surface.

constexpr std::array<V3i, 6> faces = {V3i(-1, 0, 0), V3i(1, 0, 0),  V3i(0, -1, 0),
                                      V3i(0, 1, 0),  V3i(0, 0, -1), V3i(0, 0, 1)};

float depth_to_sun(const Body& body, const Vec3& place, const Vec3& sun) {
  constexpr float opaque = 16;
  const Vec3 way = sun / body.cell;
  const float stride = 1 / way.length();
  const auto top = static_cast<float>(body.inside.layers() - 1);
  float depth = 0;
  float last = body.inside.at(place);
  for (float along = 0; along < body.reach && depth < opaque;) {
    const float step = std::max(stride, std::abs(last) * (last > 0 ? 0.25f : 0.7f));
    along += step;
    Vec3 at = place + way * along;
    const bool has_left = at.z >= top || at.z <= 0;
    at.z = std::clamp(at.z, 0.f, top);
    const float next = body.inside.at(at);
    const float wet =
        (std::max(last, 0.f) + std::max(next, 0.f)) / (std::abs(last) + std::abs(next) + 1e-20f);
    depth += body.extinction * step * wet * smoothstep(body.reach, body.reach / 2, along);
    if (has_left) break;
    last = next;
  }
  return depth;
}

/// The mean of the beam between two optical depths. With it, a level deck is solved exactly however thick its
/// cells.
float mean_beam(float from, float to) {
  return std::abs(to - from) < 0.01f ? std::exp(-(from + to) / 2)
                                     : (std::exp(-from) - std::exp(-to)) / (to - from);
}

/// The balance of one cell inside the cloud. Each pair is for the sun's light, and then for the sky's share.
struct Balance {
  std::uint32_t cell;
  std::array<std::uint32_t, faces.size()> neighbours;  ///< Itself, where a face is at the surface.
  float weight;                                        ///< One over the sum of its faces' conductances.
  Vec2 source;
};

/// Where a face meets the surface, the light there is `kept` times its cell's, and `added`.
struct Outlet {
  std::uint32_t cell;
  std::uint32_t outside;
  float kept;
  Vec2 added;
};

/// The equations of one row of columns. The two colours of a chequerboard do not read each other.
struct Row {
  std::array<std::vector<Balance>, 2> colours;
  std::vector<Outlet> outlets;
};

class Diffusion {
 public:
  Diffusion(const Body& body, const Voxels& sun_depth, const Vec3& sun)
      : body_(body),
        sun_depth_(sun_depth),
        sun_(sun),
        resistivity_(3 * body.extinction / persistence),
        couplings_(Vec3(1 / resistivity_) / (body.cell * body.cell)),
        rows_(body.inside.side()),
        light_(body.inside.values().size(), Vec2(0)) {
    parallel_for(body.inside.side(), [&](int y) {
      for (int x = 0; x < body.inside.side(); ++x) {
        for (int z = 1; z + 1 < body.inside.layers(); ++z) {
          if (body.inside(x, y, z) > 0) add({x, y, z}, rows_[y]);
        }
      }
    });
  }

  std::vector<Vec2> solved() && {
    std::vector<float> changes(rows_.size(), infinity);
    while (std::ranges::max(changes) > settled_change) {
      for (const int colour : {0, 1}) {
        parallel_for(body_.inside.side(), [&](int y) {
          float most = 0;
          for (const Balance& balance : rows_[y].colours.at(colour)) most = std::max(most, relax(balance));
          changes[y] = colour == 0 ? most : std::max(changes[y], most);
        });
      }
    }
    spread_outward();
    return std::move(light_);
  }

 private:
  float inside(const V3i& at) const { return body_.inside(at.x, at.y, at.z); }

  void add(const V3i& at, Row& row) const {
    Balance balance{body_.inside.index(at), {}, 0, Vec2(0)};
    const float depth = sun_depth_(at.x, at.y, at.z);
    for (std::size_t face = 0; face < faces.size(); ++face) {
      const V3i next = at + faces.at(face);
      const auto axis = static_cast<int>(face / 2);
      const float width = body_.cell[axis];
      const float outward = -sun_.dot(Vec3(faces.at(face)));  // The beam's cosine with the face.
      if (inside(next) > 0) {
        balance.neighbours.at(face) = body_.inside.index(next);
        balance.weight += couplings_[axis];
        balance.source.x -=
            persistence * outward * mean_beam(depth, sun_depth_(next.x, next.y, next.z)) / width;
        continue;
      }
      balance.neighbours.at(face) = balance.cell;
      const float share = inside(at) / (inside(at) - inside(next));
      const Vec3 surface = Vec3(at) + Vec3(faces.at(face)) * share;
      const Vec3 normal = normal_at(surface);
      const float surface_depth = depth_to_sun(body_, surface, sun_);
      // The light meets two resistances on its way out: the droplets', and the surface's own.
      const float through = resistivity_ * share * width;
      const float escape = 2 / std::max(std::abs(normal[axis]), 1e-3f);
      const float conductance = 1 / (through + escape);
      const Vec2 within(through * persistence * outward * mean_beam(depth, surface_depth), 0);
      const Vec2 beyond(-escape * outward * std::exp(-surface_depth), 0.5f + 0.5f * normal.z);
      balance.weight += conductance / width;
      balance.source += (beyond - within) * (conductance / width);
      // The cell beyond goes on at the same slope, so that the surface between them has its own value.
      const float onward = 1 / std::max(share, least_share);
      row.outlets.push_back({balance.cell, body_.inside.index(next), blend(1.f, escape * conductance, onward),
                             (within * escape + beyond * through) * (conductance * onward)});
    }
    balance.weight = 1 / balance.weight;
    row.colours.at((at.x + at.y + at.z) % 2).push_back(balance);
  }

  Vec3 normal_at(const Vec3& place) const {
    const auto fall = [&](const Vec3& step) {
      const auto at = [&](Vec3 point) {
        point.z = std::clamp(point.z, 0.f, static_cast<float>(body_.inside.layers() - 1));
        return body_.inside.at(point);
      };
      return at(place - step) - at(place + step);
    };
    return unit(Vec3(fall({0.5f, 0, 0}), fall({0, 0.5f, 0}), fall({0, 0, 0.5f}) + 1e-12f) / body_.cell);
  }

  /// Gives the size of its change.
  float relax(const Balance& balance) {
    Vec2 sum = balance.source;
    for (std::size_t face = 0; face < faces.size(); ++face) {
      const std::uint32_t neighbour = balance.neighbours[face];
      sum += light_[neighbour] * (neighbour == balance.cell ? 0 : couplings_[static_cast<int>(face / 2)]);
    }
    const Vec2 change = (sum * balance.weight - light_[balance.cell]) * over_relaxation;
    light_[balance.cell] += change;
    return std::abs(change.x) + std::abs(change.y);
  }

  /// Cells just outside take the light of the surface nearby.
  void spread_outward() {
    constexpr std::uint8_t settled = 255;
    std::vector<std::uint8_t> counts(light_.size());
    std::vector<std::uint32_t> ring;
    const auto give = [&](std::uint32_t cell, const Vec2& light) {
      if (counts[cell] == settled || body_.inside.values()[cell] > 0) return;
      if (counts[cell] == 0) ring.push_back(cell);
      light_[cell] += (light - light_[cell]) / static_cast<float>(++counts[cell]);
    };
    for (const Row& row : rows_) {
      for (const Outlet& outlet : row.outlets)
        give(outlet.outside, light_[outlet.cell] * outlet.kept + outlet.added);
    }
    for (int step = 1; step < halo_cells; ++step) {
      const std::vector<std::uint32_t> last = std::exchange(ring, {});
      for (const std::uint32_t cell : last) counts[cell] = settled;
      for (const std::uint32_t cell : last) {
        for (const V3i& face : faces) {
          const V3i next = body_.inside.place(cell) + face;
          if (next.z >= 0 && next.z < body_.inside.layers()) give(body_.inside.index(next), light_[cell]);
        }
      }
    }
    // A scrap that the lattice has missed is too thin to hold light, and is open all round.
    for (std::size_t cell = 0; cell < light_.size(); ++cell) {
      if (counts[cell] == 0 && body_.inside.values()[cell] <= 0)
        light_[cell] = {std::exp(-sun_depth_.values()[cell]) / 2, 0.5f};
    }
  }

  const Body& body_;
  const Voxels& sun_depth_;
  Vec3 sun_;
  float resistivity_;  ///< The fall in fluence along a unit length, for a unit of flux.
  Vec3 couplings_;     ///< Between neighbours along each axis.
  std::vector<Row> rows_;
  std::vector<Vec2> light_;
};

}  // namespace

CloudLight::CloudLight(const Body& body, const Vec3& sun)
    : sun_(sun),
      sun_depth_(body.inside.side(), body.inside.layers()),
      fluence_(sun_depth_),
      sky_(sun_depth_) {
  parallel_for(body.inside.side(), [&](int y) {
    for (int x = 0; x < body.inside.side(); ++x) {
      for (int z = 0; z < body.inside.layers(); ++z)
        sun_depth_(x, y, z) = depth_to_sun(body, Vec3(V3i(x, y, z)), sun);
    }
  });
  const std::vector<Vec2> light = Diffusion(body, sun_depth_, sun).solved();
  for (std::size_t cell = 0; cell < light.size(); ++cell) {
    fluence_.values()[cell] = light[cell].x;
    sky_.values()[cell] = saturated(light[cell].y);
  }
}

float CloudLight::diffuse(const Vec3& place) const { return diffuse_gain * fluence_.at(place) / (4 * pi); }

float CloudLight::direct(float depth, const Vec3& direction) const {
  return std::exp(-depth) * droplets::scaled_phase(direction.dot(sun_));
}

}  // namespace scarp
