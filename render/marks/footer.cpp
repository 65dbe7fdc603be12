#include "scarp/render/marks/footer.hpp"

#include <algorithm>
#include <functional>

#include "scarp/core/drawing/type.hpp"

namespace scarp {
namespace {

// All in ems.
constexpr double gap_across = 2.5;
constexpr double gap_down = 0.6;
constexpr double side_margin = 1.5;  // A bar's last number overhangs it.
constexpr double shortest_bar = 10;
constexpr double longest_bar = 20;
constexpr double line_spacing = 1.2;

struct Piece {
  double width;
  std::function<double(Point corner)> draw;  ///< Returns its height.
};

double draw_rows(const std::vector<Piece>& pieces, Point corner, double width, double em) {
  double y = corner.y;
  for (auto first = pieces.begin(); first != pieces.end();) {
    auto end = first + 1;
    double used = first->width;
    while (end != pieces.end() && used + gap_across * em + end->width <= width * 1.001)
      used += gap_across * em + end++->width;
    y += gap_down * em;
    double height = 0;
    for (double x = corner.x + (width - used) / 2; first != end; x += first++->width + gap_across * em) {
      height = std::max(height, first->draw({x, y}));
    }
    y += height;
  }
  return y - corner.y;
}

}  // namespace

double Footer::draw(Sketch& sketch, Point corner, double width, const TextStyle& style,
                    const std::optional<GroundScale>& scale) const {
  const double em = style.size;
  const double room = std::max(width - 2 * side_margin * em, width / 2);
  TextStyle centred = style;
  centred.anchor = Anchor::middle;

  std::vector<Piece> pieces;
  const double scale_room = 0.33 * room;
  if (has_scale) {
    pieces.push_back(
        {scale_room, [&](Point at) {
           if (scale) {
             const ScaleBar bar = scale_bar_within(scale_room, *scale);
             draw_scale_bar(sketch, bar, {at.x + (scale_room - bar.length) / 2, at.y + 0.8 * em}, style);
             sketch.text({at.x + scale_room / 2, at.y + (2.05 + line_spacing) * em}, scale_remark, centred);
           }
           return (0.45 + scale_bar_ems + (scale_remark.empty() ? 0 : line_spacing)) * em;
         }});
  }
  const double share = (room + gap_across * em - (has_scale ? scale_room + gap_across * em : 0)) /
                           std::max(1.0, static_cast<double>(colour_bars.size())) -
                       gap_across * em;
  for (const ColourBar& bar : colour_bars) {
    const double length = bar.kind == ColourBar::Kind::categories
                              ? room
                              : std::min(std::clamp(share, shortest_bar * em, longest_bar * em), room);
    pieces.push_back(
        {length, [&, length](Point at) { return draw_colour_bar(sketch, bar, at, length, style); }});
  }
  double height = draw_rows(pieces, {corner.x + (width - room) / 2, corner.y}, room, em);

  pieces.clear();
  for (const KeyEntry& entry : key)
    pieces.push_back(
        {entry.width(style, room), [&](Point at) { return entry.draw(sketch, at, style, room); }});
  height += draw_rows(pieces, {corner.x + (width - room) / 2, corner.y + height}, room, em);

  for (const std::string& line : wrapped(notes, style, width - em)) {
    height += line_spacing * em;
    sketch.text({corner.x + width / 2, corner.y + height}, line, centred);
  }
  return height + (notes.empty() && key.empty() ? 0 : 0.4 * em);
}

}  // namespace scarp
