// Help for a mistyped name.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace scarp {

/// "a, b or c".
std::string list_alternatives(std::span<const std::string> names);

/// " Did you mean 'NAME'?" for the name nearest to `typed`; empty if none is close.
std::string suggest_name(std::string_view typed, std::span<const std::string> names);

/// "unknown KIND 'TYPED'. Did you mean 'b'? Allowed: a, b or c."
std::string unknown_name(std::string_view kind, std::string_view typed, std::span<const std::string> names);

}  // namespace scarp
