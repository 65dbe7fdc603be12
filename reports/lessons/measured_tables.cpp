// Theory against measurement; and every algorithm side by side.
#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "scarp/core/toml.hpp"
#include "scarp/gen/catalogue.hpp"
#include "scarp/gen/measure/coverage.hpp"
#include "scarp/gen/measure/experiments.hpp"
#include "scarp/reports/creases/numbers.hpp"
#include "scarp/reports/lessons/lessons.hpp"

namespace scarp::lesson {
namespace {

using std::numbers::pi;

/// Costly experiments take one seed in this many.
constexpr int thinning = 8;

struct Experiment {
  std::string quantity;
  std::string theory;
  std::string recipe;  ///< The keys of its terrain, in TOML.
  std::function<Ratio(const Terrain&)> measure;
  int thinning = 1;
};

Ratio hurst_of(const Terrain& terrain) {
  const auto hurst = hurst_exponent(terrain);
  return hurst ? Ratio{*hurst} : Ratio{0, 0};
}

std::vector<Experiment> island_experiments() {
  const std::string island = "algorithm = 'brownian-island', drawing = 'fill', ";
  return {{"Brownian island: mean area (65,536 steps, 768²)", fmt::format("π/5 = {:.3f}", pi / 5),
           island + "steps = 65536, size = 768, extent = 3",
           [](const Terrain& terrain) { return Ratio{9 * land_share(terrain, 0)}; }},
          {"Brownian island: coast dimension (box counts on a raster read low)", "4/3 = 1.333",
           island + "steps = 1048576, size = 1025",
           [](const Terrain& terrain) { return Ratio{coast_dimension(terrain, 0).value_or(0)}; }, thinning}};
}

Experiment fbm_experiment() {
  return {"fbm: mean squared difference at lag 1, over its exact value", "1",
          "algorithm = 'fbm', hurst = 0.5, size = 65", [](const Terrain& terrain) {
            return Ratio{mean_squared_difference(terrain, 1, 0), 2 / std::hypot(64, 64)};
          }};
}

Table hurst_table(int seeds) {
  constexpr std::array asked = {0.3, 0.5, 0.7, 0.9};
  Table table{
      "hurst",
      fmt::format("H as measured against H as asked for, over {} seeds at 257×257 (the profile has 8,193 "
                  "points). Only fbm is exact; the others approximate their H.",
                  seeds),
      {{"Algorithm"}}};
  for (const double hurst : asked) table.columns.push_back({fmt::format("H = {}", hurst), Align::right});
  std::vector<std::string> names = lattice_schemes();
  names.insert(names.begin(), {"fbm", "spectral", "midpoint-profile"});
  for (const std::string& name : names) {
    std::vector<std::string>& row = table.rows.emplace_back(1, name);
    for (const double hurst : asked) {
      const Value recipe = Value::Table{{"algorithm", name},
                                        {"hurst", hurst},
                                        {"size", name == "midpoint-profile" ? Value("8193x2") : Value(257)}};
      row.push_back(with_margin(over_seeds(recipe, seeds, hurst_of)));
    }
  }
  return table;
}

std::vector<Experiment> sphere_experiments() {
  const std::string faults = "algorithm = 'faults', faults = 1000, size = 144, planes = ";
  std::vector<Experiment> experiments;
  for (const int rows : {2, 12}) {
    const double angle = pi * rows / 72;
    experiments.push_back(
        {fmt::format("Great faults: mean squared difference at {:.0f}°, per fault and radian",
                     angle * 180 / pi),
         fmt::format("4/π = {:.3f}", 4 / pi), faults + "'great'", [=](const Terrain& terrain) {
           return Ratio{mean_squared_difference(terrain, 0, rows), 1000 * angle};
         }});
  }
  experiments.push_back(
      {"Great faults: correlation with the antipode", "−1", faults + "'great'", antipodal_correlation});
  experiments.push_back(
      {"Offset faults: correlation with the antipode", "−0.5", faults + "'offset'", antipodal_correlation});
  return experiments;
}

Experiment erosion_experiment() {
  return {"Erosion: exponent of slope against drained area", "−0.5",
          "algorithm = 'simplex', size = 257, filters = { kind = 'erosion', strength = 1, hillslope = 0.004, "
          "base = 0.1 }",
          [](const Terrain& terrain) {
            const auto law = fit_power_law(slope_against_area(terrain, 0.1), 2e-4, 2e-2);
            return law ? Ratio{law->exponent} : Ratio{0, 0};
          },
          thinning};
}

std::vector<std::string> algorithm_row(const AlgorithmInfo& info, int seeds) {
  Value table = Value::Table{{"algorithm", info.name}, {"size", 257}};
  const Value defaults = Recipe(table).resolved();
  const Value* asked = defaults.find("hurst");
  std::vector<std::string> row = {info.name, asked ? to_display_text(*asked) : "–",
                                  with_margin(over_seeds(table, seeds / thinning, hurst_of)), "–", "–"};
  // An island, or a profile drawn out into ridges, has special places by design.
  if (info.is_lattice_scheme() || info.takes("domain") || (info.family == Family::brownian && asked)) {
    try {
      const CreaseOptions options{.intervals = false, .hurst = false};
      const Creasing result = info.is_lattice_scheme() ? exact_creases(table, options)
                                                       : measure_creases(ensemble_of(table, seeds), options);
      row[3] = fmt::format("{:.2f}", result.crease.value);
      row[4] = fmt::format("{:.2f}", result.spike.value);
    } catch (const Error& error) {
      // Ground that is mostly flat has no index. The other rows are still wanted.
      if (error.kind() != Error::Kind::refused) throw;
    }
  }
  const std::string domains =
      info.domains.size() > 1 ? "both" : to_display_text(domain_codec().encode(info.domains.front()));
  row.insert(row.end(), {std::string(tiles_name(info.tiles)), domains, info.complexity});
  return row;
}

}  // namespace

Content theory(Quality quality, const Progress& progress) {
  std::vector<Experiment> experiments;
  for (const auto& group :
       {island_experiments(), {fbm_experiment()}, sphere_experiments(), {erosion_experiment()}}) {
    experiments.insert(experiments.end(), group.begin(), group.end());
  }
  Table table{"theory",
              "Theory against measurement, with 95% confidence intervals over the seeds.",
              {{"Quantity"}, {"Theory", Align::right}, {"Measured", Align::right}, {"Seeds", Align::right}}};
  StepCounter counter(progress, "theory", std::ssize(experiments) + 1);
  for (const Experiment& experiment : experiments) {
    const int seeds = seeds_at(quality) / experiment.thinning;
    const Estimate estimate =
        over_seeds(parse_flag_value("{" + experiment.recipe + "}", {}), seeds, experiment.measure);
    table.rows.push_back(
        {experiment.quantity, experiment.theory, with_margin(estimate, 3), std::to_string(seeds)});
    counter.step();
  }
  const Table hursts = hurst_table(seeds_at(quality) / thinning);
  counter.step();
  return {table, hursts};
}

Content algorithms(Quality quality, const Progress& progress) {
  const int seeds = seeds_at(quality);
  Table table{
      "algorithms",
      fmt::format(
          "Every algorithm at its defaults, 257 samples wide. H is measured over {} seeds. The displacement "
          "schemes' crease and spike indices are exact, so their floor is 1. The others' are over {} seeds "
          "on a "
          "plane, and spectral's are their floor. Feeding noise back roughens it below its octaves' H, in "
          "rare, "
          "sharp folds that score above the floor by chance. Time is for n samples.",
          seeds / thinning, seeds),
      {{"Algorithm"},
       {"H set", Align::right},
       {"H measured", Align::right},
       {"Crease", Align::right},
       {"Spike", Align::right},
       {"Tiles"},
       {"Domain"},
       {"Time"}}};
  StepCounter counter(progress, "algorithms", std::ssize(algorithm_catalogue()));
  for (const AlgorithmInfo& info : algorithm_catalogue()) {
    if (!info.needs_file()) table.rows.push_back(algorithm_row(info, seeds));
    counter.step();
  }
  return {table};
}

}  // namespace scarp::lesson
