#include "scarp/reports/build/stored_content.hpp"

#include <algorithm>
#include <tuple>

#include "scarp/core/error.hpp"

namespace scarp {
namespace {

template <class T>
struct Member {
  const char* name;
  T* value;
};

template <class T>
Member<T> member(const char* name, T& value) {
  return {name, &value};
}

// Each type names its members once, for writing and for reading.
auto members(Heading& h) { return std::tuple(member("text", h.text)); }
auto members(Paragraph& p) { return std::tuple(member("text", p.text)); }
auto members(Size& s) { return std::tuple(member("width", s.width), member("height", s.height)); }
auto members(Column& c) { return std::tuple(member("heading", c.heading), member("align", c.align)); }
auto members(DataFile& d) { return std::tuple(member("name", d.name), member("title", d.title)); }
auto members(Picture& p) {
  return std::tuple(member("file", p.file), member("size", p.size), member("format", p.format),
                    member("recipe", p.recipe), member("recipe-kind", p.recipe_kind),
                    member("command", p.command), member("download-command", p.download_command),
                    member("frames", p.frames));
}
auto members(Figure& f) {
  return std::tuple(member("name", f.name), member("title", f.title), member("caption", f.caption),
                    member("alt", f.alt), member("role", f.role), member("source", f.source));
}
auto members(FigureGrid& g) {
  return std::tuple(member("figures", g.figures), member("columns", g.columns),
                    member("column-labels", g.column_labels), member("row-labels", g.row_labels),
                    member("caption", g.caption), member("detail", g.detail), member("layout", g.layout));
}
auto members(Table& t) {
  return std::tuple(member("name", t.name), member("caption", t.caption), member("columns", t.columns),
                    member("rows", t.rows));
}

// The names of an enum's values and of a variant's alternatives, in their order.
using CaseNames = std::vector<std::string>;
CaseNames cases(Align) { return {"left", "right"}; }
CaseNames cases(Detail) { return {"full", "medium", "small"}; }
CaseNames cases(FigureRole) { return {"panel", "key"}; }
CaseNames cases(Layout) { return {"grid", "showcase"}; }
CaseNames cases(PictureFormat) { return {"png", "svg"}; }
CaseNames cases(RecipeKind) { return {"scene", "study"}; }
CaseNames cases(const Block&) { return {"heading", "paragraph", "grid", "table", "data"}; }
CaseNames cases(const decltype(Figure::source)&) { return {"scene", "drawing", "image", "picture"}; }

template <class T>
concept List = requires(T list) {
  list.emplace_back();
};
template <class T>
concept Choice = requires(T choice) {
  choice.index();
};
template <class T>
concept Record = requires(T record) {
  members(record);
};

template <class T>
Value pack(T& item) {
  if constexpr (std::is_same_v<T, Value> || std::is_same_v<T, std::string> || std::is_same_v<T, int>) {
    return item;
  } else if constexpr (std::is_enum_v<T>) {
    return cases(item).at(static_cast<std::size_t>(item));
  } else if constexpr (List<T>) {
    Value::Array elements;
    for (auto& element : item) elements.push_back(pack(element));
    return elements;
  } else if constexpr (Choice<T>) {
    return Value::Table{
        {cases(item).at(item.index()), std::visit([](auto& held) { return pack(held); }, item)}};
  } else if constexpr (Record<T>) {
    return std::apply(
        [](auto... part) {
          return Value::Table{{part.name, pack(*part.value)}...};
        },
        members(item));
  } else {
    fail("content must be placed before it is stored");
  }
}

[[noreturn]] void unreadable() { fail("a lesson's record is damaged"); }

template <class T>
const T& expect(const Value* value) {
  if (!value || !value->as<T>()) unreadable();
  return *value->as<T>();
}

template <class T>
void unpack(const Value* value, T& item);

template <std::size_t Index = 0, class T>
void unpack_choice(const Value& table, T& choice) {
  if constexpr (Index == std::variant_size_v<T>) {
    unreadable();
  } else if (const Value* held = table.find(cases(choice).at(Index))) {
    unpack(held, choice.template emplace<Index>());
  } else {
    unpack_choice<Index + 1>(table, choice);
  }
}

template <class T>
void unpack(const Value* value, T& item) {
  if constexpr (std::is_same_v<T, Value>) {
    item = expect<Value::Table>(value);
  } else if constexpr (std::is_same_v<T, std::string>) {
    item = expect<std::string>(value);
  } else if constexpr (std::is_same_v<T, int>) {
    item = static_cast<int>(expect<std::int64_t>(value));
  } else if constexpr (std::is_enum_v<T>) {
    const CaseNames names = cases(item);
    const auto name = std::ranges::find(names, expect<std::string>(value));
    if (name == names.end()) unreadable();
    item = static_cast<T>(name - names.begin());
  } else if constexpr (List<T>) {
    for (const Value& element : expect<Value::Array>(value)) unpack(&element, item.emplace_back());
  } else if constexpr (Choice<T>) {
    unpack_choice(expect<Value::Table>(value), item);
  } else if constexpr (Record<T>) {
    const Value table = expect<Value::Table>(value);
    std::apply([&](auto... part) { (unpack(table.find(part.name), *part.value), ...); }, members(item));
  } else {
    unreadable();
  }
}

}  // namespace

Value to_note(Content content) { return Value::Table{{"content", pack(content)}}; }

std::optional<Content> from_note(const Value& note) {
  try {
    Content content;
    unpack(note.find("content"), content);
    return content;
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace scarp
