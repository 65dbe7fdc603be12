#include "scarp/cli/options.hpp"

#include <fmt/core.h>

#include <charconv>

#include "scarp/cli/help.hpp"
#include "scarp/core/paths.hpp"
#include "scarp/gen/catalogue.hpp"
#include "scarp/reports/escape.hpp"

namespace scarp::cli {

Option output_option(std::string value, std::string help) {
  const bool required = value != "DIR";
  return {.name = "output",
          .value = std::move(value),
          .help = std::move(help),
          .letter = 'o',
          .required = required};
}

Option json_option() { return {"json", "", "Print one JSON value and nothing else."}; }

Option quality_option() {
  return {
      "quality",
      "LEVEL",
      "draft, standard or print: the defaults for picture size, samples and terrain size. Default: standard.",
      {"draft", "standard", "print"}};
}

Option set_option() {
  return {.name = "set",
          .value = "KEY=VALUE",
          .help = "Set a scene key, as in sun.elevation=10. A string needs no quotes.",
          .repeats = true};
}

void apply_sets(const Arguments& arguments, Value& settings) {
  if (!arguments.has("set")) return;
  for (const std::string& assignment : arguments.options.at("set")) apply_assignment(settings, assignment);
}

Option shard_option(std::string_view what) {
  return {"shard", "K/N",
          fmt::format("Make only share K of N of {}. A run without it then assembles them.", what)};
}

std::optional<Shard> shard_of(const Arguments& arguments) {
  const auto text = arguments.text("shard");
  if (!text) return std::nullopt;
  Shard shard{0, 0};
  const char* end = text->data() + text->size();
  const char* slash = std::from_chars(text->data(), end, shard.number).ptr;
  if (*slash != '/' || std::from_chars(slash + 1, end, shard.count).ptr != end || shard.number < 1 ||
      shard.number > shard.count) {
    refuse(fmt::format("--shard takes K/N with K from 1 to N, as in 2/8, not '{}'", *text));
  }
  return shard;
}

std::vector<Option> with_parameters(std::vector<Option> options, const Parameters& declared) {
  for (const ParameterInfo& info : declared.describe()) {
    options.push_back({info.name, "VALUE", parameter_help(info), info.allowed.names});
  }
  return options;
}

std::vector<Option> with_reading_options(std::vector<Option> options) {
  HeightFileOptions defaults;
  return with_parameters(std::move(options), parameters_of(defaults));
}

HeightFileOptions reading_options(const Arguments& arguments) {
  HeightFileOptions options;
  const Parameters declared = parameters_of(options);
  declared.read(arguments.table(declared), "");
  return options;
}

std::string remaking_command(const std::string& command, const Arguments& arguments) {
  const auto from_folder = [&](const std::string& path) {
    return (std::filesystem::path(".") / published_path(marked_path({}, path), arguments.output())).string();
  };
  std::string line = "scarp " + command;
  for (const std::string& name : arguments.operands)
    line += " " + escape_shell(find_algorithm(name) ? name : from_folder(name));
  for (const auto& [name, values] : arguments.options) {
    if (name == "output" || name == "json" || name == "check" || name == "quiet" || name == "threads")
      continue;
    for (const std::string& value : values) {
      line += " " + escape_shell("--" + name);
      if (!value.empty())
        line += " " + escape_shell(name == "rules" || name == "against" ? from_folder(value) : value);
    }
  }
  return line + " -o .";
}

}  // namespace scarp::cli
