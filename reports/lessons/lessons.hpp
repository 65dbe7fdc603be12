#pragma once

#include "scarp/gen/subdivision/scheme.hpp"
#include "scarp/reports/lesson.hpp"

namespace scarp::lesson {

/// A base: a built-in scheme's name, or the path of a file of rules.
Codec<Value> base_codec();
Codec<Value> built_in_base_codec();
/// One base, or a list of them.
Codec<Value::Array> bases_codec(const Codec<Value>& each);
std::string base_name(const Value& base);
Scheme scheme_of(const Value& base, double hurst);

/// The range of H that every base takes.
inline Codec<double> hurst_codec() { return takes::number(0.05, 0.95); }

struct LoopLesson {
  std::uint64_t seed = 7;
  int steps = 1 << 13;

  void declare(Parameters& p);
};

struct ProfileLesson {
  double hurst = 0.7;
  std::uint64_t seed = 23;
  int levels = 9;

  void declare(Parameters& p);
};

struct DiagramsLesson {
  std::optional<Value::Array> bases;
  int levels = 2;

  void declare(Parameters& p);
};

struct CellLesson {
  Value base = "diamond-square";
  double hurst = 0.9;
  std::uint64_t seed = 3;
  int levels = 3;

  void declare(Parameters& p);
};

struct GreatCircleLesson {
  std::optional<std::uint64_t> seed;

  void declare(Parameters& p);
};

struct AntipodesLesson {
  std::uint64_t seed = 1;
  int faults = 10'000;

  void declare(Parameters& p);
};

Content brownian_loop(const LoopLesson& settings, Quality quality, const Progress& progress);
Content profile_levels(const ProfileLesson& settings, Quality quality, const Progress& progress);
Content base_diagrams(const DiagramsLesson& settings, Quality quality, const Progress& progress);
Content cell(const CellLesson& settings, Quality quality, const Progress& progress);
Content great_circle(const GreatCircleLesson& settings, Quality quality, const Progress& progress);
Content antipodes(const AntipodesLesson& settings, Quality quality, const Progress& progress);
Content theory(Quality quality, const Progress& progress);
Content algorithms(Quality quality, const Progress& progress);
Content scoreboard(Quality quality, const Progress& progress);

}  // namespace scarp::lesson
