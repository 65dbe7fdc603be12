#include <fmt/core.h>

#include <algorithm>

#include "scarp/cli/manual/pages.hpp"
#include "scarp/cli/options.hpp"
#include "scarp/gen/catalogue.hpp"
#include "scarp/reports/escape.hpp"

namespace scarp::cli {
namespace {

/// What the shell offers at one place.
struct Completions {
  std::vector<std::string> words;
  bool paths = false;
};

std::string spaced(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : " ") + word;
  return text;
}

bool mentions(const std::string& name, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words,
                             [&](std::string_view word) { return name.find(word) != std::string::npos; });
}

Completions operand_offer(const Operands& operands) {
  return {mentions(operands.name, {"ALGORITHM", "SOURCE"}) ? algorithm_names() : operands.choices,
          mentions(operands.name, {"FILE", "FOLDER", "SOURCE", "STUDY"})};
}

/// The parameters of every algorithm, each name once.
std::vector<ParameterInfo> algorithm_parameters() {
  std::vector<ParameterInfo> parameters = common_parameters();
  for (const AlgorithmInfo& algorithm : algorithm_catalogue()) {
    for (const ParameterInfo& parameter : algorithm.parameters) {
      if (std::ranges::count(parameters, parameter.name, &ParameterInfo::name) == 0)
        parameters.push_back(parameter);
    }
  }
  return parameters;
}

Completions value_offer(const Option& option) {
  if (option.name != "set") return {option.choices, mentions(option.value, {"FILE", "IMAGE", "DIR"})};
  Completions offer;
  for (const KeyGroup& table : scene_chapter().groups) {
    for (const ParameterInfo& key : table.keys) offer.words.push_back(table.name + "." + key.name + "=");
  }
  for (const ParameterInfo& key : algorithm_parameters()) offer.words.push_back("terrain." + key.name + "=");
  std::ranges::sort(offer.words);
  offer.words.erase(std::unique(offer.words.begin(), offer.words.end()), offer.words.end());
  return offer;
}

std::vector<Option> offered_options(const Command& command) {
  std::vector<Option> options = all_options(command);
  if (!command.takes_parameters) return options;
  for (const ParameterInfo& parameter : algorithm_parameters()) {
    if (std::ranges::count(options, parameter.name, &Option::name) > 0) continue;
    options.push_back({parameter.name, "VALUE", parameter.help, parameter.allowed.names});
  }
  return options;
}

std::string bash_offer(const Completions& offer) {
  return fmt::format("words={} paths={}", escape_shell(spaced(offer.words)), offer.paths);
}

std::string zsh_action(const Completions& offer) {
  const std::string words = spaced(offer.words);
  if (offer.paths) return words.empty() ? "_files" : fmt::format("{{compadd -- {}; _files}}", words);
  return words.empty() ? " "
                       : fmt::format("{{compadd {}-- {}}}", words.ends_with('=') ? "-S '' " : "", words);
}

/// The first sentence, fit to stand between square brackets.
std::string zsh_summary(const std::string& help) {
  std::string out;
  for (const char letter : help.substr(0, help.find(". "))) {
    if (std::string_view("[]:\\").find(letter) != std::string_view::npos) out += '\\';
    out += letter;
  }
  return out;
}

}  // namespace

std::string bash_completions() {
  std::string names = "--help --version";
  std::string cases;
  for (const Command& command : all_commands()) {
    names += " " + command.name;
    std::vector<std::string> flags;
    for (const Option& option : offered_options(command)) {
      flags.push_back("--" + option.name);
      if (option.value.empty()) continue;
      const std::string letter =
          option.letter != 0 ? fmt::format(" | '{} -{} '*", command.name, option.letter) : "";
      cases += fmt::format("    '{} --{} '*{}) {} ;;\n", command.name, option.name, letter,
                           bash_offer(value_offer(option)));
    }
    cases += fmt::format("    '{0} '*' -'*) {1} ;;\n    '{0} '*) {2} ;;\n", command.name, bash_offer({flags}),
                         bash_offer(operand_offer(command.operands)));
  }
  return fmt::format(R"(_scarp() {{
  local words= paths=false command=${{COMP_WORDS[1]}}
  ((COMP_CWORD > 1)) || command= words='{}'
  # The command, the word before and the word so far.
  case "$command $3 $2" in
{}  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2"; $paths && compgen -f -- "$2")
  $paths && compopt -o filenames
  [[ ${{COMPREPLY[0]-}} != *= ]] || compopt -o nospace
}} 2>/dev/null
complete -F _scarp scarp
)",
                     names, cases);
}

std::string zsh_completions() {
  std::string names;
  std::string cases;
  for (const Command& command : all_commands()) {
    names += fmt::format("    {}\n", escape_shell(command.name + ":" + command.summary));
    cases += fmt::format("  {}) _arguments \\\n", command.name);
    for (const Option& option : offered_options(command)) {
      std::string tail = fmt::format("[{}]", zsh_summary(option.help));
      if (!option.value.empty()) tail += fmt::format(":{}:{}", option.value, zsh_action(value_offer(option)));
      cases += fmt::format("    {} \\\n", escape_shell((option.repeats ? "*--" : "--") + option.name + tail));
      if (option.letter != 0) cases += fmt::format("    {} \\\n", escape_shell(short_flag(option) + tail));
    }
    cases +=
        fmt::format("    {} ;;\n", escape_shell(fmt::format("*:{}:{}", command.operands.name,
                                                            zsh_action(operand_offer(command.operands)))));
  }
  return fmt::format(R"(#compdef scarp
if ((CURRENT == 2)); then
  local -a names=(
{}  )
  _describe command names
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                     names, cases);
}

}  // namespace scarp::cli
