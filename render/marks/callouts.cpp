#include "scarp/render/marks/callouts.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>
#include <span>

#include "scarp/core/drawing/type.hpp"
#include "scarp/render/marks/page_projector.hpp"

namespace scarp {
namespace {

// All in ems.
constexpr double name_spacing = 1.15;
constexpr double widest_line = 16;
constexpr double beside = 0.35;
constexpr double padding = 0.12;
constexpr double lone_margin = 0.9;

struct Attempt {
  double ems;  ///< From the anchor's dot.
  Occupancy bearable;
};
// It is better to cross a line than to need a long leader.
constexpr std::array<Attempt, 10> attempts = {{{beside, Occupancy::no},
                                               {1.6, Occupancy::no},
                                               {beside, Occupancy::by_line},
                                               {2.8, Occupancy::no},
                                               {1.6, Occupancy::by_line},
                                               {2.8, Occupancy::by_line},
                                               {4.2, Occupancy::no},
                                               {4.2, Occupancy::by_line},
                                               {6, Occupancy::no},
                                               {6, Occupancy::by_line}}};

// Degrees clockwise from straight up, as map makers prefer them.
constexpr std::array bearings_beside = {45, 315, 90, 270, 0, 135, 225, 180};
constexpr std::array bearings_off = {0, 30, 330, 60, 300, 90, 270, 135, 225, 180};

constexpr std::array bearings_by_position = {315, 45, 225, 135, 0, 180, 270, 90};

constexpr int palest_on_white = 118;  // Of 255: the grey that has as much contrast with black as with white.

struct Placement {
  PageBox box;
  std::optional<Polyline> leader;
};

class Placer {
 public:
  Placer(const MarkCanvas& canvas, const Callout& callout, const PageBox& bounds, double width, double height)
      : canvas_(canvas), callout_(callout), bounds_(bounds), width_(width), height_(height) {}

  std::optional<Placement> find() const {
    for (const Attempt& attempt : attempts) {
      if (callout_.stands_off && attempt.ems == beside) continue;
      if (auto placement = around(attempt)) return placement;
    }
    return callout_.stands_off ? around({beside, Occupancy::by_line}) : std::nullopt;
  }

 private:
  std::optional<Placement> around(const Attempt& attempt) const {
    const auto [ems, bearable] = attempt;
    std::span<const int> bearings = ems == beside ? std::span<const int>(bearings_beside) : bearings_off;
    if (callout_.side)
      bearings = std::span(bearings_by_position).subspan(static_cast<int>(*callout_.side), 1);
    const double em = canvas_.em();
    for (const Point anchor : callout_.anchors) {
      for (const int bearing : bearings) {
        const Point way{std::sin(bearing * std::numbers::pi / 180),
                        -std::cos(bearing * std::numbers::pi / 180)};
        // Diagonally, it must clear the corner of the dot's own box.
        const double clear = callout_.clearance * (std::abs(way.x) + std::abs(way.y));
        const Point end = moved(anchor, way, clear + ems * em);
        const auto side = [](double part) { return std::clamp(3 * part, -1.0, 1.0); };
        const Point middle{end.x + side(way.x) * width_ / 2, end.y + side(way.y) * height_ / 2};
        const PageBox box{middle.x - width_ / 2, middle.y - height_ / 2, middle.x + width_ / 2,
                          middle.y + height_ / 2};
        if (!bounds_.holds(box) || !canvas_.is_free(box, bearable)) continue;
        if (ems == beside) {
          if (is_alone(anchor, box)) return Placement{box};
        } else if (canvas_.is_free(moved(anchor, way, clear + 2 * beside * em), end)) {
          const Point start = moved(anchor, way, 1.5 * callout_.clearance);
          if (is_nearest(anchor, start)) return Placement{box, Polyline{start, end}};
        }
      }
    }
    return std::nullopt;
  }

  /// Whether a name in `box`, with no leader, could be taken for no other dot's.
  bool is_alone(Point anchor, const PageBox& box) const {
    const PageBox around = box.grown(callout_.clearance + lone_margin * canvas_.em());
    return std::ranges::none_of(
        canvas_.dots(), [&](Point dot) { return distance_between(dot, anchor) > 0 && around.holds(dot); });
  }

  /// Whether a leader that starts there belongs to no other dot.
  bool is_nearest(Point anchor, Point start) const {
    return std::ranges::none_of(canvas_.dots(), [&](Point dot) {
      return distance_between(dot, start) < distance_between(anchor, start);
    });
  }

  const MarkCanvas& canvas_;
  const Callout& callout_;
  PageBox bounds_;
  double width_;
  double height_;
};

}  // namespace

Colour halo_for(Colour colour) { return grey_of(colour).red > palest_on_white ? black_ink : white_paper; }

Pen dot_pen(double radius, Colour colour) {
  return {.stroke = halo_for(colour), .fill = colour, .width = radius / 3};
}

bool place_callout(MarkCanvas& canvas, const Callout& callout, const PageBox& bounds) {
  const double em = canvas.em();
  constexpr std::size_t most_bytes_a_letter = 4;
  if (callout.text.size() > most_bytes_a_letter * max_label_letters) return false;
  // On a crowded page most names fail here, before the slow work of shaping them.
  if (!Placer(canvas, callout, bounds, em / 2, em).find()) return false;

  TextStyle style = canvas.picture_style();
  style.anchor = Anchor::middle;
  style.colour = canvas.printed(callout.colour);
  style.halo = halo_for(style.colour);
  const std::vector<std::string> lines = wrapped(callout.text, style, widest_line * em);
  double width = 0;
  for (const std::string& line : lines) width = std::max(width, text_width(line, style));
  const double height = name_spacing * em * static_cast<double>(lines.size());
  const std::optional<Placement> placement =
      Placer(canvas, callout, bounds, width + 2 * padding * em, height).find();
  if (!placement) return false;

  if (placement->leader) {
    draw_cased(canvas.sketch(), {*placement->leader}, {.stroke = style.colour, .width = canvas.rule().width},
               *style.halo);
    canvas.take(*placement->leader, Occupancy::wholly);
  }
  canvas.take(placement->box);
  for (double row = 0.5; const std::string& line : lines) {
    canvas.sketch().text(
        {placement->box.centre().x, placement->box.top + row++ * name_spacing * em + style.half_height()},
        line, style);
  }
  return true;
}

void draw_dot(MarkCanvas& canvas, Point at, double radius, Colour colour) {
  canvas.sketch().circle(at, radius, dot_pen(radius, canvas.printed(colour)));
  canvas.take_dot(at, radius);
}

}  // namespace scarp
