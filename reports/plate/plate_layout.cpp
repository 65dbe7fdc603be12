#include "scarp/reports/plate/plate_layout.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "scarp/core/drawing/type.hpp"
#include "scarp/reports/study/captions.hpp"

namespace scarp {
namespace {

constexpr double gap = 2.5;
constexpr double line_spacing = 1.3;
constexpr double longest_bar = 70;

TextStyle text_style(const PlateSettings& settings, Anchor anchor = Anchor::start) {
  return {.size = settings.font_size * millimetres_per_point, .anchor = anchor, .font = settings.font};
}

/// Row labels are wrapped before the panels' height is known, so panels are assumed to be 3:2.
std::vector<std::string> row_label_lines(const std::string& label, const FigureGrid& grid,
                                         const PlateSettings& settings) {
  return wrapped(label, text_style(settings), settings.width / grid.columns / 1.5);
}

double row_label_width(const FigureGrid& grid, const PlateSettings& settings) {
  std::size_t lines = 0;
  for (const std::string& label : grid.row_labels)
    lines = std::max(lines, row_label_lines(label, grid, settings).size());
  return lines == 0 ? 0 : (0.5 + line_spacing * static_cast<double>(lines)) * text_style(settings).size;
}

/// A colour bar, and the panels that it serves.
struct PlateBar {
  ColourBar bar;
  std::vector<std::size_t> panels;
  std::vector<std::string> titles;
  BarTicks ticks = BarTicks::values;
};

bool have_one_scale(ColourBar first, const ColourBar& second) {
  std::tie(first.title, first.below, first.above) = std::tie(second.title, second.below, second.above);
  return first == second;
}

/// Ranges with no unit mean no more than "lowest" and "highest".
bool differ_in_relative_range(const ColourBar& first, const ColourBar& second) {
  const auto is_relative = [](const ColourBar& bar) {
    return bar.unit.empty() && bar.kind == ColourBar::Kind::continuous;
  };
  return is_relative(first) && is_relative(second) && first.title == second.title &&
         first.colours == second.colours && first.places == second.places;
}

/// Each bar once.
std::vector<PlateBar> distinct_bars(const std::vector<PlatePanel>& panels) {
  std::vector<PlateBar> bars;
  for (std::size_t panel = 0; panel < panels.size(); ++panel) {
    for (const ColourBar& bar : panels[panel].colour_bars) {
      auto found = std::ranges::find_if(bars, [&](const PlateBar& known) {
        return have_one_scale(known.bar, bar) || differ_in_relative_range(known.bar, bar);
      });
      if (found == bars.end()) found = bars.insert(found, {bar});
      if (!have_one_scale(found->bar, bar)) found->ticks = BarTicks::lowest_and_highest;
      if (bar.below) found->bar.below = bar.below;
      if (bar.above) found->bar.above = bar.above;
      if (std::ranges::count(found->titles, bar.title) == 0) found->titles.push_back(bar.title);
      if (std::ranges::count(found->panels, panel) == 0) found->panels.push_back(panel);
    }
  }
  for (PlateBar& shared : bars) {
    // An author's own word for the heights replaces the default one.
    if (shared.titles.size() > 1) std::erase(shared.titles, "Height");
    std::erase(shared.titles, "");
    shared.bar.title = fmt::to_string(fmt::join(shared.titles, ", "));
  }
  return bars;
}

/// Draws from the top down. Each piece returns the height that it took.
class PlateSheet {
 public:
  PlateSheet(const FigureGrid& grid, const std::vector<PlatePanel>& panels, const PlateSettings& settings)
      : grid_(grid),
        panels_(panels),
        settings_(settings),
        em_(text_style(settings).size),
        pixel_(millimetres_per_inch / settings.dpi),
        left_(row_label_width(grid, settings)),
        column_width_(panel_pixels(grid, settings) * pixel_),
        positions_(positions_in(grid)),
        has_one_note_(std::ranges::count(panels, panels.front().note, &PlatePanel::note) ==
                      std::ssize(panels)),
        bars_(distinct_bars(panels)) {}

