#include "scarp/cli/convert.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "scarp/cli/console.hpp"
#include "scarp/cli/options.hpp"
#include "scarp/core/files.hpp"
#include "scarp/core/geo/units.hpp"
#include "scarp/core/heights/layer_pictures.hpp"
#include "scarp/core/meshes/mesh_files.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/gen/catalogue.hpp"
#include "scarp/gen/layers.hpp"
#include "scarp/render/render.hpp"

namespace scarp::cli {
namespace {

namespace fs = std::filesystem;

enum class Export { slope, aspect, drainage, water, normal, albedo, cover };

Codec<Export> layer_codec() {
  return takes::choice<Export>({"slope", "aspect", "drainage", "water", "normal", "albedo", "cover"});
}

Codec<HeightRange> range_codec() {
  return {{"LOW,HIGH, with LOW below HIGH"},
          [](const Value& value) -> std::optional<HeightRange> {
            const auto* text = value.as<std::string>();
            const Value list = text ? parse_flag_value("[" + *text + "]", value.origin) : value;
            const auto* pair = list.as<Value::Array>();
            if (!pair || pair->size() != 2) return std::nullopt;
            const auto low = takes::number(-1e30, 1e30).decode(pair->front());
            const auto high = takes::number(-1e30, 1e30).decode(pair->back());
            if (!low || !high || static_cast<float>(*low) >= static_cast<float>(*high)) return std::nullopt;
            return HeightRange{static_cast<float>(*low), static_cast<float>(*high)};
          },
          [](HeightRange range) {
            return Value(Value::Array{range.min, range.max});
          }};
}

struct Conversion {
  std::optional<Export> layer;
  std::optional<HeightRange> range;
  std::optional<double> max_error;
  std::optional<double> print_size;
  std::optional<double> base;

