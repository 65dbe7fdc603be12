#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <array>

#include "scarp/cli/console.hpp"
#include "scarp/cli/options.hpp"
#include "scarp/reports/preview/server.hpp"

namespace scarp::cli {
namespace {

constexpr int max_port = 65535;

/// In a session of its own, so that the Ctrl-C that ends the preview spares the browser.
bool open_in_browser(std::string address) {
  std::string opener = "xdg-open";
  const std::array<char*, 3> words = {opener.data(), address.data(), nullptr};
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
  const int error = posix_spawnp(nullptr, opener.c_str(), &streams, &attributes, words.data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  posix_spawnattr_destroy(&attributes);
  return error == 0;
}

void run_preview(const Arguments& arguments) {
  preview::Request request{.sources = arguments.operands,
                           .quality = arguments.get("quality", quality_codec()).value_or(Quality::standard),
                           .port = arguments.get("port", takes::whole(0, max_port)).value_or(0)};
  if (arguments.has("set")) request.assignments = arguments.options.at("set");
  preview::serve(request, [&](const preview::Addresses& addresses) {
    print(addresses.page);
    const bool is_opened = !arguments.has("no-open") && open_in_browser(addresses.single_use);
    note(is_opened ? "If no browser opens, open that address in one. Ctrl-C ends the preview."
                   : "Open that address in a browser. Ctrl-C ends the preview.");
  });
}

}  // namespace

Command preview_command() {
  return {
      .name = "preview",
      .summary = "Choose a terrain, a camera and a light by eye, in a browser",
      .description =
          "It serves a page to this computer alone, prints its address and opens it. A SOURCE is a scene "
          "file, an algorithm's name or a height file; the first two are shown side by side. The page "
          "follows the files as they are saved, and gives back the scene, the command and the picture.",
      .operands = {"SOURCE", Count::some},
      .options = {{"port", "N", "The port to listen on. Default: 0, which takes a free one."},
                  {"no-open", "", "Open no browser."},
                  quality_option(),
                  set_option()},
      .examples = {"scarp preview scene.toml", "scarp preview diamond-square hexagon --set terrain.seed=7"},
      .run = run_preview};
}

}  // namespace scarp::cli