  Plate draw(const std::string& title) {
    double y = column_labels();
    const double middle = (left_ + settings_.width) / 2;
    const double length = std::min(longest_bar, 0.7 * settings_.width);
    std::size_t last_coloured = 0;
    for (const PlateBar& bar : bars_) last_coloured = std::max(last_coloured, bar.panels.back());
    for (std::size_t first = 0, end = 0; first < panels_.size(); first = end) {
      while (end < panels_.size() && positions_[end].row == positions_[first].row) ++end;
      y += (first > 0 ? gap : 0);
      y += row(first, end, y);
      // Shared bars come before any rows of plots, which they say nothing of.
      for (const PlateBar& shared : bars_) {
        if (!is_shared(shared) || positions_[last_coloured].row != positions_[first].row) continue;
        y += gap + draw_colour_bar(sketch_, with_its_panels(shared), {middle - length / 2, y + gap}, length,
                                   text_style(settings_), shared.ticks);
      }
    }
    if (has_one_note_)
      y += paragraph({middle, y}, settings_.width - left_, panels_.front().note, Anchor::middle);
    sketch_.width = settings_.width;
    sketch_.height = pixel_ * std::ceil(y / pixel_);
    sketch_.title = title;
    return {std::move(sketch_), std::move(artworks_)};
  }

 private:
  /// A bar that serves one panel of several goes under that panel.
  bool is_shared(const PlateBar& bar) const { return bar.panels.size() > 1 || panels_.size() == 1; }

  /// The title says which panels the bar is for, where that could be in doubt.
  ColourBar with_its_panels(const PlateBar& shared) const {
    ColourBar bar = shared.bar;
    std::vector<std::string> letters;
    std::ranges::transform(shared.panels, std::back_inserter(letters), panel_letter);
    const bool is_relative = shared.ticks == BarTicks::lowest_and_highest;
    if (bars_.size() > 1 && letters.size() < panels_.size()) {
      bar.title += fmt::format(" in {}{}", is_relative ? "each of " : "", fmt::join(letters, ", "));
    } else if (is_relative) {
      bar.title += " in each panel";
    }
    return bar;
  }

  /// Pictures start on whole pixels, so that a PNG of the plate holds them unchanged.
  double snapped(double place) const { return pixel_ * std::round(place / pixel_); }
  double column_left(std::size_t column) const {
    return snapped(left_ + static_cast<double>(column) * (column_width_ + gap));
  }
  double left_of(std::size_t index) const { return column_left(positions_[index].column); }
  double width_of(std::size_t index) const {
    return panel_pixels(grid_, settings_, grid_.figures[index].span) * pixel_;
  }

  /// Smaller, where a line cannot be broken and would run past `room`.
  TextStyle style_to_fit(const std::vector<std::string>& lines, double room, Anchor anchor) const {
    TextStyle style = text_style(settings_, anchor);
    for (const std::string& line : lines) style.size *= std::min(1.0, room / text_width(line, style));
    return style;
  }

  double paragraph(Point top, double width, const std::string& words, Anchor anchor) {
    const std::vector<std::string> lines = wrapped(words, text_style(settings_), width);
    const TextStyle style = style_to_fit(lines, width, anchor);
    double height = 0;
    for (const std::string& line : lines) {
      sketch_.text({top.x, top.y + height + em_}, line, style);
      height += line_spacing * em_;
    }
    return height;
  }

  double column_labels() {
    double height = 0;
    for (std::size_t i = 0; i < grid_.column_labels.size(); ++i) {
      height = std::max(height, 0.3 * em_ + paragraph({column_left(i) + column_width_ / 2, 0}, column_width_,
                                                      grid_.column_labels[i], Anchor::middle));
    }
    return height;
  }

