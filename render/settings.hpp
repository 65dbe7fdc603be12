// The tables of a scene that describe its picture. The defaults here are a natural mountain view's;
// `read_scene` adjusts them for other views and styles.
#pragma once

#include <any>
#include <chrono>
#include <filesystem>
#include <map>
#include <variant>

#include "scarp/core/geo/place.hpp"
#include "scarp/core/height_file.hpp"
#include "scarp/core/parameters.hpp"
#include "scarp/core/raster_array.hpp"

namespace scarp {

// A view, a style or a cloud that a plugin adds takes the next number of its enum.
enum class ViewKind { mountain, wireframe, globe, map, raking };
enum class Base { block, landscape, none };
enum class Normals { smooth, flat };

struct Interval {
  double low = 0;
  double high = 0;

  bool operator==(const Interval&) const = default;
};

struct ViewSettings {
  ViewKind kind = ViewKind::mountain;
  std::optional<double> relief;
  double exaggeration = 1;
  Base base = Base::block;
  Normals normals = Normals::smooth;
  int repeat = 1;
  std::string projection = "own";
  double latitude = 0;
  double longitude = 0;
  double graticule = 0;
  double shading = 1;
  bool multidirectional = false;
  std::optional<Interval> range;
  bool shadows = false;
  std::optional<double> span;

  void declare(Parameters& p);
};

struct CameraPose {
  std::array<double, 3> position{};
  std::array<double, 3> look_at{};
};

struct CameraSettings {
  double azimuth = 155;
  double elevation = 28;
  double fov = 24;
  double zoom = 1;
  bool orthographic = false;
  std::optional<std::array<double, 3>> position;
  std::optional<std::array<double, 3>> look_at;
  std::optional<Place> aim;
  std::optional<Place> from;
  std::optional<double> height;
  std::optional<CameraPose> used;

  void declare(Parameters& p);
};

struct Moment {
  std::chrono::sys_seconds utc;
  std::chrono::minutes zone{0};  ///< Ahead of UTC, as it was written.

  bool operator==(const Moment&) const = default;
};

struct SunSettings {
  double azimuth = 238;
  double elevation = 32;
  double irradiance = 5;
  double angle = 1;
  std::optional<Moment> time;

  void declare(Parameters& p);
  bool operator==(const SunSettings&) const = default;
};

enum class SkyModel { physical, uniform };

struct SkySettings {
  SkyModel model = SkyModel::physical;
  double radiance = 0.3;
  double haze = 1;

  void declare(Parameters& p);
  bool operator==(const SkySettings&) const = default;
};

enum class Style { natural, clay, hypsometric, grey, mask };

/// Colours from low to high. A list of the user's own has nothing else.
struct Ramp {
  /// What it does at a place of 0, or in the middle if it has no places.
  enum class Hinge {
    none,
    soft,  ///< It diverges from there.
    hard,  ///< Two ramps meet there, as sea and land do.
  };

  std::string name;  ///< Of a built-in one.
  std::vector<Colour> colours;
  std::vector<double> places;  ///< Of each colour, with two alike at a step. Empty where they are even.
  Hinge hinge = Hinge::none;
  bool is_reversed = false;  ///< From what its name or its file gives.
  // The rest are a colour table's, whose places are values.
  std::filesystem::path file;
  bool is_categorical = false;      ///< Each colour is for its place alone.
  std::vector<std::string> labels;  ///< Of each category or slice, or empty.
  std::optional<Colour> below;      ///< For values past its ends.
  std::optional<Colour> above;

  bool operator==(const Ramp&) const = default;
};

/// A built-in ramp, such as atlas, grey or viridis.
Ramp named_ramp(std::string_view name);

enum class Rock { granite, gneiss, limestone, sandstone, basalt };
enum class Look { classic, alpine, desert, tropical, arctic, airless, martian };
enum class AltitudeOrigin { shore, treeline, snowline };

/// One kind of ground, and the conditions in which it lies.
struct CoverLayer {
  std::string name;
  Colour colour;
  std::optional<Colour> mottle;
  AltitudeOrigin from = AltitudeOrigin::shore;
  Interval altitude{-9, 9};
  Interval slope{0, 90};
  std::optional<double> waterside;
  double cover = 1;
  double hollows = 0;
  double shade = 0;
  double softness = 0.4;
  double roughness = 0.1;
  double bands = 0;
  double stones = 0;
  double trees = 0;
  double crevasses = 0;

