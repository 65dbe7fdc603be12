#include "scarp/reports/study/captions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "scarp/core/toml.hpp"
#include "scarp/gen/catalogue.hpp"
#include "scarp/reports/study/file_names.hpp"

namespace scarp {
namespace {

constexpr std::string_view terrain_prefix = "terrain.";
constexpr std::string_view count_prefix = "the number of ";

const Value& settings_of(const Variant& variant) { return std::get<Value>(variant.figure.source); }

bool names_source(std::string_view key) { return key == "terrain.algorithm" || key == "terrain.file"; }

bool has_key(const Value::Table& table, std::string_view key) {
  return std::ranges::find(table, key, &Value::Entry::key) != table.end();
}

std::string joined(const std::string& first, std::string_view between, const std::string& second) {
  return first.empty() || second.empty() ? first + second : first + std::string(between) + second;
}

/// "hurst = 0.6" or "input = voronoi".
std::string assignment(const Value::Entry& setting) {
  std::string key = setting.key.substr(setting.key.starts_with(terrain_prefix) ? terrain_prefix.size() : 0);
  if (key.ends_with(".algorithm")) key.resize(key.rfind('.'));
  return key + " = " + to_display_text(setting.value);
}

/// "hurst = 0.6, sun.elevation = 10". An algorithm or a file stands as its bare name.
std::string describe_settings(const Value::Table& settings) {
  std::string text;
  for (const Value::Entry& setting : settings) {
    text =
        joined(text, ", ", names_source(setting.key) ? to_display_text(setting.value) : assignment(setting));
  }
  return text;
}

/// Calls each file by as little of its path as tells it from the others in `all`.
void label_files(const std::vector<Value*>& all) {
  std::set<std::filesystem::path> files;
  for (const Value* settings : all) {
    for (const NamedFile& named : named_files(*settings)) files.insert(named.file);
  }
  const auto labels = distinct_endings(files);
  for (Value* settings : all) {
    *settings = with_file_names(*settings, [&](const NamedFile& named) { return labels.at(named.file); });
  }
}

/// The variants as captions tell of them.
std::vector<Variant> as_shown(std::vector<Variant> variants) {
  std::vector<Value*> all;
  for (Variant& variant : variants) {
    Value& settings = std::get<Value>(variant.figure.source);
    settings.erase("version");
    settings.erase("animate");
    all.insert(all.end(), {&settings, &variant.varied, &variant.resolved});
  }
  label_files(all);
  return variants;
}

/// "the sun’s elevation" for "sun.elevation".
std::string in_words(const std::string& key) {
  constexpr std::pair<std::string_view, std::string_view> phrases[] = {
      {"hurst", "Hurst exponent H"},          {"cells", "number of cells"},
      {"faults", "number of faults"},         {"levels", "number of levels"},
      {"iterations", "number of iterations"}, {"steps", "number of steps"},
      {"octaves", "number of octaves"},       {"fov", "field of view"},
      {"samples", "number of samples"},       {"tile", "tiling"},
      {"bounces", "number of bounces"}};
  std::vector<std::string> parts;
  for (std::size_t start = 0; start <= key.size(); start += parts.back().size() + 1) {
    parts.push_back(key.substr(start, key.find('.', start) - start));
  }
  std::string what = parts.back();
  for (const auto& [name, phrase] : phrases) {
    if (what == name) what = phrase;
  }
  std::ranges::replace_if(
      what, [](char c) { return c == '-' || c == '_'; }, ' ');
  if (parts.size() == 1 || (parts.size() == 2 && parts[0] == "terrain")) return "the " + what;
  const std::string& owner = parts.end()[-2];
  if (parts.size() > 2 && owner.find_first_not_of("0123456789") == std::string::npos) {
    std::string list = parts.end()[-3];
    if (list.ends_with('s')) list.pop_back();
    return fmt::format("the {} of {} {}", what, list, owner);
  }
  return fmt::format("the {}’{} {}", owner, owner.ends_with('s') ? "" : "s", what);
}

/// "erosion (outlets lowest), then glacier".
std::string filters_in_words(const Value::Array& filters) {
  std::string text;
  for (const Value& filter : filters) {
    const Value* kind = filter.find("kind");
    std::string own;
    for (const auto& [key, value] : kind ? leaves(filter) : Value::Table()) {
      if (key != "kind") own = joined(own, ", ", fmt::format("{} {}", key, to_display_text(value)));
    }
    const std::string name = to_display_text(kind ? *kind : filter);
    text = joined(text, ", then ", own.empty() ? name : fmt::format("{} ({})", name, own));
  }
  return text.empty() ? "no filters" : "filtered by " + text;
}

/// "H = 0.6, 2 cells, tiling on, sun’s elevation 10". An algorithm or a file stands as its bare name.
std::string settings_in_words(const Value::Table& settings) {
  std::string text;
  for (const auto& [key, value] : settings) {
    const std::string what = in_words(key.ends_with(".algorithm") ? key.substr(0, key.rfind('.')) : key);
    const bool* is_on = value.as<bool>();
    std::string words =
        what.substr(what.find(' ') + 1) + " " + (is_on ? *is_on ? "on" : "off" : to_display_text(value));
    if (names_source(key)) words = to_display_text(value);
    if (key == "terrain.domain") words = "on a " + to_display_text(value);
    if (key == "terrain.filters" && value.as<Value::Array>())
      words = filters_in_words(*value.as<Value::Array>());
    if (key == "terrain.hurst") words = "H = " + to_display_text(value);
    if (what.starts_with(count_prefix) && value.as<std::int64_t>())
      words = counted(*value.as<std::int64_t>(), what.substr(count_prefix.size()));
    text = joined(text, ", ", words);
  }
  return text;
}

const Value& resolved_of(const Variant& variant) { return variant.resolved; }

/// The keys that any variant has and that are not the same in all.
std::vector<std::string> differing_keys(const std::vector<Variant>& variants,
                                        const Value& (*settings)(const Variant&) = settings_of) {
  std::set<std::string> seen;
  std::vector<std::string> differing;
  for (const Variant& variant : variants) {
    for (const Value::Entry& setting : leaves(settings(variant))) {
      const auto differs = [&](const Variant& other) {
        const Value* value = settings(other).find(setting.key);
        return !value || *value != setting.value;
      };
      if (seen.insert(setting.key).second && std::ranges::any_of(variants, differs))
        differing.push_back(setting.key);
    }
  }
  return differing;
}

/// Those of `keys` that are numbers that the variant's algorithm ran with.
Value::Table algorithm_parameters(const Variant& variant, const std::vector<std::string>& keys) {
  if (!variant.resolved.find("terrain.algorithm")) return {};
  Value::Table parameters;
  for (const auto& [name, value] : *variant.resolved.find("terrain")->as<Value::Table>()) {
    const bool is_number = value.as<double>() || value.as<std::int64_t>();
    const std::string key = "terrain." + name;
    if (is_number && name != "seed" && name != "size" && std::ranges::count(keys, key) > 0)
      parameters.push_back({key, value});
  }
  return parameters;
}

std::string describe_view(const Variant& variant) {
  const Value* kind = variant.resolved.find("view.kind");
  std::string view = kind ? to_display_text(*kind) : "mountain";
  view[0] = static_cast<char>(std::toupper(view[0]));
  return view + " view of " + describe_settings(source_of(variant.resolved)) + " terrain";
}

void write_caption(Variant& variant, const std::vector<std::string>& differing,
                   const std::vector<std::string>& differing_once_resolved) {
  Figure& figure = variant.figure;
  const bool sources_differ = std::ranges::any_of(differing, names_source);

  Value::Table lead = leaves(variant.varied);
  const bool lead_has_source = std::ranges::any_of(lead, names_source, &Value::Entry::key);
  if (figure.title.empty() && !lead_has_source && (sources_differ || (differing.empty() && lead.empty()))) {
    const Value::Table source = source_of(variant.resolved);
    lead.insert(lead.begin(), source.begin(), source.end());
  }

  Value::Table rest =
      sources_differ ? algorithm_parameters(variant, differing_once_resolved) : Value::Table();
  for (const std::string& key : differing) {
    const Value* value = settings_of(variant).find(key);
    if (!value) value = variant.resolved.find(key);
    if (value && !has_key(rest, key))
      rest.insert(names_source(key) ? rest.begin() : rest.end(), {key, *value});
  }
  std::erase_if(rest, [&](const Value::Entry& setting) {
    const auto tells_of_it = [&](const Value::Entry& led) {
      return (led.key + ".").starts_with(setting.key + ".");
    };
    return std::ranges::any_of(lead, tells_of_it);
  });
  if (figure.title.empty() && lead.empty()) std::swap(lead, rest);

  Value::Table beside_source = lead;
  std::erase_if(beside_source, [](const Value::Entry& setting) { return names_source(setting.key); });
  if (figure.alt.empty()) {
    figure.alt =
        joined(describe_view(variant), ": ", joined(figure.title, ", ", describe_settings(beside_source)));
  }
  figure.title = joined(figure.title, ", ", describe_settings(lead));
  if (figure.title.empty()) figure.title = describe_settings(source_of(variant.resolved));
  if (variant.has_own_caption) return;
  // Where the title is only an algorithm's name, the caption says what that is. Of its defaults it gives only
  // H and the counts, which need no knowledge of its keys.
  const AlgorithmInfo* algorithm = lead_has_source ? find_algorithm(figure.title) : nullptr;
  std::erase_if(rest, [&](const Value::Entry& setting) {
    return algorithm && std::ranges::count(differing, setting.key) == 0 && setting.key != "terrain.hurst" &&
           !in_words(setting.key).starts_with(count_prefix);
  });
  std::string sentence = rest.empty() ? "" : settings_in_words(rest) + ".";
  if (!rest.empty() && !names_source(rest.front().key))
    sentence[0] = static_cast<char>(std::toupper(sentence[0]));
  figure.caption = joined(algorithm ? algorithm->summary : "", " ", sentence);
}

/// The terrain keys that were given alike to all; empty if there are none.
std::string describe_shared(const std::vector<Variant>& variants) {
  const std::vector<std::string> differing = differing_keys(variants);
  Value::Table shared;
  for (const Value::Entry& setting : leaves(settings_of(variants.front()))) {
    if (setting.key.starts_with(terrain_prefix) && std::ranges::count(differing, setting.key) == 0) {
      shared.push_back(setting);
    }
  }
  if (shared.empty()) return "";
  return (variants.size() > 1 ? "In every panel: " : "Terrain: ") + settings_in_words(shared) + ".";
}

/// What the frames run over, where every figure moves alike; empty otherwise.
std::string describe_motion(const std::vector<Variant>& variants) {
  const Value* sweeps = variants.front().resolved.find("animate");
  const auto moves_alike = [&](const Variant& other) {
    return other.resolved.find("animate") && *other.resolved.find("animate") == *sweeps;
  };
  if (!sweeps || !std::ranges::all_of(variants, moves_alike)) return "";
  std::string text;
  for (const auto& [key, stops] : *sweeps->as<Value::Table>()) {
    const Value::Array& numbers = *stops.as<Value::Array>();
    text = joined(text, ", and ",
                  fmt::format("{} from {} to {}", in_words(key), to_display_text(numbers.front()),
                              to_display_text(numbers.back())));
  }
  return "The frames run over " + text + ".";
}

}  // namespace

Value::Table source_of(const Value& settings) {
  Value::Table source = leaves(settings);
  std::erase_if(source, [](const Value::Entry& setting) { return !names_source(setting.key); });
  return source;
}

std::vector<std::string> labels_of(const VariedKey& axis) {
  std::vector<Value> layers(axis.values.size());
  std::vector<Value*> all;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    layers[i].set(axis.key, axis.values[i]);
    all.push_back(&layers[i]);
  }
  label_files(all);
  std::vector<std::string> labels;
  labels.reserve(layers.size());
  for (const Value& layer : layers) labels.push_back(describe_settings(leaves(layer)));
  return labels;
}

