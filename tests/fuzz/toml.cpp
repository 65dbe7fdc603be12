// Documents and --set assignments, and that what is written reads back to the same text.
#include "scarp/core/toml.hpp"

#include "scarp/tests/fuzz/harness.hpp"

void scarp::fuzz::exercise(std::string_view input) {
  const std::size_t first_line = std::min(input.find('\n'), input.size());
  Value document = parse_toml(input.substr(first_line));
  const std::string written = to_toml(document);
  const std::string rewritten = accepted([&] { return to_toml(parse_toml(written)); });
  promise(rewritten == accepted([&] { return to_toml(parse_toml(rewritten)); }));
  apply_assignment(document, input.substr(0, first_line));
  to_toml(document);
}