  void declare(Parameters& p);
  bool operator==(const CoverLayer&) const = default;
};

struct SurfaceSettings {
  Style style = Style::natural;
  double albedo = 0.62;
  Ramp ramp = named_ramp("atlas");
  int contours = 0;
  double treeline = 0.42;
  double snowline = 0.62;
  Look look = Look::alpine;
  std::optional<std::vector<CoverLayer>> layers;
  double detail = 0;
  std::optional<double> contour_interval;
  std::optional<Rock> rock;

  static constexpr double usual_detail = 0.7;  ///< In the style that invents it.

  bool has_contours() const { return contours > 0 || contour_interval; }
  void declare(Parameters& p);
  bool operator==(const SurfaceSettings&) const = default;
};

struct WaterSettings {
  std::optional<double> coverage;
  std::optional<double> level;
  Colour colour = rgb(0x14466b);
  double clarity = 0.03;
  double waves = 0.06;
  bool zero = true;
  bool floor = false;
  double rivers = 0;
  double lakes = 0;

  void declare(Parameters& p);
};

struct ForestSettings {
  double density = 0;
  double height = 26;
  double conifers = 0.85;
  Colour needles = rgb(0x455034);
  Colour leaves = rgb(0x545f37);

  void declare(Parameters& p);
  bool operator==(const ForestSettings&) const = default;
};

struct IceSettings {
  double coverage = 0;

  void declare(Parameters& p);
};

enum class CloudKind { cumulus, stratus, cirrus };

struct CloudSettings {
  double coverage = 0;
  std::uint64_t seed = 1;
  CloudKind kind = CloudKind::cumulus;
  std::optional<double> base;

  void declare(Parameters& p);
  bool operator==(const CloudSettings&) const = default;
};

struct MistSettings {
  double depth = 0;

  void declare(Parameters& p);
};

/// How many, or their limits.
using DrapeClasses = std::variant<int, std::vector<double>>;
/// Names by value.
using DrapeCategories = std::map<int, std::string>;

/// What is draped, and how its values become colours.
struct DrapeSource {
  std::optional<std::filesystem::path> file;
  std::optional<std::string> layer;
  std::optional<BandChoice> band;
  std::optional<Ramp> ramp;
  bool reversed = false;
  std::optional<Interval> range;
  std::optional<bool> logarithmic;
  std::optional<DrapeClasses> classes;
  std::optional<DrapeCategories> categories;
  std::optional<std::string> title;
  std::optional<std::string> unit;
  std::optional<HeldArray> array;

  bool is_set() const { return file || layer || array; }
  bool is_categorical() const { return categories || (ramp && ramp->is_categorical); }
  bool operator==(const DrapeSource&) const = default;
};

struct DrapeSettings {
  DrapeSource source;
  double opacity = 1;

  void declare(Parameters& p);
};

struct ContourSettings {
  DrapeSource source;  ///< If it is not set, the terrain's heights. Its colouring is not used.
  std::optional<std::vector<double>> levels;
  std::optional<double> interval;
  int count = 10;  ///< About how many, with neither of those.
  std::optional<Colour> colour;
  std::optional<double> width;  ///< Points.
  bool dashed = false;
  bool labels = true;

  void declare(Parameters& p);
};

struct WireframeSettings {
  int cells = 32;
  bool shaded = false;
  Colour colour = rgb(0x1d2733);
  double width = 1.1;
  double base_width = 0;

  void declare(Parameters& p);
};

/// A corner is on the picture. A side is beside it, and takes its room from it.
enum class PagePosition { top_left, top_right, bottom_left, bottom_right, top, bottom, left, right };

enum class Symbol { circle, triangle, square, diamond, inverted_triangle, star, hexagon, plus, cross };

/// A field of an overlay's features, and the bar or key that reads it back.
struct FieldUse {
  std::string field;
  std::optional<std::string> title;
  std::optional<std::string> unit;
  std::optional<PagePosition> corner;
  bool key = true;

  void declare_use(Parameters& p);
};

/// A field's texts in order, each with its look if that is chosen.
template <class Look>
using Categories = std::vector<std::pair<std::string, std::optional<Look>>>;
inline constexpr std::size_t most_categories = 32;

struct FieldColour : FieldUse {
  std::optional<Ramp> ramp;
  std::optional<Interval> range;
  std::optional<bool> logarithmic;
  std::optional<DrapeClasses> classes;
  std::optional<Categories<Colour>> categories;

