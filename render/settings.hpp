// The tables of a scene that describe its picture. The defaults here are a natural mountain view's;
// `read_scene` adjusts them for other views and styles.
#pragma once

#include "scarp/core/parameters.hpp"

namespace scarp {

enum class ViewKind { mountain, wireframe, globe, map };
enum class Base { block, landscape, none };
enum class Normals { smooth, flat };

struct ViewSettings {
  ViewKind kind = ViewKind::mountain;
  std::optional<double> relief;
  double exaggeration = 1;
  Base base = Base::block;
  Normals normals = Normals::smooth;
  int repeat = 1;
  std::string projection = "equirectangular";
  double latitude = 0;
  double longitude = 0;
  double graticule = 0;
  double shading = 1;

  void declare(Parameters& p);
};

struct CameraSettings {
  double azimuth = 155;
  double elevation = 28;
  double fov = 24;
  double zoom = 1;
  bool orthographic = false;
  std::optional<std::array<double, 3>> position;
  std::optional<std::array<double, 3>> look_at;

  void declare(Parameters& p);
};

struct SunSettings {
  double azimuth = 238;
  double elevation = 32;
  double irradiance = 5;
  double angle = 1;

  void declare(Parameters& p);
};

enum class SkyModel { physical, uniform };

struct SkySettings {
  SkyModel model = SkyModel::physical;
  double radiance = 0.3;
  double haze = 1;

  void declare(Parameters& p);
};

enum class Style { natural, clay, hypsometric, grey, mask };

/// Evenly spaced colours from low to high. `name` is empty for the user's own.
struct Ramp {
  std::string name;
  std::vector<Colour> colours;
};

/// A built-in ramp: atlas, indigo, dusk, ember or grey.
Ramp named_ramp(std::string_view name);

struct SurfaceSettings {
  Style style = Style::natural;
  double albedo = 0.62;
  Ramp ramp = named_ramp("atlas");
  int contours = 0;
  double treeline = 0.42;
  double snowline = 0.62;

  void declare(Parameters& p);
};

struct WaterSettings {
  std::optional<double> coverage;
  std::optional<double> level;
  Colour colour = rgb(0x14466b);
  double clarity = 0.03;
  double waves = 0.06;

  void declare(Parameters& p);
};

struct IceSettings {
  double coverage = 0;

  void declare(Parameters& p);
};

struct CloudSettings {
  double coverage = 0;
  std::uint64_t seed = 1;

  void declare(Parameters& p);
};

struct WireframeSettings {
  int cells = 32;
  bool shaded = false;
  Colour colour = rgb(0x1d2733);
  double width = 1.1;

  void declare(Parameters& p);
};

enum class LengthUnit { pixels, millimetres, centimetres, inches };

struct PictureSize {
  double width = 0;
  double height = 0;
  LengthUnit unit = LengthUnit::pixels;
};

enum class PixelFilter { box, tent };
enum class Tone { filmic, linear };

struct Background {
  enum class Kind { sky, transparent, colour };
  Kind kind = Kind::colour;
  Colour colour = rgb(0xffffff);
};

struct Layers {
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
  Layers layers;
  bool denoise = false;
  int frames = 1;

  void declare(Parameters& p);
};

}  // namespace scarp
