#include "scarp/render/scene/defaults.hpp"

#include "scarp/core/toml.hpp"
#include "scarp/render/maths/projection.hpp"
#include "scarp/render/media/cloud_layer.hpp"
#include "scarp/render/views/profile.hpp"
#include "scarp/render/views/view.hpp"

namespace scarp {
namespace {

constexpr int adaptive_sample_limit = 4096;
constexpr double oblique_aspect = 1.5;
constexpr double profile_aspect = 2.5;
constexpr double longest_map = 3;  // In heights of the usual picture.

/// A mountain's, where `name` is null or no view's.
ViewTraits traits_named(const Value* name) {
  const auto kind = name ? registered_choice<ViewEntry, ViewKind>().decode(*name) : std::nullopt;
  return kind ? view_entry(*kind).traits : ViewTraits();
}

bool fits_its_terrain(const SceneFacts& facts) {
  return facts.view.viewing == Viewing::overhead &&
         (!facts.is_planet || (facts.projection && is_coordinate_system(*facts.projection)));
}

/// Width over height of the picture that suits the view.
double default_aspect(const Scene& scene, const SceneFacts& facts) {
  if (is_profile(scene)) return scene.drapes.empty() ? profile_aspect : 2;
  if (facts.view.viewing == Viewing::oblique) return oblique_aspect;
  if (facts.view.viewing == Viewing::from_space) return style_entry(scene.surface.style).globe_aspect;
  if (!fits_its_terrain(facts)) return !facts.projection || is_wide_projection(*facts.projection) ? 2 : 1;
  if (!facts.projection || !facts.frame) return scene.terrain.aspect();
  return projected_sheet(*facts.frame, facts.domain, *facts.projection).aspect();
}

PictureSize default_size(const Scene& scene, const SceneFacts& facts, const QualityDefaults& usual) {
  const double aspect = default_aspect(scene, facts);
  if (!fits_its_terrain(facts)) {
    const double height = aspect == 1 ? usual.square_side : usual.picture_height;
    return {height * aspect, height};
  }
  const double stretch = std::sqrt(std::max(aspect, 1 / aspect));
  const double longer = std::round(std::min(usual.square_side * stretch, usual.picture_height * longest_map));
  const double shorter = std::max(1.0, std::round(longer / (stretch * stretch)));
  return aspect > 1 ? PictureSize{longer, shorter} : PictureSize{shorter, longer};
}

/// For an `image.size` that is a width alone, in its unit: that of the picture, and about that of its legend.
double fitting_height(const Scene& scene, const SceneFacts& facts) {
  // In ems of the usual text. The figure's page gives the picture whatever these miss by.
  constexpr double axes_across = 4.5;
  constexpr double axes_down = 3.7;
  constexpr double bars_down = 4.2;
  constexpr double notes_down = 1.6;
  constexpr double key_down = 1.8;
  constexpr double entry_across = 9;
  constexpr double bar_across = 12.5;
  constexpr double side_across = 6;
  constexpr double profile_down = 12;
  constexpr double strip_down = 6;
  constexpr double profile_rise = 7;  // A profile is one taller for each this much wider.
  constexpr double usual_points = 8;
  constexpr double fewest_across = 25;

  const PictureSize& size = scene.image.size;
  const LegendSettings& legend = scene.legend;
  const double units_per_inch = std::array{scene.image.dpi, 25.4, 2.54, 1.0}.at(static_cast<int>(size.unit));
  const double em =
      std::min(legend.font_size.value_or(usual_points) / 72 * units_per_inch, size.width / fewest_across);
  if (is_profile(scene))
    return size.width / profile_rise +
           (profile_down + strip_down * static_cast<double>(scene.drapes.size())) * em;
  const bool has_notes =
      legend.axes || (legend.shows_any() && (scene.surface.has_contours() || !scene.contours.empty() ||
                                             scene.view.exaggeration != 1));
  std::map<PagePosition, double> bars;  // The room along a row that they and keys take, like that of entries.
  std::map<PagePosition, double> entries;
  if (legend.scale) bars[legend.scale_corner] += size.width / em / 3;
  if (legend.north) bars[legend.north_corner] += side_across;
  const std::vector<PagePosition>& corners = legend.colours_corner;
  for (std::size_t i = 0; legend.colours && i < std::max(corners.size(), scene.drapes.size()); ++i)
    bars[corners[std::min(i, corners.size() - 1)]] += bar_across;
  for (const LabelSettings& label : scene.labels) {
    if (label.corner && !label.at) entries[*label.corner] += entry_across;
  }
  for (const OverlaySettings& overlay : scene.overlays) {
    if (overlay.title) entries[overlay.corner] += entry_across;
    for (const FieldUse* use : overlay.field_uses())
      bars[use->corner.value_or(overlay.corner)] += use->key ? bar_across : 0;
  }
  double across = legend.axes ? axes_across : 0;
  double below = (legend.axes ? axes_down : 0) + (has_notes ? notes_down : 0);
  for (const PagePosition side : {PagePosition::left, PagePosition::right})
    across += bars[side] + entries[side] > 0 ? side_across : 0;
  for (const PagePosition side : {PagePosition::top, PagePosition::bottom})
    below += bars_down * std::ceil(bars[side] * em / size.width) +
             key_down * std::ceil(entries[side] * em / size.width);
  return (size.width - across * em) / default_aspect(scene, facts) + below * em;
}

Style default_style(const Scene& scene, const SceneFacts& facts, const Value& given) {
  if (facts.view.is_diagram) return Style::clay;
  const bool is_draped = !scene.drapes.empty();
  if (!is_draped && facts.source != TerrainSource::file) return Style::natural;
  // Nothing is invented on surveyed ground, or under data, unless a key asks for the style that does so.
  return style_asked_for(given).value_or(is_draped ? Style::clay : Style::hypsometric);
}

/// Level ground shows its colour bar's colour. A higher sun keeps the slopes that face it from burning out.
void match_colours(Scene& scene, const SceneFacts& facts) {
  if (scene.image.tone == Tone::filmic) scene.image.tone = Tone::matched;
  if (!facts.view.is_outdoors() || scene.view.base == Base::landscape) return;
  scene.sun.elevation = 40;
  scene.sun.irradiance = 3.6;
  scene.sky.radiance = 0.3;
}

/// Dark water would print as a black slab.
void set_grey_print_defaults(Scene& scene) {
  scene.water.colour = rgb(0xb8b8b8);
  scene.water.clarity = 0.008;
  scene.wireframe.colour = rgb(0x000000);
}

/// Dims a uniform sky as the sun sinks, so that a map's shadows keep their depth.
void dim_sky_for_shadows(Scene& scene) {
  constexpr double sky_per_sun = 0.3;  // On level ground.
  constexpr double lowest_sun = 3;     // Degrees.
  constexpr double steps = 1e4;        // Which keep a recipe readable.
  const double sun = scene.sun.irradiance * std::sin(radians(std::max(scene.sun.elevation, lowest_sun)));
  if (sun > 0) scene.sky.radiance = std::round(steps * sky_per_sun * sun / pi) / steps;
}

}  // namespace

QualityDefaults defaults_at(Quality quality) {
  constexpr std::array<QualityDefaults, 3> defaults = {{{480, 600, 8, 513, 1024, 8, 8},
                                                        {800, 1000, 24, 1025, 2048, 3.7, 256},
                                                        {1600, 2000, 64, 2049, 4096, 3.4, 256}}};
  return defaults.at(static_cast<int>(quality));
}

RecipeDefaults recipe_defaults(const Value& given, Quality quality) {
  const ViewTraits view = traits_named(given.find("view.kind"));
  const Value* projection = given.find("view.projection");
  const bool wants_sphere = view.viewing == Viewing::from_space ||
                            (view.is_map() && projection && *projection != Value(ViewSettings().projection));
  return {.domain = wants_sphere ? std::optional(Domain::sphere) : std::nullopt,
          .plane_side = defaults_at(quality).plane_side,
          .sphere_width = defaults_at(quality).sphere_width};
}

std::optional<Style> style_asked_for(const Value& given) {
  const auto keys_given = [&](const StyleEntry& style) {
    std::ptrdiff_t count = 0;
    for (const KeyUse& use : style.keys.uses({}, {}))
      count += std::ranges::count_if(use.keys,
                                     [&](const std::string& key) { return use.is_claim && given.find(key); });
    return count;
  };
  const auto asked = std::ranges::max_element(registry<StyleEntry>(), {}, keys_given);
  if (keys_given(*asked) == 0) return std::nullopt;
  return static_cast<Style>(asked - registry<StyleEntry>().begin());
}

Value with_form_defaults(const Value& given, Form form) {
  // Seen level from the south, the lines of a wireframe all fall on its skyline.
  constexpr std::string_view skyline = R"(
    view = { kind = "wireframe", base = "none", relief = 0.8 }
    camera = { orthographic = true, azimuth = 180, elevation = 0 }
    wireframe = { cells = 256, width = 3 })";
  const Value* filters = given.find("terrain.filters");
  if (form == Form::ground || (filters && *filters != Value(Value::Array()))) return given;
  const Value* named = given.find("view.kind");
  const bool is_drawing = form == Form::line_drawing || form == Form::filled_drawing;
  Value settings;
  if (!named && !given.find("view.base")) {
    if (form == Form::profile) settings = parse_toml(skyline);
    if (is_drawing) settings.set("view.kind", "map");
  }
  const ViewTraits view = traits_named(named ? named : settings.find("view.kind"));
  const bool has_flat_colours = form != Form::profile && !view.is_diagram && !given.find("surface.style") &&
                                !given.find("drape") &&
                                style_asked_for(given).value_or(Style::hypsometric) == Style::hypsometric;
  // Hill shading would only blacken the cliffs.
  if (form != Form::profile && view.is_map()) settings.set("view.shading", 0.);
  if (!given.find("water") && (has_flat_colours || settings.find("view.kind")))
    settings.set("water.coverage", 0.);
  if (has_flat_colours) {
    constexpr const char* paper = "#ffffff";
    constexpr const char* sand = "#f0c987";
    constexpr const char* ink = "#1d2733";
    constexpr const char* sea = "#6fa3cf";
    settings.set("surface.style", "hypsometric");
    if (form == Form::steps && !given.find("water"))
      settings.set("surface.ramp", Value::Array{Value(sea), Value(sand)});
    if (form == Form::line_drawing) settings.set("surface.ramp", Value::Array{Value(paper), Value(ink)});
    if (form == Form::filled_drawing) {
      settings.set("surface.ramp", Value::Array{paper, sand, ink});
      settings.set("view.range", Value::Array{0., 2.});
    }
  }
  settings.merge(given);
  settings.origin = given.origin;
  return settings;
}

