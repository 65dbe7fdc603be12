#include "scarp/reports/plate/plate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <charconv>
#include <cmath>
#include <memory>

#include "scarp/core/drawing/artwork.hpp"
#include "scarp/core/drawing/type.hpp"
#include "scarp/core/files.hpp"
#include "scarp/core/limits.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/render/film/develop.hpp"
#include "scarp/render/jobs/render_loop.hpp"
#include "scarp/render/marks/mark.hpp"
#include "scarp/render/marks/page.hpp"
#include "scarp/render/render.hpp"
#include "scarp/render/views/profile.hpp"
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
constexpr double tallest_pdf = 200 * millimetres_per_inch;
constexpr std::size_t most_kept_samples = 32'000'000;  // Of the terrains that wait, planned, to be rendered.
constexpr double unnoticed_scaling = 0.1;

Codec<double> printed_length() {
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
  const std::vector<FigureGrid*> grids = grids_of(content);
  if (figure < 1 || figure > std::ssize(grids))
    refuse(fmt::format("the section '{}' has no figure {}; it has {}", section.name, figure, grids.size()));
  write_own_drapes(*grids[figure - 1], content, plate);
  return *grids[figure - 1];
}

void require_plate_name(const fs::path& file) {
  const std::string extension = extension_of(file);
  if (is_vector_name(file) || extension == ".png" || extension == ".tif" || extension == ".tiff") return;
  refuse(fmt::format("cannot write {}: a plate's name ends in .pdf, .svg, .png or .tif", file.string()));
}

Scene panel_scene(Value settings, int width, double dpi, Quality quality) {
  const Scene given = read_scene(settings, quality);
  Size usual = picture_size(given);
  if (is_profile(given) && !settings.find("image.size")) {
    // Its axes take the same room at any width.
    settings.set("image.size", fmt::format("{}mm", width * millimetres_per_inch / dpi));
    usual = picture_size(read_scene(settings, quality));
  }
  const long height = std::max(1L, std::lround(1.0 * width * usual.height / usual.width));
  settings.set("image.size", fmt::format("{}x{}", width, height));
  settings.set("image.dpi", dpi);
  if (!settings.find("legend.colours")) settings.set("legend.colours", true);
  return figure_scene(std::move(settings), quality, Detail::full);
}

/// The plate draws those that go below, since panels may share one.
bool has_bars_below(const LegendSettings& legend) {
  return legend.colours && legend.colours_corner == LegendSettings().colours_corner;
}

/// All of a plate's text is of one kind.
Scene as_panel(Scene scene, const Terrain& terrain, const PlateSettings& settings) {
  if (has_bars_below(scene.legend)) scene.legend.colours = false;
  // Surveyed ground gets a scale bar. In perspective that must lie in the picture.
  const bool is_block =
      view_entry(scene.view.kind).traits.viewing == Viewing::oblique && scene.view.base != Base::landscape;
  if (is_block && !scene.camera.orthographic && terrain.cell_size && terrain.domain == Domain::plane)
    scene.legend.scale = true;
  if (!scene.legend.font_size) scene.legend.font_size = settings.font_size;
  if (scene.legend.font == default_font) scene.legend.font = settings.font;
  return scene;
}

PlatePanel panel_of(Sketch figure, const Annotations& marks, const Scene& scene) {
  PlatePanel panel{.sketch = std::make_shared<Sketch>(std::move(figure)), .note = marks.exaggeration};
  if (has_bars_below(scene.legend)) panel.colour_bars = marks.colour_bars;
  if (marks.scale && marks.scale->unit == GroundUnit::metres && !scene.legend.scale)
    panel.scale = marks.scale;
  return panel;
}

PlatePanel panel_of(const Image& image) {
  Sketch sketch{1.0 * image.width(), 1.0 * image.height()};
  sketch.picture(sketch.page(), image);
  return {std::make_shared<Sketch>(std::move(sketch))};
}

