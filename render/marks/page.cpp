#include "scarp/render/marks/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "scarp/render/marks/callouts.hpp"

namespace scarp {
namespace {

constexpr double usual_points = 8;
// Millimetres. On a smaller figure, text that has no size of its own shrinks with it.
constexpr double full_width = 70;
constexpr double full_height = 45;
constexpr double least_picture_share = 0.3;
constexpr double strip_gap = 0.6;  // Ems, from the picture.
constexpr double page_margin = 0.3;

}  // namespace

FigurePage::FigurePage(const PageSetup& setup, PageRequest wanted)
    : size(setup.size),
      pixel(millimetres_per_inch / setup.dpi),
      paper(setup.paper),
      shows_sky(setup.shows_sky),
      request(std::move(wanted)) {
  const double points =
      setup.font_size.value_or(usual_points * std::min({1.0, width() / full_width, height() / full_height}));
  style = {.size = points * millimetres_per_point, .colour = halo_for(paper), .font = setup.font};

  const Margins& margins = request.margins;
  const auto pixels = [&](double ems, double millimetres) {
    return static_cast<int>(std::ceil((ems * style.size + millimetres) / pixel));
  };
  // The strips at the sides are as tall as those above and below leave the picture.
  picture = {0, pixels(margins.top, strip(PagePosition::top, nullptr).height), size};
  picture.size.height -= picture.top + pixels(margins.bottom, strip(PagePosition::bottom, nullptr).height);
  picture.size.height = std::max(picture.size.height, 0);
  picture.left = pixels(margins.left, strip(PagePosition::left, nullptr).width);
  picture.size.width -= picture.left + pixels(margins.right, strip(PagePosition::right, nullptr).width);
  if (picture.size.width < least_picture_share * size.width ||
      picture.size.height < least_picture_share * size.height) {
    throw TooLittleRoom(fmt::format(
        "a legend in {:.3g}-point text leaves too little room for the picture on {:.3g}×{:.3g} mm; "
        "enlarge image.size, or lower legend.font-size",
        points, width(), height()));
  }
}

Sketch FigurePage::strip(PagePosition side, const PageProjector* projector) const {
  const double em = style.size;
  const LegendRoom room{side, style, width(), projector};
  Sketch items = side_strip(request.legend, room, room.is_row() ? width() : picture.size.height * pixel);
  if (side == PagePosition::bottom && !request.footer.notes.empty()) {
    TextStyle centred = style;
    centred.anchor = Anchor::middle;
    items = packed({items, text_block(request.footer.notes, centred, width() - em)}, Flow::rows, 0, {});
  }
  if (items.width == 0) return {};
  const double gaps = (strip_gap + page_margin) * em;
  const double lead =
      (side == PagePosition::top || side == PagePosition::left ? page_margin : strip_gap) * em;
  Sketch whole{items.width + (room.is_row() ? 0 : gaps), items.height + (room.is_row() ? gaps : 0)};
  place(whole, items, room.is_row() ? Point{0, lead} : Point{lead, 0});
  return whole;
}

int FigurePage::draw_legend(MarkCanvas& canvas, const PageProjector& projector, const PageBox& shown) const {
  const double em = style.size;
  const Margins& margins = request.margins;
  for (const PagePosition side :
       {PagePosition::top, PagePosition::bottom, PagePosition::left, PagePosition::right}) {
    const Sketch items = strip(side, &projector);
    if (items.width == 0) continue;
    const double spare = (width() - items.width) / 2;
    const double slack = std::max(spare - bar_overhang_ems * em, 0.0);
    Point corner{std::clamp(shown.centre().x - items.width / 2, spare - slack, spare + slack),
                 shown.centre().y - items.height / 2};
    if (side == PagePosition::top) corner.y = shown.top - margins.top * em - items.height;
    if (side == PagePosition::bottom) corner.y = shown.bottom + margins.bottom * em;
    if (side == PagePosition::left) corner.x = shown.left - margins.left * em - items.width;
    if (side == PagePosition::right) corner.x = shown.right + margins.right * em;
    place(canvas.sketch(), items, corner);
    canvas.take(PageBox{corner.x, corner.y, corner.x + items.width, corner.y + items.height}.grown(
        -page_margin * em));
  }
  return draw_corners(canvas, request.legend, {.style = style, .projector = &projector}, shown);
}

PageBox FigurePage::picture_box() const {
  return {picture.left * pixel, picture.top * pixel, (picture.left + picture.size.width) * pixel,
          (picture.top + picture.size.height) * pixel};
}

}  // namespace scarp
