#include "scarp/render/marks/legend.hpp"

#include <algorithm>
#include <cmath>

#include "scarp/core/drawing/type.hpp"
#include "scarp/render/marks/bars.hpp"

namespace scarp {
namespace {

using Kind = LegendItem::Kind;

// All in ems.
constexpr double gap_across = 2.5;
constexpr double gap_down = 0.6;
constexpr double shortest_bar = 10;
constexpr double longest_bar = 20;
constexpr double widest_in_column = 12;
constexpr double padding = 0.5;

/// Calls `visit(Point&)` for each point that fixes where the element is.
template <class Visit>
void for_each_point(Sketch::Element& element, const Visit& visit) {
  std::visit(
      [&]<class Element>(Element& one) {
        if constexpr (std::is_same_v<Element, Sketch::Lines>) {
          for (Polyline& line : one.lines) std::ranges::for_each(line, visit);
        } else if constexpr (std::is_same_v<Element, Sketch::Circle>) {
          visit(one.centre);
        } else if constexpr (std::is_same_v<Element, Sketch::Text>) {
          visit(one.at);
        } else {
          Polyline corners = one.box.corners();
          std::ranges::for_each(corners, visit);
          one.box = {corners[0].x, corners[0].y, corners[2].x, corners[2].y};
        }
      },
      element);
}

/// With its page widened to hold whatever overhangs it.
Sketch widened(Sketch part) {
  double left = 0;
  double right = part.width;
  const auto hold = [&](const Point& at) { std::tie(left, right) = std::minmax({left, right, at.x}); };
  for (Sketch::Element& element : part.elements) {
    for_each_point(element, hold);
    if (const auto* text = std::get_if<Sketch::Text>(&element))
      std::ranges::for_each(text_box(text->at, text->words, text->style).corners(), hold);
  }
  Sketch wide{right - left, part.height};
  place(wide, part, {-left, 0});
  return wide;
}

/// A quarter turn anticlockwise. A gradient runs only from left to right, so it becomes steps.
Sketch upright(const Sketch& part) {
  constexpr int steps = 128;
  Sketch turned{part.height, part.width};
  for (const Sketch::Element& element : part.elements) {
    const auto* gradient = std::get_if<Sketch::Gradient>(&element);
    if (!gradient) turned.elements.push_back(element);
    for (int step = 0; gradient && step < steps; ++step) {
      const double at = (step + 0.5) / steps * static_cast<double>(gradient->colours.size() - 1);
      const auto below = static_cast<std::size_t>(at);
      // Each covers the rest, so that no seams show.
      PageBox rest = gradient->box;
      rest.left += rest.width() * step / steps;
      turned.box(
          rest, {.fill = mixed(gradient->colours[below], gradient->colours[below + 1], at - std::floor(at))});
    }
  }
  for (Sketch::Element& element : turned.elements) {
    for_each_point(element, [&](Point& at) { at = {at.y, part.width - at.x}; });
    if (auto* text = std::get_if<Sketch::Text>(&element)) text->style.angle -= 90;
  }
  return turned;
}

/// The items of these kinds that are at the room's position.
std::vector<Sketch> drawn(const std::vector<LegendItem>& items, const LegendRoom& room, Kind first,
                          Kind last) {
  std::vector<Sketch> parts;
  for (auto kind = static_cast<int>(first); kind <= static_cast<int>(last); ++kind) {
    for (const LegendItem& item : items) {
      if (item.position != room.position || item.kind != static_cast<Kind>(kind)) continue;
      if (Sketch part = item.draw(room); part.width > 0) parts.push_back(std::move(part));
    }
  }
  return parts;
}

/// Bars share what the rest leave of a strip's `length`, or else go on in strips of their own.
std::vector<Sketch> with_bars(const std::vector<LegendItem>& items, LegendRoom room, double length,
                              double gap) {
  const double em = room.style.size;
  std::vector<Sketch> parts = drawn(items, room, Kind::label, Kind::scale);
  const std::vector<Sketch> keys = drawn(items, room, Kind::key, room.is_row() ? Kind::key : Kind::entry);
  const auto bars = static_cast<double>(std::ranges::count_if(items, [&](const LegendItem& item) {
    return item.position == room.position && item.kind == Kind::bar;
  }));
  const auto share = [&](double spare) { return spare / std::max(bars, 1.0) - gap; };
  const auto taken = [&](const std::vector<Sketch>& some) {
    double sum = 0;
    for (const Sketch& part : some) sum += (room.is_row() ? part.width : part.height) + gap;
    return sum;
  };
  const double spare = length + gap - taken(parts);
  const bool has_room_for_keys = share(spare - taken(keys)) >= shortest_bar * em;
  const double shared = share(spare - (has_room_for_keys ? taken(keys) : 0));
  room.width = std::min(std::clamp(shared, shortest_bar * em, longest_bar * em), length);
  std::ranges::move(drawn(items, room, Kind::bar, Kind::bar), std::back_inserter(parts));
  parts.insert(parts.end(), keys.begin(), keys.end());
  return parts;
}

Sketch on_paper(const Sketch& part, const MarkCanvas& canvas, double margin) {
  constexpr double opacity = 0.9;  // What lies under it can still be made out.
  Sketch card{part.width + 2 * margin, part.height + 2 * margin};
  card.box(card.page(), {.fill = canvas.paper(), .opacity = opacity});
  card.box(card.page(), canvas.rule());
  place(card, part, {margin, margin});
  return card;
}

/// The room for `part` that is nearest to a corner of `bounds`, and `gap` clear of all that is `taken`.
std::optional<PageBox> nearest_room(const Sketch& part, PagePosition corner, const PageBox& bounds,
                                    const std::vector<PageBox>& taken, double gap) {
  const bool is_left = corner == PagePosition::top_left || corner == PagePosition::bottom_left;
  const bool is_top = corner == PagePosition::top_left || corner == PagePosition::top_right;
  std::vector lefts = {is_left ? bounds.left : bounds.right - part.width};
  std::vector tops = {is_top ? bounds.top : bounds.bottom - part.height};
  for (const PageBox& box : taken) {
    lefts.push_back(is_left ? box.right + gap : box.left - gap - part.width);
    tops.push_back(is_top ? box.bottom + gap : box.top - gap - part.height);
  }
  std::optional<PageBox> best;
  const auto way = [&](const PageBox& box) {
    return std::hypot(box.left - lefts.front(), box.top - tops.front());
  };
  for (const double left : lefts) {
    for (const double top : tops) {
      const PageBox box{left, top, left + part.width, top + part.height};
      const auto collides = [&](const PageBox& other) { return other.grown(gap / 2).overlaps(box); };
      if (bounds.grown(gap).holds(box) && std::ranges::none_of(taken, collides) &&
          (!best || way(box) < way(*best)))
        best = box;
    }
  }
  return best;
}

}  // namespace

LegendItem bar_item(ColourBar bar, PagePosition position) {
  return {position, Kind::bar, [bar = std::move(bar)](const LegendRoom& room) {
            const bool has_swatches = !bar.names.empty();
            const bool stands = !room.is_row() && !room.is_corner();
            const double em = room.style.size;
            Sketch sketch{room.width};
            if (stands)
              sketch.width =
                  has_swatches ? widest_in_column * em / 2 : room.width - 2 * bar_overhang_ems * em;
            sketch.height = draw_colour_bar(sketch, bar, {}, sketch.width, room.style);
            if (room.is_row() && !has_swatches) return sketch;
            return stands && !has_swatches ? upright(widened(sketch)) : widened(sketch);
          }};
}

void place(Sketch& page, const Sketch& part, Point corner) {
  for (const Sketch::Element& element : part.elements)
    for_each_point(page.elements.emplace_back(element), [&](Point& at) {
      at = {at.x + corner.x, at.y + corner.y};
    });
}

Sketch packed(const std::vector<Sketch>& parts, Flow flow, double limit, Point gap) {
  constexpr double rounding = 1.001;
  const bool in_rows = flow == Flow::rows;
  const auto turned = [&](Point at) { return in_rows ? at : Point{at.y, at.x}; };
  gap = turned(gap);
  // From here x is along a row or a column, and y across it.
  std::vector<Point> corners;
  std::vector<double> lengths;
  Point next;
  Point size;
  for (const Sketch& part : parts) {
    const Point extent = turned({part.width, part.height});
    if (next.x > 0 && next.x + extent.x > limit * rounding) {
      lengths.resize(corners.size(), next.x - gap.x);
      next = {0, size.y + gap.y};
    }
    corners.push_back(next);
    size = {std::max(size.x, next.x + extent.x), std::max(size.y, next.y + extent.y)};
    next.x += extent.x + gap.x;
  }
  lengths.resize(corners.size(), next.x - gap.x);
  Sketch whole{turned(size).x, turned(size).y};
  for (std::size_t i = 0; i < parts.size(); ++i)
    place(whole, parts[i], turned({corners[i].x + (in_rows ? (size.x - lengths[i]) / 2 : 0), corners[i].y}));
  return whole;
}

Sketch text_block(const std::string& words, const TextStyle& style, double width) {
  const std::vector<std::string> lines = wrapped(words, style, width);
  Sketch block;
  for (const std::string& line : lines) block.width = std::max(block.width, text_width(line, style));
  for (const std::string& line : lines) {
    block.height += line_spacing * style.size;
    block.text({style.anchor == Anchor::middle ? block.width / 2 : 0,
                block.height - line_spacing * style.size / 2 + style.half_height()},
               line, style);
  }
  return block;
}

Sketch side_strip(const std::vector<LegendItem>& items, LegendRoom room, double length) {
  const double em = room.style.size;
  if (!room.is_row()) {
    room.width = std::min(widest_in_column * em, room.width / 3);
    return packed(with_bars(items, room, length, em), Flow::columns, length, {em, em});
  }
  room.width = std::max(length - 2 * bar_overhang_ems * em, length / 2);
  const Point gap{gap_across * em, gap_down * em};
  std::vector rows = {packed(with_bars(items, room, room.width, gap.x), Flow::rows, room.width, gap),
                      packed(drawn(items, room, Kind::entry, Kind::entry), Flow::rows, room.width, gap)};
  std::erase_if(rows, [](const Sketch& row) { return row.width == 0; });
  return packed(rows, Flow::rows, 0, gap);
}

int draw_corners(MarkCanvas& canvas, const std::vector<LegendItem>& items, LegendRoom room,
                 const PageBox& picture) {
  const double margin = padding * canvas.em();
  const PageBox bounds = picture.grown(-margin);
  room.width = std::min(shortest_bar * canvas.em(), bounds.width() / 2);
  std::vector<std::pair<PagePosition, Sketch>> parts;
  // Labels are nearest to their corner, and then the larger choose first.
  std::vector<std::pair<PagePosition, Sketch>> labels;
  for (const PagePosition corner : {PagePosition::top_left, PagePosition::top_right,
                                    PagePosition::bottom_left, PagePosition::bottom_right}) {
    room.position = corner;
    for (const Sketch& label : drawn(items, room, Kind::label, Kind::label))
      labels.emplace_back(corner, on_paper(label, canvas, margin / 2));
    for (Sketch& drawing : drawn(items, room, Kind::drawing, Kind::drawing))
      parts.emplace_back(corner, std::move(drawing));
    const Sketch card = packed(drawn(items, room, Kind::scale, Kind::entry), Flow::columns,
                               bounds.height() - 2 * margin, {2 * margin, margin});
    if (card.width > 0) parts.emplace_back(corner, on_paper(card, canvas, margin));
  }
  std::ranges::stable_sort(parts, {},
                           [](const auto& part) { return -part.second.width * part.second.height; });
  parts.insert(parts.begin(), labels.begin(), labels.end());

  std::vector<PageBox> taken;
  for (const auto& [corner, part] : parts) {
    const std::optional<PageBox> box = nearest_room(part, corner, bounds, taken, margin);
    if (!box) continue;
    place(canvas.sketch(), part, {box->left, box->top});
    canvas.cover(taken.emplace_back(*box));
  }
  return static_cast<int>(parts.size() - taken.size());
}

}  // namespace scarp
