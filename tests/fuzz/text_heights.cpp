// Matrices and ESRI grids, under each choice of labels.
#include "scarp/core/rasters/text_raster.hpp"
#include "scarp/tests/fuzz/harness.hpp"

void scarp::fuzz::exercise(std::string_view input) {
  const auto choice = static_cast<int>(input.size() % 8);
  const TextHeights text =
      parse_text_heights(input, choice < 4 ? std::optional(static_cast<Labels>(choice)) : std::nullopt);
  // A list of points may leave most of its grid out.
  promise(!text.samples.empty() &&
          text.samples.size().area() <= (text.header.empty() ? 1 : 4) * input.size());
}
