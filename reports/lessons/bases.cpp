// The bases that a lesson can be given.
#include <algorithm>

#include "scarp/core/files.hpp"
#include "scarp/core/settings/combinators.hpp"
#include "scarp/gen/subdivision/displacement.hpp"
#include "scarp/gen/subdivision/rules_file.hpp"
#include "scarp/reports/lessons/lessons.hpp"

namespace scarp::lesson {

Codec<Value> built_in_base_codec() {
  const Codec<int> index = takes::name_index(lattice_schemes());
  return takes::converted<Value>(index.allowed, index, index.encode,
                                 [index](const Value& name) { return index.decode(name).value_or(0); });
}

Codec<Value> base_codec() {
  const Codec<Value> built_in = built_in_base_codec();
  return {{.text = built_in.allowed.text + "; or a .toml file of rules", .names = built_in.allowed.names},
          [built_in](const Value& value) -> std::optional<Value> {
            if (built_in.decode(value)) return value;
            const auto file = takes::path().decode(value);
            if (!file || extension_of(*file) != ".toml") return std::nullopt;
            load_rules(*file);  // A study is checked before any work.
            return *file;
          },
          std::identity()};
}

Codec<Value::Array> bases_codec(const Codec<Value>& each) {
  return {{.text = each.allowed.text + "; or a list of those"},
          [each](const Value& value) -> std::optional<Value::Array> {
            Value::Array bases;
            for (const Value& entry :
                 value.as<Value::Array>() ? *value.as<Value::Array>() : Value::Array(1, value)) {
              const Value base = decode_or_refuse("lesson.base", entry, each);
              if (std::ranges::count(bases, base) == 0) bases.push_back(base);
            }
            return bases.empty() ? std::nullopt : std::optional(bases);
          },
          [](const Value::Array& bases) { return Value(bases); }};
}

std::string base_name(const Value& base) {
  const auto* file = base.as<std::filesystem::path>();
  return file ? file->stem().string() : *base.as<std::string>();
}

Scheme scheme_of(const Value& base, double hurst) {
  if (const auto* file = base.as<std::filesystem::path>()) return load_rules(*file).scheme(hurst);
  return displacement_of(Value::Table{{"algorithm", base}, {"hurst", hurst}})->scheme();
}

}  // namespace scarp::lesson
