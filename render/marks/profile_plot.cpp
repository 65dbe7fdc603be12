#include "scarp/render/marks/profile_plot.hpp"

#include <fmt/core.h>

#include "scarp/core/drawing/type.hpp"
#include "scarp/core/rasters/laid_raster.hpp"
#include "scarp/render/marks/axis_scale.hpp"
#include "scarp/render/views/profile.hpp"

namespace scarp {
namespace {

// In ems.
constexpr double plot_gap = 0.9;
constexpr double tick_spacing = 1.6;  // The least between numbers up an axis.
constexpr double to_upright_numbers = 0.6;
constexpr double least_frame = 2;
constexpr double key_line = 2;

constexpr double strip_share = 0.5;  // Of the height that the surfaces have.
constexpr double headroom = 0.06;    // Of the values' span, at each end.
constexpr double line_points = 0.8;
constexpr double kilometres_from = 2000;

constexpr Colour ground_fill = rgb(0xe4ddd0);
constexpr Colour sea_fill = rgb(0xcfe3f2);
constexpr Colour second_ink = rgb(0xd55e00);  // This and the next are Okabe and Ito's.
constexpr Colour drape_ink = rgb(0x0072b2);

Interval padded_range(std::span<const ProfileSeries> all, std::optional<float> also = {}) {
  ValueRange range;
  for (const ProfileSeries& series : all) {
    for (const float value : series.values) range.add(value);
  }
  if (also && *also > range.low) range.add(*also);
  if (range.low > range.high) return {0, 1};
  const double span = static_cast<double>(range.high) - range.low;
  const double pad = span > 0 ? headroom * span : std::max(1.0, headroom * std::abs(range.low));
  return {range.low - pad, range.high + pad};
}

/// The greatest number of two digits that is at most `factor`.
double rounded_down(double factor) {
  const double unit = std::pow(10, std::floor(std::log10(factor)) - 1);
  return unit * std::floor(factor / unit);
}

struct PlotFrame {
  PageBox box;
  Interval range;

  double y(double value) const {
    return box.bottom - box.height() * (value - range.low) / (range.high - range.low);
  }
};

class ProfilePlot {
 public:
  ProfilePlot(const PictureSettings& settings, const World& world)
      : profile_(measure_profile(settings, *world.terrain)),
        ends_(added_table<AlongSettings>(settings.added, "view").end_names()),
        height_title_(settings.legend.height_title.value_or("Height")),
        sea_(world.material().levels.sea),
        range_(settings.view.range),
        exaggeration_(settings.view.exaggeration),
        length_(profile_.route.points.back().distance) {
    if (world.terrain->cell_size && profile_.route.unit == DistanceUnit::metres)
      metres_per_height_ = world.terrain->metres_per_unit;
  }

  /// Wide enough on the left for a title and the longest number.
  Margins margins() const {
    constexpr double beside_numbers = 2.3;
    double widest = 0;
    const auto measure = [&](Interval range) {
      for (const Tick& tick : linear_ticks(range.low, range.high))
        widest = std::max(widest, text_width(tick.label, {}));
    };
    measure(heights());
    for (const ProfileSeries& drape : profile_.drapes) measure(padded_range({&drape, 1}));
    return {widest + beside_numbers, 1.5, 1.4, 3.1};
  }

  void draw(MarkContext& context) const {
    MarkCanvas& canvas = context.canvas;
    const double em = canvas.em();
    const auto strips = static_cast<double>(profile_.drapes.size());
    PageBox room = context.projector.box();
    const double height = (room.height() - strips * plot_gap * em) / (1 + strips * strip_share);
    room.bottom = room.top + height;
    PlotFrame frame{room, heights()};
    const std::optional<double> factor = set_exaggeration(frame);
    if (std::min({frame.box.width(), frame.box.height(), strips > 0 ? strip_share * height : height}) <
        least_frame * em)
      throw TooLittleRoom(
          "the profile has too little room; enlarge image.size, or change view.exaggeration or view.range");

    draw_surfaces(context, frame);
    draw_axes(canvas, frame, with_unit(height_title_, profile_.surfaces.front().unit), strips == 0);
    draw_heading(context, frame.box, factor);
    for (const ProfileSeries& drape : profile_.drapes) {
      frame.box.top = frame.box.bottom + plot_gap * em;
      frame.box.bottom = frame.box.top + strip_share * height;
      frame.range = padded_range({&drape, 1});
      canvas.sketch().lines(runs_of(context, drape, frame), pen(canvas, drape_ink));
      draw_axes(canvas, frame, with_unit(drape.title, drape.unit), &drape == &profile_.drapes.back());
    }
    std::ranges::copy(profile_.notes, std::back_inserter(context.annotations.warnings));
  }

