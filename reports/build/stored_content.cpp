#include "scarp/reports/build/stored_content.hpp"

#include <nlohmann/json.hpp>

#include "scarp/core/toml.hpp"

using StoredJson = nlohmann::json;

template <>
struct nlohmann::adl_serializer<scarp::Value> {
  static void to_json(StoredJson& json, const scarp::Value& value) { json = scarp::to_toml(value); }
  static void from_json(const StoredJson& json, scarp::Value& value) {
    value = scarp::parse_toml(json.get<std::string>());
  }
};

/// Placed content holds no drawing or image: each is a `Picture` by then.
template <class... Kinds>
struct nlohmann::adl_serializer<std::variant<Kinds...>> {
  template <class Kind>
  static constexpr bool is_stored =
      !std::is_same_v<Kind, scarp::Drawing> && !std::is_same_v<Kind, scarp::Image> &&
      !std::is_same_v<Kind, scarp::ImportedPicture>;

  static void to_json(StoredJson& json, const std::variant<Kinds...>& choice) {
    const auto store = [&]<class Kind>(const Kind& held) {
      if constexpr (is_stored<Kind>) json = StoredJson::array({choice.index(), held});
    };
    std::visit(store, choice);
  }
  static void from_json(const StoredJson& json, std::variant<Kinds...>& choice) {
    choice = std::array<std::variant<Kinds...>, sizeof...(Kinds)>{Kinds()...}.at(json.at(0));
    const auto load = [&]<class Kind>(Kind& held) {
      if constexpr (is_stored<Kind>) json.at(1).get_to(held);
    };
    std::visit(load, choice);
  }
};

namespace scarp {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Heading, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Paragraph, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Size, width, height)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Column, heading, align)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DataFile, name, title)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Picture, file, size, format, recipe, recipe_kind, command,
                                   download_command, frames)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Figure, name, title, caption, alt, role, source)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FigureGrid, figures, columns, column_labels, row_labels, caption, detail,
                                   layout)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CellLink, row, column, figure, emphasis)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Table, name, caption, columns, rows, links)

Value to_note(const Content& content) {
  return Value::Table{
      {"content", StoredJson(content).dump(-1, ' ', false, StoredJson::error_handler_t::replace)}};
}

std::optional<Content> from_note(const Value& note) try {
  return StoredJson::parse(note.find("content") ? to_display_text(*note.find("content")) : "").get<Content>();
} catch (const std::exception&) {
  return std::nullopt;
}

}  // namespace scarp
