// Values to and from TOML text.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "scarp/core/value.hpp"

namespace scarp {

/// The newest version of scenes, studies and recipes that this release reads, and the one it writes.
inline constexpr int format_version = 3;

/// Parses a document. Each value takes its source and folder from `origin`, and its own line.
Value parse_toml(std::string_view text, const Origin& origin = {});

Value load_toml(const std::filesystem::path& file);

/// One value as typed after a flag: TOML if it reads as such, otherwise a string.
Value parse_flag_value(std::string_view text, const Origin& origin);

/// Applies "KEY=VALUE", as `--set` takes it.
void apply_assignment(Value& settings, std::string_view assignment);

/// Refuses a document whose `version` is not one that this release reads.
void check_format_version(const Value& document);

/// The document's version, after the same check; with none, the newest. Only `upgrade` has a use for it.
int format_version_of(const Value& document);

/// A table as a document in plain ASCII, which survives any metadata field. Paths are written relative
/// to `folder`, or whole if it is empty or far from them.
std::string to_toml(const Value& table, const std::filesystem::path& folder = {});

/// Any value on one line, as it would stand after `=`.
std::string to_inline_toml(const Value& value);

/// As `to_inline_toml`, but a string stands without quotes and a path as its file name: for captions.
std::string to_display_text(const Value& value);

}  // namespace scarp
