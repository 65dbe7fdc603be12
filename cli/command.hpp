// A command is declared once, as data. Parsing, help, the manual page, completions and the reference page
// all come from that declaration.
#pragma once

#include <map>

#include "scarp/core/parameters.hpp"
#include "scarp/core/toml.hpp"

namespace scarp::cli {

struct Option {
  std::string name;  ///< Without the dashes.
  std::string
      value;  ///< What help calls its value; FILE, IMAGE and DIR complete as paths. Empty for a switch.
  std::string help;
  std::vector<std::string> choices;  ///< Words that the shell offers for the value.
  char letter = 0;
  bool required = false;
  bool repeats = false;
};

/// "-o", or "--name" for an option with no letter.
std::string short_flag(const Option& option);

enum class Count { none, one, optional, any, some };

struct Operands {
  std::string name;  ///< As in the usage line. With ALGORITHM or SOURCE in it, the shell offers algorithms.
  Count count = Count::none;
  std::vector<std::string> choices;  ///< Other words that the shell offers.
};

/// A command line, checked against its command's declaration.
struct Arguments {
  std::vector<std::string> operands;
  std::map<std::string, std::vector<std::string>, std::less<>> options;  ///< As typed, by name.
  Value parameters;  ///< Each undeclared --KEY VALUE, for a command that `takes_parameters`.

  bool has(std::string_view option) const { return options.contains(option); }

  /// The value as typed, if the option was given.
  std::optional<std::string> text(std::string_view option) const;

  /// The value of -o, which must have been given.
  std::filesystem::path output() const { return options.at("output").back(); }

  /// The value as a scene file would hold it, with the flag as its origin.
  std::optional<Value> value(std::string_view option) const;

  /// The value, if the option was given. Refuses one that `codec` does not allow.
  template <class T>
  std::optional<T> get(std::string_view option, const Codec<T>& codec) const {
    const auto given = value(option);
    return given ? std::optional(decode_or_refuse(option, *given, codec)) : std::nullopt;
  }

  /// A table of those `declared` that were given as options, for `declared.read`.
  Value table(const Parameters& declared) const;
};

struct Command {
  std::string name;
  std::string summary;      ///< One line, with no full stop.
  std::string description;  ///< A short paragraph.
  Operands operands;
  std::vector<Option> options;    ///< Besides --threads, --quiet and --help.
  bool takes_parameters = false;  ///< Whether any other --KEY VALUE is passed on.
  std::vector<std::string> examples;
  void (*run)(const Arguments&) = nullptr;  ///< Fails by throwing `Error`, whose kind sets the exit status.
};

/// In the order of the help.
std::vector<Command> all_commands();

/// The command's own options and then those that every command takes.
std::vector<Option> all_options(const Command& command);

/// Refuses anything that `command` does not declare. With --help, nothing is required.
Arguments parse_arguments(const Command& command, const std::vector<std::string>& words);

}  // namespace scarp::cli
