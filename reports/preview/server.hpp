// A live preview, served to a browser on this computer.
#pragma once

#include "scarp/render/scene.hpp"

namespace scarp::preview {

struct Request {
  std::vector<std::string> sources;
  std::vector<std::string> assignments;  ///< As --set takes them, for every source.
  Quality quality = Quality::standard;
  int port = 0;  ///< 0 takes a free one.
};

struct Addresses {
  std::string page;
  /// Leads to the page once. Other users can read a browser's command line, so that must not hold the token.
  std::string single_use;
};

/// Calls `ready` once it listens, and serves until a `StopScope` stops it.
[[noreturn]] void serve(const Request& request, const std::function<void(const Addresses&)>& ready);

}  // namespace scarp::preview