  void declare(Parameters& p);
};

struct FieldSize : FieldUse {
  Interval points;
  std::optional<Interval> range;
  bool logarithmic = false;

  void declare(Parameters& p);
};

struct FieldSymbol : FieldUse {
  std::optional<Categories<Symbol>> categories;

  void declare(Parameters& p);
};

struct FieldHeight {
  std::string field;
  double scale = 1;
  bool stems = false;

  void declare(Parameters& p);
};

struct OverlaySettings {
  std::optional<std::filesystem::path> file;
  std::variant<Colour, FieldColour> colour = rgb(0xd1261c);
  std::optional<std::variant<double, FieldSize>> width;  ///< Points, like `size`.
  std::optional<std::variant<double, FieldSize>> size;
  std::variant<Symbol, FieldSymbol> symbol;
  std::optional<FieldHeight> height;
  std::optional<Colour> outline;
  std::optional<std::string> label;
  std::optional<double> fill;
  bool dashed = false;
  bool join = false;
  std::optional<std::string> layer;
  std::optional<std::string> crs;
  std::optional<std::string> title;
  PagePosition corner = PagePosition::bottom;
  bool great_circles = false;

  /// Whether its points are plain dots, which grow with `width`.
  bool has_dots() const {
    const auto* plain = std::get_if<Symbol>(&symbol);
    return !size && std::holds_alternative<Colour>(colour) && plain && *plain == Symbol::circle;
  }
  /// Those of its colour, its symbol, its size and its width.
  std::vector<const FieldUse*> field_uses() const;
  void declare(Parameters& p);
};

struct LabelSettings {
  std::optional<std::string> text;
  std::optional<Place> at;
  std::optional<Colour> colour;
  std::optional<PagePosition> corner;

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
  bool contours = true;
  std::string font = "Liberation Sans";
  std::optional<double> font_size;  ///< Points.
  std::optional<std::string> height_title;
  PagePosition north_corner = PagePosition::top_right;
  PagePosition scale_corner = PagePosition::bottom;
  std::vector<PagePosition> colours_corner = {
      PagePosition::bottom};  ///< The last serves for any further bars.

  bool shows_any() const { return north || scale || colours || axes; }
  void declare(Parameters& p);
};

enum class LengthUnit { pixels, millimetres, centimetres, inches };

struct PictureSize {
  double width = 0;
  double height = 0;
  LengthUnit unit = LengthUnit::pixels;
};

enum class PixelFilter { box, tent };
enum class Tone { filmic, linear, matched };

struct Background {
  enum class Kind { sky, transparent, colour };
  Kind kind = Kind::colour;
  Colour colour = rgb(0xffffff);
};

struct Aovs {
  bool depth = false;
  bool normal = false;
  bool albedo = false;
};

struct ImageSettings {
  PictureSize size{1200, 800};
  double dpi = 300;
  int samples = 24;
  std::optional<double> noise;
  int bounces = 4;
  PixelFilter filter = PixelFilter::tent;
  Background background;
  std::uint64_t seed = 0;
  double exposure = 0;
  Tone tone = Tone::filmic;
  int bits = 8;
  Aovs layers;
  bool denoise = false;
  int frames = 1;
  bool monochrome = false;
  std::optional<double> grain;
  bool sharpen = false;

  void declare(Parameters& p);
};

/// The tables that plugins have added, by name. Each holds a struct of its plugin's own.
using AddedTables = std::map<std::string, std::any>;

/// Every table of a scene but its terrain and its animation.
struct PictureSettings {
  ViewSettings view;
  CameraSettings camera;
  SunSettings sun;
  SkySettings sky;
  SurfaceSettings surface;
  WaterSettings water;
  ForestSettings forest;
  IceSettings ice;
  CloudSettings clouds;
  MistSettings mist;
  std::vector<DrapeSettings> drapes;  ///< From the bottom up. Each has a source.
  std::vector<ContourSettings> contours;
  WireframeSettings wireframe;
  LegendSettings legend;
  ImageSettings image;
  std::vector<OverlaySettings> overlays;
  std::vector<LabelSettings> labels;
  AddedTables added;
};

/// The picture's size in pixels.
Size picture_size(const PictureSettings& settings);

}  // namespace scarp
