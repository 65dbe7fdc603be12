#include "scarp/core/provenance.hpp"

#include <OpenImageIO/hash.h>
#include <OpenImageIO/strutil.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <sstream>

#include "scarp/core/drawing/output.hpp"
#include "scarp/core/files.hpp"
#include "scarp/core/geo/local_dataset.hpp"
#include "scarp/core/image.hpp"
#include "scarp/core/meshes/mesh_files.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/core/parameters.hpp"
#include "scarp/core/paths.hpp"
#include "scarp/core/pictures/blocks.hpp"
#include "scarp/core/stale_files.hpp"
#include "scarp/core/toml.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view svg_opening = "<metadata id=\"scarp-recipe\"><![CDATA[\n";
constexpr std::string_view svg_closing = "]]></metadata>\n";
constexpr std::string_view comment_tag = " scarp: ";

/// The first 16 digits that sha1sum prints.
std::string shortened(OIIO::SHA1& hash) { return OIIO::Strutil::lower(hash.digest().substr(0, 16)); }

fs::path folder_of(const fs::path& file) { return fs::weakly_canonical(fs::absolute(file)).parent_path(); }

using InputVisitor = std::function<void(const std::string& key, const fs::path& file)>;

void for_each_input(const Value& value, const InputVisitor& visit, const std::string& key = "") {
  const std::string stem = key.empty() ? "" : key + ".";
  if (const auto* file = value.as<fs::path>()) {
    visit(key, *file);
  } else if (const auto* table = value.as<Value::Table>()) {
    for (const auto& [name, child] : *table) for_each_input(child, visit, stem + name);
  } else if (const auto* array = value.as<Value::Array>()) {
    int position = 0;
    for (const Value& child : *array) for_each_input(child, visit, stem + std::to_string(++position));
  }
}

/// Added to an input's key, for the digest of the files that are read with it.
constexpr std::string_view companions_suffix = ".companions";

/// Added to an input's key where the recipe leaves out folders on the way to it.
constexpr std::string_view withheld_suffix = ".folders";
constexpr int withheld_folders_searched = 2;

/// A vast file is known by its length and date, or a crop of it would have to read it all.
std::string input_digest(const fs::path& file) {
  constexpr std::uintmax_t vast = 1 << 30;
  require_readable(file);
  if (fs::file_size(file) <= vast) return file_digest(file);
  const auto date = std::chrono::floor<std::chrono::seconds>(fs::last_write_time(file).time_since_epoch());
  return digest(fmt::format("{} {}", fs::file_size(file), date.count()));
}

/// Empty where there are none.
std::string companions_digest(const fs::path& input) {
  std::string digests;
  for (const fs::path& file : companions_of(input)) digests += extension_of(file) + input_digest(file);
  return digests.empty() ? "" : digest(digests);
}

bool is_as_recorded(const Provenance& provenance, const std::string& key, const Value& recorded,
                    const fs::path& input) {
  const Value::Table& digests = provenance.input_digests;
  const auto companions =
      std::ranges::find(digests, key + std::string(companions_suffix), &Value::Entry::key);
  if (companions != digests.end() && Value(companions_digest(input)) != companions->value) return false;
  // A recipe may know even a vast file by its bytes.
  return Value(input_digest(input)) == recorded || Value(file_digest(input)) == recorded;
}

std::string grid_digest(const Grid<float>& grid) { return array_digest({&grid, 1}); }

std::string recipe_in_svg(const fs::path& file) {
  const std::string svg = read_file(file);
  const std::size_t opening = svg.find(svg_opening);
  if (opening == std::string::npos) return "";
  const std::size_t start = opening + svg_opening.size();
  return svg.substr(start, svg.find("]]>", start) - start);
}

std::string recipe_in_comments(const fs::path& file) {
  std::string head(1 << 20, '\0');
  std::ifstream(file, std::ios::binary).read(head.data(), std::ssize(head));
  std::istringstream lines(head);
  std::string text;
  for (std::string line; std::getline(lines, line);) {
    const std::size_t tag = line.find(comment_tag);
    if (tag != std::string::npos) text += line.substr(tag + comment_tag.size()) + "\n";
  }
  return text;
}

/// OpenImageIO does not read a description of more than 64 KiB.
std::string recipe_in_tiff(const fs::path& file) {
  return reading(file, [&]() -> std::string {
    const LocalDataset tiff(file, GeoData::raster);
    const char* text = GDALGetMetadataItem(tiff.get(), "TIFFTAG_IMAGEDESCRIPTION", nullptr);
    return text ? text : "";
  });
}

