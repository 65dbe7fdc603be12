// What `scarp creases` and `scarp audit` measure: a name, as the surfaces that it stands for.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "scarp/core/height_file.hpp"
#include "scarp/gen/measure/creases.hpp"
#include "scarp/gen/recipe.hpp"

namespace scarp {

enum class SubjectKind { algorithm, rules, scene, file, folder, stack, arrays };

struct Subject {
  std::string name;   ///< As it was given.
  std::string label;  ///< Short, and no other subject's.
  SubjectKind kind = SubjectKind::algorithm;
  Value terrain;                             ///< The recipe of its first surface.
  std::vector<std::filesystem::path> files;  ///< A folder's, in the ensemble's order.
  Ensemble ensemble;
  std::vector<std::filesystem::path> skipped;  ///< The other files in its folder.
  Domain domain = Domain::plane;

  bool is_generated() const { return terrain.find("algorithm") != nullptr; }
  /// The recipe of one of its surfaces. Those in memory have none.
  Value recipe(int index) const;
  /// All that sets its surfaces, defaults included, but for what differs from one to the next.
  Value parameters() const;
};

struct SubjectOptions {
  std::optional<int> seeds;  ///< Unset, all that are stored, or `usual_seeds`.
  int usual_seeds = crease_batches;
  std::optional<TerrainSize> size;  ///< Unset, 257 on the plane, 512 round a sphere, or a scene's own.
  Value parameters;                 ///< Each goes to the algorithms that take it.
  HeightFileOptions reading;        ///< Its `domain` goes to those too.
  /// The names that stand for surfaces in memory, each with a list of `array_value`s.
  std::map<std::string, Value::Array> arrays;
};

/// An algorithm, a scene, a file of rules, a height file, a stack, a folder, or one of `options.arrays`.
Subject read_subject(const std::string& name, const SubjectOptions& options);

/// The terrain of a scene.
Subject scene_subject(const std::string& name, const Recipe& recipe, const SubjectOptions& options);

/// Refuses any of `parameters` that is not `known` and that none of these takes.
void refuse_unused(const Value& parameters, const std::vector<const Subject*>& subjects,
                   std::vector<std::string> known);

/// What the user should know of how it was read, when `seeds` were asked for.
std::vector<std::string> reading_notes(const Subject& subject, std::optional<int> seeds);

}  // namespace scarp
