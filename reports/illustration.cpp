#include "scarp/reports/illustration.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "scarp/core/drawing/output.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/reports/build/figures.hpp"
#include "scarp/reports/build/thumbnails.hpp"
#include "scarp/reports/embedded.hpp"
#include "scarp/reports/plate/plate_recipe.hpp"
#include "scarp/reports/study/captions.hpp"
#include "scarp/reports/study/study_keys.hpp"

namespace scarp {

Illustration::Illustration(const Value& document, const IllustrationOptions& options)
    : quality_(options.quality) {
  const bool is_study = document.find("section") != nullptr;
  if (!is_study && (!options.section.empty() || options.plate != Value()))
    refuse("the options section and plate are for a study, and this is a scene");
  const Value resolved = is_study ? take_study(document, options) : take_scene(document);
  std::ranges::copy(input_files(resolved), std::back_inserter(inputs_));
  key_ = digest(fmt::format("{} {} {}", settings_digest(resolved), renderer_fingerprint(),
                            is_study ? lessons_fingerprint() : ""));
}

Value Illustration::take_scene(const Value& document) {
  scene_ = figure_scene(document, quality_, Detail::full);
  idle_keys_ = scarp::idle_keys(document, read_scene(document, quality_));
  std::vector<Variant> alone = {{.figure = {.source = document}, .resolved = write_scene(*scene_)}};
  write_captions(alone);
  alt_ = alone.front().figure.alt;
  return alone.front().resolved;
}

Value Illustration::take_study(const Value& document, const IllustrationOptions& options) {
  const Study study = study_of(document);
  inputs_ = study.files;
  idle_keys_ = study.notes;
  section_ = find_section(study, options.section);
  parameters_of(plate_).read(options.plate, "plate");
  alt_ = section_.title;
  FigureGrid grid = section_.lesson ? FigureGrid() : std::get<FigureGrid>(section_.content.front());
  // A plate has defaults of its own for what a panel leaves unsaid, so what is said counts too.
  Value::Array given_keys;
  for (std::size_t panel = 0; Figure & figure : grid.figures) {
    alt_ += fmt::format("{}({}) {}", alt_.empty() ? "" : " ", panel_letter(panel++), figure.alt);
    auto* scene = std::get_if<Value>(&figure.source);
    if (!scene) continue;
    for (const Value::Entry& setting : leaves(*scene)) given_keys.emplace_back(setting.key);
    *scene = write_scene(figure_scene(*scene, quality_, Detail::full));
  }
  Value resolved = write_plate_recipe({section_, plate_, quality_}, grid);
  resolved.set("given", std::move(given_keys));
  return resolved;
}

Size Illustration::write(const std::filesystem::path& file, const RenderOptions& options) const {
  if (scene_) {
    save(render(*scene_, options), *scene_, file);
  } else {
    for (const std::string& note : write_plate(section_, file, plate_, quality_, options.progress)) {
      if (options.note) options.note(note);
    }
  }
  if (is_vector_name(file)) return {};
  const Image picture = read_image(file);
  for (const Output& copy : thumbnail_outputs(file, picture)) copy.write(copy.file);
  return picture.size();
}

}  // namespace scarp
