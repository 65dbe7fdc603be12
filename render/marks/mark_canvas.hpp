// The page that marks are drawn on. It knows where each has gone, so that letters collide with nothing.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "scarp/core/drawing/sketch.hpp"

namespace scarp {

/// Text may cross a line where it has nowhere else to go, but never other text or a dot.
enum class Occupancy : std::uint8_t { no, by_line, wholly };

class MarkCanvas {
 public:
  /// `style` is for the margins, where text has no halo and stands on `paper`.
  MarkCanvas(double width, double height, TextStyle style, Colour paper, bool is_grey);

  Sketch& sketch() { return sketch_; }
  double em() const { return style_.size; }
  const TextStyle& margin_style() const { return style_; }
  /// Black in a white halo, for text over the picture.
  TextStyle picture_style() const;
  /// For frames, ticks and leaders.
  Pen rule() const { return {.stroke = style_.colour, .width = 0.06 * em()}; }
  Colour paper() const { return paper_; }
  /// Grey, if the figure is.
  Colour printed(Colour colour) const { return is_grey_ ? grey_of(colour) : colour; }

  /// Whether the box is on the page, and nothing in it is taken more than `bearable`.
  bool is_free(const PageBox& box, Occupancy bearable = Occupancy::by_line) const;
  /// The same for a leader, with a little room on each side.
  bool is_free(Point from, Point to) const;
  void take(const PageBox& box, Occupancy how = Occupancy::wholly);
  void take(const Polyline& line, Occupancy how);
  void take_dot(Point at, double radius) {
    take(PageBox{at.x, at.y, at.x, at.y}.grown(radius));
    dots_.push_back(at);
    symbols_.push_back(at);
  }
  /// A name may cross one of a crowd of nameless symbols where it has nowhere else to go.
  void take_symbol(Point at, double radius) {
    take(PageBox{at.x, at.y, at.x, at.y}.grown(radius), Occupancy::by_line);
    symbols_.push_back(at);
  }
  /// Takes the room of something that is drawn over the picture, and counts the points that it hides.
  void cover(const PageBox& box) {
    take(box);
    covered_ += std::erase_if(symbols_, [&](Point at) { return box.holds(at); });
  }
  std::size_t covered() const { return covered_; }
  const std::vector<Point>& dots() const { return dots_; }

  /// Sets one line of text if its room is free, and takes that room.
  bool write(Point baseline, const std::string& words, const TextStyle& style,
             Occupancy bearable = Occupancy::by_line);
  /// The same, about the middle of the letters.
  bool write_about(Point middle, const std::string& words, TextStyle style,
                   Occupancy bearable = Occupancy::by_line);

  /// For an axis: as near to `middle` as there is room, moving up to `ems` along `way`, which has length 1.
  bool write_near(Point middle, Point way, double ems, const std::string& words, const TextStyle& style);

 private:
  template <class Visit>
  void for_each_cell(const PageBox& box, const Visit& visit) const;
  /// Points along a segment, less than a cell apart.
  std::vector<Point> along(Point from, Point to) const;

  Sketch sketch_;
  TextStyle style_;
  Colour paper_;
  bool is_grey_;
  double cell_;
  Grid<Occupancy> taken_;
  std::vector<Point> dots_;
  std::vector<Point> symbols_;  ///< With the dots.
  std::size_t covered_ = 0;
};

/// From `from` at 0 to `to` at 1, in sRGB as a printed bar blends.
Colour mixed(Colour from, Colour to, double share);

/// A line over a slightly wider one of `halo`, so that it shows on any ground.
void draw_cased(Sketch& sketch, const std::vector<Polyline>& lines, const Pen& pen, Colour halo);

}  // namespace scarp
