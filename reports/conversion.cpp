#include "scarp/reports/conversion.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "scarp/core/files.hpp"
#include "scarp/core/geo/units.hpp"
#include "scarp/core/heights/height_formats.hpp"
#include "scarp/core/meshes/mesh_files.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/core/settings/combinators.hpp"
#include "scarp/gen/layers.hpp"
#include "scarp/reports/mesh_overlays.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

Codec<ExportedLayer> layer_codec() {
  return takes::choice<ExportedLayer>({"slope", "aspect", "drainage", "water", "normal", "albedo", "cover"});
}

bool ends_in(const fs::path& file, std::initializer_list<std::string_view> extensions) {
  return std::ranges::count(extensions, extension_of(file)) > 0;
}

bool is_mesh(const fs::path& file) { return ends_in(file, {".obj", ".ply", ".stl", ".glb"}); }

void check_output(const ConversionOptions& conversion, const fs::path& output) {
  const auto refuse_if = [&](bool is_wrong, std::string_view cause) {
    if (is_wrong) refuse(fmt::format("cannot write {}: {}", output.string(), cause));
  };
  if (conversion.is_picture()) {
    image_format(output);
  } else {
    require_height_output(output);
  }
  refuse_if(conversion.layer && is_mesh(output), "a layer is a raster, not a mesh");
  refuse_if(conversion.range && (conversion.is_picture() || !ends_in(output, {".png", ".raw", ".r16"})),
            "a range is for the 16-bit levels of .png, .raw and .r16");
  refuse_if(conversion.max_error && !is_mesh(output), "max-error is for meshes");
  refuse_if((conversion.print_size || conversion.base) && !ends_in(output, {".stl"}),
            "print-size and base are for .stl");
}

/// The whole scene only where more than its terrain counts.
Value recipe_of(const Scene& scene, ConversionOptions conversion, const fs::path& output) {
  const bool needs_scene = (conversion.layer && conversion.layer >= ExportedLayer::drainage &&
                            conversion.layer != ExportedLayer::normal) ||
                           ends_in(output, {".glb"}) || (is_mesh(output) && scene.view.exaggeration != 1) ||
                           (ends_in(output, {".stl"}) && !scene.overlays.empty());
  Value recipe = Value::Table{{"version", format_version}, {"terrain", scene.terrain.resolved()}};
  if (needs_scene) recipe = write_scene(scene);
  Value table = parameters_of(conversion).write();
  if (table == Value() && !needs_scene) return recipe;
  table.set("format", extension_of(output));  // An empty table would not be written.
  recipe.set("convert", table);
  return recipe;
}

std::string write_picture(const Scene& scene, const Terrain& terrain, ExportedLayer layer,
                          const fs::path& output, const std::string& description) {
  if (layer == ExportedLayer::normal) {
    write_normal_map(output, ground_normals(terrain), terrain, description);
  } else {
    const GroundPicture kind = layer == ExportedLayer::albedo ? GroundPicture::albedo : GroundPicture::cover;
    write_ground_picture(output, ground_picture(scene, terrain, kind), terrain, description);
  }
  return fmt::format("{}: {}x{} pixels", output.string(), terrain.heights.width(), terrain.heights.height());
}

/// Puts a layer in the place of the heights, and returns its unit as other programs spell it.
std::string replace_heights(const Scene& scene, Terrain& terrain, ExportedLayer layer) {
  if (layer >= ExportedLayer::drainage) terrain.sea_level = scene_sea_level(scene, terrain);
  if (layer == ExportedLayer::water) add_scene_lakes(scene, terrain);
  TerrainLayer derived = derive_layer(terrain, to_display_text(layer_codec().encode(layer)));
  terrain.heights = std::move(derived.values);
  terrain.sea_level.reset();
  if (layer == ExportedLayer::drainage && !derived.unit.empty()) return height_unit(terrain) + "2";
  return derived.unit == "°" ? "degree" : derived.unit;
}

