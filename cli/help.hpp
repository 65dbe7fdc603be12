#pragma once

#include "scarp/cli/command.hpp"

namespace scarp::cli {

inline constexpr std::string_view program_summary = "generate fractal terrain, path-trace it and compare it";
inline constexpr std::string_view conventions =
    "Results go to standard output, and progress and errors to standard error. The exit status is 0 when "
    "done, 2 when the input or usage was refused, and 1 when anything else failed.";

/// "scarp convert FILE -o FILE [OPTION]..."
std::string usage_line(const Command& command);

/// "-o, --output FILE"
std::string option_label(const Option& option);

/// Its meaning, what it takes and its default.
std::string parameter_help(const ParameterInfo& info);

std::string program_help();
std::string command_help(const Command& command);

}  // namespace scarp::cli
