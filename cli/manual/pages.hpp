// Documents made from the declared commands and parameters.
#pragma once

#include "scarp/core/parameters.hpp"

namespace scarp::cli {

struct KeyGroup {
  std::string name;
  std::string summary;  ///< May be empty.
  std::vector<ParameterInfo> keys;
};

struct Chapter {
  std::string title;
  std::string introduction;
  std::vector<KeyGroup> groups;
};

/// A scene's tables, with `terrain` first.
Chapter scene_chapter();

/// Scenes, algorithms, filters and studies.
std::vector<Chapter> key_chapters();

std::string reference_page();
std::string man_page();
std::string bash_completions();
std::string zsh_completions();

}  // namespace scarp::cli
