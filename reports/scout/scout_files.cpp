#include "scarp/reports/scout/scout_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scarp/core/files.hpp"
#include "scarp/core/hash.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/reports/pages/templates.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view page_mark = "content=\"scarp scout\"";

/// A scene's first line, by which it is known to be unchanged.
std::string heading_for(std::string_view body) {
  std::uint64_t digest = 0;
  for (const char letter : body) digest = hash(digest, static_cast<unsigned char>(letter));
  return fmt::format("# Found by scarp scout ({:08x}).\n", static_cast<std::uint32_t>(digest));
}

bool is_as_scouted(const fs::path& scene) {
  const std::string text = read_file(scene);
  return text.starts_with(heading_for(std::string_view(text).substr(text.find('\n') + 1)));
}

bool is_numbered(const fs::path& file, std::string_view prefix, std::string_view extension) {
  const std::string stem = file.stem().string();
  return file.extension() == extension && stem.starts_with(prefix) &&
         stem.find_first_not_of("0123456789", prefix.size()) == std::string::npos;
}

bool holds_path(const Value& value) {
  const auto* list = value.as<Value::Array>();
  return value.as<fs::path>() || (list && std::ranges::any_of(*list, holds_path));
}

/// `given`, with each file's name as `resolved` has it, so that it can be written in another folder.
Value with_full_paths(const Value& given, const Value* resolved) {
  if (!resolved) return given;
  if (holds_path(*resolved)) return *resolved;
  if (const auto* table = given.as<Value::Table>()) {
    Value::Table entries = *table;
    for (auto& [key, value] : entries) value = with_full_paths(value, resolved->find(key));
    return entries;
  }
  const auto* list = given.as<Value::Array>();
  const auto* others = resolved->as<Value::Array>();
  if (!list || !others || list->size() != others->size()) return given;
  Value::Array elements;
  for (std::size_t index = 0; index < list->size(); ++index)
    elements.push_back(with_full_paths((*list)[index], &(*others)[index]));
  return elements;
}

Value card_of(const ScoutedView& view, int rank) {
  Value card;
  card.set("rank", rank + 1);
  card.set("scene", view.scene.filename().string());
  card.set("picture", view.picture.filename().string());
  card.set("score", fmt::format("{:.2f}", view.score));
  Value::Array keys;
  for (const auto& [table, entries] : *view.chosen.as<Value::Table>()) {
    for (const auto& [key, value] : *entries.as<Value::Table>())
      keys.emplace_back(fmt::format("{}.{} = {}", table, key, to_inline_toml(value)));
  }
  card.set("keys", std::move(keys));
  return card;
}

}  // namespace

void require_scout_folder(const fs::path& folder, const Scene& scene) {
  const fs::path page = folder / "index.html";
  require_writable(page);
  if (fs::exists(page) && read_file(page).find(page_mark) == std::string::npos)
    refuse(
        fmt::format("{} was not made by scouting, and would be lost; choose another folder", page.string()));
  const Value settings = write_scene(scene);
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const fs::path& file = entry.path();
    if (!is_numbered(file, "view-", ".toml") && !is_numbered(file, "preview-", ".png")) continue;
    require_writable(file);
    require_not_an_input(settings, file);
    if (file.extension() == ".toml" && !is_as_scouted(file))
      refuse(fmt::format("{} has been edited, and would be lost; rename it, or choose another folder",
                         file.string()));
  }
}

ScoutedView scouted_files(const fs::path& folder, int rank) {
  return {folder / fmt::format("view-{}.toml", rank + 1), folder / fmt::format("preview-{}.png", rank + 1)};
}

void write_scouted_scene(const Value& settings, const Scene& scene, const fs::path& file) {
  const Value resolved = write_scene(scene);
  const std::string body = to_toml(with_full_paths(settings, &resolved), fs::absolute(file).parent_path());
  write_file(file, heading_for(body) + body);
}

void write_scout_page(const std::vector<ScoutedView>& views, Size preview, std::optional<Size> given,
                      const fs::path& folder) {
  Value::Array cards;
  for (const ScoutedView& view : views) cards.push_back(card_of(view, static_cast<int>(cards.size())));
  Value fields;
  fields.set("views", std::move(cards));
  constexpr int print_side = 2400;
  if (const int longer = given ? std::max(given->width, given->height) : print_side; longer < print_side)
    fields.set("large", fmt::format("{}x{}", given->width * print_side / longer,
                                    std::max(given->height * print_side / longer, 1)));
  fields.set("width", preview.width);
  fields.set("height", preview.height);
  write_file(folder / "index.html", fill_template("scout.html", fields));
  for (auto rank = static_cast<int>(views.size()); fs::remove(scouted_files(folder, rank).scene); ++rank)
    fs::remove(scouted_files(folder, rank).picture);
}

}  // namespace scarp
