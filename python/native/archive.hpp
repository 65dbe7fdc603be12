// Plain data as bytes and back, for pickles. The bytes suit only the build that wrote them.
#pragma once

#include <array>
#include <memory>
#include <new>
#include <optional>
#include <tuple>
#include <variant>

#include "scarp/core/error.hpp"
#include "scarp/core/grid.hpp"
#include "scarp/core/value.hpp"

namespace scarp::python {

/// Converts to a member of any type, to count those of a struct.
struct AnyMember {
  template <class T>
  operator T() const;
};

/// The most values that it can be made of.
template <class Struct, class... Members>
constexpr std::size_t member_count() {
  if constexpr (
      requires { Struct{Members{}...}; } &&
      !requires {
        Struct{Members{}..., AnyMember{}};
      }) {
    return sizeof...(Members);
  } else {
    static_assert(std::is_aggregate_v<Struct>);
    return member_count<Struct, Members..., AnyMember>();
  }
}

/// References to every member, so that none that is added later can be left out.
template <class Struct>
auto members_of(Struct& whole) {
#define SCARP_MEMBERS(count, ...)                                         \
  if constexpr (member_count<std::remove_const_t<Struct>>() == (count)) { \
    auto& [__VA_ARGS__] = whole;                                          \
    return std::tie(__VA_ARGS__);                                         \
  }
  SCARP_MEMBERS(1, a)
  SCARP_MEMBERS(2, a, b)
  SCARP_MEMBERS(3, a, b, c)
  SCARP_MEMBERS(4, a, b, c, d)
  SCARP_MEMBERS(5, a, b, c, d, e)
  SCARP_MEMBERS(6, a, b, c, d, e, f)
  SCARP_MEMBERS(7, a, b, c, d, e, f, g)
  SCARP_MEMBERS(8, a, b, c, d, e, f, g, h)
  SCARP_MEMBERS(9, a, b, c, d, e, f, g, h, i)
  SCARP_MEMBERS(10, a, b, c, d, e, f, g, h, i, j)
  SCARP_MEMBERS(11, a, b, c, d, e, f, g, h, i, j, k)
  SCARP_MEMBERS(12, a, b, c, d, e, f, g, h, i, j, k, l)
  SCARP_MEMBERS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
  SCARP_MEMBERS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
#undef SCARP_MEMBERS
}

template <class T, template <class...> class Template>
constexpr bool is_a = false;
template <template <class...> class Template, class... Arguments>
constexpr bool is_a<Template<Arguments...>, Template> = true;

/// What owns no memory is copied as it lies, so it must hold no pointer. A `Value` loses its origins.
template <class T>
void pack(const T& item, std::string& bytes) {
  if constexpr (std::is_trivially_destructible_v<T>) {
    bytes.append(reinterpret_cast<const char*>(&item), sizeof item);
  } else if constexpr (std::is_same_v<T, Value>) {
    pack(item.data(), bytes);
  } else if constexpr (std::is_same_v<T, std::filesystem::path>) {
    pack(item.native(), bytes);
  } else if constexpr (is_a<T, std::vector> || is_a<T, std::basic_string>) {
    pack(item.size(), bytes);
    for (const auto& element : item) pack(element, bytes);
  } else if constexpr (is_a<T, Grid>) {
    pack(item.size(), bytes);
    bytes.append(reinterpret_cast<const char*>(item.values().data()), item.values().size_bytes());
  } else if constexpr (is_a<T, std::optional> || is_a<T, std::shared_ptr>) {
    pack(static_cast<bool>(item), bytes);
    if (item) pack(*item, bytes);
  } else if constexpr (is_a<T, std::variant>) {
    pack(item.index(), bytes);
    std::visit([&](const auto& held) { pack(held, bytes); }, item);
  } else {
    std::apply([&](const auto&... members) { (pack(members, bytes), ...); }, members_of(item));
  }
}

/// Takes from the front of what `pack` wrote.
class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

  template <class T>
  T take() {
    if constexpr (std::is_trivially_destructible_v<T>) {
      alignas(T) std::array<std::byte, sizeof(T)> raw{};
      copy_to(raw.data(), raw.size());
      return *std::launder(reinterpret_cast<const T*>(raw.data()));
    } else if constexpr (std::is_same_v<T, Value>) {
      return std::visit([](auto held) { return Value(std::move(held)); }, take<Value::Data>());
    } else if constexpr (std::is_same_v<T, std::filesystem::path>) {
      return take<std::string>();
    } else if constexpr (is_a<T, std::vector> || is_a<T, std::basic_string>) {
      T all;
      for (auto left = take<std::size_t>(); left > 0; --left) all.push_back(take<typename T::value_type>());
      return all;
    } else if constexpr (is_a<T, Grid>) {
      T grid(take<Size>());
      copy_to(grid.values().data(), grid.values().size_bytes());
      return grid;
    } else if constexpr (is_a<T, std::optional>) {
      return take<bool>() ? T(take<typename T::value_type>()) : T();
    } else if constexpr (is_a<T, std::shared_ptr>) {
      using Held = std::remove_const_t<typename T::element_type>;
      return take<bool>() ? std::make_shared<Held>(take<Held>()) : nullptr;
    } else if constexpr (is_a<T, std::variant>) {
      return alternative<T>(take<std::size_t>());
    } else {
      return from_members<T>(std::type_identity<decltype(members_of(std::declval<T&>()))>());
    }
  }

 private:
  template <class Variant, std::size_t first = 0>
  Variant alternative(std::size_t index) {
    if constexpr (first + 1 < std::variant_size_v<Variant>) {
      if (index > first) return alternative<Variant, first + 1>(index);
    }
    return Variant(std::in_place_index<first>, take<std::variant_alternative_t<first, Variant>>());
  }

  template <class Struct, class... Members>
  Struct from_members(std::type_identity<std::tuple<Members&...>> /*types*/) {
    return {take<Members>()...};
  }

  void copy_to(void* target, std::size_t count) {
    if (count > rest_.size()) refuse("the pickle is cut short");
    rest_.remove_prefix(rest_.copy(static_cast<char*>(target), count));
  }

  std::string_view rest_;
};

}  // namespace scarp::python