 private:
  Interval heights() const { return range_.value_or(padded_range(profile_.surfaces, sea_)); }

  static Pen pen(const MarkCanvas& canvas, Colour colour) {
    return {.stroke = canvas.printed(colour),
            .width = line_points * millimetres_per_point,
            .dashed = colour == second_ink};
  }

  /// Widens the range, or else shrinks the frame, until the exaggeration is exactly the one to be stated.
  std::optional<double> set_exaggeration(PlotFrame& frame) const {
    if (!metres_per_height_) return std::nullopt;
    auto& [box, range] = frame;
    const double span = range.high - range.low;
    const double filling = box.height() / (span * *metres_per_height_) / (box.width() / length_);
    const double factor = exaggeration_ > 0 ? exaggeration_ : rounded_down(filling);
    if (factor > filling) {
      box.right = box.left + box.width() * filling / factor;
    } else if (range_) {
      box.bottom = box.top + box.height() * factor / filling;
    } else {
      const double more = span * (filling / factor - 1) / 2;
      range = {range.low - more, range.high + more};
    }
    return factor;
  }

  /// Broken at each gap. Values beyond the frame run along its edge.
  std::vector<Polyline> runs_of(const MarkContext& context, const ProfileSeries& series,
                                const PlotFrame& frame) const {
    std::vector<Polyline> runs;
    const PageBox& box = frame.box;
    for (std::size_t i = 0; i < series.values.size(); ++i) {
      const RoutePoint& point = profile_.route.points[i];
      if (std::isnan(series.values[i])) continue;
      if (point.starts_line || std::isnan(series.values[i - 1])) runs.emplace_back();
      runs.back().push_back({box.left + box.width() * point.distance / length_,
                             std::clamp(frame.y(series.values[i]), box.top, box.bottom)});
    }
    std::erase_if(runs, [](const Polyline& run) { return run.size() < 2; });
    return context.projector.tidied(std::move(runs));
  }

  void draw_surfaces(MarkContext& context, const PlotFrame& frame) const {
    MarkCanvas& canvas = context.canvas;
    const PageBox& box = frame.box;
    const std::vector<Polyline> ground = runs_of(context, profile_.surfaces.front(), frame);
    const bool is_on_dark = canvas.margin_style().colour == white_paper;
    for (Polyline area : ground) {
      const double left = area.front().x;
      const double right = area.back().x;
      if (sea_ && *sea_ > frame.range.low)
        canvas.sketch().box({left, std::max(frame.y(*sea_), box.top), right, box.bottom},
                            {.fill = canvas.printed(sea_fill)});
      area.insert(area.end(), {{right, box.bottom}, {left, box.bottom}});
      canvas.sketch().shape({area}, {.fill = canvas.printed(is_on_dark ? rgb(0x55504a) : ground_fill)});
    }
    canvas.sketch().lines(ground, pen(canvas, canvas.margin_style().colour));
    if (profile_.surfaces.size() > 1)
      canvas.sketch().lines(runs_of(context, profile_.surfaces.back(), frame), pen(canvas, second_ink));
    const bool is_cut = std::ranges::any_of(profile_.surfaces, [&](const ProfileSeries& surface) {
      return std::ranges::any_of(
          surface.values, [&](float value) { return value < frame.range.low || value > frame.range.high; });
    });
    if (is_cut)
      context.annotations.warnings.emplace_back(
          "The profile passes the ends of view.range, and is cut there.");
  }

