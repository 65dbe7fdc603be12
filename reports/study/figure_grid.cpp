#include "scarp/reports/study/figure_grid.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "scarp/core/parallel.hpp"

namespace scarp {
namespace {

/// Puts an author's own labels in place of those made from the settings.
void reword(std::vector<std::string>& labels, const std::vector<std::string>& own, std::size_t needed,
            const Value& section, const char* key) {
  const std::string at = section.find(key)->origin.prefix();
  if (needed == 0)
    refuse(at + key +
           " needs figures that vary in two ways, or listed ones that fill each row of `columns`; otherwise "
           "give each a title");
  if (own.size() != needed)
    refuse(fmt::format("{}{} has {} label{}, and needs {}", at, key, own.size(), own.size() == 1 ? "" : "s",
                       needed));
  labels = own;
}

int usual_columns(std::size_t figures) {
  if (figures == 4) return 2;
  if (figures <= 3) return static_cast<int>(figures);
  return figures % 3 != 0 && figures % 4 == 0 ? 4 : 3;
}

/// The fewest columns that leave no gap, or else those of the widest figure.
void fit_columns_to_spans(FigureGrid& grid, int widest) {
  const int cells = std::transform_reduce(grid.figures.begin(), grid.figures.end(), 0, std::plus(),
                                          std::mem_fn(&Figure::span));
  for (grid.columns = widest; grid.columns <= 2 * widest; ++grid.columns) {
    if ((positions_in(grid).back().row + 1) * grid.columns == cells) return;
  }
  grid.columns = widest;
}

/// None unless every figure has one.
std::vector<std::string> titles_of(const std::vector<Variant>& listed) {
  std::vector<std::string> titles;
  for (const Variant& variant : listed) {
    if (variant.figure.title.empty()) return {};
    titles.push_back(variant.figure.title);
  }
  return titles;
}

std::vector<Variant> varied(const std::vector<Variant>& variants, const VariedKey& axis) {
  std::vector<Variant> product;
  for (const Variant& variant : variants) {
    for (const Value& value : axis.values) {
      product.push_back(variant);
      Value layer;
      layer.set(axis.key, value);
      product.back().varied.merge(layer);
    }
  }
  return product;
}

/// Sets the settings of `vary` last. A key such as "terrain.filters.1.strength" needs what it runs through.
void apply_varied(Variant& variant, const std::vector<VariedKey>& axes) {
  Value& settings = std::get<Value>(variant.figure.source);
  Value layer = variant.varied;
  for (const VariedKey& axis : axes) {
    const auto& key = axis.key;
    for (std::size_t dot = key.find('.'); dot != std::string::npos; dot = key.find('.', dot + 1)) {
      const Value* outer = settings.find(key.substr(0, dot));
      const Value* value = variant.varied.find(key);
      if (!value || !outer || !outer->as<Value::Array>()) continue;
      settings.set(key, *value);
      layer.erase(key.substr(0, dot));
      break;
    }
  }
  lay_over(settings, layer);
}

/// Refuses with the first variant's fault, whichever thread met one first.
void resolve(std::vector<Variant>& variants, const std::vector<VariedKey>& axes) {
  std::vector<std::exception_ptr> faults(variants.size());
  parallel_for(static_cast<int>(variants.size()), [&](int i) {
    try {
      apply_varied(variants[i], axes);
      CheckedScene checked = check_scene(std::get<Value>(variants[i].figure.source));
      variants[i].resolved = std::move(checked.resolved);
      variants[i].idle_keys = std::move(checked.idle_keys);
    } catch (const Error&) {
      faults[i] = std::current_exception();
    }
  });
  for (const std::exception_ptr& fault : faults) {
    if (fault) std::rethrow_exception(fault);
  }
}

}  // namespace

FigureGrid grid_of(std::vector<Variant> variants, const SectionKeys& keys, const Value& table, Naming naming,
                   IdleTally& idle) {
  const std::vector<VariedKey> axes = keys.vary.value_or(std::vector<VariedKey>());
  const std::size_t dimensions = axes.size() + (keys.figures ? 1 : 0);
  const std::string where = table.origin.prefix();
  if (dimensions > 2) refuse(where + "beside listed figures, vary takes one key");
  if (dimensions == 2 && keys.columns) refuse(where + "vary already sets the columns; remove `columns`");

  FigureGrid grid{.layout = keys.layout};
  std::size_t rows = 0;
  std::size_t columns = 0;
  const auto is_plain = [](const Variant& variant) { return variant.figure.span == 1; };
  if (keys.figures && keys.columns && variants.size() % *keys.columns == 0 &&
      std::ranges::all_of(variants, is_plain)) {
    columns = *keys.columns;
    rows = variants.size() / columns;
  } else if (dimensions == 2) {
    columns = axes.back().values.size();
    rows = keys.figures ? variants.size() : axes.front().values.size();
    grid.column_labels = labels_of(axes.back());
    grid.row_labels = keys.figures ? titles_of(variants) : labels_of(axes.front());
  }
  if (keys.row_labels) reword(grid.row_labels, *keys.row_labels, rows, table, "row-labels");
  if (keys.column_labels) reword(grid.column_labels, *keys.column_labels, columns, table, "column-labels");
  for (const VariedKey& axis : axes) variants = varied(variants, axis);
  const auto is_scene = [](const Variant& variant) {
    return std::holds_alternative<Value>(variant.figure.source);
  };
  std::vector<Variant> scenes;
  std::ranges::copy_if(variants, std::back_inserter(scenes), is_scene);
  resolve(scenes, axes);
  for (const Variant& scene : scenes) idle.add(std::get<Value>(scene.figure.source), scene.idle_keys);
  write_captions(scenes);
  grid.caption = keys.caption.value_or(scenes.empty() ? "" : describe_grid(scenes, axes, dimensions == 2));
  for (auto next = scenes.begin(); Variant & variant : variants) {
    if (is_scene(variant)) variant = std::move(*next++);
  }
  name_figures(variants, naming);

  if (grid.caption.empty()) grid.caption = keys.title.value_or("");
  grid.columns = dimensions == 2 ? static_cast<int>(grid.column_labels.size())
                                 : keys.columns.value_or(usual_columns(variants.size()));
  // Not by the number of figures: adding one must not resize, and so render, the others.
  const bool stands_out = dimensions == 0 || keys.layout == Layout::showcase;
  grid.detail = keys.detail.value_or(stands_out ? Detail::full : Detail::medium);
  for (Variant& variant : variants) grid.figures.push_back(std::move(variant.figure));
  if (const int widest = std::ranges::max_element(grid.figures, {}, &Figure::span)->span; widest > 1) {
    if (dimensions == 2 || keys.layout == Layout::showcase)
      refuse(where + "a figure's span is for a plain grid, with no vary or showcase");
    if (!keys.columns) fit_columns_to_spans(grid, widest);
    if (widest > grid.columns)
      refuse(fmt::format("{}a figure has span = {}, and the section has columns = {}", where, widest,
                         grid.columns));
  }
  return grid;
}

}  // namespace scarp
