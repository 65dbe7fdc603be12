#include "scarp/reports/plots/sheet.hpp"

#include <array>
#include <memory>

#include "scarp/core/drawing/output.hpp"

namespace scarp::plots {

Colour series_colour(int index) {
  constexpr std::array colours = {0xd55e00, 0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9};
  return rgb(colours.at(index % colours.size()));
}

Sketch blank_sheet(Size size, std::string title) {
  Sketch sheet{1.0 * size.width, 1.0 * size.height, std::move(title), Sketch::Measure::pixels};
  sheet.box(sheet.page(), {.fill = paper});
  return sheet;
}

void draw_label(Sketch& sheet, Point at, std::string_view words, double size, Anchor anchor, Colour colour) {
  const TextStyle style{size, anchor, colour};
  sheet.text({at.x, at.y + style.half_height()}, words, style);
}

Drawing to_drawing(Sketch sheet) {
  const Size size{static_cast<int>(sheet.width), static_cast<int>(sheet.height)};
  return {to_svg(sheet), size, std::make_shared<Sketch>(std::move(sheet))};
}

}  // namespace scarp::plots
