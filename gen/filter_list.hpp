// A recipe's `filters`.
#pragma once

#include "scarp/gen/algorithm.hpp"

namespace scarp {

struct ChosenFilter {
  std::string kind;
  std::shared_ptr<Filter> filter;
  Value given;
};

using FilterList = std::vector<ChosenFilter>;

Codec<FilterList> filter_list_codec();

/// One filter stands for a list of one, and "island,erosion" for a list of two.
Value::Array listed_filters(const Value& value);

/// The filter, with the key `mask` that every one takes.
std::unique_ptr<Filter> with_mask(std::unique_ptr<Filter> filter);

}  // namespace scarp
