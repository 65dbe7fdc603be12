#include "scarp/reports/plate/plate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "scarp/core/files.hpp"
#include "scarp/render/render.hpp"
#include "scarp/reports/build/figures.hpp"
#include "scarp/reports/build/tasks.hpp"
#include "scarp/reports/plate/plate_layout.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

constexpr double millimetres_per_inch = 25.4;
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

FigureGrid chosen_grid(const Section& section, int figure, Quality quality, const Progress& progress) {
  int count = 0;
  for (const Block& block : section.lesson ? section.lesson->make(quality, progress) : section.content) {
    if (const auto* grid = std::get_if<FigureGrid>(&block); grid && ++count == figure) return *grid;
  }
  refuse(fmt::format("the section '{}' has no figure {}; it has {}", section.name, figure, count));
}

/// The bytes that `write` puts in a PNG file, which is kept for a moment beside `neighbour`.
std::string png_bytes(const fs::path& neighbour, std::size_t index,
                      const std::function<void(const fs::path&)>& write) {
  const fs::path file = fmt::format("{}.{}.png", neighbour.string(), index);
  try {
    write(file);
  } catch (const Error& error) {
    // The reader knows nothing of this file.
    const std::string opening = "cannot write " + file.string() + ": ";
    const std::string message = error.what();
    fail(message.starts_with(opening) ? message.substr(opening.size()) : message);
  }
  std::string bytes = read_file(file);
  fs::remove(file);
  return bytes;
}

Scene panel_scene(Value settings, int width, double dpi, Quality quality) {
  const Size usual = picture_size(read_scene(settings, quality));
  const long height = std::max(1L, std::lround(1.0 * width * usual.height / usual.width));
  settings.set("image.size", fmt::format("{}x{}", width, height));
  settings.set("image.dpi", dpi);
  return figure_scene(std::move(settings), quality, Detail::full);
}

}  // namespace

void PlateSettings::declare(Parameters& p) {
  p.add("width", width, printed_width(), "The printed width.");
  p.add("dpi", dpi, takes::number(10, 2400, Unit::per_inch), "The resolution of its pictures.");
  p.add("font-size", font_size, takes::number(4, 72), "The size of its text, in points.");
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

void write_plate(const Section& section, const fs::path& file, const PlateSettings& settings, Quality quality,
                 const Progress& progress) {
  if (extension_of(file) != ".svg")
    refuse("a plate is an SVG file, so its name must end in .svg, unlike " + file.string());
  require_writable(file);
  const FigureGrid grid = chosen_grid(section, settings.figure, quality, progress);
  const double width = panel_width(grid, settings);
  if (width < min_panel_width) {
    refuse(fmt::format("{} columns leave panels under {} mm wide; widen the plate", grid.columns,
                       min_panel_width));
  }
  const int pixels = static_cast<int>(std::lround(width / millimetres_per_inch * settings.dpi));
  // Every scene is checked before any is rendered.
  std::vector<std::optional<Scene>> scenes;
  for (const Figure& figure : grid.figures) {
    const auto* given = std::get_if<Value>(&figure.source);
    scenes.push_back(given ? std::optional(panel_scene(*given, pixels, settings.dpi, quality))
                           : std::nullopt);
  }

  std::vector<PlatePanel> panels(grid.figures.size());
  const auto make_panel = [&](std::size_t i, const fs::path& temporary, const Progress& rendering) {
    PlatePanel& panel = panels[i];
    if (const std::optional<Scene>& scene = scenes[i]) {
      Terrain terrain = scene->terrain.generate();
      panel = {.size = picture_size(*scene), .legend = legend(*scene, terrain)};
      const Film film = render(*scene, std::move(terrain), {.progress = rendering});
      panel.png = png_bytes(temporary, i, [&](const fs::path& png) { save(film, *scene, png); });
    } else if (const auto* image = std::get_if<Image>(&grid.figures[i].source)) {
      panel = {image->size(),
               png_bytes(temporary, i, [&](const fs::path& png) { write_image(png, *image); })};
    } else {
      const auto& drawing = std::get<Drawing>(grid.figures[i].source);
      panel = {.size = drawing.size, .drawing = drawing.svg};
    }
  };
  write_atomically(file, [&](const fs::path& temporary) {
    std::vector<Task> tasks;
    std::string failures;
    for (std::size_t i = 0; i < panels.size(); ++i) {
      const std::optional<Scene>& scene = scenes[i];
      tasks.push_back({.runs_alone = scene && is_huge(*scene),
                       .run = [&, i](const Progress& rendering) { make_panel(i, temporary, rendering); },
                       .on_failure =
                           [&, i](const std::string& cause) {
                             failures += fmt::format("\n{}: {}", grid.figures[i].title, cause);
                           }});
    }
    run_tasks("Rendering panels", tasks, progress);
    if (!failures.empty()) fail(failures.substr(1));
    write_file(temporary, draw_plate(section.title, grid, panels, settings));
  });
}

}  // namespace scarp