void write_captions(std::vector<Variant>& variants) {
  std::vector<Variant> shown = as_shown(variants);
  std::vector<std::string> differing = differing_keys(shown);
  // A legend, an inset or a key can be seen, so its keys are named only where nothing else tells the figures
  // apart.
  const auto is_of_legend = [](const std::string& key) {
    return key.starts_with("legend.") || key.starts_with("inset.") || key.starts_with("profile.");
  };
  if (!std::ranges::all_of(differing, is_of_legend)) std::erase_if(differing, is_of_legend);
  const std::vector<std::string> once_resolved = differing_keys(shown, resolved_of);
  for (std::size_t i = 0; i < variants.size(); ++i) {
    write_caption(shown[i], differing, once_resolved);
    shown[i].figure.source = std::move(variants[i].figure.source);
    variants[i].figure = std::move(shown[i].figure);
  }
}

std::string describe_grid(const std::vector<Variant>& variants, const std::vector<VariedKey>& axes,
                          bool is_matrix) {
  std::string varied;
  if (axes.size() == 2) {
    varied =
        fmt::format("Rows differ in {}, and columns in {}.", in_words(axes[0].key), in_words(axes[1].key));
  } else if (axes.size() == 1) {
    varied = fmt::format("{} differ in {}.", is_matrix ? "Columns" : "Panels", in_words(axes[0].key));
  }
  return joined(joined(varied, " ", describe_motion(variants)), " ", describe_shared(as_shown(variants)));
}

std::string frame_label(const Value::Table& values) {
  Value::Table rounded = values;
  for (auto& [key, value] : rounded) {
    const double* number = value.as<double>();
    if (number) value = fmt::format(fmt::runtime(std::abs(*number) < 1000 ? "{:.4g}" : "{:.0f}"), *number);
  }
  return describe_settings(rounded);
}

std::string counted(std::int64_t count, std::string_view plural) {
  std::string digits = std::to_string(count);
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, ",");
  return fmt::format("{} {}", digits, plural.substr(0, plural.size() - (count == 1 ? 1 : 0)));
}

std::string panel_letter(std::size_t index) {
  return (index < 26 ? "" : panel_letter(index / 26 - 1)) + static_cast<char>('a' + index % 26);
}

}  // namespace scarp