  void declare(Parameters& p) {
    p.add("layer", layer, layer_codec(), "Write this in place of the heights. The last three are pictures.");
    p.add("range", range, range_codec(),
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

  bool is_picture() const { return layer >= Export::normal; }
};

bool ends_in(const fs::path& file, std::initializer_list<std::string_view> extensions) {
  return std::ranges::count(extensions, extension_of(file)) > 0;
}

bool is_mesh(const fs::path& file) { return ends_in(file, {".obj", ".ply", ".stl", ".glb"}); }

void check_output(const Conversion& conversion, const fs::path& output) {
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
Value recipe_of(const Scene& scene, Conversion conversion, const fs::path& output) {
  const bool needs_scene =
      (conversion.layer && conversion.layer >= Export::drainage && conversion.layer != Export::normal) ||
      ends_in(output, {".glb"}) || (is_mesh(output) && scene.view.exaggeration != 1);
  Value recipe = Value::Table{{"version", format_version}, {"terrain", scene.terrain.resolved()}};
  if (needs_scene) recipe = write_scene(scene);
  Value table = parameters_of(conversion).write();
  if (table == Value() && !needs_scene) return recipe;
  table.set("format", extension_of(output));  // An empty table would not be written.
  recipe.set("convert", table);
  return recipe;
}

void write_picture(const Scene& scene, const Terrain& terrain, Export layer, const fs::path& output,
                   const std::string& description) {
  if (layer == Export::normal) {
    write_normal_map(output, ground_normals(terrain), terrain, description);
  } else {
    const GroundPicture kind = layer == Export::albedo ? GroundPicture::albedo : GroundPicture::cover;
    write_ground_picture(output, ground_picture(scene, terrain, kind), terrain, description);
  }
  print(fmt::format("{}: {}x{} pixels", output.string(), terrain.heights.width(), terrain.heights.height()));
}

/// Puts a layer in the place of the heights, and returns its unit as other programs spell it.
std::string replace_heights(const Scene& scene, Terrain& terrain, Export layer) {
  if (layer >= Export::drainage) terrain.sea_level = scene_sea_level(scene, terrain);
  if (layer == Export::water) add_scene_lakes(scene, terrain);
  TerrainLayer derived = derive_layer(terrain, to_display_text(layer_codec().encode(layer)));
  terrain.heights = std::move(derived.values);
  terrain.sea_level.reset();
  if (layer == Export::drainage && !derived.unit.empty()) return height_unit(terrain) + "2";
  return derived.unit == "°" ? "degree" : derived.unit;
}

/// A raw file holds neither its size nor its range, and whoever imports it needs both.
std::string summary_of(const Terrain& terrain, const Conversion& conversion, const HeightOutput& written,
                       const fs::path& output) {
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
    if (range.min < span->min || range.max > span->max) warn("values beyond the range were clamped to it");
  }
  if (conversion.max_error || ends_in(output, {".stl", ".glb"}))
    text += fmt::format(", each within {:.4g} of the mesh", mesh_error(terrain, written.mesh));
  return text;
}

/// `filters` as `generate` has it, and the keys that choose a part.
std::vector<Option> terrain_options() {
  HeightWindow window;
  std::vector<Option> options = with_parameters({}, parameters_of(window));
  const std::vector<ParameterInfo> common = common_parameters();
  const ParameterInfo& filters = *std::ranges::find(common, "filters", &ParameterInfo::name);
  options.push_back({filters.name, "VALUE", fmt::format("{} Takes {}.", filters.help, filters.allowed.text)});
  return with_reading_options(std::move(options));
}

void convert(const Arguments& arguments) {
  Value settings = sources_settings(arguments.operands);
  for (const Option& option : terrain_options()) {
    if (auto value = arguments.value(option.name)) settings.set("terrain." + option.name, std::move(*value));
  }
  apply_sets(arguments, settings);
  Conversion conversion;
  settings.merge(Value::Table{{"convert", arguments.table(parameters_of(conversion))}});
  write_converted(std::move(settings), arguments.output());
}

}  // namespace

void write_converted(Value settings, const fs::path& output) {
  Conversion conversion;
  if (const Value* table = settings.find("convert")) parameters_of(conversion).read(*table, "", {"format"});
  settings.erase("convert");
  check_output(conversion, output);
  // Cover is the natural style's, with the defaults that it brings.
  if (conversion.layer == Export::cover) settings.set("surface.style", "natural");
  const Scene scene = read_scene(settings);
  require_not_an_input(write_scene(scene), output);
  HeightOutput written{provenance_text(recipe_of(scene, conversion, output), output), conversion.range};
  require_writable(output);

  Terrain terrain = scene.terrain.generate(progress_display());
  for (const std::string& text : terrain.notes) note(text);
  if (const auto layer = conversion.layer) {
    if (conversion.is_picture()) return write_picture(scene, terrain, *layer, output, written.description);
    written.unit = replace_heights(scene, terrain, *layer);
  }
  written.mesh = {conversion.max_error, scene.view.exaggeration,
                  conversion.print_size.value_or(written.mesh.print_size),
                  conversion.base.value_or(written.mesh.base)};
  const Image colours =
      ends_in(output, {".glb"}) ? ground_picture(scene, terrain, GroundPicture::albedo) : Image();
  if (!colours.empty()) written.colours = &colours;
  export_terrain(output, terrain, written);
  print(summary_of(terrain, conversion, written, output));
}

Command convert_command() {
  Conversion conversion;
  std::vector<Option> options =
      with_parameters({output_option("FILE", "The file to write."), set_option()}, parameters_of(conversion));
  for (Option& option : terrain_options()) options.push_back(std::move(option));
  return {.name = "convert",
          .summary = "Write a terrain as heights, a layer or a mesh",
          .description =
              "SOURCE is a height file, several tiles to join, a scene file or an algorithm's name. The "
              "extension "
              "chooses the format. .tif, .exr, .asc, .pfm, .npy, .r32, .csv and .txt keep every height "
              "exactly, and "
              ".png and .raw (or .r16) spread them over 16 bits. .obj and .ply are surfaces, .stl is a "
              "closed solid "
              "to print, and .glb is glTF with the scene's colours. view.exaggeration applies to a mesh.",
          .operands = {"SOURCE", Count::some},
          .options = std::move(options),
          .examples =
              {"scarp convert N46W122.hgt.zip N46W123.hgt.zip --crop=-122.1,46.7,-121.6,47 -o rainier.tif",
               "scarp convert rainier.tif --layer slope -o slope.tif",
               "scarp convert rainier.tif --set view.exaggeration=1.5 --print-size 120 -o rainier.stl",
               "scarp convert level.raw --raw-size 1025 -o level.ply"},
          .run = convert};
}

}  // namespace scarp::cli
