#include "scarp/render/marks/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace scarp {
namespace {

constexpr double usual_points = 8;
// Millimetres. On a smaller figure, text that has no size of its own shrinks with it.
constexpr double full_width = 70;
constexpr double full_height = 45;
constexpr double least_picture_share = 0.3;
constexpr int darkest_for_black_ink = 110;  // Of 255.

}  // namespace

FigurePage::FigurePage(const PageSetup& setup, PageRequest request)
    : size(setup.size),
      pixel(millimetres_per_inch / setup.dpi),
      paper(setup.paper),
      footer(std::move(request.footer)) {
  const double points =
      setup.font_size.value_or(usual_points * std::min({1.0, width() / full_width, height() / full_height}));
  style = {.size = points * millimetres_per_point,
           .colour = grey_of(paper).red < darkest_for_black_ink ? white_paper : black_ink,
           .font = setup.font};

  const Margins& margins = request.margins;
  margin_below = margins.bottom * style.size;
  Sketch trial;
  const double footer_height = footer.draw(trial, {}, width(), style, std::nullopt);
  const auto pixels = [&](double millimetres) { return static_cast<int>(std::ceil(millimetres / pixel)); };
  picture = {pixels(margins.left * style.size), pixels(margins.top * style.size), size};
  picture.size.width -= picture.left + pixels(margins.right * style.size);
  picture.size.height -= picture.top + pixels(margin_below + footer_height);
  if (picture.size.width < least_picture_share * size.width ||
      picture.size.height < least_picture_share * size.height) {
    refuse(fmt::format(
        "a legend in {:.3g}-point text leaves too little room for the picture on {:.3g}×{:.3g} mm; "
        "enlarge image.size, or lower legend.font-size",
        points, width(), height()));
  }
}

PageBox FigurePage::picture_box() const {
  return {picture.left * pixel, picture.top * pixel, (picture.left + picture.size.width) * pixel,
          (picture.top + picture.size.height) * pixel};
}

}  // namespace scarp