void set_defaults(Scene& scene, const SceneFacts& facts, const Value& given, Quality quality) {
  if (!given.find("surface.style")) scene.surface.style = default_style(scene, facts, given);
  const ViewEntry& view = view_entry(scene.view.kind);
  const StyleEntry& style = style_entry(scene.surface.style);
  scene.image.size = default_size(scene, facts, defaults_at(quality));
  scene.image.samples =
      scene.image.noise || scene.image.grain ? adaptive_sample_limit : defaults_at(quality).samples;
  scene.water.floor = style.shows_height;
  view.set_defaults(scene, facts);
  style.set_defaults(scene, facts);
  if (facts.view.is_diagram) view.set_defaults(scene, facts);  // Its own light comes before its style's.
  if (!scene.drapes.empty() || style.shows_height) match_colours(scene, facts);
  if (scene.image.monochrome) set_grey_print_defaults(scene);

  const bool is_file = facts.source == TerrainSource::file;
  const bool is_landscape = facts.view.is_outdoors() && scene.view.base == Base::landscape;
  // A survey is shown whole, from its orbit.
  scene.automatic = {.camera = is_file || is_landscape,
                     .sun = is_file || is_landscape,
                     .treeline = is_file,
                     .snowline = is_file,
                     .viewpoint = is_landscape && !is_file};
}

