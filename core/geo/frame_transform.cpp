#include "scarp/core/geo/frame_transform.hpp"

#include <fmt/core.h>

#include <cmath>
#include <mutex>

#include "scarp/core/error.hpp"
#include "scarp/core/geo/crs.hpp"

namespace scarp {

/// GDAL's objects take one thread at a time.
struct FrameTransform::Transforms {
  std::mutex mutex;
  TransformHandle to_frame;
  TransformHandle from_frame;

  void carry(const TransformHandle& transform, std::span<Point> points) {
    std::vector<Point*> places;
    std::vector<double> xs;
    std::vector<double> ys;
    for (Point& at : points) {
      if (!std::isfinite(at.x + at.y)) continue;
      places.push_back(&at);
      xs.push_back(at.x);
      ys.push_back(at.y);
    }
    if (places.empty()) return;
    std::vector<int> done(places.size());
    const std::scoped_lock lock(mutex);
    const GdalSession session;
    OCTTransformEx(transform.get(), static_cast<int>(places.size()), xs.data(), ys.data(), nullptr,
                   done.data());
    for (std::size_t i = 0; i < places.size(); ++i)
      *places[i] = done[i] != 0 && std::isfinite(xs[i] + ys[i]) ? Point{xs[i], ys[i]} : Point{NAN, NAN};
  }
};

FrameTransform::FrameTransform(MapFrame frame, const std::string& crs) : frame_(std::move(frame)) {
  const GdalSession session;
  CrsHandle from = crs.empty() ? nullptr : horizontal(parse_crs(crs).get());
  if (!from || !lies_on_a_planet(from.get())) return;
  if (!frame_.is_on_planet()) {
    refuse(fmt::format("it is in {}, but the terrain has no coordinate system to carry that into",
                       short_name(from.get())));
  }
  const std::string& own = frame_.georeference().crs;
  const CrsHandle to = own.empty() ? usual_degrees(from.get()) : horizontal(parse_crs(own).get());
  // GeoJSON and GPX can name no planet but the Earth, so their degrees are taken as the terrain's.
  if (OSRIsGeographic(from.get()) != 0 && !share_a_planet(from.get(), to.get())) from = own_degrees(to.get());
  transforms_ = std::make_shared<Transforms>();
  transforms_->to_frame.reset(OCTNewCoordinateTransformation(from.get(), to.get()));
  transforms_->from_frame.reset(OCTNewCoordinateTransformation(to.get(), from.get()));
  if (!transforms_->to_frame || !transforms_->from_frame) {
    refuse(fmt::format("its coordinate system, {}, cannot be carried into the terrain's, {}{}",
                       short_name(from.get()), short_name(to.get()), session.detail()));
  }
}

void FrameTransform::to_samples(std::span<Point> points) const {
  if (transforms_) transforms_->carry(transforms_->to_frame, points);
  for (Point& at : points) at = frame_.sample_at(MapPoint{at.x, at.y});
}

void FrameTransform::from_samples(std::span<Point> points) const {
  for (Point& at : points) {
    const MapPoint own = frame_.coordinates_of(at);
    at = {own.x, own.y};
  }
  if (transforms_) transforms_->carry(transforms_->from_frame, points);
}

}  // namespace scarp
