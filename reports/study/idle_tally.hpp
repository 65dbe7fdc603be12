#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "scarp/core/value.hpp"

namespace scarp {

/// Finds the keys of a study that do nothing in any figure that they reach. One in [defaults] need only serve
/// some.
class IdleTally {
 public:
  /// `notes` are those of `idle_keys`, for one figure's settings.
  void add(const Value& settings, const std::vector<std::string>& notes);

  /// One for each such key, in the order met.
  std::vector<std::string> notes() const;

 private:
  // A key is known by its place and its name: "study.toml:3: sun.angle ".
  std::set<std::string> used_;
  std::map<std::string, std::string> idle_;
  std::vector<std::string> order_;
};

}  // namespace scarp