std::string recipe_in(const fs::path& file) {
  require_readable(file);
  const std::string extension = extension_of(file);
  if (extension == ".svg") return recipe_in_svg(file);
  if (extension == ".pdf") return pdf_subject(read_file(file));
  if (extension == ".glb") return glb_description(file);
  if (extension == ".jpg" || extension == ".jpeg") return jpeg_comment(read_file(file));
  if (extension == ".tif" || extension == ".tiff") return recipe_in_tiff(file);
  if (extension == ".gif") return gif_comment(read_file(file));
  if (extension == ".csv" || extension == ".obj" || extension == ".ply") return recipe_in_comments(file);
  return read_description(file);
}

}  // namespace

std::string_view version() { return SCARP_VERSION; }

std::string digest(std::string_view bytes) {
  OIIO::SHA1 hash(bytes.data(), bytes.size());
  return shortened(hash);
}

std::string file_digest(const fs::path& file) {
  require_readable(file);
  OIIO::SHA1 hash;
  std::ifstream in(file, std::ios::binary);
  std::string block(1 << 18, '\0');
  while (in.read(block.data(), std::ssize(block)).gcount() > 0) {
    stop_if_asked();
    hash.append(block.data(), in.gcount());
  }
  return shortened(hash);
}

std::string array_digest(std::span<const Grid<float>> bands, bool is_placed) {
  OIIO::SHA1 hash;
  for (const Grid<float>& band : bands) {
    for (int y = 0; y < band.height(); ++y) hash.append(band.row(y).data(), band.row(y).size_bytes());
  }
  return fmt::format("{}x{} {}{}", bands.front().width(), bands.front().height(), shortened(hash),
                     is_placed ? " placed" : "");
}

std::string terrain_digest(const Terrain& terrain) {
  // These bindings stop compiling when a member is added, so that none is left out.
  const auto& [heights, domain, cell, sea_level, tilings, metres_per_unit, georeference, layers, notes,
               is_periodic] = terrain;
  std::string text = fmt::format("{} {} {}", grid_digest(heights), static_cast<int>(domain), metres_per_unit);
  if (cell) text += fmt::format(" cell {} {}", cell->east, cell->north);
  if (sea_level) text += fmt::format(" sea {}", *sea_level);
  if (is_periodic) text += " periodic";
  for (const auto& [shape, origin, edge] : tilings) {
    text +=
        fmt::format(" tiling {} {} {} {} {}", static_cast<int>(shape), origin.x, origin.y, edge.x, edge.y);
  }
  if (georeference) {
    const auto& [west, north, x_step, y_step, crs, in_degrees] = *georeference;
    text += fmt::format(" place {} {} {} {} {} {}", west, north, x_step, y_step, crs, in_degrees);
  }
  for (const auto& [name, layer] : layers) {
    text += fmt::format(" layer {} {} {}", name, layer.unit, grid_digest(layer.values));
  }
  for (const std::string& note : notes) text += " note " + note;
  return digest(text);
}

std::vector<fs::path> input_files(const Value& settings) {
  std::vector<fs::path> files;
  for_each_input(settings, [&](const std::string&, const fs::path& input) {
    files.push_back(input);
    for (fs::path& companion : companions_of(input)) files.push_back(std::move(companion));
  });
  return files;
}

std::string inputs_digest(const Value& settings) {
  std::string digests;
  for_each_input(settings, [&](const std::string& key, const fs::path& input) {
    digests += fmt::format("{} {} {}\n", key, input_digest(input), companions_digest(input));
  });
  return digest(digests);
}

std::string settings_digest(const Value& settings) {
  Value placeless = settings;
  for_each_input(settings, [&](const std::string& key, const fs::path& input) {
    placeless.set(key, extension_of(input));
  });
  return digest(fmt::format("{} {} {}", version(), to_toml(placeless), inputs_digest(settings)));
}

void require_not_an_input(const Value& scene, const fs::path& output) {
  if (std::error_code absent; fs::exists(output, absent)) require_spared(input_files(scene), output);
  for (const fs::path& side : stale_side_files(output))
    for_each_input(scene, [&](const std::string&, const fs::path& input) { require_spared({input}, side); });
}

std::string published_toml(const Value& settings, const fs::path& folder) {
  Value published = settings;
  for_each_input(settings, [&](const std::string& key, const fs::path& input) {
    published.set(key, published_path(input, folder));
  });
  return to_toml(published);
}

