#include "scarp/reports/plate/plate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <memory>

#include "scarp/core/drawing/output.hpp"
#include "scarp/core/drawing/type.hpp"
#include "scarp/core/files.hpp"
#include "scarp/core/limits.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/render/film/develop.hpp"
#include "scarp/render/jobs/render_loop.hpp"
#include "scarp/render/marks/mark.hpp"
#include "scarp/render/render.hpp"
#include "scarp/reports/build/figures.hpp"
#include "scarp/reports/build/placing.hpp"
#include "scarp/reports/build/tasks.hpp"
#include "scarp/reports/lesson.hpp"
#include "scarp/reports/plate/plate_layout.hpp"
#include "scarp/reports/plate/plate_recipe.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

constexpr double min_panel_width = 8;

Codec<double> printed_width() {
  return {{"a length from 20mm to 2000mm, in mm, cm or in"},
          [](const Value& value) -> std::optional<double> {
            std::string text = value.as<std::string>() ? *value.as<std::string>() : "";
            std::erase(text, ' ');
            double length = 0;
            const std::string_view unit = std::from_chars(text.data(), text.data() + text.size(), length).ptr;
            length *= unit == "mm" ? 1 : unit == "cm" ? 10 : unit == "in" ? millimetres_per_inch : 0;
            return length >= 20 && length <= 2000 ? std::optional(length) : std::nullopt;
          },
          [](double millimetres) { return Value(fmt::format("{}mm", millimetres)); }};
}

/// A gallery keeps a lesson's drapes in its folder. A plate keeps them beside itself, where its recipe finds
/// them.
void write_own_drapes(FigureGrid& grid, const Content& content, const fs::path& plate) {
  bool is_draped = false;
  for (Figure& figure : grid.figures) {
    auto* scene = std::get_if<Value>(&figure.source);
    const DataFile* drape = scene ? own_drape(*scene, content) : nullptr;
    if (!drape) continue;
    const fs::path file = plate.parent_path() / (plate.stem().string() + "-" + drape->name);
    write_file(file, drape->bytes);
    use_own_drape(*scene, file);
    is_draped = true;
  }
  // The plate draws a drape's colour bar itself.
  if (is_draped)
    std::erase_if(grid.figures, [](const Figure& figure) { return figure.role == FigureRole::key; });
}

FigureGrid chosen_grid(const Section& section, int figure, Quality quality, const fs::path& plate,
                       const Progress& progress) {
  Content content =
      section.lesson ? section.lesson->make(quality, progress, section.lesson_parameters) : section.content;
  int count = 0;
  for (Block& block : content) {
    auto* grid = std::get_if<FigureGrid>(&block);
    if (!grid || ++count != figure) continue;
    write_own_drapes(*grid, content, plate);
    return *grid;
  }
  refuse(fmt::format("the section '{}' has no figure {}; it has {}", section.name, figure, count));
}

void require_plate_name(const fs::path& file) {
  const std::string extension = extension_of(file);
  if (is_vector_name(file) || extension == ".png" || extension == ".tif" || extension == ".tiff") return;
  refuse(fmt::format("cannot write {}: a plate's name ends in .pdf, .svg, .png or .tif", file.string()));
}

Scene panel_scene(Value settings, int width, double dpi, Quality quality) {
  const Size usual = picture_size(read_scene(settings, quality));
  const long height = std::max(1L, std::lround(1.0 * width * usual.height / usual.width));
  settings.set("image.size", fmt::format("{}x{}", width, height));
  settings.set("image.dpi", dpi);
  if (!settings.find("legend.colours")) settings.set("legend.colours", true);
  return figure_scene(std::move(settings), quality, Detail::full);
}

/// The plate draws the colour bars itself, since panels may share one, and all its text is of one kind.
Scene as_panel(Scene scene, const Terrain& terrain, const PlateSettings& settings) {
  scene.legend.colours = false;
  // Surveyed ground gets a scale bar. In perspective that must lie in the picture.
  const bool is_block =
      view_entry(scene.view.kind).traits.viewing == Viewing::oblique && scene.view.base != Base::landscape;
  if (is_block && !scene.camera.orthographic && terrain.cell_size && terrain.domain == Domain::plane)
    scene.legend.scale = true;
  if (!scene.legend.font_size) scene.legend.font_size = settings.font_size;
  if (scene.legend.font == default_font) scene.legend.font = settings.font;
  return scene;
}

PlatePanel panel_of(const Film& film, const Scene& scene) {
  const Annotations& marks = *film.annotations;
  PlatePanel panel{.sketch = std::make_shared<Sketch>(printed_figure(film, film_plan(film, scene))),
                   .note = marks.exaggeration};
  if (scene.legend.colours) panel.colour_bars = marks.colour_bars;
  if (marks.scale && marks.scale->unit == GroundUnit::metres && !scene.legend.scale)
    panel.scale = marks.scale;
  return panel;
}

PlatePanel panel_of(const Figure& figure) {
  if (const auto* image = std::get_if<Image>(&figure.source)) {
    Sketch sketch{1.0 * image->width(), 1.0 * image->height()};
    sketch.picture(sketch.page(), *image);
    return {std::make_shared<Sketch>(std::move(sketch))};
  }
  const auto* drawing = std::get_if<Drawing>(&figure.source);
  if (!drawing || !drawing->sketch) refuse("it is a finished file, which a plate cannot hold");
  return {drawing->sketch};
}

