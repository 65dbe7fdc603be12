// Codecs that are made from others.
#pragma once

#include <climits>

#include "scarp/core/parameters.hpp"
#include "scarp/core/toml.hpp"

namespace scarp::takes {

/// Any that a height can be.
inline Codec<double> any_number() { return number(-1e30, 1e30); }

/// `read` gives the result, or nothing for a value that is not allowed. `write` undoes it.
template <class T, class Inner, class Read, class Write>
Codec<T> converted(Allowed allowed, const Codec<Inner>& inner, const Read& read, const Write& write) {
  return {std::move(allowed),
          [decode = inner.decode, read](const Value& value) -> std::optional<T> {
            const std::optional<Inner> given = decode(value);
            return given ? std::optional<T>(read(*given)) : std::nullopt;
          },
          [encode = inner.encode, write](const T& content) { return encode(write(content)); }};
}

template <class T, class Test>
Codec<T> only(Allowed allowed, const Codec<T>& any, const Test& is_allowed) {
  const auto read = [=](const T& given) { return is_allowed(given) ? std::optional(given) : std::nullopt; };
  return converted<T>(std::move(allowed), any, read, std::identity());
}

template <class T>
Codec<std::vector<T>> list(const Codec<T>& each, std::size_t least, std::size_t most = INT_MAX,
                           Allowed allowed = {}) {
  return {std::move(allowed),
          [=](const Value& value) -> std::optional<std::vector<T>> {
            const auto* array = value.as<Value::Array>();
            if (!array || array->size() < least || array->size() > most) return std::nullopt;
            std::vector<T> items;
            for (const Value& element : *array) {
              const std::optional<T> item = each.decode(element);
              if (!item) return std::nullopt;
              items.push_back(*item);
            }
            return items;
          },
          [encode = each.encode](const std::vector<T>& items) {
            Value::Array array;
            for (const T& item : items) array.push_back(encode(item));
            return Value(std::move(array));
          }};
}

/// A list, where a lone item needs none round it.
template <class T>
Codec<std::vector<T>> one_or_more(Allowed allowed, const Codec<T>& each, std::size_t most = INT_MAX) {
  const auto several = list(each, 1, most);
  return {std::move(allowed),
          [decode = several.decode](const Value& value) {
            return decode(value.as<Value::Array>() ? value : Value(Value::Array(1, value)));
          },
          [one = each.encode, all = several.encode](const std::vector<T>& items) {
            return items.size() == 1 ? one(items.front()) : all(items);
          }};
}

/// A list that may go without its brackets, as on a command line.
template <class T>
Codec<T> unbracketed(Codec<T> codec) {
  codec.decode = [decode = codec.decode](const Value& value) {
    const auto* text = value.as<std::string>();
    return decode(text ? parse_flag_value("[" + *text + "]", value.origin) : value);
  };
  return codec;
}

/// [low, high], for a struct of just those two numbers.
template <class T, class Number = double>
Codec<T> rising_pair(Allowed allowed, const Codec<double>& end = any_number()) {
  const auto read = [](const std::vector<double>& ends) {
    const std::array pair = {static_cast<Number>(ends[0]), static_cast<Number>(ends[1])};
    return pair[0] < pair[1] ? std::optional(T{pair[0], pair[1]}) : std::nullopt;
  };
  return converted<T>(std::move(allowed), list(end, 2, 2), read, [](const T& pair) {
    const auto [low, high] = pair;
    return std::vector<double>{low, high};
  });
}

}  // namespace scarp::takes
