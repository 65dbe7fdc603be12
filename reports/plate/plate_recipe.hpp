// What a plate carries so that it can be made again: a study of one section, and a [plate] table.
#pragma once

#include <optional>
#include <vector>

#include "scarp/reports/plate/plate.hpp"

namespace scarp {

struct PlateRecipe {
  Section section;
  PlateSettings settings;
  Quality quality = Quality::standard;
};

/// `grid` is the one that the plate shows, with every key of its scenes spelt out. A lesson is named instead.
Value write_plate_recipe(const PlateRecipe& recipe, const FigureGrid& grid);

bool is_plate_recipe(const Value& recipe);
PlateRecipe read_plate_recipe(const Value& recipe);

}  // namespace scarp
