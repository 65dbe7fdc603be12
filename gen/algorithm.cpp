#include "scarp/gen/algorithm.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scarp/core/limits.hpp"
#include "scarp/core/parallel.hpp"

namespace scarp {

void require_memory_per_sample(Size size, double bytes) {
  require_memory(static_cast<double>(size.area()) * bytes,
                 fmt::format("a {}×{} terrain", size.width, size.height));
}

Form form_of(const Value& resolved) {
  const Value* name = resolved.find("algorithm");
  if (!name) return Form::ground;
  const AlgorithmInfo& info = algorithm_info(*name->as<std::string>());
  Value::Table own = *resolved.as<Value::Table>();
  std::erase_if(own, [&](const Value::Entry& entry) { return !info.takes(entry.key); });
  const std::unique_ptr<Algorithm> algorithm = make_algorithm(info.name);
  parameters_of(*algorithm).read(own, "terrain");
  return algorithm->form();
}

Terrain blank_terrain(Size size, Domain domain, double working_bytes) {
  require_memory_per_sample(size, sizeof(float) + working_bytes);
  return {.heights = Grid<float>(size), .domain = domain};
}

void for_each_row(int rows, const Progress& progress, const std::function<void(int)>& body) {
  constexpr int strip = 8;
  const int strips = (rows + strip - 1) / strip;
  StepCounter counter(progress, "terrain", strips);
  parallel_for(strips, [&](int index) {
    for (int y = index * strip; y < std::min(rows, (index + 1) * strip); ++y) body(y);
    counter.step();
  });
}

void refuse_key(const Value& table, std::string_view key, const std::string& message) {
  const Value* value = table.find(key);
  refuse((value ? value : &table)->origin.prefix() + message);
}

}  // namespace scarp
