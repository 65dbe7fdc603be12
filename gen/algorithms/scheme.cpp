// A displacement scheme of the user's own, from a file of rules.
// Artefacts: whatever the rules give; `scarp creases FILE --exact` measures them.
#include <optional>

#include "scarp/gen/subdivision/displacement.hpp"
#include "scarp/gen/subdivision/rules_file.hpp"

namespace scarp::algorithms {
namespace {

class FromRules final : public Displacement {
 public:
  FromRules() : Displacement([this](double hurst) { return rules_.value().scheme(hurst); }, 0) {}
  FromRules(const FromRules&) = delete;
  FromRules& operator=(const FromRules&) = delete;

  void declare(Parameters& p) override {
    p.add("rules", file_, takes::path(), "The TOML file of rules, which must be given.");
    Displacement::declare(p);
  }

  void settle(const Value& table, const Request& request) override {
    if (!file_) refuse_key(table, "algorithm", "scheme needs its file of rules, as in rules = \"mine.toml\"");
    rules_ = load_rules(*file_);
    Displacement::settle(table, request);
  }

 private:
  std::optional<std::filesystem::path> file_;
  std::optional<RulesFile> rules_;
};

}  // namespace

AlgorithmEntry scheme() {
  return {{.name = "scheme",
           .summary = "Subdivides by rules of your own, from a small file.",
           .family = Family::displacement,
           .source = "Your file",
           .tiles = Tiles::on_request,
           .complexity = "n",
           .lattice_rules = LatticeRules::from_file},
          make<FromRules>};
}

}  // namespace scarp::algorithms
