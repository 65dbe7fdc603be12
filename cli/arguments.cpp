#include <fmt/core.h>

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include "scarp/cli/command.hpp"

namespace scarp::cli {
namespace {

namespace po = boost::program_options;

Value flag_value(std::string_view option, std::string_view text) {
  return parse_flag_value(text, {.source = fmt::format("--{}", option)});
}

bool declares(const std::vector<Option>& options, std::string_view name) {
  return std::ranges::find(options, name, &Option::name) != options.end();
}

/// Boost must know every option beforehand, or it could not tell a parameter's value from an operand.
void declare_parameters(std::vector<Option>& options, const std::vector<std::string>& words) {
  for (const std::string& word : words) {
    if (word == "--") break;
    if (!word.starts_with("--")) continue;
    const std::string name = word.substr(2, word.find('=') - 2);
    const bool is_key = !name.empty() && name.find_first_of(",*") == std::string::npos;
    if (is_key && !declares(options, name)) options.push_back({name, "VALUE"});
  }
}

std::vector<po::option> split(const std::vector<Option>& options, const std::vector<std::string>& words) {
  po::options_description description;
  std::vector<std::string> flags;
  for (const Option& option : options) {
    const std::string names = option.letter != 0 ? option.name + "," + option.letter : option.name;
    description.add_options()(names.c_str(), new po::untyped_value(option.value.empty()));
    flags.push_back("--" + option.name);
  }
  try {
    // With guessing, a new option could change what an old script's abbreviation means.
    const int style = po::command_line_style::unix_style & ~po::command_line_style::allow_guessing;
    return po::command_line_parser(words).options(description).style(style).run().options;
  } catch (const po::unknown_option& error) {
    const std::string typed = error.get_option_name();
    const bool takes_keys = std::ranges::count(flags, "--set") > 0;
    refuse(unknown_name("option", typed.substr(0, typed.find('=')), flags) +
           (takes_keys ? " A scene's keys go after --set, as in --set terrain.seed=7." : ""));
  } catch (const po::error& error) {
    refuse(error.what());
  }
}

void check_complete(const Command& command, const Arguments& arguments) {
  const std::string see_help = fmt::format("See 'scarp {} --help'.", command.name);
  const Count count = command.operands.count;
  if ((count == Count::one || count == Count::some) && arguments.operands.empty()) {
    refuse(fmt::format("{} needs its {}. {}", command.name, command.operands.name, see_help));
  }
  const std::size_t most = count == Count::none ? 0 : 1;
  if (count != Count::any && count != Count::some && arguments.operands.size() > most) {
    refuse(fmt::format("'{}' is one operand too many. {}", arguments.operands[most], see_help));
  }
  for (const Option& option : command.options) {
    if (option.required && !arguments.has(option.name)) {
      refuse(fmt::format("{} needs {} {}. {}", command.name, short_flag(option), option.value, see_help));
    }
  }
}

}  // namespace

std::string short_flag(const Option& option) {
  return option.letter != 0 ? fmt::format("-{}", option.letter) : "--" + option.name;
}

std::optional<std::string> Arguments::text(std::string_view option) const {
  const auto found = options.find(option);
  return found == options.end() ? std::nullopt : std::optional(found->second.back());
}

std::optional<Value> Arguments::value(std::string_view option) const {
  const auto typed = text(option);
  return typed ? std::optional(flag_value(option, *typed)) : std::nullopt;
}

Value Arguments::table(const Parameters& declared) const {
  Value given;
  for (const ParameterInfo& info : declared.describe()) {
    if (auto found = value(info.name)) given.set(info.name, std::move(*found));
  }
  return given;
}

std::vector<Option> all_options(const Command& command) {
  std::vector<Option> options = command.options;
  options.push_back({"threads", "N", "Use at most N threads. Default: all cores."});
  options.push_back({.name = "quiet", .help = "Show no progress or notes.", .letter = 'q'});
  options.push_back({.name = "help", .help = "Show the command's help.", .letter = 'h'});
  return options;
}

Arguments parse_arguments(const Command& command, const std::vector<std::string>& words) {
  const std::vector<Option> declared = all_options(command);
  std::vector<Option> options = declared;
  if (command.takes_parameters) declare_parameters(options, words);

  Arguments arguments;
  for (const po::option& given : split(options, words)) {
    const std::string& name = given.string_key;
    const std::string text = given.value.empty() ? "" : given.value.front();
    if (name.empty()) {
      arguments.operands.push_back(text);
      continue;
    }
    const Option& option = *std::ranges::find(options, name, &Option::name);
    if (!option.value.empty() && (text.empty() || text.starts_with("--"))) {
      refuse(fmt::format("--{} needs a value", name));
    }
    if (!option.value.empty() && !option.repeats && arguments.has(name)) {
      refuse(fmt::format("--{} is given twice", name));
    }
    arguments.options[name].push_back(text);
    if (!declares(declared, name)) arguments.parameters.set(name, flag_value(name, text));
  }
  if (!arguments.has("help")) check_complete(command, arguments);
  return arguments;
}

}  // namespace scarp::cli
