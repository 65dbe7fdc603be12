#include "scarp/reports/build/stored_content.hpp"

#include "scarp/core/error.hpp"
#include "scarp/reports/build/thumbnails.hpp"

namespace scarp {
namespace {

void place_figure(Figure& figure, const Placement& placement, std::vector<Output>& outputs) {
  Picture picture{.recipe = placement.recipe, .command = placement.command};
  if (auto* drawing = std::get_if<Drawing>(&figure.source)) {
    figure.name = placement.documents + figure.name;
    picture.file = figure.name + ".svg";
    picture.size = drawing->size;
    outputs.push_back(bytes_output(picture.file, std::move(drawing->svg)));
    figure.source = picture;
    return;
  }
  figure.name = placement.pictures + figure.name;
  if (auto* image = std::get_if<Image>(&figure.source)) {
    picture.file = figure.name + ".png";
    picture.size = image->size();
    for (Output& copy : thumbnail_outputs(picture.file, *image)) outputs.push_back(std::move(copy));
    outputs.push_back(
        {picture.file, [kept = std::move(*image)](const auto& file) { write_image(file, kept); }});
    figure.source = picture;
  }
}

// Each type lists its members once, for writing and for reading. A note is an array of them in order.
auto members(Heading& h) { return std::tie(h.text); }
auto members(Paragraph& p) { return std::tie(p.text); }
auto members(Picture& p) { return std::tie(p.file, p.size.width, p.size.height, p.recipe, p.command); }
auto members(Drawing&) { return std::tie(); }
auto members(Image&) { return std::tie(); }
auto members(Figure& f) { return std::tie(f.name, f.title, f.caption, f.alt, f.source); }
auto members(FigureGrid& g) {
  return std::tie(g.figures, g.columns, g.column_labels, g.row_labels, g.caption, g.detail, g.layout);
}
auto members(Column& c) { return std::tie(c.heading, c.align); }
auto members(Table& t) { return std::tie(t.name, t.caption, t.columns, t.rows); }
auto members(DataFile& d) { return std::tie(d.name, d.title); }

template <class T>
concept Whole = std::is_integral_v<T> || std::is_enum_v<T>;
template <class T>
concept List = requires(T list) {
  list.emplace_back();
};
template <class T>
concept Choice = requires(T choice) {
  choice.index();
};

template <class T>
Value pack(T& item) {
  if constexpr (std::is_same_v<T, Value> || std::is_same_v<T, std::string>) {
    return item;
  } else if constexpr (Whole<T>) {
    return static_cast<int>(item);
  } else if constexpr (List<T>) {
    Value::Array elements;
    for (auto& element : item) elements.push_back(pack(element));
    return elements;
  } else if constexpr (Choice<T>) {
    return Value::Array{static_cast<int>(item.index()),
                        std::visit([](auto& held) { return pack(held); }, item)};
  } else {
    Value::Array parts;
    std::apply([&](auto&... member) { (parts.push_back(pack(member)), ...); }, members(item));
    return parts;
  }
}

template <class T>
const T& expect(const Value* value) {
  if (!value || !value->as<T>()) fail("a lesson's record is damaged");
  return *value->as<T>();
}

template <class T>
void unpack(const Value* value, T& item);

template <std::size_t Index = 0, class T>
void unpack_choice(const Value& value, T& choice) {
  if constexpr (Index < std::variant_size_v<T>) {
    if (expect<std::int64_t>(value.find("1")) != Index) return unpack_choice<Index + 1>(value, choice);
    unpack(value.find("2"), choice.template emplace<Index>());
  }
}

template <class T>
void unpack(const Value* value, T& item) {
  if constexpr (std::is_same_v<T, Value>) {
    item = expect<Value::Table>(value);
  } else if constexpr (std::is_same_v<T, std::string>) {
    item = expect<std::string>(value);
  } else if constexpr (Whole<T>) {
    item = static_cast<T>(expect<std::int64_t>(value));
  } else if constexpr (List<T>) {
    for (const Value& element : expect<Value::Array>(value)) unpack(&element, item.emplace_back());
  } else if constexpr (Choice<T>) {
    unpack_choice(expect<Value::Array>(value), item);
  } else {
    const Value parts = expect<Value::Array>(value);
    [[maybe_unused]] int position = 0;
    std::apply([&](auto&... member) { (unpack(parts.find(std::to_string(++position)), member), ...); },
               members(item));
  }
}

}  // namespace

std::vector<Output> place(Content& content, const Placement& placement) {
  std::vector<Output> outputs;
  for (Block& block : content) {
    if (auto* grid = std::get_if<FigureGrid>(&block)) {
      for (Figure& figure : grid->figures) place_figure(figure, placement, outputs);
    } else if (auto* table = std::get_if<Table>(&block)) {
      table->name = placement.documents + table->name;
    } else if (auto* data = std::get_if<DataFile>(&block)) {
      data->name = placement.documents + data->name;
      outputs.push_back(bytes_output(data->name, std::move(data->bytes)));
    }
  }
  return outputs;
}

Value to_note(Content content) { return Value::Table{{"content", pack(content)}}; }

Content from_note(const Value& note) {
  Content content;
  unpack(note.find("content"), content);
  return content;
}

}  // namespace scarp
