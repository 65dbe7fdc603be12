#pragma once

#include "scarp/render/settings.hpp"

namespace scarp {

/// Any that a height can be.
inline Codec<double> any_number() { return takes::number(-1e30, 1e30); }

inline Codec<Interval> interval_codec() {
  return {{"[low, high], with low below high"},
          [](const Value& value) -> std::optional<Interval> {
            const auto* ends = value.as<Value::Array>();
            if (!ends || ends->size() != 2) return std::nullopt;
            const std::optional<double> low = any_number().decode(ends->front());
            const std::optional<double> high = any_number().decode(ends->back());
            return low && high && *low < *high ? std::optional(Interval{*low, *high}) : std::nullopt;
          },
          [](const Interval& interval) {
            return Value(Value::Array{interval.low, interval.high});
          }};
}

}  // namespace scarp