  void draw_axes(MarkCanvas& canvas, const PlotFrame& frame, const std::string& title, bool is_lowest) const {
    const double em = canvas.em();
    const auto& [box, range] = frame;
    Sketch& sketch = canvas.sketch();
    TextStyle style = canvas.margin_style();
    const DistanceUnit unit = profile_.route.unit;
    const bool in_kilometres = unit == DistanceUnit::metres && length_ >= kilometres_from;
    const double length = in_kilometres ? length_ / 1000 : length_;
    const double step = AxisScale().step_for(0, length, box.width(), style);
    for (const double value : multiples(step, 0, length)) {
      const double x = box.left + box.width() * value / length;
      sketch.line({{x, box.bottom}, {x, box.bottom + tick_ems * em}}, canvas.rule());
      if (is_lowest)
        canvas.write_about({x, box.bottom + to_numbers_ems * em}, number_label(value, step), style);
    }
    style.anchor = Anchor::middle;
    const char* symbol = in_kilometres ? "km" : std::array{"m", "°", ""}.at(static_cast<int>(unit));
    if (is_lowest)
      sketch.text({box.centre().x, box.bottom + to_title_ems * em + style.half_height()},
                  with_unit("Distance", symbol), style);

    const double span = range.high - range.low;
    const double finest = span * std::max(tick_spacing * em / box.height(), 1.0 / 8);
    const double rise = next_round(round_below(finest));
    style.anchor = Anchor::end;
    for (const double value : multiples(rise, range.low, range.high)) {
      const double y = frame.y(value);
      sketch.line({{box.left - tick_ems * em, y}, {box.left, y}}, canvas.rule());
      sketch.text({box.left - to_upright_numbers * em, y + style.half_height()}, number_label(value, rise),
                  style);
    }
    style.anchor = Anchor::middle;
    style.angle = -90;
    style.size *= std::min(1.0, (box.height() + plot_gap * em) / text_width(title, style));
    sketch.text({em, box.centre().y}, title, style);
    sketch.box(box, canvas.rule());
  }

  /// Above the frame: the names of the ends, and between them the key and the exaggeration.
  void draw_heading(MarkContext& context, const PageBox& box, std::optional<double> factor) const {
    MarkCanvas& canvas = context.canvas;
    const double em = canvas.em();
    const double baseline = box.top - 0.45 * em;
    TextStyle style = canvas.margin_style();
    TextStyle bold = style;
    bold.bold = true;
    canvas.sketch().text({box.left, baseline}, ends_[0], bold);
    bold.anchor = Anchor::end;
    canvas.sketch().text({box.right, baseline}, ends_[1], bold);

    const auto key = std::span(profile_.surfaces).first(profile_.surfaces.size() > 1 ? 2 : 0);
    const double left = box.left + text_width(ends_[0], bold) + em;
    const double room = box.right - text_width(ends_[1], bold) - em - left;
    const auto entry_width = [&](const ProfileSeries& surface) {
      return (key_line + 1.4) * style.size + text_width(surface.title, style);
    };
    std::string note;
    const auto width = [&] {
      return text_width(note, style) + (key.empty() ? 0 : entry_width(key.front()) + entry_width(key.back()));
    };
    if (factor)
      note = *factor == 1 ? "No vertical exaggeration" : fmt::format("Vertical exaggeration {:g}×", *factor);
    if (factor && width() > room) note = fmt::format("VE {:g}×", *factor);
    if (width() > room) style.size *= std::max(room, em) / width();
    double x = left + (room - width()) / 2;
    for (const ProfileSeries& surface : key) {
      const double y = baseline - style.half_height();
      canvas.sketch().line({{x, y}, {x + key_line * style.size, y}},
                           pen(canvas, &surface == &key.front() ? style.colour : second_ink));
      canvas.sketch().text({x + (key_line + 0.4) * style.size, baseline}, surface.title, style);
      x += entry_width(surface);
    }
    canvas.sketch().text({x, baseline}, note, style);
  }

  Profile profile_;
  std::vector<std::string> ends_;
  std::string height_title_;
  std::optional<float> sea_;
  std::optional<Interval> range_;
  double exaggeration_;  ///< 0 for whatever fills the frame.
  double length_;
  std::optional<double> metres_per_height_;  ///< Empty where heights and distances share no unit.
};

}  // namespace

PlannedMarks plan_profile(const PictureSettings& settings, const PageSetup& setup, const World& world) {
  const auto plot = std::make_shared<const ProfilePlot>(settings, world);
  const MarkPainter draw = [plot](MarkContext& context) { plot->draw(context); };
  return {FigurePage(setup, {plot->margins()}), settings.image.monochrome, {{MarkLayer::legend, draw}}};
}

}  // namespace scarp
