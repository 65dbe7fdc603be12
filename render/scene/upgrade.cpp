#include "scarp/render/scene/upgrade.hpp"

#include "scarp/core/toml.hpp"
#include "scarp/gen/filter_list.hpp"
#include "scarp/render/scene/defaults.hpp"
#include "scarp/render/scene/setting_codecs.hpp"
#include "scarp/render/surfaces/looks.hpp"
#include "scarp/render/surfaces/style.hpp"

namespace scarp {
namespace {

/// Settings that are not yet checked. What is malformed is left alone, for `read_scene` to refuse.
class Stored {
 public:
  Stored(Value& settings, Quality quality) : settings_(settings), quality_(quality) {}

  bool has(const char* key) const { return settings_.find(key) != nullptr; }
  bool is(const char* key, const Value& value) const { return has(key) && *settings_.find(key) == value; }
  bool is_file() const { return has("terrain.file") || has("terrain.array"); }

  Recipe recipe() const { return Recipe(*settings_.find("terrain"), recipe_defaults(settings_, quality_)); }
  Domain domain() const { return has("terrain") ? recipe().domain() : Domain::plane; }
  bool is_globe() const { return has("view.kind") ? is("view.kind", "globe") : domain() == Domain::sphere; }

  /// Whether `water.level` would be the coast that a file's filters keep.
  bool passes_on_coast() const { return is_file() && has("terrain.filters") && has("water.level"); }

  void keep_default(const std::string& key, const Value& value) const {
    const Value* table = settings_.find(key.substr(0, key.find('.')));
    if ((!table || table->as<Value::Table>()) && !settings_.find(key)) settings_.set(key, value);
  }