/// Every panel is planned, and the whole laid out, before any is rendered.
class PlateMaker {
 public:
  PlateMaker(std::string title, FigureGrid& grid, const PlateSettings& settings, Quality quality,
             fs::path file)
      : title_(std::move(title)),
        grid_(grid),
        settings_(settings),
        file_(std::move(file)),
        work_(grid.figures.size()),
        panels_(grid.figures.size()) {
    for (std::size_t i = 0; i < work_.size(); ++i) {
      const Figure& figure = grid.figures[i];
      Work& work = work_[i];
      work.pixels = panel_pixels(grid, settings, figure.span);
      if (millimetres(work.pixels) < min_panel_width) {
        refuse(fmt::format(
            "{} columns leave panels under {} mm wide; raise --width, or lower the section's columns",
            grid.columns, min_panel_width));
      }
      if (const auto* given = std::get_if<Value>(&figure.source)) {
        work.scene = panel_scene(*given, work.pixels, settings.dpi, quality);
        require_not_an_input(write_scene(*work.scene), file_);
        const Size size = picture_size(*work.scene);
        panels_[i] = {std::make_shared<Sketch>(Sketch{1.0 * size.width, 1.0 * size.height})};
      } else {
        panels_[i] = ready_panel(figure, work);
      }
    }
  }

  Plate make(const Progress& progress) {
    require_letters(laid_out().sketch, "--font");
    if (const std::string failures = for_each_scene("Planning panels", progress, &PlateMaker::plan);
        !failures.empty())
      refuse(failures);
    laid_out();
    if (const std::string failures = for_each_scene("Rendering panels", progress, &PlateMaker::render);
        !failures.empty())
      fail(failures);
    return draw_plate(title_, grid_, panels_, settings_);
  }

  std::vector<std::string> notes() const {
    std::vector<std::string> all;
    for (std::size_t i = 0; i < work_.size(); ++i) {
      for (const std::string& note : work_[i].notes) all.push_back(grid_.figures[i].title + ": " + note);
    }
    return all;
  }

 private:
  struct Work {
    int pixels = 0;  ///< Across.
    std::optional<Scene> scene;
    std::optional<RenderPlan> plan;
    std::vector<std::string> notes;
  };

  double millimetres(int pixels) const { return pixels * millimetres_per_inch / settings_.dpi; }

  PlatePanel ready_panel(const Figure& figure, Work& work) const {
    if (const auto* image = std::get_if<Image>(&figure.source)) return panel_of(*image);
    if (const auto* drawing = std::get_if<Drawing>(&figure.source); drawing && drawing->sketch)
      return {drawing->sketch};
    const auto* imported = std::get_if<ImportedPicture>(&figure.source);
    if (!imported) refuse(figure.title + ": it is a finished file, which a plate cannot hold");
    require_spared({imported->file}, file_);
    if (!is_vector_name(imported->file)) return panel_of(read_image(imported->file));
    const auto artwork = std::make_shared<const Artwork>(imported->file);
    const PageBox& page = artwork->page();
    if (const double scale = millimetres(work.pixels) / page.width();
        std::abs(scale - 1) > unnoticed_scaling) {
      work.notes.push_back(fmt::format(
          "It is set at {:.0f}% of its size. Make it {:.1f} mm wide to keep the size of its text.",
          100 * scale, millimetres(work.pixels)));
    }
    if (is_vector_name(file_))
      return {.sketch = std::make_shared<Sketch>(Sketch{page.width(), page.height()}), .artwork = artwork};
    const Size size{work.pixels, static_cast<int>(std::ceil(work.pixels * page.height() / page.width()))};
    require_image_fits(file_, size);
    return panel_of(artwork->pixels(size));
  }

  /// Refuses a plate that is too tall.
  Plate laid_out() const {
    Plate plate = draw_plate(title_, grid_, panels_, settings_);
    const double most =
        std::min(settings_.max_height.value_or(HUGE_VAL),
                 is_vector_name(file_) ? (extension_of(file_) == ".pdf" ? tallest_pdf : HUGE_VAL)
                                       : millimetres(max_image_side));
    if (plate.sketch.height > most) {
      refuse(
          fmt::format("the plate would be at least {:.1f} mm tall, and may be {:.5g}; raise the section's "
                      "columns, give its "
                      "panels a flatter image.size, or lower --width",
                      plate.sketch.height, most));
    }
    return plate;
  }

