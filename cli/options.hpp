// Options that several commands share.
#pragma once

#include "scarp/cli/command.hpp"
#include "scarp/core/height_file.hpp"
#include "scarp/core/parallel.hpp"

namespace scarp::cli {

/// -o, --output. `value` is FILE, IMAGE or DIR; only a folder is optional.
Option output_option(std::string value, std::string help);

Option json_option();

/// Read it with `arguments.get("quality", quality_codec())`.
Option quality_option();

Option set_option();

/// Applies each --set in turn.
void apply_sets(const Arguments& arguments, Value& settings);

/// `what` is shared out: "the figures".
Option shard_option(std::string_view what);

std::optional<Shard> shard_of(const Arguments& arguments);

/// `options`, and then one for each of `declared`.
std::vector<Option> with_parameters(std::vector<Option> options, const Parameters& declared);

/// `options`, and then those that say how to read a height file.
std::vector<Option> with_reading_options(std::vector<Option> options);

HeightFileOptions reading_options(const Arguments& arguments);

/// The command that remakes a report from inside its folder. It names no folder that was not typed.
std::string remaking_command(const std::string& command, const Arguments& arguments);

}  // namespace scarp::cli
