#include "scarp/reports/conversion.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "scarp/core/files.hpp"
#include "scarp/core/geo/spacing.hpp"
#include "scarp/core/geo/units.hpp"
#include "scarp/core/heights/height_formats.hpp"
#include "scarp/core/meshes/mesh_files.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/core/settings/combinators.hpp"
#include "scarp/gen/layers.hpp"
#include "scarp/render/views/profile.hpp"
#include "scarp/reports/ground_files.hpp"
#include "scarp/reports/mesh_overlays.hpp"
#include "scarp/reports/profile_table.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

constexpr int most_tiles = 256;  // Each way.

Codec<ExportedLayer> layer_codec() {
  return takes::choice<ExportedLayer>(
      {"slope", "aspect", "drainage", "water", "normal", "albedo", "cover", "trees"});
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
  refuse_if(conversion.layer == ExportedLayer::trees && !ends_in(output, {".csv"}),
            "trees are a table, in .csv");
  refuse_if(conversion.piece && !conversion.tiles, "a piece is one of some tiles");
  if (conversion.tiles && !conversion.piece) require_piece_names(output, *conversion.tiles);
  refuse_if(conversion.layer && is_mesh(output), "a layer is a raster, not a mesh");
  refuse_if(conversion.range && (conversion.is_picture() || !ends_in(output, {".png", ".raw", ".r16"})),
            "a range is for the 16-bit levels of .png, .raw and .r16");
  refuse_if(conversion.max_error && !is_mesh(output), "max-error is for meshes");
  refuse_if((conversion.print_size || conversion.base) && !ends_in(output, {".stl"}),
            "print-size and base are for .stl");
}

/// The whole scene only where more than its terrain counts.
Value recipe_of(const Scene& scene, ConversionOptions conversion, const fs::path& output) {
  const bool needs_scene = conversion.layer || is_mesh(output);
  Value recipe = Value::Table{{"version", format_version}, {"terrain", scene.terrain.resolved()}};
  if (needs_scene) recipe = write_scene(scene);
  Value table = parameters_of(conversion).write();
  if (table == Value() && !needs_scene) return recipe;
  table.set("format", extension_of(output));  // An empty table would not be written.
  recipe.set("convert", table);
  return recipe;
}

void scale_heights(Terrain& terrain, double factor) {
  for (float& height : terrain.heights.values()) height = static_cast<float>(factor * height);
  if (terrain.sea_level) terrain.sea_level = static_cast<float>(factor * *terrain.sea_level);
}

/// The terrain with the heights that its ground has in the scene. The cells stay as they are.
Terrain at_scale(Terrain terrain, const ExportScale& scale) {
  if (scale.exaggeration == 1) return terrain;
  terrain.cell_size = cell_or_nominal(terrain);
  scale_heights(terrain, scale.exaggeration);
  return terrain;
}

/// Puts a layer in the place of the heights, and returns its unit as other programs spell it.
std::string replace_heights(const Scene& scene, Terrain& terrain, ExportedLayer layer,
                            const ExportScale& scale) {
  if (layer >= ExportedLayer::drainage) terrain.sea_level = scene_sea_level(scene, terrain);
  const bool has_unit = terrain.cell_size.has_value();
  terrain = at_scale(std::move(terrain), scale);
  if (layer == ExportedLayer::water) add_scene_lakes(scene, terrain);
  TerrainLayer derived = derive_layer(terrain, to_display_text(layer_codec().encode(layer)));
  if (!has_unit) terrain.cell_size.reset();
  if (!has_unit && layer >= ExportedLayer::drainage) derived.unit.clear();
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
  if (const auto span = written.range) {
    text += fmt::format(", levels from {} to {}", span->min, span->max);
    if (warnings.empty() && (range.min < span->min || range.max > span->max))
      warnings.emplace_back("values beyond the range were clamped to it");
  }
  if (conversion.max_error || ends_in(output, {".stl", ".glb"}))
    text += fmt::format(", each within {:.4g} of the mesh", mesh_error(terrain, written.mesh));
  return text;
}

