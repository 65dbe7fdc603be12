#include "scarp/core/rasters/texel_map.hpp"

#include <fmt/core.h>
#include <gdal_alg.h>

#include <algorithm>

#include "scarp/core/geo/crs_transform.hpp"
#include "scarp/core/geo/ellipsoid.hpp"
#include "scarp/core/geo/lines.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/core/rasters/gdal_raster.hpp"

namespace scarp {
namespace {

/// Within a block of this many texels a side, places are interpolated if that is true enough at its middle.
constexpr int block = 16;
constexpr double tolerance = 0.05;  ///< Texels.

/// Carries points from a terrain's coordinates to a raster's columns and rows.
class Carrier {
 public:
  Carrier(const Raster& raster, const Georeference& own) {
    const auto [width, height] = raster.size;
    if (raster.transform) {
      GeoTransform terms = *raster.transform;
      middle_ = terms[0] + (terms[1] * width + terms[2] * height) / 2;
      if (GDALInvGeoTransform(terms.data(), inverse_.data()) == 0) refuse("its cells have no size");
    } else {
      const std::vector<GDAL_GCP> points = gdal_points(raster.control_points);
      fit_.reset(GDALCreateGCPTransformer(static_cast<int>(points.size()), points.data(), 0, FALSE));
      if (!fit_) refuse("its control points are too few, or lie on one line");
      middle_ = points.front().dfGCPX;
    }
    const CrsHandle to = raster.crs.empty() ? nullptr : horizontal(parse_crs(raster.crs).get());
    if (!to || !lies_on_a_planet(to.get())) {
      turn_ = own.in_degrees && std::abs(middle_) <= 360 ? 360 : 0;
      return;
    }
    if (const auto degrees = degree_scale_of(to.get())) turn_ = 360 / degrees->scale.x;
    if (has_degree_axes(to.get())) turn_ = 360;
    if (own.crs.empty() && !own.in_degrees) return;
    const CrsHandle from = own.crs.empty() ? own_degrees(to.get()) : horizontal(parse_crs(own.crs).get());
    if (!lies_on_a_planet(from.get())) return;
    // Many programs can name no planet but the Earth, so their degrees are taken as the terrain's.
    const bool is_nominal = has_degree_axes(to.get()) && !share_a_planet(from.get(), to.get());
    projection_.emplace(from.get(), is_nominal ? own_degrees(from.get()).get() : to.get());
    if (!projection_->exists()) {
      refuse(fmt::format("its coordinate system, {}, cannot be carried into the terrain's, {}",
                         short_name(to.get()), short_name(from.get())));
    }
  }

  std::vector<Point> operator()(std::vector<Point> points) const {
    if (projection_) projection_->forward(points);
    for (auto& [x, y] : points) {
      if (turn_ > 0) x -= turn_ * std::round((x - middle_) / turn_);
      double z = 0;
      int is_done = 0;
      if (fit_) GDALGCPTransform(fit_.get(), TRUE, 1, &x, &y, &z, &is_done);
      const GeoTransform& t = inverse_;
      std::tie(x, y) = std::pair(t[0] + t[1] * x + t[2] * y, t[3] + t[4] * x + t[5] * y);
    }
    return points;
  }

 private:
  GdalSession session_;
  std::optional<CrsTransform> projection_;
  GdalHandle<GDALDestroyGCPTransformer> fit_;
  GeoTransform inverse_{0, 1, 0, 0, 0, 1};
  double turn_ = 0;    ///< After which x repeats, if it does.
  double middle_ = 0;  ///< The raster's x.
};

}  // namespace

TexelMap stretched_map(Size raster, Size texels) {
  TexelMap map(texels);
  parallel_for(texels.height, [&](int y) {
    for (int x = 0; x < texels.width; ++x)
      map(x, y) = {static_cast<float>((x + 0.5) * raster.width / texels.width),
                   static_cast<float>((y + 0.5) * raster.height / texels.height)};
  });
  return map;
}

TexelMap projected_map(const Raster& raster, const Georeference& own, const Extent& extent, Size texels) {
  const Carrier carried(raster, own);
  const auto centre_of = [&](double x, double y) {
    return Point{std::lerp(extent.west, extent.east, (x + 0.5) / texels.width),
                 std::lerp(extent.north, extent.south, (y + 0.5) / texels.height)};
  };
  TexelMap map(texels);
  for (int top = 0; top < texels.height; top += block) {
    stop_if_asked();
    const int bottom = std::min(top + block, texels.height) - 1;
    for (int left = 0; left < texels.width; left += block) {
      const int right = std::min(left + block, texels.width) - 1;
      const std::vector<Point> probes =
          carried({centre_of(left, top), centre_of(right, top), centre_of(left, bottom),
                   centre_of(right, bottom), centre_of((left + right) / 2.0, (top + bottom) / 2.0)});
      const auto interpolated = [&](double across, double down) {
        return part_way(part_way(probes[0], probes[1], across), part_way(probes[2], probes[3], across), down);
      };
      const double texel =
          std::min(distance_between(probes[0], probes[1]), distance_between(probes[0], probes[2])) / block;
      const bool is_smooth = distance_between(interpolated(0.5, 0.5), probes[4]) <= tolerance * texel ||
                             std::ranges::all_of(probes, [](Point probe) { return std::isnan(probe.x); });
      std::vector<Point> centres;
      for (int y = top; !is_smooth && y <= bottom; ++y) {
        for (int x = left; x <= right; ++x) centres.push_back(centre_of(x, y));
      }
      const std::vector<Point> exact = is_smooth ? std::vector<Point>() : carried(centres);
      for (int y = top, next = 0; y <= bottom; ++y) {
        for (int x = left; x <= right; ++x) {
          const Point place = is_smooth ? interpolated((x - left) / std::max(right - left + 0.0, 1.0),
                                                       (y - top) / std::max(bottom - top + 0.0, 1.0))
                                        : exact[next++];
          map(x, y) = {to_sample(place.x), to_sample(place.y)};
        }
      }
    }
  }
  return map;
}

}  // namespace scarp