  RenderPlan plan_of(Work& work) const {
    work.notes.clear();
    Terrain terrain =
        terrain_for(*work.scene, {.note = [&](const std::string& note) { work.notes.push_back(note); }});
    const Scene panel = as_panel(*work.scene, terrain, settings_);
    return plan_once(panel, std::move(terrain));
  }

  void plan(std::size_t index, const Progress& /*progress*/) {
    Work& work = work_[index];
    RenderPlan plan = plan_of(work);
    // Only its marks tell which bars go under a panel, and whether a plot has room.
    if (settings_.max_height || is_profile(*work.scene)) {
      const Annotations marks = draw_marks(plan.marks, plan.world, *plan.kind.make(plan.view, plan.world));
      panels_[index] = panel_of(*panels_[index].sketch, marks, *work.scene);
    }
    const std::size_t kept = kept_samples_ += plan.world.terrain->heights.size().area();
    if (kept <= most_kept_samples) work.plan.emplace(std::move(plan));
  }

  void render(std::size_t index, const Progress& progress) {
    Work& work = work_[index];
    if (!work.plan) work.plan.emplace(plan_of(work));
    const Film film = scarp::render(*work.plan, {.progress = progress, .note = [&](const std::string& note) {
                                                   work.notes.push_back(note);
                                                 }});
    work.plan.reset();
    panels_[index] =
        panel_of(printed_figure(film, film_plan(film, *work.scene)), *film.annotations, *work.scene);
    grid_.figures[index].source = recipe_of(film, *work.scene);
  }

  /// Returns a line for each that failed.
  std::string for_each_scene(const std::string& doing, const Progress& progress,
                             void (PlateMaker::*step)(std::size_t, const Progress&)) {
    std::vector<Task> tasks;
    std::string failures;
    std::atomic<bool> is_cramped = false;
    for (std::size_t i = 0; i < work_.size(); ++i) {
      if (!work_[i].scene) continue;
      tasks.push_back({.runs_alone = is_huge(*work_[i].scene),
                       .run =
                           [this, step, i, &is_cramped](const Progress& own) {
                             try {
                               (this->*step)(i, own);
                             } catch (const TooLittleRoom&) {
                               is_cramped = true;
                               throw;
                             }
                           },
                       .on_failure =
                           [this, i, &failures](const std::string& cause) {
                             failures += fmt::format("{}{}: {}", failures.empty() ? "" : "\n",
                                                     grid_.figures[i].title, cause);
                           }});
    }
    run_tasks(doing, tasks, progress);
    if (is_cramped)
      failures +=
          "\nIn a plate, image.size gives only a panel's shape. Raise --width, lower --font-size, or widen "
          "the panel by its span or the section's columns.";
    return failures;
  }

  std::string title_;
  FigureGrid& grid_;
  const PlateSettings& settings_;
  fs::path file_;
  std::vector<Work> work_;
  std::vector<PlatePanel> panels_;  ///< Until one is rendered, it is blank, with the right shape.
  std::atomic<std::size_t> kept_samples_ = 0;
};

void save_plate(Plate plate, const fs::path& file, double dpi, const std::string& recipe) {
  Sketch& sheet = plate.sketch;
  if (is_vector_name(file)) return write_vectors(file, sheet, recipe, plate.artworks);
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
  p.add("width", width, printed_length(), "The printed width.");
  p.add("max-height", max_height, printed_length(),
        "Refuses a plate that would be taller, before it renders.");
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
  if (!is_vector_name(file) && settings.width / millimetres_per_inch * settings.dpi > max_image_side) {
    refuse(fmt::format("a plate of pixels is at most {} across; lower --dpi", max_image_side));
  }
  PlateMaker maker(section.title, grid, settings, quality, file);
  Plate plate = maker.make(progress);
  save_plate(std::move(plate), file, settings.dpi,
             provenance_text(write_plate_recipe({section, settings, quality}, grid), file));
  return maker.notes();
}

}  // namespace scarp
