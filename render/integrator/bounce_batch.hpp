// Chooses the rays that leave many path vertices at once, and how often each is worth tracing. The numbers
// lie a component at a time, so that the loops over them are vectorised.
#pragma once

#include "scarp/render/lights/daylight.hpp"
#include "scarp/render/shapes/horizon.hpp"

namespace scarp {

struct BounceBatch {
  static constexpr int capacity = 256;
  static constexpr int most_rays = 4;  ///< From one vertex.

  template <class T>
  using Column = std::array<T, capacity>;

  struct Vectors {
    Vec3 operator[](int i) const { return {x[i], y[i], z[i]}; }
    void set(int i, const Vec3& vector) {
      x[i] = vector.x;
      y[i] = vector.y;
      z[i] = vector.z;
    }

    Column<float> x, y, z;
  };

  /// One ray from each vertex.
  struct Rays {
    Vectors directions;
    Column<int> sky_cells;
    Column<float> chances;
  };

  Vectors normals;
  Vectors ups;
  std::array<Rays, most_rays> rays;
  int size = 0;
};

/// Vertices that the camera sees. Each has one ray in every sector about its normal.
struct FirstBounces : BounceBatch {
  /// `splitting` is the rays to spend: above 1 it is rounded, and below 1 it is how often the one is traced.
  static int rays_for(float splitting) {
    return std::min(std::max(static_cast<int>(2 * splitting + 1) / 2, 1), most_rays);
  }

  /// Gives the most rays that any has.
  int aim(const SkyDome& sky, const SunDisc& sun);

  Column<float> turns, areas;  ///< Uniform from 0 to 1.
  Column<float> splittings;
  Column<std::uint32_t> northern_sines, southern_sines;  ///< These three are a `Skyline`.
  Column<float> lowest_sines;
};

/// Vertices further on. Each has one onward ray, and one toward the sun.
struct LaterBounces : BounceBatch {
  void aim(const SkyDome& sky, const SunDisc& sun, std::uint32_t seed);

  Column<float> albedos;  ///< In the brightest channel.
  Vectors to_sun;
  Column<float> sun_cosines;
};

}  // namespace scarp
