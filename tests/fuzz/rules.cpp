// A file of rules is refused, or makes finite heights.
#include <cmath>

#include "scarp/gen/recipe.hpp"
#include "scarp/tests/fuzz/harness.hpp"
#include "scarp/tests/fuzz/input_file.hpp"

void scarp::fuzz::exercise(std::string_view input) {
  const InputFile file(".toml", input);
  const Recipe recipe(Value::Table{{"algorithm", "scheme"}, {"rules", file.path()}, {"size", 9}});
  const Terrain terrain = accepted([&] { return recipe.generate(); });
  for (const float height : terrain.heights.values()) promise(std::isfinite(height));
}