/// What an engine needs, to match a map of 16-bit levels to the scene's meshes and trees.
std::string note_on_scale(const Terrain& terrain, HeightRange levels, const ExportScale& scale) {
  const double metres = scale.exaggeration * terrain.metres_per_unit;
  return fmt::format(
      "At the scene's size, the levels run from {:.6g} to {:.6g} m and the samples are {:.6g} m apart{}.",
      levels.min * metres, levels.max * metres, scale.cell_size.value().east * terrain.metres_per_unit,
      terrain.sea_level ? fmt::format(", with the sea at {:.6g} m", *terrain.sea_level * metres) : "");
}

/// What a mesh of this format cannot hold of its scene.
std::vector<std::string> notes_on_mesh(const Scene& scene, const fs::path& output) {
  std::vector<std::string> notes;
  const bool is_bare = ends_in(output, {".obj", ".ply"});
  if (is_bare && !scene.overlays.empty())
    notes.emplace_back(
        "The overlays are left out; a .glb has them in its texture, and an .stl has them raised.");
  if (!scene.drapes.empty() && !ends_in(output, {".glb"}))
    notes.emplace_back("The drape is left out; only a .glb has colours.");
  const auto is_named = [&](const OverlaySettings& overlay) { return overlay.label && !is_bare; };
  if (!scene.labels.empty() || std::ranges::any_of(scene.overlays, is_named))
    notes.emplace_back("Labels are left out of a mesh.");
  return notes;
}

/// What is worked out on the whole terrain, so that its pieces agree.
class Export {
 public:
  Export(const Conversion& conversion, Terrain terrain, const fs::path& output, ConversionReport& report)
      : scene_(conversion.scene), asked_(conversion.options), terrain_(std::move(terrain)), report_(report) {
    const ExportScale scale = export_scale(scene_, terrain_);
    written_.range = asked_.range;
    written_.mesh = {asked_.max_error, scale.exaggeration,
                     asked_.print_size.value_or(written_.mesh.print_size),
                     asked_.base.value_or(written_.mesh.base)};
    if (is_mesh(output)) report.notes = notes_on_mesh(scene_, output);
    if (!asked_.layer && ends_in(output, {".png", ".raw", ".r16"}) && scale.cell_size &&
        scale.exaggeration != 1)
      report.notes.push_back(
          note_on_scale(terrain_, asked_.range.value_or(height_range(terrain_.heights)), scale));
    if (ends_in(output, {".glb"})) colours_ = mesh_texture(scene_, terrain_, report.notes);
    if (asked_.layer == ExportedLayer::cover && terrain_.domain == Domain::plane) {
      kinds_ = ground_cover(scene_, terrain_);
    } else if (asked_.layer == ExportedLayer::cover) {
      Scene bare = scene_;
      bare.drapes.clear();
      colours_ = ground_picture(bare, terrain_);
      report.notes.emplace_back(
          "A planet's biomes blend, so its cover has no key or weights. A region, by terrain.crop, has.");
    }
    if (asked_.layer == ExportedLayer::albedo) colours_ = ground_picture(scene_, terrain_);
    if (asked_.layer == ExportedLayer::trees) trees_ = ground_trees(scene_, terrain_);
    const bool has_own_cells = terrain_.cell_size.has_value();
    if (asked_.layer || is_mesh(output)) terrain_.cell_size = scale.cell_size;
    const bool joins_on = (asked_.tiles || terrain_.is_periodic) && ends_in(output, {".glb"});
    if (asked_.layer == ExportedLayer::normal || joins_on)
      normals_ = ground_normals(at_scale(terrain_, scale));
    if (asked_.layer && asked_.layer < ExportedLayer::normal)
      written_.unit = replace_heights(scene_, terrain_, *asked_.layer, scale);
    // A layer lies where the heights do, and they have no place.
    if (asked_.layer && asked_.layer != ExportedLayer::trees && !has_own_cells) terrain_.cell_size.reset();
    if (ends_in(output, {".stl"}) && !scene_.overlays.empty())
      terrain_ = with_raised_overlays(scene_, terrain_, written_.mesh, report.notes);
    if (asked_.tiles) share_scales(output);
  }

