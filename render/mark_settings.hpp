// The tables of a scene that put lines and letters on its picture.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "scarp/core/geo/place.hpp"
#include "scarp/core/parameters.hpp"

namespace scarp {

struct OverlaySettings {
  std::optional<std::filesystem::path> file;
  Colour colour = rgb(0xd1261c);
  double width = 1.2;  ///< Points.
  std::optional<std::string> label;
  double fill = 0.25;
  bool dashed = false;
  bool join = false;
  std::optional<std::string> layer;
  std::optional<std::string> crs;
  std::optional<std::string> title;

  void declare(Parameters& p);
};

struct LabelSettings {
  std::optional<std::string> text;
  std::optional<Place> at;
  Colour colour = rgb(0x000000);

  void declare(Parameters& p);
};

enum class AxisCoordinates { own, degrees };

struct LegendSettings {
  bool north = false;
  bool scale = false;
  bool colours = false;
  bool axes = false;
  AxisCoordinates coordinates = AxisCoordinates::own;
  bool grid = false;
  bool contours = false;
  std::string font = "Liberation Sans";
  std::optional<double> font_size;  ///< Points.
  std::optional<std::string> height_title;

  bool shows_any() const { return north || scale || colours || axes; }
  void declare(Parameters& p);
};

}  // namespace scarp
