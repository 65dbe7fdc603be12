#include "scarp/reports/study/captions.hpp"

#include <algorithm>
#include <set>

#include "scarp/core/toml.hpp"
#include "scarp/reports/escape.hpp"
#include "scarp/reports/study/variants.hpp"

namespace scarp {
namespace {

constexpr std::string_view terrain_prefix = "terrain.";

const Value& settings_of(const Variant& variant) { return std::get<Value>(variant.figure.source); }

bool names_source(std::string_view key) { return key == "terrain.algorithm" || key == "terrain.file"; }

bool has_key(const Value::Table& table, std::string_view key) {
  return std::ranges::find(table, key, &Value::Entry::key) != table.end();
}

std::string joined(const std::string& first, std::string_view between, const std::string& second) {
  return first.empty() || second.empty() ? first + second : first + std::string(between) + second;
}

/// A file by its name alone, since the pages must not depend on where the study lies.
std::string display(const Value::Entry& setting) {
  const std::string text = to_display_text(setting.value);
  return setting.key.ends_with(".file") ? std::filesystem::path(text).filename().string() : text;
}

/// "hurst = 0.6" or "input = voronoi".
std::string assignment(const Value::Entry& setting) {
  std::string key = setting.key.substr(setting.key.starts_with(terrain_prefix) ? terrain_prefix.size() : 0);
  if (key.ends_with(".algorithm")) key.resize(key.rfind('.'));
  return key + " = " + display(setting);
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

Value::Table source_of(const Variant& variant) {
  Value::Table source = leaves(variant.resolved);
  std::erase_if(source, [](const Value::Entry& setting) { return !names_source(setting.key); });
  return source;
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
  return view + " view of " + describe_settings(source_of(variant)) + " terrain";
}

void write_caption(Variant& variant, const std::vector<std::string>& differing,
                   const std::vector<std::string>& differing_once_resolved) {
  Figure& figure = variant.figure;
  const bool sources_differ = std::ranges::any_of(differing, names_source);

  Value::Table lead = leaves(variant.varied);
  const bool lead_has_source = std::ranges::any_of(lead, names_source, &Value::Entry::key);
  if (figure.title.empty() && !lead_has_source && (sources_differ || (differing.empty() && lead.empty()))) {
    const Value::Table source = source_of(variant);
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

  figure.name = slug(figure.name + " " + name_from(leaves(variant.varied)));
  if (figure.name.empty() && figure.title.empty()) figure.name = name_from(source_of(variant));
  Value::Table beside_source = lead;
  std::erase_if(beside_source, [](const Value::Entry& setting) { return names_source(setting.key); });
  if (figure.alt.empty()) {
    figure.alt =
        joined(describe_view(variant), ": ", joined(figure.title, ", ", describe_settings(beside_source)));
  }
  figure.title = joined(figure.title, ", ", describe_settings(lead));
  if (figure.title.empty()) figure.title = describe_settings(source_of(variant));
  if (!variant.has_own_caption) figure.caption = describe_settings(rest);
}

}  // namespace

std::string describe_settings(const Value::Table& settings) {
  std::string text;
  for (const Value::Entry& setting : settings) {
    text = joined(text, ", ", names_source(setting.key) ? display(setting) : assignment(setting));
  }
  return text;
}

std::string name_from(const Value::Table& settings) {
  std::string words;
  for (const Value::Entry& setting : settings) {
    const std::string text = display(setting);
    const bool is_word = setting.value.as<std::string>() || setting.value.as<std::filesystem::path>();
    if (!is_word) words += setting.key.substr(setting.key.rfind('.') + 1) + " ";
    words += (text.starts_with('-') ? "minus" : "") + text + " ";
  }
  return slug(words);
}

void write_captions(std::vector<Variant>& variants) {
  const std::vector<std::string> differing = differing_keys(variants);
  const std::vector<std::string> once_resolved = differing_keys(variants, resolved_of);
  for (Variant& variant : variants) write_caption(variant, differing, once_resolved);
}

std::string describe_shared(const std::vector<Variant>& variants) {
  const std::vector<std::string> differing = differing_keys(variants);
  std::string shared;
  for (const Value::Entry& setting : leaves(settings_of(variants.front()))) {
    if (setting.key.starts_with(terrain_prefix) && std::ranges::count(differing, setting.key) == 0) {
      shared = joined(shared, ", ", assignment(setting));
    }
  }
  if (shared.empty()) return "";
  return (variants.size() > 1 ? "In every panel: " : "Terrain: ") + shared + ".";
}

std::string panel_letter(std::size_t index) {
  return (index < 26 ? "" : panel_letter(index / 26 - 1)) + static_cast<char>('a' + index % 26);
}

}  // namespace scarp
