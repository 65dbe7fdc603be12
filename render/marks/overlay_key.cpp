#include "scarp/render/marks/overlay_key.hpp"

#include <algorithm>

#include "scarp/render/marks/bars.hpp"
#include "scarp/render/marks/callouts.hpp"

namespace scarp {
namespace {

// All in ems.
constexpr double sample_length = 2.2;
constexpr double sample_height = 0.9;
constexpr double before_text = 0.4;
constexpr double casing = 0.06;  // Round a mark that would not show on the paper.

void draw_sample(Sketch& sketch, const StyledOverlay& overlay, FeatureShape shape, const MarkStyle& style,
                 const PageBox& box, const TextStyle& text) {
  if (shape == FeatureShape::point) return overlay.draw_symbol(sketch, box.centre(), style);
  Polyline line = {{box.left + style.width / 2, box.centre().y},
                   {box.right - style.width / 2, box.centre().y}};
  if (shape == FeatureShape::area) {
    sketch.box(box, overlay.fill_pen(style));
    line = box.corners();
    line.push_back(line.front());
  }
  const Pen pen = overlay.line_pen(style, shape);
  if (pen.width == 0) return;
  // Of 255. The paper is the opposite of the text.
  constexpr int faint = 205;
  if (std::abs(grey_of(pen.stroke.value_or(black_ink)).red - grey_of(text.colour).red) > faint)
    sketch.line(line, {.stroke = text.colour, .width = pen.width + 2 * casing * text.size});
  sketch.line(line, pen);
}

}  // namespace

Sketch draw_key(const StyledOverlay& overlay, const OverlayKey& key, const LegendRoom& room) {
  const double em = room.style.size;
  const bool has_points = key.shape == FeatureShape::point;
  double largest = 0;
  for (const auto& [text, style] : key.entries)
    largest = std::max(largest, has_points ? style.size : style.width);

  std::vector<Sketch> entries;
  for (const auto& [text, style] : key.entries) {
    // Samples line up along a row or down a column, and take only their own room the other way.
    const double own = has_points ? style.size : style.width;
    const double width =
        has_points ? std::max(room.is_row() ? own : largest, sample_height * em) : sample_length * em;
    const double height = std::max((room.is_row() ? largest : own) + 2 * casing * em, line_spacing * em);
    const Sketch words = text_block(text, room.style, room.width - width - before_text * em);
    const double drop = (height - line_spacing * em) / 2;
    Sketch& entry = entries.emplace_back(
        Sketch{width + before_text * em + words.width, std::max(height, drop + words.height)});
    draw_sample(entry, overlay, key.shape, style,
                {0, (height - sample_height * em) / 2, width, (height + sample_height * em) / 2}, room.style);
    place(entry, words, {width + before_text * em, drop});
  }
  if (key.title.empty()) return packed(entries, Flow::rows, room.width, {});
  TextStyle heading = room.style;
  if (room.is_row()) {
    // Its title is below, as a bar's is.
    heading.anchor = Anchor::middle;
    return packed(
        {packed(entries, Flow::rows, room.width, {em, 0}), text_block(key.title, heading, room.width)},
        Flow::rows, 0, {0, before_text * em});
  }
  constexpr double most_lines = 12;
  heading.bold = true;
  return packed({text_block(key.title, heading, room.width),
                 packed(entries, Flow::columns, most_lines * line_spacing * em, {em, 0})},
                Flow::columns, HUGE_VAL, {});
}

}  // namespace scarp
