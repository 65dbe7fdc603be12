#pragma once

#include "scarp/reports/content.hpp"

namespace scarp {

/// The fields `html` and `markdown`, which are escaped already, and `is_listing`. Where `text` is empty they
/// hold the plain words of `otherwise`.
Value rich_text_fields(const RichText& text, const std::string& otherwise = "");

}  // namespace scarp
