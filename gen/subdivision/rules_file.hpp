// A displacement scheme as a TOML file; docs/bases.md describes it.
#pragma once

#include <filesystem>
#include <vector>

#include "scarp/core/value.hpp"
#include "scarp/gen/subdivision/scheme.hpp"

namespace scarp {

class RulesFile {
 public:
  /// Refuses, at its line, whatever would not make a surface.
  explicit RulesFile(const Value& document);

  Scheme scheme(double hurst) const;

 private:
  Scheme scheme_;                 ///< At H = 0, where spacing has no effect.
  std::vector<double> spacings_;  ///< Of each rule.
};

/// Reads and checks a file, unless the same text was the last to be read: an ensemble asks for each seed.
RulesFile load_rules(const std::filesystem::path& file);

}  // namespace scarp
