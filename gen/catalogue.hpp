// The algorithms and filters that a recipe can name.
#pragma once

#include "scarp/core/parameters.hpp"
#include "scarp/core/terrain.hpp"

namespace scarp {

enum class Family { brownian, displacement, noise, faulting };

/// "Brownian motion", "midpoint displacement"…
std::string_view family_name(Family family);

enum class Tiles { never, on_request, always };

/// "never", "on request" or "always".
std::string_view tiles_name(Tiles tiles);

/// Whether an algorithm is a displacement scheme on a planar lattice, and where its rules come from.
enum class LatticeRules { none, built_in, from_file };

struct AlgorithmInfo {
  std::string name;
  std::string summary;  ///< One sentence.
  Family family = Family::noise;
  std::string source;                          ///< Who described the method, and when.
  std::vector<Domain> domains{Domain::plane};  ///< Its own first.
  /// A raster that tiles ends with a copy of its first row and of its first column.
  Tiles tiles = Tiles::never;
  std::string complexity;                 ///< Time, for n samples: "n log n".
  std::vector<ParameterInfo> parameters;  ///< Its own, with their defaults; see `common_parameters`.
  LatticeRules lattice_rules = LatticeRules::none;

  bool is_lattice_scheme() const { return lattice_rules != LatticeRules::none; }

  /// Such an algorithm needs more than its name, so comparisons of every algorithm leave it out.
  bool needs_file() const { return lattice_rules == LatticeRules::from_file; }

  bool works_on(Domain domain) const;
  bool takes(std::string_view parameter) const;
};

struct FilterInfo {
  std::string name;
  std::string summary;
  std::vector<ParameterInfo> parameters;
};

/// By family, and then by name.
const std::vector<AlgorithmInfo>& algorithm_catalogue();
const std::vector<FilterInfo>& filter_catalogue();

std::vector<std::string> algorithm_names();

/// The built-in displacement schemes that work on a planar lattice, from the simplest to the most refined.
std::vector<std::string> lattice_schemes();

/// Null if there is none of that name.
const AlgorithmInfo* find_algorithm(std::string_view name);

/// Refuses an unknown name, with the nearest known one.
const AlgorithmInfo& algorithm_info(std::string_view name);

/// What every algorithm takes: `seed`, `size`, `crop`, `filters` and the like.
std::vector<ParameterInfo> common_parameters();

}  // namespace scarp
