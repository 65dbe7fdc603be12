#pragma once

#include "scarp/core/value.hpp"

namespace scarp {

/// A filled template loses its spare empty lines. In a field, this is a line end that always stays.
inline constexpr char kept_newline = '\v';

/// Fills a Mustache template of reports/templates/, escaping text as its extension asks. A partial
/// `{{>NAME}}` is the template NAME. An empty string counts as false.
std::string fill_template(std::string_view name, const Value& fields);

}  // namespace scarp