void set_dependent_defaults(Scene& scene, const SceneFacts& facts, const Value& given, Quality quality) {
  if (PictureSize& size = scene.image.size; size.height == 0) {
    constexpr double steps_per_unit = 1000;
    size.height = std::round(steps_per_unit * fitting_height(scene, facts)) / steps_per_unit;
  }
  const bool is_natural =
      style_entry(scene.surface.style).invents && !facts.view.is_diagram && !facts.view.is_map();
  // Softened rock looks waxy. A sharp filter is noisier, and only a print or a globe has the time for that.
  const bool is_sharp = facts.view.viewing == Viewing::from_space ||
                        (quality == Quality::print && scene.view.base == Base::landscape);
  if (is_natural && is_sharp && !given.find("image.filter")) scene.image.filter = PixelFilter::box;
  if (is_natural && !given.find("image.samples") && !scene.image.noise) {
    // Trees, snow and water need far more samples than sky and meadow do.
    scene.image.grain = scene.image.grain.value_or(defaults_at(quality).grain);
    scene.image.samples = defaults_at(quality).most_for_grain;
    // It makes grain stronger along with detail, and only a print's pixels are small enough to hide that.
    if (!given.find("image.sharpen"))
      scene.image.sharpen =
          quality == Quality::print && scene.image.tone == Tone::filmic && !scene.image.denoise;
  }
  if (facts.view.is_map() && scene.view.shadows && !given.find("sky.radiance")) dim_sky_for_shadows(scene);
  const bool has_empty_sky = is_natural && facts.view.is_outdoors() && scene.view.base == Base::landscape &&
                             scene.sky.model == SkyModel::physical && facts.source != TerrainSource::file &&
                             looks_level(scene.camera);
  if (!given.find("clouds.coverage") && (given.find("clouds.kind") || scene.clouds.base || has_empty_sky))
    scene.clouds.coverage = cloud_entry(scene.clouds.kind).usual_coverage;
}

}  // namespace scarp