  const Terrain& terrain() const { return terrain_; }

  /// Besides the file itself.
  std::vector<fs::path> companions(const fs::path& file) const {
    return kinds_.empty() ? std::vector<fs::path>() : cover_companions(file, kinds_);
  }

  /// Returns a line on what it wrote.
  std::string write(const Piece& piece, const fs::path& file, const std::string& description) const {
    const Size whole = terrain_.heights.size();
    const bool is_whole = piece.window.size == whole;
    const Terrain cut = is_whole ? Terrain() : piece.of(terrain_);
    const Terrain& part = is_whole ? terrain_ : cut;
    const Image colours = colours_.empty() ? Image() : piece.of(colours_, whole);
    const auto normals = normals_.empty() ? normals_ : piece.of(normals_);
    if (asked_.layer == ExportedLayer::trees)
      return fmt::format("{}: {} trees", file.string(),
                         write_trees(file, trees_, piece, terrain_, written_.mesh.exaggeration));
    if (asked_.layer == ExportedLayer::normal) write_normal_map(file, normals, part, description);
    if (asked_.is_picture() && !colours.empty()) write_ground_picture(file, colours, part, description);
    if (!kinds_.empty()) write_cover(file, kinds_, piece, part, description);
    if (asked_.is_picture()) {
      return fmt::format("{}: {}x{} pixels{}", file.string(), part.heights.width(), part.heights.height(),
                         kinds_.empty() ? ""
                                        : fmt::format(", with {} weight maps and their key, {}",
                                                      kinds_.size(), companions(file).front().string()));
    }
    const bool is_empty =
        std::ranges::all_of(part.heights.values(), [](float value) { return std::isnan(value); });
    if (is_empty && is_mesh(file))
      return fmt::format("{}: not written, since it would be all holes", file.string());
    HeightOutput output = written_;
    output.description = description;
    if (!colours.empty()) output.colours = &colours;
    if (!normals.empty()) output.normals = &normals;
    output.mesh.corner = {1. * piece.window.left,
                          1. * (whole.height - piece.window.top - piece.window.size.height)};
    output.mesh.print_size *= longer_side(part) / longer_side(terrain_);
    if (!is_whole) output.mesh.floor = height_range_.min;
    export_terrain(file, part, output);
    return summary_of(part, asked_, output, file, report_.warnings);
  }

 private:
  static double longer_side(const Terrain& terrain) {
    const CellSize cell = terrain.cell_size.value_or(CellSize());
    return std::max(
        {cell.east * (terrain.heights.width() - 1), cell.north * (terrain.heights.height() - 1), cell.east});
  }

  void share_scales(const fs::path& output) {
    if (asked_.is_picture() || asked_.layer == ExportedLayer::trees) return;
    if (is_mesh(output) && terrain_.domain == Domain::sphere)
      refuse("a globe's mesh is not cut into tiles; take a region of it with terrain.crop");
    height_range_ = height_range(terrain_.heights);
    if (!written_.range && ends_in(output, {".png", ".raw", ".r16"})) written_.range = height_range_;
    written_.reserves_void = has_holes(terrain_);
    if (is_mesh(output)) terrain_.cell_size = cell_or_nominal(terrain_);
    if (ends_in(output, {".stl", ".glb"})) written_.mesh.max_error = mesh_error(terrain_, written_.mesh);
  }

  const Scene& scene_;
  const ConversionOptions& asked_;
  Terrain terrain_;
  ConversionReport& report_;
  HeightOutput written_;
  HeightRange height_range_;
  Image colours_;
  Grid<std::array<float, 3>> normals_;
  std::vector<CoverKind> kinds_;
  std::vector<GroundTree> trees_;
};

