// The generators' speed and memory, as a Markdown table. Things that are compared run
// in turn, and each keeps its best time. The first argument is the seconds of one Cycles run of the bench
// scene, if that is known.
#include <fmt/core.h>
#include <hwy/targets.h>
#include <libnoise/noise.h>
#include <malloc.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <tuple>

#include "scarp/core/hash.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/core/toml.hpp"
#include "scarp/gen/catalogue.hpp"
#include "scarp/gen/recipe.hpp"
#include "scarp/reports/audit/audit.hpp"
#include "scarp/reports/creases/comparison.hpp"

namespace scarp {
namespace {

using Work = std::function<void()>;

std::vector<double> best_seconds(const std::vector<Work>& works, int rounds) {
  std::vector<double> best(works.size(), HUGE_VAL);
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t n = 0; n < works.size(); ++n) {
      malloc_trim(0);  // Or a small raster would reuse pages that a large one must fetch.
      const auto start = std::chrono::steady_clock::now();
      works[n]();
      best[n] =
          std::min(best[n], std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
  }
  return best;
}

Work generating(const std::string& keys, int threads) {
  return [recipe = Recipe(parse_flag_value("{" + keys + "}", {})), threads] {
    const ThreadLimit limit(threads);
    recipe.generate();
  };
}

void print_row(const std::string& work, const std::string& figure, const std::string& ratio) {
  fmt::print("| {} | {} | {} |\n", work, figure, ratio);
  std::fflush(stdout);
}

/// In a process of its own, which must be made before this one starts any threads.
double peak_bytes(const std::string& keys) {
  const pid_t child = fork();
  if (child == 0) {
    generating(keys, 2)();
    _exit(0);
  }
  int status = 0;
  rusage usage{};
  if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status != 0) fail("cannot generate " + keys);
  return 1024.0 * static_cast<double>(usage.ru_maxrss);
}

/// A size with ten times the samples of `side`'s.
int tenfold(int side) { return static_cast<int>(std::lround(side * std::sqrt(10))); }

std::string sized(const AlgorithmInfo& info, int side) {
  return fmt::format("algorithm = '{}', size = {}", info.name, side);
}

/// The profile only copies one row, which at the usual size is lost in the noise of the measurement.
int small_side(const AlgorithmInfo& info) { return info.name == "midpoint-profile" ? 2049 : 648; }

/// What n log n grows by over that step.
double n_log_n_growth(int side) { return 10 * std::log(tenfold(side)) / std::log(side); }

/// The largest growth over the catalogue, and whose it is.
void print_growth(const std::string& what, const std::function<double(const AlgorithmInfo&, int)>& growth) {
  std::vector<std::tuple<double, std::string, double>> all;
  for (const AlgorithmInfo& info : algorithm_catalogue()) {
    if (info.needs_file()) continue;
    const int side = small_side(info);
    all.emplace_back(growth(info, side), info.name, n_log_n_growth(side));
  }
  std::ranges::sort(all);
  const auto& [most, name, expected] = all.back();
  print_row("Every algorithm at ten times the samples: " + what,
            fmt::format("median {:.1f}×", std::get<0>(all[all.size() / 2])),
            fmt::format("most {:.1f}× ({}); n log n gives {:.1f}×", most, name, expected));
}

void memory() {
  const double idle = peak_bytes("algorithm = 'diamond-square', size = 2");
  for (const int side : {8193, 16385}) {
    const double peak = peak_bytes(fmt::format("algorithm = 'diamond-square', size = {}", side));
    const double each = peak / side / side;
    print_row(fmt::format("`diamond-square` at {}², peak memory", side),
              fmt::format("{:.0f} MiB", peak / (1 << 20)), fmt::format("{:.1f} bytes a sample", each));
  }
  print_growth("memory", [&](const AlgorithmInfo& info, int side) {
    return (peak_bytes(sized(info, tenfold(side))) - idle) / (peak_bytes(sized(info, side)) - idle);
  });
}

void against_libnoise() {
  constexpr int peer_side = 512;
  const Work libnoise = [] {
    noise::module::Perlin perlin;
    perlin.SetOctaveCount(8);
    for (int y = 0; y < peer_side; ++y) {
      for (int x = 0; x < peer_side; ++x) perlin.GetValue(2.0 * x / peer_side, 2.0 * y / peer_side, 0.5);
    }
  };
  const std::vector<std::array<std::string, 2>> noises = {
      {"simplex in 2D", "'simplex'"},
      {"simplex in 3D", "'simplex', dimensions = 3"},
      {"simplex in 4D", "'simplex', dimensions = 4"},
      {"simplex in 2D, even gradients", "'simplex', gradients = 'even'"},
      {"Perlin in 2D", "'perlin'"},
      {"Perlin in 3D", "'perlin', dimensions = 3"},
      {"value noise in 2D", "'value'"},
      {"value noise in 3D", "'value', dimensions = 3"}};
  std::vector<Work> works = {libnoise, generating("algorithm = 'faults', planes = 'great', size = 2048", 1)};
  for (const auto& [name, keys] : noises)
    works.push_back(generating("size = 1024, octaves = 8, algorithm = " + keys, 1));
  const std::vector<double> seconds = best_seconds(works, 7);
  const double peer_rate = peer_side * peer_side / seconds[0];
  for (std::size_t n = 0; n < noises.size(); ++n) {
    const double rate = 1024 * 1024 / seconds[n + 2];
    print_row(fmt::format("8-octave {}, one thread, {}", noises[n][0],
                          hwy::TargetName(hwy::SupportedAndGeneratedTargets().front())),
              fmt::format("{:.0f} million samples/s", rate / 1e6),
              fmt::format("{:.1f}× libnoise", rate / peer_rate));
  }
  const double samples = seconds[1] * peer_rate / 1e6;
  print_row("10,000 faults at 2048×1024, one thread", fmt::format("{:.0f} ms", 1000 * seconds[1]),
            fmt::format("{:.2f} million libnoise samples", samples));
}

void scaling() {
  print_growth("time", [](const AlgorithmInfo& info, int side) {
    const auto seconds =
        best_seconds({generating(sized(info, side), 1), generating(sized(info, tenfold(side)), 1)}, 3);
    return seconds[1] / seconds[0];
  });
  for (const char* name : {"simplex", "faults", "diamond-square", "spectral"}) {
    const std::string keys = sized(algorithm_info(name), 4097);
    const std::vector<double> seconds = best_seconds({generating(keys, 1), generating(keys, 2)}, 10);
    print_row(fmt::format("`{}` 4097 wide, two threads", name), fmt::format("{:.0f} ms", 1000 * seconds[1]),
              fmt::format("{:.2f}× one thread", seconds[0] / seconds[1]));
  }
}

void shaping() {
  constexpr int many_pins = 100'000;
  const auto ratio_row = [](const std::string& work, const Work& own, const std::string& peer,
                            const Work& other, bool is_added) {
    const std::vector<double> seconds = best_seconds({own, other}, 5);
    const double taken = seconds[0] - (is_added ? seconds[1] : 0);
    print_row(work + ", two threads", fmt::format("{:.0f} ms", 1000 * taken),
              fmt::format("{:.1f}× `{}`", taken / seconds[1], peer));
  };
  const std::string ground = "algorithm = 'diamond-square', size = 4097";
  std::string pins;
  for (int n = 0; n < many_pins; ++n) {
    const double x = 2 * uniform(hash(n, 0)) - 1;
    const double y = 2 * uniform(hash(n, 1)) - 1;
    pins += fmt::format("[{}, {}, {}],", x, y, x * y / 4);
  }
  const std::vector<std::array<std::string, 2>> filters = {
      {"`mix` with another `diamond-square`", "'mix', with = { algorithm = 'diamond-square', seed = 2 }"},
      {"`warp`", "'warp'"},
      {"`pin` of three points", "'pin', points = [[0, 0, 1], [0.5, 0.2, 0], [-0.3, -0.7, 0.4]]"},
      {"`pin` of 100,000 points", "'pin', points = [" + pins + "]"},
      {"`coast`", "'coast', shape = { algorithm = 'simplex', octaves = 1 }"}};
  for (const auto& [name, keys] : filters) {
    ratio_row(name + " at 4097²", generating(fmt::format("{}, filters = {{ kind = {} }}", ground, keys), 2),
              "diamond-square", generating(ground, 2), true);
  }
  ratio_row("`plates` 2048 wide", generating("algorithm = 'plates', size = 2048", 2), "simplex",
            generating("algorithm = 'simplex', domain = 'sphere', size = 2048", 2), false);
}

void creases(double cycles_seconds) {
  const double seconds = best_seconds({[] { compare_creases({}); }}, 1).front();
  const bool known = cycles_seconds > 0;
  print_row("`scarp creases`, the default table", fmt::format("{:.1f} s", seconds),
            known ? fmt::format("{:.2f} of a Cycles run", seconds / cycles_seconds) : "");
  const double exact = best_seconds({[] { compare_creases({.method = CreaseMethod::exact}); }}, 1).front();
  print_row("`scarp creases --exact`", fmt::format("{:.1f} s", exact),
            fmt::format("{:.2f} of the sampled table", exact / seconds));
  for (const std::string name : {"eleven-point", "isotropic"}) {
    const auto schemes = best_seconds({generating("size = 4097, algorithm = '" + name + "'", 1),
                                       generating("size = 4097, algorithm = 'lewis'", 1)},
                                      5);
    print_row("`" + name + "` at 4097², one thread", fmt::format("{:.0f} ms", 1000 * schemes[0]),
              fmt::format("{:.2f} of `lewis`", schemes[0] / schemes[1]));
  }
}

void audits(double cycles_seconds) {
  const auto row = [&](const std::string& work, double seconds) {
    print_row(work, fmt::format("{:.2f} s", seconds),
              cycles_seconds > 0 ? fmt::format("{:.3f} of a Cycles run", seconds / cycles_seconds) : "");
  };
  const Terrain image = Recipe(Value::Table{{"algorithm", "spectral"}, {"size", 1024}}).generate();
  row("`scarp audit`, one 1024² image",
      best_seconds({[&] {
                     audit::audit_ensemble(
                         {"image", image.heights.size(), 1, [&](int) -> const Terrain& { return image; }});
                   }},
                   3)
          .front());
  row("`scarp audit`, every built-in algorithm", best_seconds({[] { run_audit({}); }}, 1).front());
}

}  // namespace
}  // namespace scarp

int main(int count, char** arguments) {
  // Every raster is then fresh memory, as in a run of the program, and not only the large ones.
  mallopt(M_MMAP_THRESHOLD, 3 << 19);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
  try {
    fmt::print("| Work | Figure | Ratio |\n|---|---|---|\n");
    std::fflush(stdout);
    if (const std::string_view part = count > 1 ? arguments[1] : ""; part == "shaping" || part == "noise") {
      part == "noise" ? scarp::against_libnoise() : scarp::shaping();
      return 0;
    }
    scarp::memory();
    scarp::against_libnoise();
    scarp::scaling();
    scarp::shaping();
    const double cycles_seconds = count > 1 ? std::strtod(arguments[1], nullptr) : 0;
    scarp::creases(cycles_seconds);
    scarp::audits(cycles_seconds);
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
  }
}
