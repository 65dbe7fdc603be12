#include "scarp/render/lights/sun_position.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace scarp {
namespace {

constexpr double degree = std::numbers::pi / 180;

double sine(double degrees) { return std::sin(degrees * degree); }
double cosine(double degrees) { return std::cos(degrees * degree); }

/// How far the air lifts it, in degrees (Sæmundsson, 1986). Below the horizon, it stays as it is there.
double refraction(double elevation) {
  elevation = std::max(elevation, -1.);
  return std::max(1.02 / 60 / std::tan((elevation + 10.3 / (elevation + 5.11)) * degree), 0.);
}

}  // namespace

SolarPosition sun_position(Moment time, LonLat place) {
  using namespace std::chrono;
  const double days = duration<double, days::period>(time.utc - (sys_days(2000y / 1 / 1) + 12h)).count();
  const double centuries = days / 36525;

  const double anomaly = 357.52911 + 35999.05029 * centuries;
  const double moon_node = 125.04 - 1934.136 * centuries;
  const double nutation = -0.00478 * sine(moon_node);
  const double aberration = -0.00569;
  const double longitude = 280.46646 + 36000.76983 * centuries +
                           (1.914602 - 0.004817 * centuries) * sine(anomaly) + 0.019993 * sine(2 * anomaly) +
                           0.000289 * sine(3 * anomaly) + aberration + nutation;
  const double obliquity = 23.439291 - 0.0130042 * centuries + 0.00256 * cosine(moon_node);
  const double right_ascension = std::atan2(cosine(obliquity) * sine(longitude), cosine(longitude)) / degree;
  const double declination = std::asin(sine(obliquity) * sine(longitude)) / degree;

  const double sidereal_time = 280.46061837 + 360.98564736629 * days + nutation * cosine(obliquity);
  const double hour_angle = sidereal_time + place.lon - right_ascension;
  const double east = -cosine(declination) * sine(hour_angle);
  const double north =
      cosine(place.lat) * sine(declination) - sine(place.lat) * cosine(declination) * cosine(hour_angle);
  const double up =
      sine(place.lat) * sine(declination) + cosine(place.lat) * cosine(declination) * cosine(hour_angle);
  const double elevation = std::atan2(up, std::hypot(east, north)) / degree;
  return {std::fmod(std::atan2(east, north) / degree + 360, 360), elevation + refraction(elevation)};
}

}  // namespace scarp
