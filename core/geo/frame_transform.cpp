#include "scarp/core/geo/frame_transform.hpp"

#include <fmt/core.h>

#include "scarp/core/error.hpp"
#include "scarp/core/geo/crs_transform.hpp"

namespace scarp {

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
  to_frame_ = std::make_shared<CrsTransform>(from.get(), to.get());
  if (!to_frame_->exists()) {
    refuse(fmt::format("its coordinate system, {}, cannot be carried into the terrain's, {}{}",
                       short_name(from.get()), short_name(to.get()), session.detail()));
  }
}

void FrameTransform::to_samples(std::span<Point> points) const {
  if (to_frame_) to_frame_->forward(points);
  for (Point& at : points) at = frame_.sample_at(MapPoint{at.x, at.y});
}

void FrameTransform::from_samples(std::span<Point> points) const {
  for (Point& at : points) {
    const MapPoint own = frame_.coordinates_of(at);
    at = {own.x, own.y};
  }
  if (to_frame_) to_frame_->backward(points);
}

}  // namespace scarp
