// A parameter is declared once: a struct member with its default, and one `add` line.
//
//   struct Sun {
//     double elevation = 25;
//     void declare(Parameters& p) {
//       p.add("elevation", elevation, takes::number(0, 90, Unit::degrees), "Height above the horizon.");
//     }
//   };
//
// That line drives flags, validation, help, reference pages, recipes, cache keys and captions.
#pragma once

#include "scarp/core/codecs.hpp"
#include "scarp/core/error.hpp"

namespace scarp {

/// A parameter, apart from any struct that holds it.
struct ParameterInfo {
  std::string name;
  std::string help;
  Allowed allowed;
  std::optional<Value> value;  ///< Empty where it is unset; the help then says what that means.
};

/// Parameters bound to the members of live structs, which must outlast this.
class Parameters {
 public:
  template <class T>
  void add(std::string_view name, T& member, const Codec<T>& codec, std::string_view help) {
    bind(name, help, codec.allowed, assigner(member, codec),
         [&member, encode = codec.encode] { return std::optional(encode(member)); });
  }

  template <class T>
  void add(std::string_view name, std::optional<T>& member, const Codec<T>& codec, std::string_view help) {
    bind(name, help, codec.allowed, assigner(member, codec),
         [&member, encode = codec.encode] { return member ? std::optional(encode(*member)) : std::nullopt; });
  }

  /// Sets the members from a table, which messages call `table_name` ("sun"; empty at the top of a file).
  /// Refuses it with every unknown key and bad value listed at once. `other_keys` are left to the caller.
  void read(const Value& table, std::string_view table_name,
            const std::vector<std::string>& other_keys = {}) const;

  /// Every member that has a value, as a table that `read` takes back.
  Value write() const;

  /// The parameters in the order declared, with their members' present values.
  std::vector<ParameterInfo> describe() const;

 private:
  using Assign = std::function<bool(const Value&)>;
  using Fetch = std::function<std::optional<Value>()>;

  struct Binding {
    ParameterInfo info;
    Assign assign;
    Fetch fetch;
  };

  template <class Member, class T>
  static Assign assigner(Member& member, const Codec<T>& codec) {
    return [&member, decode = codec.decode](const Value& value) {
      auto decoded = decode(value);
      // NOLINTNEXTLINE(bugprone-optional-value-conversion): only some members are optional.
      if (decoded) member = std::move(*decoded);
      return decoded.has_value();
    };
  }

  void bind(std::string_view name, std::string_view help, const Allowed& allowed, Assign assign, Fetch fetch);

  std::vector<Binding> bindings_;
};

/// The parameters of any struct with a `declare`.
template <class Settings>
Parameters parameters_of(Settings& settings) {
  Parameters parameters;
  settings.declare(parameters);
  return parameters;
}

/// The message for a value that `allowed` does not cover, with its origin and the nearest valid name.
std::string not_allowed(std::string_view key, const Value& value, const Allowed& allowed);

/// Decodes one value that stands alone, such as a flag's, or refuses it.
template <class T>
T decode_or_refuse(std::string_view key, const Value& value, const Codec<T>& codec) {
  auto decoded = codec.decode(value);
  if (!decoded) refuse(not_allowed(key, value, codec.allowed));
  return std::move(*decoded);
}

}  // namespace scarp
