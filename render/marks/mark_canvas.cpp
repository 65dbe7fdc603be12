#include "scarp/render/marks/mark_canvas.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "scarp/core/drawing/type.hpp"
#include "scarp/core/geo/lines.hpp"

namespace scarp {
namespace {

constexpr double cells_in_em = 6;
constexpr double turned_reach =
    0.44;  // Ems from the middle of turned text, whose boxes' corners reach further.
constexpr double most_cells = 4096;  // Along a side.

/// Boxes that follow a line of text closely, however it is turned.
std::vector<PageBox> room_of(Point baseline, const std::string& words, const TextStyle& style) {
  if (std::fmod(style.angle, 90) == 0) return {text_box(baseline, words, style)};
  const double width = text_width(words, style);
  const double cosine = std::cos(style.angle * std::numbers::pi / 180);
  const double sine = std::sin(style.angle * std::numbers::pi / 180);
  const int count = 1 + static_cast<int>(2 * width / style.size);
  std::vector<PageBox> boxes;
  for (int i = 0; i < count; ++i) {
    const double along = width * ((i + 0.5) / count - static_cast<int>(style.anchor) / 2.0);
    const double x = baseline.x + along * cosine + style.half_height() * sine;
    const double y = baseline.y + along * sine - style.half_height() * cosine;
    boxes.push_back(PageBox{x, y, x, y}.grown(turned_reach * style.size));
  }
  return boxes;
}

}  // namespace

MarkCanvas::MarkCanvas(double width, double height, TextStyle style, Colour paper, bool is_grey)
    : sketch_{width, height},
      style_(std::move(style)),
      paper_(paper),
      is_grey_(is_grey),
      cell_(std::max(em() / cells_in_em, std::max(width, height) / most_cells)),
      taken_({1 + static_cast<int>(width / cell_), 1 + static_cast<int>(height / cell_)}, Occupancy::no) {}

TextStyle MarkCanvas::picture_style() const {
  return {.size = em(), .colour = black_ink, .halo = white_paper, .font = style_.font};
}

template <class Visit>
void MarkCanvas::for_each_cell(const PageBox& box, const Visit& visit) const {
  const auto index = [&](double place, int count) {
    return static_cast<int>(std::clamp(place / cell_, 0.0, count - 1.0));
  };
  for (int y = index(box.top, taken_.height()); y <= index(box.bottom, taken_.height()); ++y) {
    for (int x = index(box.left, taken_.width()); x <= index(box.right, taken_.width()); ++x) visit(x, y);
  }
}

std::vector<Point> MarkCanvas::along(Point from, Point to) const {
  const int steps = 1 + static_cast<int>(std::min(distance_between(from, to) / cell_, 2 * most_cells));
  std::vector<Point> points(steps + 1);
  for (double step = 0; Point & point : points) point = part_way(from, to, step++ / steps);
  return points;
}

bool MarkCanvas::is_free(const PageBox& box, Occupancy bearable) const {
  if (!sketch_.page().holds(box)) return false;
  Occupancy most = Occupancy::no;
  for_each_cell(box, [&](int x, int y) { most = std::max(most, taken_(x, y)); });
  return most <= bearable;
}

bool MarkCanvas::is_free(Point from, Point to) const {
  return std::ranges::all_of(along(from, to), [&](Point at) {
    return is_free(PageBox{at.x, at.y, at.x, at.y}.grown(cell_));
  });
}

void MarkCanvas::take(const PageBox& box, Occupancy how) {
  for_each_cell(box, [&](int x, int y) { taken_(x, y) = std::max(taken_(x, y), how); });
}

void MarkCanvas::take(const Polyline& line, Occupancy how) {
  for (std::size_t i = 1; i < line.size(); ++i) {
    for (const Point at : along(line[i - 1], line[i])) take(PageBox{at.x, at.y, at.x, at.y}, how);
  }
}

bool MarkCanvas::write(Point baseline, const std::string& words, const TextStyle& style, Occupancy bearable) {
  const std::vector<PageBox> room = room_of(baseline, words, style);
  if (!std::ranges::all_of(room, [&](const PageBox& box) { return is_free(box, bearable); })) return false;
  for (const PageBox& box : room) take(box);
  sketch_.text(baseline, words, style);
  return true;
}

bool MarkCanvas::write_about(Point middle, const std::string& words, TextStyle style, Occupancy bearable) {
  const double angle = style.angle * std::numbers::pi / 180;
  style.anchor = Anchor::middle;
  return write(
      {middle.x - style.half_height() * std::sin(angle), middle.y + style.half_height() * std::cos(angle)},
      words, style, bearable);
}

bool MarkCanvas::write_near(Point middle, Point way, double ems, const std::string& words,
                            const TextStyle& style) {
  for (int step = 0; step <= ems * cells_in_em; ++step) {
    const double by = step * em() / cells_in_em;
    if (write_about({middle.x + way.x * by, middle.y + way.y * by}, words, style)) return true;
  }
  return false;
}

Colour mixed(Colour from, Colour to, double share) {
  const auto level = [&](std::uint8_t Colour::*channel) {
    return static_cast<std::uint8_t>(std::lround(std::lerp(from.*channel, to.*channel, share)));
  };
  return {level(&Colour::red), level(&Colour::green), level(&Colour::blue)};
}

void draw_cased(Sketch& sketch, const std::vector<Polyline>& lines, const Pen& pen, Colour halo) {
  constexpr double casing = 2.6;
  sketch.lines(lines, {.stroke = halo, .width = casing * pen.width});
  sketch.lines(lines, pen);
}

}  // namespace scarp
