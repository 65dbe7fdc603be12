// What an algorithm or a filter implements. Each is one file in algorithms/ or filters/, which defines a
// function named after the file that returns its entry.
#pragma once

#include <memory>

#include "scarp/core/progress.hpp"
#include "scarp/gen/catalogue.hpp"

namespace scarp {

struct Request {
  std::uint64_t seed = 0;
  Size size;
  Progress progress;
  bool tile = false;  ///< For a filter: the terrain was asked to tile, and must run on across its edges.
  /// For a sphere: the raster covers only these degrees. `fields/sphere.hpp` says where its samples lie.
  std::optional<Extent> region;
  std::uint64_t recipe_seed = 0;  ///< For a filter, whose own `seed` differs with its place in the list.
  /// For a filter: the terrain so far, made afresh with this longer side. Empty where that cannot be done.
  std::function<Terrain(int side)> remake;
};

/// What a nested terrain takes from the one that holds it, where its own table is silent.
struct Host {
  std::uint64_t seed = 0;
  Size size;
  Domain domain = Domain::plane;
  bool tile = false;
  bool is_file = false;
};

/// What an algorithm's heights stand for, which decides how they are best drawn.
enum class Form {
  ground,
  profile,         ///< One line, repeated on every row.
  steps,           ///< A few level regions, with cliffs between them.
  line_drawing,    ///< Paper at 0 and ink at 1.
  filled_drawing,  ///< Paper at 0, a fill at 1 and ink at 2.
};

class Algorithm {
 public:
  virtual ~Algorithm() = default;

  virtual void declare(Parameters& p) = 0;

  /// Called before `table` is read, for defaults that follow from other keys or from the caller's wish.
  virtual void choose_defaults(const Value& /*table*/, std::optional<Domain> /*wished*/) {}

  /// Called after `table` is read, to refuse keys that conflict.
  virtual void settle(const Value& /*table*/, const Request& /*request*/) {}

  virtual Domain domain() const { return Domain::plane; }
  virtual Form form() const { return Form::ground; }

  /// Must give the same bits everywhere: draw from `hash`, and compute with maths/portable.hpp.
  virtual Terrain generate(const Request& request) const = 0;
};

class Filter {
 public:
  virtual ~Filter() = default;
  virtual void declare(Parameters& p) = 0;

  /// Called after `table` is read, to refuse keys that conflict.
  virtual void settle(const Value& /*table*/, const Host& /*host*/) {}

  /// Holes stay holes, and touch no other sample.
  virtual void apply(Terrain& terrain, const Request& request) const = 0;
};

struct AlgorithmEntry {
  AlgorithmInfo info;  ///< The catalogue fills in `parameters`.
  std::function<std::unique_ptr<Algorithm>()> make;
};

struct FilterEntry {
  FilterInfo info;
  std::function<std::unique_ptr<Filter>()> make;
};

template <class T>
std::unique_ptr<T> make() {
  return std::make_unique<T>();
}

/// Each refuses an unknown name.
std::unique_ptr<Algorithm> make_algorithm(std::string_view name);
std::unique_ptr<Filter> make_filter(std::string_view name);

/// That of a recipe's resolved table, before any filter. A file is ground.
Form form_of(const Value& resolved);

/// A terrain of zeros. Refuses it unless there is memory for `working_bytes` more per sample.
Terrain blank_terrain(Size size, Domain domain = Domain::plane, double working_bytes = 0);

/// Refuses work on `size` that needs more than the free memory.
void require_memory_per_sample(Size size, double bytes);

/// Calls `body` for each row in parallel, and reports progress.
void for_each_row(int rows, const Progress& progress, const std::function<void(int)>& body);

/// Refuses `table` because of `key`, at the line where that was written.
[[noreturn]] void refuse_key(const Value& table, std::string_view key, const std::string& message);

}  // namespace scarp