/// A raw file holds neither its size nor its range, and whoever imports it needs both.
std::string summary_of(const Terrain& terrain, const ConversionOptions& conversion,
                       const HeightOutput& written, const fs::path& output,
                       std::vector<std::string>& warnings) {
  std::string text =
      fmt::format("{}: {}x{} samples", output.string(), terrain.heights.width(), terrain.heights.height());
  if (std::ranges::all_of(terrain.heights.values(), [](float value) { return std::isnan(value); }))
    return text;
  const HeightRange range = height_range(terrain.heights);
  text += fmt::format(", {} from {} to {}",
                      conversion.layer ? to_display_text(layer_codec().encode(*conversion.layer)) : "heights",
                      range.min, range.max);
  if (const auto span = conversion.range) {
    text += fmt::format(", levels from {} to {}", span->min, span->max);
    if (range.min < span->min || range.max > span->max)
      warnings.emplace_back("values beyond the range were clamped to it");
  }
  if (conversion.max_error || ends_in(output, {".stl", ".glb"}))
    text += fmt::format(", each within {:.4g} of the mesh", mesh_error(terrain, written.mesh));
  return text;
}

/// What a mesh of this format cannot hold of its scene.
std::vector<std::string> notes_on_mesh(const Scene& scene, const fs::path& output) {
  std::vector<std::string> notes;
  const bool is_bare = ends_in(output, {".obj", ".ply"});
  if (is_bare && !scene.overlays.empty())
    notes.emplace_back(
        "The overlays are left out; a .glb has them in its texture, and an .stl has them raised.");
  if (scene.drape.source.is_set() && !ends_in(output, {".glb"}))
    notes.emplace_back("The drape is left out; only a .glb has colours.");
  const auto is_named = [&](const OverlaySettings& overlay) { return overlay.label && !is_bare; };
  if (!scene.labels.empty() || std::ranges::any_of(scene.overlays, is_named))
    notes.emplace_back("Labels are left out of a mesh.");
  return notes;
}

}  // namespace

void ConversionOptions::declare(Parameters& p) {
  p.add("layer", layer, layer_codec(), "Write this in place of the heights. The last three are pictures.");
  p.add("range", range,
        takes::unbracketed(takes::rising_pair<HeightRange, float>({"LOW,HIGH, with LOW below HIGH"})),
        "What the 16 bits of a .png or .raw span. Unset, the lowest to the highest.");
  p.add("max-error", max_error, takes::number(0, 1e30),
        "Simplify a mesh while every sample stays this near it, in the heights' unit. Unset, a thousandth "
        "of the "
        "relief for .stl and .glb, and every sample for .obj and .ply.");
  p.add("print-size", print_size, takes::number(1, 1e4),
        fmt::format("An STL's longer side in millimetres. Unset, {}.", MeshOptions().print_size));
  p.add("base", base, takes::number(0.1, 1e3),
        fmt::format("The millimetres under an STL's lowest point. Unset, {}.", MeshOptions().base));
}

Conversion read_conversion(Value settings) {
  ConversionOptions options;
  if (const Value* table = settings.find("convert")) parameters_of(options).read(*table, "", {"format"});
  settings.erase("convert");
  // Cover is the natural style's, with the defaults that it brings.
  if (options.layer == ExportedLayer::cover) settings.set("surface.style", "natural");
  return {read_scene(settings), options};
}

ConversionReport write_conversion(const Conversion& conversion, const fs::path& output,
                                  const RenderOptions& options) {
  const Scene& scene = conversion.scene;
  const ConversionOptions& asked = conversion.options;
  check_output(asked, output);
  require_not_an_input(write_scene(scene), output);
  HeightOutput written{provenance_text(recipe_of(scene, asked, output), output), asked.range};
  require_writable(output);

  Terrain terrain = scene.terrain.generate(options.progress);
  if (options.note) std::ranges::for_each(terrain.notes, options.note);
  if (const auto layer = asked.layer) {
    if (asked.is_picture()) return {write_picture(scene, terrain, *layer, output, written.description)};
    written.unit = replace_heights(scene, terrain, *layer);
  }
  written.mesh = {asked.max_error, scene.view.exaggeration,
                  asked.print_size.value_or(written.mesh.print_size), asked.base.value_or(written.mesh.base)};
  ConversionReport report;
  if (is_mesh(output)) report.notes = notes_on_mesh(scene, output);
  const Image colours = ends_in(output, {".glb"}) ? mesh_texture(scene, terrain, report.notes) : Image();
  if (!colours.empty()) written.colours = &colours;
  std::optional<Terrain> raised;
  if (ends_in(output, {".stl"}) && !scene.overlays.empty())
    raised = with_raised_overlays(scene, terrain, written.mesh, report.notes);
  export_terrain(output, raised ? *raised : terrain, written);
  report.summary = summary_of(terrain, asked, written, output, report.warnings);
  return report;
}

}  // namespace scarp
