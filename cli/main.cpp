#include <fmt/core.h>
#include <sys/time.h>

#include <csignal>
#include <cstdio>

#include "scarp/cli/console.hpp"
#include "scarp/cli/help.hpp"
#include "scarp/core/files.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/core/provenance.hpp"

namespace scarp::cli {
namespace {

enum ExitStatus { done = 0, failed = 1, refused = 2 };

std::atomic<bool> is_interrupted = false;

void end_by_interrupt(int /*signal*/) {
  std::signal(SIGINT, SIG_DFL);
  std::raise(SIGINT);
}

/// Gives the work half a second to stop and to remove a half-written file.
void on_interrupt(int signal) {
  if (is_interrupted.exchange(true)) return end_by_interrupt(signal);
  constexpr itimerval grace{.it_value = {.tv_usec = 500'000}};
  std::signal(SIGALRM, end_by_interrupt);
  setitimer(ITIMER_REAL, &grace, nullptr);
}

Command find_command(const std::string& name) {
  std::vector<std::string> names;
  for (const Command& command : all_commands()) {
    if (command.name == name) return command;
    names.push_back(command.name);
  }
  if (name.starts_with('-')) {
    refuse(fmt::format("the command comes first, before '{}': {}", name, list_alternatives(names)));
  }
  refuse(unknown_name("command", name, names));
}

void run(const std::vector<std::string>& words) {
  if (words.empty()) refuse("a command is needed.\n\n" + program_help());
  const std::string& first = words.front();
  if (first == "--version") return print(fmt::format("scarp {}\n{}", version(), SCARP_LIBRARIES));
  if (first == "--help" || first == "-h" || first == "help") {
    return print(words.size() > 1 ? command_help(find_command(words[1])) : program_help());
  }
  const Command command = find_command(first);
  const Arguments arguments = parse_arguments(command, {words.begin() + 1, words.end()});
  if (arguments.has("help")) return print(command_help(command));
  if (arguments.has("quiet")) be_quiet();
  std::optional<ThreadLimit> limit;
  if (const auto threads = arguments.get("threads", takes::whole(1, max_threads))) limit.emplace(*threads);
  for (const std::string& operand : arguments.operands) protect_input(operand);
  command.run(arguments);
}

ExitStatus run_and_report(const std::vector<std::string>& words) {
  try {
    const StopScope scope(is_interrupted);
    run(words);
    stop_if_asked();
    if (std::ferror(stdout) != 0) fail("cannot write to standard output");
    return done;
  } catch (const Error& error) {
    report_error(error.what());
    return error.kind() == Error::Kind::refused ? refused : failed;
  } catch (const Stopped&) {
    end_by_interrupt(SIGINT);
  } catch (const std::bad_alloc&) {
    report_error("out of memory");
  } catch (const std::exception& error) {
    report_error(error.what());
  }
  return failed;
}

}  // namespace
}  // namespace scarp::cli

int main(int argc, char** argv) {
  // Past a quota on file size, a write should fail with a message like any other.
  std::signal(SIGXFSZ, SIG_IGN);
  // A job in the background starts out ignoring Ctrl-C, and goes on doing so.
  if (std::signal(SIGINT, scarp::cli::on_interrupt) == SIG_IGN) std::signal(SIGINT, SIG_IGN);
  return scarp::cli::run_and_report({argv + 1, argv + argc});
}
