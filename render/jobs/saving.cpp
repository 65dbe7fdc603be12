#include "scarp/render/jobs/saving.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "scarp/core/drawing/output.hpp"
#include "scarp/core/files.hpp"
#include "scarp/core/geo/geotag.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/render/jobs/render_loop.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

struct LayerFile {
  bool Aovs::*is_wanted;
  Image Film::*image;
  const char* extension;

  fs::path beside(fs::path picture) const { return picture.replace_extension(extension); }
};

constexpr std::array<LayerFile, 3> layer_files = {{{&Aovs::depth, &Film::depth, ".depth.exr"},
                                                   {&Aovs::normal, &Film::normal, ".normal.exr"},
                                                   {&Aovs::albedo, &Film::albedo, ".albedo.exr"}}};

std::vector<fs::path> files_of(Aovs layers, const fs::path& picture) {
  std::vector<fs::path> files = {picture};
  for (const LayerFile& layer : layer_files) {
    if (layers.*layer.is_wanted) files.push_back(layer.beside(picture));
  }
  return files;
}

void write_pixels(const Film& film, const FilmPlan& plan, const fs::path& file, const ImageOptions& options) {
  const ImageFormat format = image_format(file);
  const Image picture = format == ImageFormat::exr ? undeveloped(film, plan) : develop(film, plan);
  if (format == ImageFormat::tiff && film.georeference) {
    write_geotagged(file, *film.georeference,
                    [&](const fs::path& tiff) { write_image(tiff, picture, options); });
  } else {
    write_image(file, picture, options);
  }
}

void require_opaque(const Background& background, const fs::path& file) {
  if (background.kind != Background::Kind::transparent) return;
  refuse(
      fmt::format("cannot write {} with image.background = \"transparent\": the format has no alpha "
                  "channel. Write .png or .webp, or choose a colour.",
                  file.string()));
}

void require_savable(Size size, const FilmPlan& plan, const Value& settings, const fs::path& file) {
  require_image_fits(file, size);
  if (extension_of(file) == ".jpg" || extension_of(file) == ".jpeg") require_opaque(plan.background, file);
  for (const fs::path& output : files_of(plan.layers, file)) {
    require_writable(output);
    require_not_an_input(settings, output);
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

void require_opaque(const Scene& scene, const fs::path& file) {
  require_opaque(scene.image.background, file);
}

void require_savable(const Scene& scene, const fs::path& file) {
  require_savable(picture_size(scene), film_plan(scene), write_scene(scene), file);
}

bool is_saved(const Scene& scene, const fs::path& file) {
  const auto digest_of = [](Scene asked) {
    asked.camera.used.reset();
    return settings_digest(write_scene(asked));
  };
  const std::string wanted = digest_of(scene);
  const Value settings = write_scene(scene);
  return std::ranges::all_of(files_of(scene.image.layers, file), [&](const fs::path& output) {
    try {
      Provenance provenance = read_provenance(output);
      // A recipe may leave out an input's folders.
      for (const auto& input : provenance.input_digests) {
        if (const Value* path = settings.find(input.key)) provenance.scene.set(input.key, *path);
      }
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
  require_not_an_input(write_scene(scene), file);  // The film may be of another terrain.
  save(film, film_plan(film, scene), recipe_of(film, scene), file);
}

void save(const Film& film, const FilmPlan& plan, const Value& recipe, const fs::path& file) {
  require_savable(film.radiance.size(), plan, recipe, file);
  const bool is_deep = *recipe.find("image.bits") == Value(16);
  const ImageOptions options{.depth = is_deep ? BitDepth::sixteen : BitDepth::eight,
                             .dpi = plan.dpi,
                             .description = provenance_text(recipe, file)};
  if (is_vector_name(file)) {
    write_vectors(file, printed_figure(film, plan), options.description);
  } else {
    write_pixels(film, plan, file, options);
  }
  for (const LayerFile& layer : layer_files) {
    if (!(film.*layer.image).empty()) write_image(layer.beside(file), film.*layer.image, options);
  }
}

}  // namespace scarp
