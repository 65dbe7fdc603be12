#include "scarp/render/film/saving.hpp"

#include <algorithm>
#include <array>

#include "scarp/core/drawing/output.hpp"
#include "scarp/core/files.hpp"
#include "scarp/core/geo/geotag.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/render/film/develop.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

struct LayerFile {
  bool Layers::*is_wanted;
  Image Film::*image;
  const char* extension;

  fs::path beside(fs::path picture) const { return picture.replace_extension(extension); }
};

constexpr std::array<LayerFile, 3> layer_files = {{{&Layers::depth, &Film::depth, ".depth.exr"},
                                                   {&Layers::normal, &Film::normal, ".normal.exr"},
                                                   {&Layers::albedo, &Film::albedo, ".albedo.exr"}}};

std::vector<fs::path> files_of(const Scene& scene, const fs::path& picture) {
  std::vector<fs::path> files = {picture};
  for (const LayerFile& layer : layer_files) {
    if (scene.image.layers.*layer.is_wanted) files.push_back(layer.beside(picture));
  }
  return files;
}

void write_pixels(const Film& film, const Scene& scene, const fs::path& file, const ImageOptions& options) {
  const ImageFormat format = image_format(file);
  const Image picture = format == ImageFormat::exr ? undeveloped(film, scene) : develop(film, scene);
  if (format == ImageFormat::tiff && film.georeference) {
    write_atomically(file, [&](const fs::path& temporary) {
      write_image(temporary, picture, options);
      geotag(temporary, *film.georeference);
    });
  } else {
    write_image(file, picture, options);
  }
}

}  // namespace

void require_picture_name(const fs::path& file) {
  try {
    if (!is_vector_name(file)) image_format(file);
  } catch (const Error& error) {
    refuse(std::string(error.what()) + ", or in .pdf or .svg");
  }
}

void require_savable(const Scene& scene, const fs::path& file) {
  require_image_fits(file, picture_size(scene));
  const Value settings = write_scene(scene);
  for (const fs::path& output : files_of(scene, file)) {
    require_writable(output);
    require_not_an_input(settings, output);
  }
}

bool is_saved(const Scene& scene, const fs::path& file) {
  const auto digest_of = [](Scene asked) {
    asked.camera.used.reset();
    return settings_digest(write_scene(asked));
  };
  const std::string wanted = digest_of(scene);
  return std::ranges::all_of(files_of(scene, file), [&](const fs::path& output) {
    try {
      const Provenance provenance = read_provenance(output);
      return provenance.scarp_version == version() && changed_inputs(provenance).empty() &&
             digest_of(read_scene(provenance.scene)) == wanted &&
             (is_vector_name(output) || !read_image(output).empty());
    } catch (const Error&) {
      return false;
    }
  });
}

Value recipe_of(const Film& film, const Scene& scene) {
  Scene settled = with_settings(scene, film.found);
  settled.camera.used = film.camera;
  Value recipe = write_scene(settled);
  if (film.terrain) recipe.set("terrain", *film.terrain);
  return recipe;
}

void save(const Film& film, const Scene& scene, const fs::path& file) {
  require_savable(scene, file);
  const ImageOptions options{.depth = scene.image.bits == 16 ? BitDepth::sixteen : BitDepth::eight,
                             .dpi = scene.image.dpi,
                             .description = provenance_text(recipe_of(film, scene), file)};
  if (is_vector_name(file)) {
    write_vectors(file, printed_figure(film, scene), options.description);
  } else {
    write_pixels(film, scene, file, options);
  }
  for (const LayerFile& layer : layer_files) {
    if (!(film.*layer.image).empty()) write_image(layer.beside(file), film.*layer.image, options);
  }
}

}  // namespace scarp