std::string provenance_text(const Value& scene, const fs::path& output) {
  require_not_an_input(scene, output);
  Value::Table digests;
  for_each_input(scene, [&](const std::string& key, const fs::path& input) {
    digests.push_back({key, input_digest(input)});
    digests.push_back({key + std::string(companions_suffix), companions_digest(input)});
    if (published_path(input, folder_of(output)) != route_to(input, folder_of(output)))
      digests.push_back({key + std::string(withheld_suffix), "withheld"});
  });
  Value document = scene;
  document.set("provenance.scarp", std::string(version()));
  if (!digests.empty()) document.set("provenance.inputs", std::move(digests));
  return published_toml(document, folder_of(output));
}

std::string svg_provenance(std::string_view text) {
  // A '>' can stand only inside a TOML string, where this escape means the same and cannot end the CDATA.
  return fmt::format("{}{}{}", svg_opening, OIIO::Strutil::replace(std::string(text), ">", "\\u003E", true),
                     svg_closing);
}

std::string commented_provenance(std::string_view text, std::string_view marker) {
  std::istringstream lines{std::string(text)};
  std::string comments;
  for (std::string line; std::getline(lines, line);) {
    if (!line.empty()) comments += fmt::format("{}{}{}\n", marker, comment_tag, line);
  }
  return comments;
}

Provenance read_provenance(const fs::path& file) {
  const std::string text = recipe_in(file);
  if (text.find("[provenance]") == std::string::npos) {
    refuse(
        file.string() +
        " carries no recipe. Scarp stores one in the PNG, TIFF, JPEG, WebP, GIF, EXR, PDF, SVG, OBJ and PLY "
        "files that it renders or generates, but other programs may drop it. A plot has none: "
        "run its command again.");
  }
  Provenance provenance;
  provenance.scene = parse_toml(text, {.source = file.string() + " (recipe)", .folder = folder_of(file)});
  check_format_version(provenance.scene);
  if (const Value* release = provenance.scene.find("provenance.scarp")) {
    provenance.scarp_version = to_display_text(*release);
  }
  if (const Value* inputs = provenance.scene.find("provenance.inputs");
      inputs && inputs->as<Value::Table>()) {
    provenance.input_digests = *inputs->as<Value::Table>();
  }
  provenance.scene.erase("provenance");
  return provenance;
}

std::vector<std::string> locate_inputs(Provenance& provenance, const fs::path& carrier) {
  std::vector<std::string> notes;
  for (const Value::Entry& input : provenance.input_digests) {
    const Value* name = provenance.scene.find(input.key);
    if (!name || name->origin.is_flag()) continue;
    const fs::path named = decode_or_refuse(input.key, *name, takes::path());
    const auto is_input = [&](const fs::path& file) {
      return access(file.c_str(), R_OK) == 0 && is_as_recorded(provenance, input.key, input.value, file);
    };
    if (is_input(named)) continue;
    const bool is_withheld =
        std::ranges::count(provenance.input_digests, input.key + std::string(withheld_suffix),
                           &Value::Entry::key) > 0;
    const auto files = namesakes_near(named, carrier, is_withheld ? withheld_folders_searched : 0);
    if (const auto found = std::ranges::find_if(files, is_input); found != files.end()) {
      notes.push_back(fmt::format("{} is {}, by its digest.", input.key, unmarked(*found).string()));
      provenance.scene.set(input.key, *found);
    } else if (is_withheld && files.size() == 1) {
      provenance.scene.set(input.key, files.front());  // It will be reported as changed.
    }
  }
  return notes;
}

std::vector<fs::path> changed_inputs(const Provenance& provenance) {
  std::vector<fs::path> changed;
  for (const auto& [key, recorded] : provenance.input_digests) {
    const Value* name = provenance.scene.find(key);
    if (!name) continue;
    const fs::path input = decode_or_refuse(key, *name, takes::path());
    if (std::error_code absent; !name->origin.is_flag() && !fs::exists(input, absent)) {
      refuse(
          fmt::format("the recipe needs {}, and no file of that name with the same content is near the "
                      "picture or the working folder. Say where it is with --set {}=FILE.",
                      typed_part(input).string(), key));
    }
    if (!is_as_recorded(provenance, key, recorded, input)) changed.push_back(input.lexically_normal());
  }
  return changed;
}

}  // namespace scarp
