#include "scarp/core/value.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "scarp/core/error.hpp"

namespace scarp {
namespace {

// No scene nests a quarter as deep; the limit keeps recursion over a value shallow.
constexpr int max_key_parts = 128;

}  // namespace

std::string Origin::prefix() const {
  if (source.empty()) return "";
  return line > 0 ? fmt::format("{}:{}: ", source, line) : source + ": ";
}

Value::Value() = default;
Value::Value(Table table) : data_(std::move(table)) {}
Value::Value(Array array) : data_(std::move(array)) {}
Value::Value(bool on) : data_(on) {}
Value::Value(int whole) : data_(std::int64_t{whole}) {}
Value::Value(std::int64_t whole) : data_(whole) {}
Value::Value(double number) : data_(number) {}
Value::Value(std::string text) : data_(std::move(text)) {}
Value::Value(const char* text) : data_(std::string(text)) {}
Value::Value(std::filesystem::path path) : data_(std::move(path)) {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

bool Value::operator==(const Value& other) const { return data_ == other.data_; }

Value* Value::child(std::string_view name) {
  if (auto* table = std::get_if<Table>(&data_)) {
    const auto entry = std::ranges::find(*table, name, &Entry::key);
    return entry == table->end() ? nullptr : &entry->value;
  }
  auto* array = std::get_if<Array>(&data_);
  std::size_t position = 0;
  const char* end = name.data() + name.size();
  if (!array || std::from_chars(name.data(), end, position).ptr != end) return nullptr;
  return position >= 1 && position <= array->size() ? &(*array)[position - 1] : nullptr;
}

const Value* Value::find(std::string_view key) const {
  const std::size_t dot = key.find('.');
  const Value* next = const_cast<Value*>(this)->child(key.substr(0, dot));
  return next && dot != std::string_view::npos ? next->find(key.substr(dot + 1)) : next;
}

void Value::set(std::string_view key, Value value) {
  if (std::ranges::count(key, '.') >= max_key_parts) {
    refuse(fmt::format("{}a key has at most {} parts", value.origin.prefix(), max_key_parts));
  }
  Value* place = this;
  for (std::size_t start = 0; start <= key.size();) {
    const std::size_t end = std::min(key.find('.', start), key.size());
    const std::string_view name = key.substr(start, end - start);
    Value* next = place->child(name);
    // A list of one table needs no number.
    if (auto* list = std::get_if<Array>(&place->data_);
        list && list->size() == 1 && name.find_first_not_of("0123456789") != std::string_view::npos) {
      place = &list->front();
      next = place->child(name);
    }
    if (!next) {
      auto* table = std::get_if<Table>(&place->data_);
      if (!table) {
        refuse(fmt::format("{}cannot set '{}': '{}' has no part '{}'", value.origin.prefix(), key,
                           key.substr(0, start - 1), name));
      }
      table->push_back({std::string(name), Value()});
      next = &table->back().value;
      next->origin = value.origin;
    }
    place = next;
    start = end + 1;
  }
  *place = std::move(value);
}

void Value::erase(std::string_view key) {
  if (const std::size_t dot = key.find('.'); dot != std::string_view::npos) {
    if (Value* next = child(key.substr(0, dot))) next->erase(key.substr(dot + 1));
  } else if (auto* table = std::get_if<Table>(&data_)) {
    std::erase_if(*table, [&](const Entry& entry) { return entry.key == key; });
  }
}

void Value::merge(const Value& over) {
  auto* table = std::get_if<Table>(&data_);
  if (!table || !over.as<Table>()) {
    *this = over;
    return;
  }
  if (!over.origin.source.empty()) origin = over.origin;
  for (const Entry& entry : *over.as<Table>()) {
    if (Value* mine = child(entry.key)) {
      mine->merge(entry.value);
    } else {
      table->push_back(entry);
    }
  }
}

}  // namespace scarp
