// The kinds of value that a parameter can take: what each allows, and how it is read and written.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "scarp/core/colour.hpp"
#include "scarp/core/grid.hpp"
#include "scarp/core/names.hpp"
#include "scarp/core/value.hpp"

namespace scarp {

enum class Unit { none, degrees, pixels, samples, per_inch, stops };

/// The unit's name in a sentence; empty for none.
std::string_view unit_name(Unit unit);

struct Bounds {
  double min = 0;
  double max = 0;
};

/// What a parameter accepts, for messages, help and reference pages.
struct Allowed {
  std::string text;  ///< "a number from 0 to 1"
  Unit unit = Unit::none;
  std::optional<Bounds> bounds;
  std::vector<std::string> names;  ///< The words among the allowed values.
};

template <class T>
struct Codec {
  Allowed allowed;
  /// Empty for a value that is not allowed. May also throw a more exact `Error` of its own.
  std::function<std::optional<T>(const Value&)> decode;
  std::function<Value(const T&)> encode;
};

namespace takes {

Codec<bool> on_off();
Codec<double> number(double min, double max, Unit unit = Unit::none);
Codec<int> whole(int min, int max, Unit unit = Unit::none);
Codec<std::uint64_t> seed();
Codec<std::string> text();
Codec<Colour> colour();

/// Made absolute from the folder of the file that names it.
Codec<std::filesystem::path> path();

/// N, which decodes as N×N, or "WxH".
Codec<Size> size(int min_side, int max_side, Unit unit);

/// [x, y, z].
Codec<std::array<double, 3>> position(double max_magnitude);

/// One of `names`, as its index.
Codec<int> name_index(std::vector<std::string> names);

/// An enum by the names of its values, which must be 0, 1, 2… in the order given.
template <class Enum>
Codec<Enum> choice(std::vector<std::string> names) {
  const Codec<int> index = name_index(std::move(names));
  return {index.allowed,
          [decode = index.decode](const Value& value) -> std::optional<Enum> {
            if (const auto found = decode(value)) return static_cast<Enum>(*found);
            return std::nullopt;
          },
          [encode = index.encode](const Enum& chosen) { return encode(static_cast<int>(chosen)); }};
}

}  // namespace takes
}  // namespace scarp
