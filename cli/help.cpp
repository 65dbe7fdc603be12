#include "scarp/cli/help.hpp"

#include <fmt/core.h>

#include <sstream>

namespace scarp::cli {
namespace {

constexpr std::size_t line_width = 80;

/// `text` filled into lines that start at column `indent`, with `label` before the first.
std::string filled(const std::string& label, std::size_t indent, std::string_view text) {
  std::string lines;
  std::string line = label;
  const auto end_line = [&] {
    lines += line + "\n";
    line.clear();
  };
  if (!label.empty() && label.size() + 2 > indent) end_line();
  std::istringstream words{std::string(text)};
  for (std::string word; words >> word;) {
    if (line.size() > indent && line.size() + 1 + word.size() > line_width) end_line();
    line.resize(line.size() > indent ? line.size() + 1 : indent, ' ');
    line += word;
  }
  end_line();
  return lines;
}

}  // namespace

std::string usage_line(const Command& command) {
  std::string line = "scarp " + command.name;
  const std::string& operand = command.operands.name;
  const Count count = command.operands.count;
  if (count == Count::one) line += " " + operand;
  if (count == Count::optional) line += fmt::format(" [{}]", operand);
  if (count == Count::some) line += " " + operand + "...";
  if (count == Count::any) line += fmt::format(" [{}]...", operand);
  for (const Option& option : command.options) {
    if (option.required) line += fmt::format(" {} {}", short_flag(option), option.value);
  }
  return line + " [OPTION]..." + (command.takes_parameters ? " [--PARAMETER VALUE]..." : "");
}

std::string option_label(const Option& option) {
  return fmt::format("{}--{}{}{}", option.letter != 0 ? short_flag(option) + ", " : "", option.name,
                     option.value.empty() ? "" : " ", option.value);
}

std::string parameter_help(const ParameterInfo& info) {
  std::string help = fmt::format("{} Takes {}.", info.help, info.allowed.text);
  if (info.value) help += fmt::format(" Default: {}.", to_display_text(*info.value));
  return help;
}

std::string program_help() {
  std::string help =
      fmt::format("scarp: {}\n\nUsage: scarp COMMAND [OPTION]...\n\nCommands:\n", program_summary);
  for (const Command& command : all_commands()) help += filled("  " + command.name, 13, command.summary);
  return help + "\n" +
         filled("", 0,
                fmt::format("'scarp COMMAND --help' describes a command, and 'scarp --version' names the "
                            "libraries. {}",
                            conventions));
}

std::string command_help(const Command& command) {
  std::string help = fmt::format("Usage: {}\n\n{}\nOptions:\n", usage_line(command),
                                 filled("", 0, command.summary + ". " + command.description));
  for (const Option& option : all_options(command))
    help += filled("  " + option_label(option), 24, option.help);
  if (!command.examples.empty()) help += "\nExamples:\n";
  for (const std::string& example : command.examples) help += "  " + example + "\n";
  return help;
}

}  // namespace scarp::cli
