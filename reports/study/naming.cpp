#include "scarp/reports/study/naming.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scarp/core/provenance.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/reports/escape.hpp"
#include "scarp/reports/lesson.hpp"
#include "scarp/reports/study/file_names.hpp"
#include "scarp/reports/study/variants.hpp"

namespace scarp {
namespace {

constexpr std::size_t digest_digits = 8;
constexpr std::size_t letters_before_digest = 40;

std::string short_digest(const std::string& text) { return digest(text).substr(0, digest_digits); }

std::string hyphenated(const std::string& first, const std::string& second) {
  return first + (first.empty() || second.empty() ? "" : "-") + second;
}

/// "triangle hurst 0.6": words speak for themselves, and numbers follow their key.
std::string words_of(const Value& settings, Naming naming) {
  const Value shown = with_file_names(settings, [&](const NamedFile& named) {
    const std::filesystem::path folder =
        naming == Naming::steady ? named.written.parent_path().filename() : "";
    const std::filesystem::path file = named.written.filename();
    return (folder / (named.key == "scene" ? file.stem() : file)).string();
  });
  std::string words;
  for (const auto& [key, value] : leaves(shown)) {
    const std::string text = to_display_text(value);
    if (!value.as<std::string>()) words += key.substr(key.rfind('.') + 1) + " ";
    words += (text.starts_with('-') ? "minus" : "") + text + " ";
  }
  return words;
}

std::string wanted_name(const Variant& variant, Naming naming) {
  const std::string own = name_from(variant.own_words.value_or(words_of(variant.own, naming)), naming);
  const std::string varied = name_from(words_of(variant.varied, naming), naming);
  std::string name = naming == Naming::steady ? hyphenated(own, varied) : slug(own + " " + varied);
  const bool has_title =
      variant.own_words ? !variant.own_words->empty() : variant.own.find("scene") != nullptr;
  if (!name.empty() || has_title) return name;
  Value source;
  for (const auto& [key, value] : source_of(variant.resolved)) source.set(key, value);
  // A resolved path is whole, and its folder is no part of the study.
  return name_from(words_of(source, Naming::version_1), naming);
}

}  // namespace

std::string Names::take(std::string wanted, const std::string& title) {
  if (wanted.empty()) wanted = short_digest(title);
  int& repeats = repeats_[wanted];
  std::string name = wanted;
  while (!taken_.insert(name).second) name = fmt::format("{}-{}", wanted, ++repeats + 1);
  return name;
}

std::string name_from(const std::string& words, Naming naming) {
  if (naming == Naming::version_1 || slug_spells(words)) return slug(words);
  return hyphenated(slug(slug(words).substr(0, letters_before_digest)), short_digest(words));
}

std::string lesson_folder(const Section& section) {
  const Value defaults = section.lesson->resolved({});
  Value changed = section.lesson->resolved(section.lesson_parameters);
  for (const auto& [key, value] : *defaults.as<Value::Table>()) {
    if (*changed.find(key) == value) changed.erase(key);
  }
  return hyphenated(std::string(section.lesson->name),
                    name_from(words_of(changed, Naming::steady), Naming::steady));
}

void name_figures(std::vector<Variant>& variants, Naming naming) {
  std::map<std::string, int> claims;
  for (Variant& variant : variants) ++claims[variant.figure.name = wanted_name(variant, naming)];
  Names names;
  for (Variant& variant : variants) {
    std::string& name = variant.figure.name;
    if (naming == Naming::steady && claims[name] > 1) {
      name = hyphenated(name, short_digest(variant.own_words.value_or("") + to_inline_toml(variant.own) +
                                           to_inline_toml(variant.varied)));
    }
    name = names.take(name, variant.figure.title);
  }
}

}  // namespace scarp
