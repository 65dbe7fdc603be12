// OpenImageIO stores no text in WebP, so a description goes in a chunk of its own, which other readers skip.
#pragma once

#include <string>
#include <string_view>

namespace scarp {

std::string with_webp_description(std::string_view webp, std::string_view description);

/// Empty if there is none.
std::string webp_description(std::string_view webp);

}  // namespace scarp
