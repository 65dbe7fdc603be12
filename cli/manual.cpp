#include "scarp/cli/console.hpp"
#include "scarp/cli/manual/pages.hpp"
#include "scarp/cli/options.hpp"
#include "scarp/core/files.hpp"

namespace scarp::cli {
namespace {

std::vector<std::string> page_names() { return {"reference", "man", "bash", "zsh"}; }

void manual(const Arguments& arguments) {
  const std::array pages = {reference_page, man_page, bash_completions, zsh_completions};
  const int page =
      decode_or_refuse("PAGE", Value(arguments.operands.front()), takes::name_index(page_names()));
  const std::string text = pages.at(page)();
  if (arguments.has("output")) return write_file(arguments.output(), text);
  print(text);
}

}  // namespace

Command manual_command() {
  Option output = output_option("FILE", "Write it here and not to standard output.");
  output.required = false;
  return {.name = "manual",
          .summary = "Print the reference, the man page or shell completions",
          .description =
              "PAGE is reference (every command and key, as Markdown), man, bash or zsh. Each comes from the "
              "same declarations that check your input.",
          .operands = {"PAGE", Count::one, page_names()},
          .options = {output},
          .examples = {"source <(scarp manual bash)", "scarp manual reference -o docs/reference.md"},
          .run = manual};
}

}  // namespace scarp::cli
