// A comparison's pictures: a grid of each kind, with a panel for each subject.
#pragma once

#include <vector>

#include "scarp/reports/content.hpp"
#include "scarp/reports/creases/comparison.hpp"

namespace scarp {

struct CreasePictures {
  FigureGrid clay;
  FigureGrid maps;
  FigureGrid draped;
  FigureGrid insets;
  FigureGrid wireframes;
  FigureGrid bases;  ///< The diagrams of files of rules; empty without any.
  std::vector<DataFile>
      arrays;  ///< The crease maps, each the size of its surfaces, with holes for the border.
};

CreasePictures crease_pictures(const CreaseComparison& comparison, Quality quality);

}  // namespace scarp
