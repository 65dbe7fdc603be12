#pragma once

#include "scarp/core/value.hpp"

namespace scarp {

/// Fills a Mustache template of reports/templates/, escaping text as its extension asks. A partial
/// `{{>NAME}}` is the template NAME. An empty string counts as false.
std::string fill_template(std::string_view name, const Value& fields);

}  // namespace scarp