ConversionReport write_profile(Conversion conversion, const fs::path& output, const RenderOptions& options) {
  if (!ends_in(output, {".csv"}) || parameters_of(conversion.options).write() != Value()) {
    refuse(
        fmt::format("cannot write {}: a profile is a .csv, with no other option. A drape adds a column, and "
                    "`scarp render` plots it.",
                    output.string()));
  }
  require_not_an_input(write_scene(conversion.scene), output);
  require_writable(output);
  const std::vector<ProfileColumn> columns = profile_table(conversion.scene, options);
  write_profile_table(columns, output);
  const std::vector<double>& distances = columns.front().values;
  return {fmt::format("{}: {} points, to a distance of {:.7g}", output.string(), distances.size(),
                      distances.back())};
}

}  // namespace

void ConversionOptions::declare(Parameters& p) {
  p.add("layer", layer, layer_codec(),
        "Write this in place of the heights. Normal, albedo and cover are pictures, and trees are a table.");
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
  p.add("tiles", tiles, takes::size(1, most_tiles, Unit::none),
        "Cut it into this many columns and rows of files, which share their edges and one range. The name "
        "takes {column} and {row}, from 0 at the north-west.");
  p.add("piece", piece,
        takes::unbracketed(takes::list(takes::whole(0, most_tiles - 1), 2, 2, {"COLUMN,ROW"})),
        "Write only this one of the tiles.");
  const auto as_given = [](const Value& route) {
    return route_codec().decode(route) ? std::optional(route) : std::nullopt;
  };
  p.add("along", along, Codec<Value>{route_codec().allowed, as_given, std::identity()},
        "Write the profile along this route, as a .csv of distance, x, y and height.");
}

Conversion read_conversion(Value settings) {
  ConversionOptions options;
  if (const Value* table = settings.find("convert")) parameters_of(options).read(*table, "", {"format"});
  settings.erase("convert");
  // Cover and trees are the natural style's, with the defaults that it brings.
  if (options.layer >= ExportedLayer::cover) settings.set("surface.style", "natural");
  if (options.along) {
    settings.set("view.kind", "profile");
    settings.set("view.along", *std::exchange(options.along, std::nullopt));
  }
  return {read_scene(settings), options};
}

ConversionReport write_conversion(const Conversion& conversion, const fs::path& output,
                                  const RenderOptions& options) {
  const Scene& scene = conversion.scene;
  const ConversionOptions& asked = conversion.options;
  if (is_profile(scene)) return write_profile(conversion, output, options);
  check_output(asked, output);
  const Value inputs = write_scene(scene);
  const auto chosen = [&](Size raster) {
    std::vector<Piece> pieces =
        asked.tiles ? pieces_of(raster, *asked.tiles) : std::vector{Piece{.window = {0, 0, raster}}};
    std::erase_if(pieces, [&](const Piece& piece) {
      return asked.piece && *asked.piece != std::vector{piece.column, piece.row};
    });
    if (pieces.empty()) refuse("the piece is not among the tiles, whose columns and rows count from 0");
    return pieces;
  };
  const auto name_of = [&](const Piece& piece) { return asked.tiles ? piece.name(output) : output; };
  for (const Piece& piece : chosen(scene.terrain.size())) {
    require_not_an_input(inputs, name_of(piece));
    require_writable(name_of(piece));
  }

  Terrain terrain = scene.terrain.generate(options.progress);
  if (options.note) std::ranges::for_each(terrain.notes, options.note);
  ConversionReport report;
  const Export whole(conversion, std::move(terrain), output, report);
  const std::vector<Piece> pieces = chosen(whole.terrain().heights.size());
  for (const Piece& piece : pieces) {
    for (const fs::path& file : whole.companions(name_of(piece))) require_not_an_input(inputs, file);
  }
  for (const Piece& piece : pieces) {
    ConversionOptions own = asked;
    if (asked.tiles) own.piece = {piece.column, piece.row};
    const fs::path file = name_of(piece);
    report.summary += (report.summary.empty() ? "" : "\n") +
                      whole.write(piece, file, provenance_text(recipe_of(scene, own, file), file));
  }
  return report;
}

}  // namespace scarp
