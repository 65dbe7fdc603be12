#include "scarp/reports/plate/plate_layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <cmath>
#include <sstream>

#include "scarp/reports/escape.hpp"
#include "scarp/reports/study/captions.hpp"

namespace scarp {
namespace {

constexpr double millimetres_per_point = 25.4 / 72;
constexpr double gap = 2.5;
constexpr double line_spacing = 1.3;
constexpr double letter_width = 0.56;  // In ems: the mean of DejaVu Sans, the widest likely substitute.

double font_height(const PlateSettings& settings) { return settings.font_size * millimetres_per_point; }

std::string base64(const std::string& bytes) {
  namespace iterators = boost::archive::iterators;
  using Encoder = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
  return std::string(Encoder(bytes.data()), Encoder(bytes.data() + bytes.size())) +
         std::string((3 - bytes.size() % 3) % 3, '=');
}

/// The largest of 1, 2 or 5 times a power of ten that is at most `limit`.
double round_number(double limit) {
  const double power = std::pow(10, std::floor(std::log10(limit)));
  return power * (limit >= 5 * power ? 5 : limit >= 2 * power ? 2 : 1);
}

std::string number_text(double number) {
  return (number < 0 ? "−" : "") + fmt::format("{:g}", std::abs(number));
}

double letters_in(const std::string& utf8) {
  return static_cast<double>(std::ranges::count_if(utf8, [](char byte) { return (byte & 0xc0) != 0x80; }));
}

/// Breaks at spaces and after hyphens.
std::vector<std::string> wrapped(const std::string& text, double letters_in_line) {
  std::vector<std::string> lines;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    for (std::size_t start = 0, end = 0; start < word.size(); start = end) {
      end = std::min(word.find('-', start + 1), word.size() - 1) + 1;
      const std::string piece = word.substr(start, end - start);
      const std::string added = start == 0 ? " " + piece : piece;
      if (lines.empty() || letters_in(lines.back() + added) > letters_in_line) {
        lines.push_back(piece);
      } else {
        lines.back() += added;
      }
    }
  }
  return lines;
}

/// Room for them is left before the panels' shape is known, so they are wrapped to a usual one.
std::vector<std::string> row_label_lines(const std::string& label, const FigureGrid& grid,
                                         const PlateSettings& settings) {
  return wrapped(label, settings.width / grid.columns / 1.5 / (letter_width * font_height(settings)));
}

double row_label_width(const FigureGrid& grid, const PlateSettings& settings) {
  std::size_t lines = 0;
  for (const std::string& label : grid.row_labels)
    lines = std::max(lines, row_label_lines(label, grid, settings).size());
  return lines == 0 ? 0 : (0.5 + line_spacing * static_cast<double>(lines)) * font_height(settings);
}

/// One bar serves every panel if they have the same colours and either the same range, or ranges in no
/// real unit, which mean no more than "lowest" and "highest".
struct SharedBar {
  ColourBar bar;
  bool has_one_range = true;
};

std::optional<SharedBar> shared_bar(const std::vector<PlatePanel>& panels) {
  const std::optional<ColourBar>& first = panels.front().legend.colour_bar;
  if (!first) return std::nullopt;
  SharedBar shared{*first};
  bool has_metres = false;
  for (const PlatePanel& panel : panels) {
    const std::optional<ColourBar>& bar = panel.legend.colour_bar;
    if (!bar || bar->colours != first->colours) return std::nullopt;
    shared.has_one_range &= bar->low == first->low && bar->high == first->high && bar->unit == first->unit;
    has_metres |= !bar->unit.empty();
  }
  return shared.has_one_range || !has_metres ? std::optional(shared) : std::nullopt;
}

/// Draws from the top down. Each piece returns the height that it took.
class Sheet {
 public:
  Sheet(const FigureGrid& grid, const PlateSettings& settings)
      : grid_(grid),
        settings_(settings),
        em_(font_height(settings)),
        left_(row_label_width(grid, settings)),
        width_(panel_width(grid, settings)) {}

