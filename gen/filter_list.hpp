// A recipe's `filters`.
#pragma once

#include "scarp/gen/algorithm.hpp"

namespace scarp {

struct ChosenFilter {
  std::shared_ptr<const Filter> filter;
  Value resolved;
};

using FilterList = std::vector<ChosenFilter>;

Codec<FilterList> filter_list_codec();

}  // namespace scarp