  void row_label(const std::string& label, double top, double height) {
    const std::vector<std::string> lines = row_label_lines(label, grid_, settings_);
    TextStyle style = style_to_fit(lines, height, Anchor::middle);
    style.angle = -90;
    double baseline = left_ - (0.8 + line_spacing * (static_cast<double>(lines.size()) - 1)) * em_;
    for (const std::string& line : lines) {
      sketch_.text({baseline, top + height / 2}, line, style);
      baseline += line_spacing * em_;
    }
  }

  double heading(std::size_t index, Point top) {
    if (grid_.figures[index].role == FigureRole::key) return 0;
    const bool has_letter = grid_.figures.size() > 1;
    TextStyle bold = text_style(settings_);
    bold.bold = true;
    if (has_letter) sketch_.text({top.x, top.y + em_}, panel_letter(index), bold);
    // The labels of a matrix say all that its titles would.
    const bool is_labelled = !grid_.row_labels.empty() && !grid_.column_labels.empty();
    const double indent = has_letter ? (index < 26 ? 1.3 : 1.9) * em_ : 0;
    const double height = paragraph({top.x + indent, top.y}, width_of(index) - indent,
                                    is_labelled ? "" : grid_.figures[index].title, Anchor::start);
    return std::max(height, line_spacing * em_) + 0.2 * em_;
  }

  double legend(std::size_t index, Point top) {
    const PlatePanel& panel = panels_[index];
    const double width = width_of(index);
    double y = top.y;
    if (panel.scale) {
      const ScaleBar bar = scale_bar_within(std::min(0.45 * width, longest_bar), *panel.scale);
      draw_scale_bar(sketch_, bar, {top.x + (width - bar.length) / 2, y + 0.8 * em_}, text_style(settings_));
      y += (0.45 + scale_bar_ems) * em_;
    }
    for (const PlateBar& own : bars_) {
      if (is_shared(own) || own.panels.front() != index) continue;
      const double length = std::min(0.8 * width, longest_bar);
      y += em_ / 2 + draw_colour_bar(sketch_, own.bar, {top.x + (width - length) / 2, y + em_ / 2}, length,
                                     text_style(settings_));
    }
    if (!has_one_note_) y += paragraph({top.x + width / 2, y}, width, panel.note, Anchor::middle);
    return y - top.y;
  }

  double row(std::size_t first, std::size_t end, double top) {
    double y = top;
    for (std::size_t i = first; i < end; ++i) y = std::max(y, top + heading(i, {left_of(i), top}));
    y = snapped(y);
    double tallest = 0;
    double bottom = y;
    for (std::size_t i = first; i < end; ++i) {
      const PlatePanel& panel = panels_[i];
      const double x = left_of(i);
      const double height = width_of(i) * panel.sketch->height / panel.sketch->width;
      const PageBox box{x, y, x + width_of(i), y + height};
      sketch_.inset(box, panel.sketch);
      if (panel.artwork) artworks_.push_back({box, panel.artwork});
      tallest = std::max(tallest, height);
      bottom = std::max(bottom, y + height + legend(i, {x, y + height}));
    }
    if (const int index = positions_[first].row; index < std::ssize(grid_.row_labels))
      row_label(grid_.row_labels[index], y, tallest);
    return bottom - top;
  }

  const FigureGrid& grid_;
  const std::vector<PlatePanel>& panels_;
  const PlateSettings& settings_;
  double em_;
  double pixel_;
  double left_;
  double column_width_;
  std::vector<GridPosition> positions_;
  bool has_one_note_;
  std::vector<PlateBar> bars_;
  Sketch sketch_;
  std::vector<PlacedArtwork> artworks_;
};

}  // namespace

int panel_pixels(const FigureGrid& grid, const PlateSettings& settings, int span) {
  const double width = span * (settings.width - row_label_width(grid, settings) + gap) / grid.columns - gap;
  return std::max(1, static_cast<int>(width / millimetres_per_inch * settings.dpi + 1e-9));
}

Plate draw_plate(const std::string& title, const FigureGrid& grid, const std::vector<PlatePanel>& panels,
                 const PlateSettings& settings) {
  return PlateSheet(grid, panels, settings).draw(title);
}

}  // namespace scarp