  std::string draw(const std::string& title, const std::vector<PlatePanel>& panels) {
    const std::optional<SharedBar> shared = shared_bar(panels);
    double y = column_labels();
    for (std::size_t first = 0; first < panels.size(); first += grid_.columns) {
      y += (first > 0 ? gap : 0);
      y += row(panels, first, y, !shared);
    }
    if (shared) {
      const double length = std::min(70.0, 0.7 * settings_.width);
      y += gap + colour_bar(shared->bar, shared->has_one_range, (left_ + settings_.width - length) / 2,
                            y + gap, length);
    }
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{0:g}mm" )"
        R"(height="{1:.3f}mm" viewBox="0 0 {0:g} {1:.3f}" font-family="Helvetica, Arial, Liberation Sans, sans-serif" )"
        "font-size=\"{2:.3f}\" text-rendering=\"geometricPrecision\">\n<title>{3}</title>\n{4}</svg>\n",
        settings_.width, y, em_, escape_xml(title), body_);
  }

 private:
  double column_left(std::size_t column) const {
    return left_ + static_cast<double>(column) * (width_ + gap);
  }

  void text(double x, double baseline, const std::string& words, std::string_view attributes = "") {
    body_ += fmt::format("<text x=\"{:.3f}\" y=\"{:.3f}\"{}>{}</text>\n", x, baseline, attributes,
                         escape_xml(words));
  }

  void centred(double x, double baseline, const std::string& words) {
    text(x, baseline, words, R"( text-anchor="middle")");
  }

  void stroke(const std::string& path, double thickness = 0.15) {
    body_ +=
        fmt::format("<path d=\"{}\" fill=\"none\" stroke=\"#000\" stroke-width=\"{}\"/>\n", path, thickness);
  }

  /// The attribute that sets lines smaller, where one cannot be broken and would run past `room`.
  std::string size_to_fit(const std::vector<std::string>& lines, double room) const {
    double size = em_;
    for (const std::string& line : lines) size = std::min(size, room / (letter_width * letters_in(line)));
    return size < em_ ? fmt::format(R"( font-size="{:.3f}")", size) : "";
  }

  double paragraph(double x, double y, double width, const std::string& words,
                   std::string_view attributes = "") {
    double height = 0;
    const std::vector<std::string> lines = wrapped(words, width / (letter_width * em_));
    for (const std::string& line : lines) {
      text(x, y + height + em_, line, std::string(attributes) + size_to_fit(lines, width));
      height += line_spacing * em_;
    }
    return height;
  }

  double column_labels() {
    double height = 0;
    for (std::size_t i = 0; i < grid_.column_labels.size(); ++i) {
      height = std::max(height, 0.3 * em_ + paragraph(column_left(i) + width_ / 2, 0, width_,
                                                      grid_.column_labels[i], R"( text-anchor="middle")"));
    }
    return height;
  }

  void row_label(const std::string& label, double middle, double room) {
    const std::vector<std::string> lines = row_label_lines(label, grid_, settings_);
    double baseline = left_ - (0.8 + line_spacing * (static_cast<double>(lines.size()) - 1)) * em_;
    for (const std::string& line : lines) {
      text(-middle, baseline, line,
           R"svg( text-anchor="middle" transform="rotate(-90)")svg" + size_to_fit(lines, room));
      baseline += line_spacing * em_;
    }
  }

  double heading(std::size_t index, double x, double y) {
    const bool has_letter = grid_.figures.size() > 1;
    if (has_letter) text(x, y + em_, panel_letter(index), R"( font-weight="bold")");
    // The labels of a matrix say all that its titles would.
    const bool is_labelled = !grid_.row_labels.empty() && !grid_.column_labels.empty();
    const double indent = has_letter ? (index < 26 ? 1.3 : 1.9) * em_ : 0;
    const double height =
        paragraph(x + indent, y, width_ - indent, is_labelled ? "" : grid_.figures[index].title);
    return std::max(height, line_spacing * em_) + 0.2 * em_;
  }

  double picture(const PlatePanel& panel, double x, double y) {
    const double height = width_ * panel.size.height / panel.size.width;
    const std::string box =
        fmt::format(R"(x="{:.3f}" y="{:.3f}" width="{:.3f}" height="{:.3f}")", x, y, width_, height);
    if (panel.png.empty()) {
      body_ += fmt::format("<svg {} viewBox=\"0 0 {} {}\">{}</svg>\n", box, panel.size.width,
                           panel.size.height, panel.drawing.substr(panel.drawing.find("<svg")));
    } else {
      body_ += fmt::format("<image {} xlink:href=\"data:image/png;base64,{}\"/>\n", box, base64(panel.png));
    }
    return height;
  }