void save_plate(Sketch sheet, const fs::path& file, double dpi, const std::string& recipe) {
  if (is_vector_name(file)) return write_vectors(file, sheet, recipe);
  const double pixel = millimetres_per_inch / dpi;
  const Size size{static_cast<int>(std::lround(sheet.width / pixel)),
                  static_cast<int>(std::lround(sheet.height / pixel))};
  require_memory(static_cast<double>(size.area()) * sizeof(Rgba),
                 fmt::format("a {}×{} plate", size.width, size.height));
  sheet.width = size.width * pixel;
  Image image(size, {1, 1, 1});
  paint(sheet, image);
  write_image(file, image, {.dpi = dpi, .description = recipe});
}

}  // namespace

void PlateSettings::declare(Parameters& p) {
  p.add("width", width, printed_width(), "The printed width.");
  p.add("dpi", dpi, takes::number(10, 2400, Unit::per_inch), "The resolution of its pictures.");
  p.add("font-size", font_size, takes::number(4, 72), "The size of its text, in points.");
  p.add("font", font, takes::text(), "An installed font family for its text.");
  p.add("figure", figure, takes::whole(1, 100), "Which of a lesson's figures, where it has several.");
}

const Section& find_section(const Study& study, const std::string& name) {
  std::vector<std::string> names;
  const Section* last = nullptr;
  for (const Section& section : study.sections) {
    if (!section.lesson && section.content.empty()) continue;
    if (section.name == name || section.title == name) return section;
    names.push_back(section.name);
    last = &section;
  }
  if (!last) refuse("the study has no section with figures");
  if (!name.empty()) refuse(unknown_name("section", name, names));
  if (names.size() > 1) refuse("the study has several sections; choose " + list_alternatives(names));
  return *last;
}

std::vector<std::string> write_plate(const Section& section, const fs::path& file,
                                     const PlateSettings& settings, Quality quality,
                                     const Progress& progress) {
  require_plate_name(file);
  require_writable(file);
  require_font(settings.font, "--font");
  FigureGrid grid = chosen_grid(section, settings.figure, quality, file, progress);
  const int pixels = panel_pixels(grid, settings);
  if (pixels * millimetres_per_inch / settings.dpi < min_panel_width) {
    refuse(fmt::format("{} columns leave panels under {} mm wide; widen the plate", grid.columns,
                       min_panel_width));
  }
  if (!is_vector_name(file) && settings.width / millimetres_per_inch * settings.dpi > max_image_side) {
    refuse(fmt::format("a plate of pixels is at most {} across; lower its dpi", max_image_side));
  }

  // Every scene, and the plate's own text, is checked before any panel is rendered.
  std::vector<std::optional<Scene>> scenes;
  for (const Figure& figure : grid.figures) {
    const auto* given = std::get_if<Value>(&figure.source);
    const auto& scene = scenes.emplace_back(
        given ? std::optional(panel_scene(*given, pixels, settings.dpi, quality)) : std::nullopt);
    if (scene) require_not_an_input(write_scene(*scene), file);
  }
  std::vector<PlatePanel> panels(grid.figures.size(), {std::make_shared<Sketch>(Sketch{1, 1})});
  require_letters(draw_plate(section.title, grid, panels, settings), "--font");

  std::vector<std::vector<std::string>> notes(panels.size());
  const auto make_panel = [&](std::size_t i, const Progress& rendering) {
    Figure& figure = grid.figures[i];
    if (const std::optional<Scene>& scene = scenes[i]) {
      const auto note = [&](const std::string& text) {
        notes[i].push_back(fmt::format("{}: {}", figure.title, text));
      };
      const RenderOptions options{.progress = rendering, .note = note};
      Terrain terrain = terrain_for(*scene, {.note = note});
      const Scene panel = as_panel(*scene, terrain, settings);
      const Film film = render(plan_once(panel, std::move(terrain)), options);
      panels[i] = panel_of(film, *scene);
      figure.source = recipe_of(film, *scene);
    } else {
      panels[i] = panel_of(figure);
    }
  };
  std::vector<Task> tasks;
  std::string failures;
  for (std::size_t i = 0; i < panels.size(); ++i) {
    const std::optional<Scene>& scene = scenes[i];
    tasks.push_back({.runs_alone = scene && is_huge(*scene),
                     .run = [&, i](const Progress& rendering) { make_panel(i, rendering); },
                     .on_failure =
                         [&, i](const std::string& cause) {
                           failures += fmt::format("\n{}: {}", grid.figures[i].title, cause);
                         }});
  }
  run_tasks("Rendering panels", tasks, progress);
  if (!failures.empty()) fail(failures.substr(1));

  save_plate(draw_plate(section.title, grid, panels, settings), file, settings.dpi,
             provenance_text(write_plate_recipe({section, settings, quality}, grid), file));
  std::vector<std::string> all_notes;
  for (const auto& some : notes) all_notes.insert(all_notes.end(), some.begin(), some.end());
  return all_notes;
}

}  // namespace scarp
