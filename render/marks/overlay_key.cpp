#include "scarp/render/marks/overlay_key.hpp"

#include <algorithm>

#include "scarp/core/drawing/type.hpp"
#include "scarp/render/marks/overlays.hpp"

namespace scarp {
namespace {

// All in ems.
constexpr double sample_length = 2.2;
constexpr double sample_height = 0.9;
constexpr double before_title = 0.5;
constexpr double line_spacing = 1.2;
constexpr double casing = 0.06;  // Round a pale mark, which would not show on paper.

}  // namespace

KeyEntry::KeyEntry(const OverlaySettings& overlay, std::span<const Feature> features, bool is_grey)
    : overlay_(overlay), colour_(is_grey ? grey_of(overlay.colour) : overlay.colour) {
  for (const Feature& feature : features) {
    if (!feature.lines.empty()) shape_ = std::max(shape_, Shape::line);
    if (feature.is_area) shape_ = Shape::area;
  }
}

double KeyEntry::sample_width() const { return shape_ == Shape::point ? sample_height : sample_length; }

double KeyEntry::width(const TextStyle& style, double room) const {
  return std::min((sample_width() + before_title) * style.size + text_width(*overlay_.title, style), room);
}

double KeyEntry::draw(Sketch& sketch, Point corner, const TextStyle& style, double room) const {
  const double em = style.size;
  const double middle = corner.y + line_spacing * em / 2;
  const PageBox box{corner.x, middle - sample_height * em / 2, corner.x + sample_width() * em,
                    middle + sample_height * em / 2};
  const Pen pen{
      .stroke = colour_, .width = overlay_.width * millimetres_per_point, .dashed = overlay_.dashed};
  Polyline line = {{box.left, middle}, {box.right, middle}};
  if (shape_ == Shape::area) {
    sketch.box(box, {.fill = colour_, .opacity = overlay_.fill});
    line = box.corners();
    line.push_back(line.front());
  }
  if (shape_ == Shape::point) {
    sketch.circle(box.centre(), dot_radius(overlay_), dot_pen(dot_radius(overlay_), colour_));
  } else if (pen.width > 0) {
    if (halo_for(colour_) == black_ink)
      sketch.line(line, {.stroke = black_ink, .width = pen.width + 2 * casing * em});
    sketch.line(line, pen);
  }
  const double indent = sample_width() + before_title;
  double height = 0;
  for (const std::string& words : wrapped(*overlay_.title, style, room - indent * em)) {
    sketch.text({corner.x + indent * em, middle + height + style.half_height()}, words, style);
    height += line_spacing * em;
  }
  return height;
}

}  // namespace scarp