  double scale_bar(double metres_per_millimetre, double x, double y) {
    const double metres = round_number(0.35 * width_ * metres_per_millimetre);
    const double length = metres / metres_per_millimetre;
    stroke(fmt::format("M{:.3f} {:.3f}h{:.3f}", x, y + 0.95 * em_, length), 0.5);
    text(x + length + 0.4 * em_, y + 1.3 * em_,
         metres >= 1000 ? number_text(metres / 1000) + " km" : number_text(metres) + " m");
    return 1.6 * em_;
  }

  void ticks(const ColourBar& bar, double x, double y, double length) {
    const double span = bar.high - bar.low;
    if (span <= 0) return centred(x + length / 2, y + 1.3 * em_, number_text(bar.low));
    // Rounding down can make the step 2.5 times finer than asked.
    const double step = round_number(span / std::max(2.0, length / (8 * em_)));
    const double first = std::ceil(bar.low / step);
    for (int i = 0; (first + i) * step <= bar.high; ++i) {
      const double value = (first + i) * step;
      const double at = x + length * (value - bar.low) / span;
      stroke(fmt::format("M{:.3f} {:.3f}v{:.3f}", at, y, 0.3 * em_));
      centred(at, y + 1.3 * em_, number_text(value));
    }
  }

  double colour_bar(const ColourBar& bar, bool has_range, double x, double y, double length) {
    body_ += fmt::format("<linearGradient id=\"plate-ramp-{}\">", ++ramps_);
    for (std::size_t i = 0; i < bar.colours.size(); ++i) {
      const double offset =
          static_cast<double>(i) / std::max(static_cast<double>(bar.colours.size()) - 1, 1.0);
      body_ += fmt::format(R"(<stop offset="{:.4f}" stop-color="{}"/>)", offset, to_hex(bar.colours[i]));
    }
    const double thickness = 0.8 * em_;
    body_ += fmt::format(
        "</linearGradient>\n"
        R"svg(<rect x="{:.3f}" y="{:.3f}" width="{:.3f}" height="{:.3f}" fill="url(#plate-ramp-{})" )svg"
        "stroke=\"#000\" stroke-width=\"0.15\"/>\n",
        x, y, length, thickness, ramps_);
    if (has_range) {
      ticks(bar, x, y + thickness, length);
    } else {
      text(x, y + thickness + 1.3 * em_, "lowest");
      text(x + length, y + thickness + 1.3 * em_, "highest", R"( text-anchor="end")");
    }
    const double baseline = thickness + 2.55 * em_;
    centred(x + length / 2, y + baseline,
            !bar.unit.empty() ? "Height (" + bar.unit + ")"
            : has_range       ? "Height"
                              : "Height in each panel");
    return baseline + 0.35 * em_;
  }

  double row(const std::vector<PlatePanel>& panels, std::size_t first, double top, bool has_own_bars) {
    const std::size_t count = std::min<std::size_t>(grid_.columns, panels.size() - first);
    double y = top;
    for (std::size_t i = 0; i < count; ++i) y = std::max(y, top + heading(first + i, column_left(i), top));
    double bottom = y;
    double middle = y;
    for (std::size_t i = 0; i < count; ++i) {
      const PlatePanel& panel = panels[first + i];
      const double x = column_left(i);
      double end = y + picture(panel, x, y);
      middle = std::max(middle, (y + end) / 2);
      if (const auto& scale = panel.legend.metres_per_pixel)
        end += scale_bar(*scale * panel.size.width / width_, x, end);
      if (const auto& bar = panel.legend.colour_bar; bar && has_own_bars) {
        end += 0.5 * em_ + colour_bar(*bar, true, x + 0.1 * width_, end + 0.5 * em_, 0.8 * width_);
      }
      bottom = std::max(bottom, end);
    }
    if (!grid_.row_labels.empty()) row_label(grid_.row_labels.at(first / grid_.columns), middle, bottom - y);
    return bottom - top;
  }

  const FigureGrid& grid_;
  const PlateSettings& settings_;
  double em_;
  double left_;
  double width_;
  int ramps_ = 0;
  std::string body_;
};

}  // namespace

double panel_width(const FigureGrid& grid, const PlateSettings& settings) {
  return (settings.width - row_label_width(grid, settings) + gap) / grid.columns - gap;
}

std::string draw_plate(const std::string& title, const FigureGrid& grid,
                       const std::vector<PlatePanel>& panels, const PlateSettings& settings) {
  return Sheet(grid, settings).draw(title, panels);
}

}  // namespace scarp
