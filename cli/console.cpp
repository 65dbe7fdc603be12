#include "scarp/cli/console.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <map>

namespace scarp::cli {
namespace {

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::string duration_text(double seconds) {
  const long whole = std::lround(std::ceil(seconds));
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

int terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

class Console {
 public:
  bool quiet = false;

  void write(std::FILE* stream, std::string_view opening, std::string_view text) {
    const std::lock_guard lock(mutex_);
    clear_bar();
    put(stream, fmt::format("{}{}{}", opening, text, text.ends_with('\n') ? "" : "\n"));
  }

  void show(std::string_view name, double done) {
    const std::lock_guard lock(mutex_);
    const double now = seconds_now();
    const auto [entry, is_new] = tasks_.try_emplace(std::string(name), Task{now, done, now, done});
    Task& task = entry->second;
    if (done >= 1) {
      clear_bar();
      if (task.shown_at > task.start) {
        put(stderr, fmt::format("{}: done in {}\n", name, duration_text(now - task.start)));
      }
      tasks_.erase(entry);
      return;
    }
    const double waited = now - task.shown_at;
    const bool is_due = on_terminal_ ? waited > 0.1 : waited > 30 || (waited > 1 && done > task.shown + 0.1);
    if (is_new && on_terminal_) draw_bar(name, done, "");
    if (!is_due) return;
    task.shown_at = now;
    task.shown = done;
    const double rate = (done - task.done_at_start) / (now - task.start);
    std::string status = fmt::format("{:.0f}%", std::floor(100 * done));
    // The first moments say little of the pace.
    if (rate > 0 && (done > task.done_at_start + 0.1 || now > task.start + 5))
      status += fmt::format(", {} left", duration_text((1 - done) / rate));
    if (on_terminal_) {
      draw_bar(name, done, status);
    } else {
      put(stderr, fmt::format("{}: {}\n", name, status));
    }
  }

 private:
  struct Task {
    double start = 0;
    double done_at_start = 0;
    double shown_at = 0;
    double shown = 0;
  };

  /// `main` reports a failure of standard output; one of standard error has nowhere to go.
  static void put(std::FILE* stream, const std::string& text) {
    std::fwrite(text.data(), 1, text.size(), stream);
    std::fflush(stream);
  }

  void draw_bar(std::string_view name, double done, const std::string& status) {
    // A line that wrapped could not be drawn over.
    const int room = std::max(terminal_columns() - 26, 3);
    const int width = std::min(room / 3, 30);
    std::string bar;
    for (int cell = 0; cell < width; ++cell) bar += cell + 1 <= done * width ? "█" : "░";
    put(stderr, fmt::format("\r{:.{}} {} {}\x1b[K", name, room - width, bar, status));
    bar_is_drawn_ = true;
  }

  void clear_bar() {
    if (bar_is_drawn_) put(stderr, "\r\x1b[K");
    bar_is_drawn_ = false;
  }

  std::mutex mutex_;
  std::map<std::string, Task> tasks_;
  bool on_terminal_ = isatty(STDERR_FILENO) != 0;
  bool bar_is_drawn_ = false;
};

Console console;

}  // namespace

void be_quiet() { console.quiet = true; }

Progress progress_display() {
  if (console.quiet) return {};
  return [](std::string_view task, double done) { console.show(task, done); };
}

void print(std::string_view text) { console.write(stdout, "", text); }

void note(std::string_view text) {
  if (!console.quiet) console.write(stderr, "", text);
}

void warn(std::string_view text) { console.write(stderr, "scarp: warning: ", text); }

void report_error(std::string_view text) { console.write(stderr, "scarp: ", text); }

}  // namespace scarp::cli
