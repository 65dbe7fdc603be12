// Settings before they have a meaning: the tree that scene files, flags and recipes all become.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace scarp {

struct RasterArray;

/// Where a value was written.
struct Origin {
  std::string source;                        ///< A file's name or a flag. Empty for a value made in code.
  int line = 0;                              ///< From 1; 0 where the source has no lines.
  std::filesystem::path folder;              ///< What a relative path in the value starts from.
  std::shared_ptr<const RasterArray> array;  ///< What a digest in the value stands for.

  /// "scene.toml:12: ", to open a message; empty where the source is.
  std::string prefix() const;

  bool is_flag() const { return !source.empty() && line == 0; }
};

class Value {
 public:
  struct Entry;
  using Array = std::vector<Value>;
  using Table = std::vector<Entry>;  ///< In the order written; keys are unique.
  /// A path is absolute here, and is written out relative to the file that holds it.
  using Data = std::variant<Table, Array, bool, std::int64_t, double, std::string, std::filesystem::path>;

  Value();  ///< An empty table.
  Value(Table table);
  Value(Array array);
  Value(bool on);
  Value(int whole);
  Value(std::int64_t whole);
  Value(double number);
  Value(std::string text);
  Value(const char* text);
  Value(std::filesystem::path path);
  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();

  /// The content if it is a `T`, or null.
  template <class T>
  const T* as() const {
    return std::get_if<T>(&data_);
  }
  const Data& data() const { return data_; }

  /// The value at a dotted key such as "sun.elevation", or null.
  const Value* find(std::string_view key) const;

  /// Puts a value at a dotted key, making tables on the way. A number in the key picks an element of an
  /// array, from 1. Refuses a key that runs through anything else.
  void set(std::string_view key, Value value);

  /// Removes a dotted key if it is there.
  void erase(std::string_view key);

  /// Lays `over` on top: tables merge key by key, and anything else replaces.
  void merge(const Value& over);

  /// Compares content, not origin.
  bool operator==(const Value& other) const;

  Origin origin;

 private:
  Value* child(std::string_view name);

  Data data_;
};

struct Value::Entry {
  std::string key;
  Value value;

  bool operator==(const Entry&) const = default;
};

}  // namespace scarp