 private:
  Value& settings_;
  Quality quality_;
};

/// Spells out the defaults that version 2 changed.
void from_version_1(Value& settings, Quality quality) {
  const Stored old(settings, quality);
  if (!old.is("view.kind", "wireframe") && !old.is("view.kind", "raking")) {
    const bool is_draped =
        old.has("drape.file") || old.has("drape.layer") || old.has("drape.array") || old.has("drape.1");
    old.keep_default(
        "surface.style",
        style_entry(is_draped ? style_asked_for(settings).value_or(Style::clay) : Style::natural).name);
  }
  if (old.is("surface.style", "natural")) {
    const bool asks_for_look =
        old.has("surface.layer") ||
        (old.has("forest.density") && !old.is("forest.density", 0) && !old.is("forest.density", 0.));
    old.keep_default("surface.look", asks_for_look ? "alpine" : "classic");
    const Value* name = settings.find("surface.look");
    const LookEntry& look = look_entry(look_codec().decode(*name).value_or(Look::classic));
    old.keep_default("surface.treeline", look.treeline);
    old.keep_default("surface.snowline", look.snowline);
    for (const char* key : {"surface.detail", "forest.density", "water.rivers", "water.lakes"})
      old.keep_default(key, 0.);
    if (!old.has("image.noise") && !old.has("image.grain"))
      old.keep_default("image.samples", defaults_at(quality).samples);
  }
  for (const char* key : {"water.zero", "water.floor", "legend.contours"}) old.keep_default(key, false);
  old.keep_default("camera.azimuth", CameraSettings().azimuth);
  if (!old.has("clouds.base")) old.keep_default("clouds.kind", "classic");
  if (old.is("view.kind", "map") && !old.has("image.size") && !old.has("view.projection") &&
      old.domain() == Domain::plane)
    old.keep_default("image.size", defaults_at(quality).square_side);
  if (old.passes_on_coast()) old.keep_default("terrain.sea-level", "own");
}

/// In version 2 alone, `water.level` came before a `terrain.sea-level` that was given too.
void settle_coast_of_version_2(Value& settings, Quality quality) {
  if (Stored(settings, quality).passes_on_coast() && !spells_out_every_key(settings))
    settings.erase("terrain.sea-level");
}

/// Up to version 2, all heights were drawn as ground.
void keep_drawn_as_ground(Value& settings, Quality quality) {
  const Stored old(settings, quality);
  if (!old.has("terrain.algorithm") || form_of(old.recipe().resolved()) == Form::ground) return;
  old.keep_default("view.kind", old.is_globe() ? "globe" : "mountain");
  if (old.is("view.kind", "map")) old.keep_default("view.shading", ViewSettings().shading);
  if (!old.has("drape") && !old.is("view.kind", "wireframe") && !old.is("view.kind", "raking"))
    old.keep_default("surface.style", "natural");
}

/// Before `whole-cells`, a lone cell too was seen from half a cell in. A flag is meant for today.
void keep_half_cells(Value& settings) {
  const Value* animated = settings.find("animate");
  const bool moves_cells = animated && to_inline_toml(*animated).find("cells") != std::string::npos;
  for (std::string table = "terrain"; settings.find(table); table += ".input") {
    const Value* name = settings.find(table + ".algorithm");
    const AlgorithmInfo* info = name ? find_algorithm(to_display_text(*name)) : nullptr;
    const Value* cells = settings.find(table + ".cells");
    const bool has_one = cells && takes::whole(1, 1).decode(*cells) && !cells->origin.is_flag();
    if (info && info->is_lattice_scheme() && (has_one || moves_cells) &&
        !settings.find(table + ".whole-cells"))
      settings.set(table + ".whole-cells", false);
  }
}

/// Up to version 2, rivers ended in the lowest ground.
Value with_lowest_outlets(Value filters) {
  if (const auto* names = filters.as<std::string>()) {
    if (names->find("erosion") == std::string::npos || filters.origin.is_flag()) return filters;
  } else if (!filters.as<Value::Array>() && !filters.as<Value::Table>()) {
    return filters;
  }
  Value::Array list = listed_filters(filters);
  for (Value& filter : list) {
    const Origin origin = filter.origin;
    if (origin.is_flag()) continue;  // It is meant for today.
    if (filter == Value("erosion")) filter = Value::Table{{"kind", filter}};
    const Value* kind = filter.find("kind");
    if (kind && *kind == Value("erosion") && !filter.find("outlets")) filter.set("outlets", "lowest");
    filter.origin = origin;
  }
  Value result(std::move(list));
  result.origin = filters.origin;
  return result;
}

/// Drops what only switched old behaviour back on, and puts values in its place.
void from_version_2(Value& settings, Quality quality) {
  constexpr double classic_globe_relief = 0.055;
  const Stored old(settings, quality);
  settings.erase("image.dusk");
  settings.erase("view.outskirts");
  if (old.is("clouds.kind", "classic")) {
    // Only a globe had such cloud, and only if it gave a coverage. One from a flag is meant for today.
    const Value* coverage = settings.find("clouds.coverage");
    if (!coverage || !(coverage->origin.is_flag() || old.is_globe())) settings.set("clouds.coverage", 0.);
    settings.erase("clouds.kind");
    settings.erase("clouds.base");
  }
  if (old.is("surface.look", "classic") && !old.is_file() && !old.has("view.relief") && old.is_globe())
    old.keep_default("view.relief", classic_globe_relief);
  if (old.is_file() && old.is("view.projection", "equirectangular")) settings.set("view.projection", "own");
}

/// Up to version 2 a landscape's sun was lower. In version 2 its trees were taller, and a camera that scarp
/// chooses stands clear of them.
void keep_landscape(Value& settings, Quality quality, int version) {
  const Stored old(settings, quality);
  const bool is_natural = old.has("surface.style") ? old.is("surface.style", "natural")
                                                   : !old.is_file() || old.has("surface.look");
  if (!is_natural || !old.is("view.base", "landscape")) return;
  const bool is_mountain = old.has("view.kind") ? old.is("view.kind", "mountain") : !old.is_globe();
  if (is_mountain && !old.has("sun.time")) old.keep_default("sun.elevation", 19.);
  if (version == 1) return;
  if (!old.has("surface.look") || old.is("surface.look", "alpine")) old.keep_default("forest.height", 26.);
  if (old.is("surface.look", "tropical")) old.keep_default("forest.height", 24.);
}

void keep_erosion(Value& settings) {
  for (std::string key = "terrain"; settings.find(key); key += ".input") {
    if (const Value* filters = settings.find(key + ".filters"))
      settings.set(key + ".filters", with_lowest_outlets(*filters));
  }
}

}  // namespace

Value upgrade(Value settings, Quality quality) {
  const int version = format_version_of(settings);
  if (version <= 2) keep_erosion(settings);
  if (version == 1) from_version_1(settings, quality);
  if (version == 2) settle_coast_of_version_2(settings, quality);
  if (version <= 2) from_version_2(settings, quality);
  if (version <= 2) keep_landscape(settings, quality, version);
  if (version <= 2) keep_drawn_as_ground(settings, quality);
  if (version <= 2 || spells_out_every_key(settings)) keep_half_cells(settings);
  settings.set("version", format_version);
  return settings;
}

Value upgrade_heights(Value settings) {
  if (format_version_of(settings) <= 2) {
    keep_erosion(settings);
    keep_half_cells(settings);
  }
  settings.set("version", format_version);
  return settings;
}

Value upgrade_panel(Value settings, Quality quality) {
  // Up to version 2, a plate drew every colour bar, and its recipe said that it drew none.
  if (format_version_of(settings) <= 2) settings.set("legend.colours", true);
  return upgrade(std::move(settings), quality);
}

void take_version(Value& settings, const Value& document) {
  settings.set("version", format_version_of(document));
}

bool has_short_file_names(const Value& study) { return format_version_of(study) == 1; }

bool has_plain_text(const Value& study) { return format_version_of(study) <= 2; }

bool spells_out_every_key(const Value& settings) {
  return std::ranges::all_of(std::array{"view.projection", "camera.zoom", "ice.coverage", "clouds.seed",
                                        "wireframe.cells", "image.bits"},
                             [&](const char* key) { return settings.find(key); });
}

}  // namespace scarp
