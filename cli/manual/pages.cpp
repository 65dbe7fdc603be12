#include "scarp/cli/manual/pages.hpp"

#include <fmt/core.h>

#include "scarp/cli/help.hpp"
#include "scarp/core/height_file.hpp"
#include "scarp/core/provenance.hpp"
#include "scarp/gen/catalogue.hpp"
#include "scarp/reports/study.hpp"

namespace scarp::cli {
namespace {

KeyGroup terrain_keys() {
  KeyGroup group{
      "terrain",
      "Either an algorithm, with seed, size and its own parameters; or a file, with the keys after it.",
      {{"algorithm", "The method.", takes::name_index(algorithm_names()).allowed}}};
  for (const ParameterInfo& key : common_parameters()) group.keys.push_back(key);
  group.keys.push_back({"file",
                        "A height file, from the scene file's folder.",
                        {"a file's path, or a list of tiles to join"}});
  group.keys.push_back({"array", "Heights in memory, instead of a file. A recipe holds their digest.",
                        array_codec("terrain").allowed});
  HeightFileOptions options;
  for (const ParameterInfo& key : parameters_of(options).describe()) group.keys.push_back(key);
  return group;
}

/// Keeps `code` spans, and escapes what would be markup outside them.
std::string markdown(std::string_view text) {
  std::string out;
  bool in_code = false;
  for (const char letter : text) {
    if (letter == '`') in_code = !in_code;
    if (letter == '|' || (!in_code && (letter == '*' || letter == '<' || letter == '\\'))) out += '\\';
    out += letter;
  }
  return out;
}

/// One line of roff text.
std::string roff(std::string_view text) {
  std::string out = "\\&";
  for (const char letter : text) {
    if (letter == '`') continue;
    out += letter == '\\' ? "\\e" : (letter == '-' ? "\\-" : std::string(1, letter));
  }
  return out + "\n";
}

std::string markdown_command(const Command& command) {
  std::string out =
      fmt::format("### scarp {}\n\n```\n{}\n```\n\n{}\n\n| Option | Meaning |\n|---|---|\n", command.name,
                  usage_line(command), markdown(command.summary + ". " + command.description));
  for (const Option& option : command.options) {
    out += fmt::format("| `{}` | {} |\n", option_label(option), markdown(option.help));
  }
  out += "\n```sh\n";
  for (const std::string& example : command.examples) out += example + "\n";
  return out + "```\n\n";
}

std::string markdown_group(const KeyGroup& group) {
  std::string out = fmt::format("\n### {}\n\n", group.name);
  if (!group.summary.empty()) out += markdown(group.summary) + "\n\n";
  out += "| Key | Default | Takes | Meaning |\n|---|---|---|---|\n";
  for (const ParameterInfo& key : group.keys) {
    out += fmt::format("| `{}` | {} | {} | {} |\n", key.name,
                       key.value ? markdown("`" + to_inline_toml(*key.value) + "`") : "",
                       markdown(key.allowed.text), markdown(key.help));
  }
  return out;
}

std::string roff_item(std::string_view label, std::string_view text) {
  return ".TP\n.B\n" + roff(label) + roff(text);
}

}  // namespace

Chapter scene_chapter() {
  Chapter chapter{
      "Scene keys",
      "A scene is a TOML file with `version = 3` and these tables; `--set TABLE.KEY=VALUE` takes the "
      "same keys. The defaults shown are those of a natural mountain view at standard quality. Other "
      "views, styles and qualities move some of them, and `scarp reproduce PICTURE -o scene.toml` shows "
      "what a picture used.",
      {terrain_keys()}};
  for (SceneTable& table : describe_scene(read_scene(source_settings("diamond-square")))) {
    chapter.groups.push_back({table.name, "", std::move(table.parameters)});
  }
  return chapter;
}

std::vector<Chapter> key_chapters() {
  Chapter algorithms{"Algorithms",
                     "Each parameter is a key of `[terrain]` and an option of `scarp generate`."};
  for (const AlgorithmInfo& info : algorithm_catalogue()) {
    algorithms.groups.push_back({info.name, info.summary, info.parameters});
  }
  Chapter filters{"Filters",
                  "`terrain.filters` is a list of tables, each with a `kind` from here and its keys."};
  for (const FilterInfo& info : filter_catalogue())
    filters.groups.push_back({info.name, info.summary, info.parameters});
  Chapter study{"Study keys",
                "A study is a TOML file with `version = 3`. Each level also takes a scene's tables."};
  for (SceneTable& table : describe_study())
    study.groups.push_back({table.name, "", std::move(table.parameters)});
  return {scene_chapter(), algorithms, filters, study};
}

std::string reference_page() {
  std::string page = fmt::format(
      "# Reference\n\nWritten by `scarp manual reference -o docs/reference.md`; change the declarations, not "
      "this "
      "page.\n\n[Commands](#commands) · [Scene keys](#scene-keys) · [Algorithms](#algorithms) · "
      "[Filters](#filters) · [Study keys](#study-keys)\n\n## Commands\n\n{} Every command takes these:\n\n"
      "| Option | Meaning |\n|---|---|\n",
      conventions);
  for (const Option& option : all_options({}))
    page += fmt::format("| `{}` | {} |\n", option_label(option), option.help);
  page += "\n";
  for (const Command& command : all_commands()) page += markdown_command(command);
  for (const Chapter& chapter : key_chapters()) {
    page += fmt::format("## {}\n\n{}\n", chapter.title, markdown(chapter.introduction));
    for (const KeyGroup& group : chapter.groups) page += markdown_group(group);
    page += "\n";
  }
  page.pop_back();
  return page;
}

std::string man_page() {
  std::string page = fmt::format(
      ".\\\" -*- coding: utf-8 -*-\n.TH SCARP 1 \"\" \"scarp {}\" \"User Commands\"\n.nh\n.ad l\n.SH NAME\n"
      "scarp \\- {}\n.SH SYNOPSIS\n",
      version(), program_summary);
  for (const Command& command : all_commands()) page += roff(usage_line(command)) + ".br\n";
  page +=
      roff("scarp --version") + ".SH DESCRIPTION\n" + roff(conventions) + roff("Every command takes these:");
  for (const Option& option : all_options({})) page += roff_item(option_label(option), option.help);
  page += ".SH COMMANDS\n";
  for (const Command& command : all_commands()) {
    page += ".SS " + roff(command.name) + roff(command.summary + ". " + command.description);
    for (const Option& option : command.options) page += roff_item(option_label(option), option.help);
    page += ".PP\n.EX\n";
    for (const std::string& example : command.examples) page += roff(example);
    page += ".EE\n";
  }
  for (Chapter& chapter : key_chapters()) {
    for (char& letter : chapter.title) letter = static_cast<char>(std::toupper(letter));
    page += ".SH " + roff(chapter.title) + roff(chapter.introduction);
    for (const KeyGroup& group : chapter.groups) {
      page += ".SS " + roff(group.name) + (group.summary.empty() ? "" : roff(group.summary));
      for (const ParameterInfo& key : group.keys) page += roff_item(key.name, parameter_help(key));
    }
  }
  return page;
}

}  // namespace scarp::cli
