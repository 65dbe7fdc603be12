// Everything that the program says. Results go to standard output and the rest to standard error.
#pragma once

#include <string_view>

#include "scarp/core/progress.hpp"

namespace scarp::cli {

/// Silences progress and notes.
void be_quiet();

/// A bar with the time left on a terminal, and occasional plain lines in a log. Empty when quiet.
Progress progress_display();

/// A result. Each of these four ends the line if `text` does not.
void print(std::string_view text);

/// A remark that --quiet hides.
void note(std::string_view text);

/// Something that the user must know, even when quiet.
void warn(std::string_view text);

void report_error(std::string_view text);

}  // namespace scarp::cli
