#include "scarp/reports/preview/messages.hpp"

#include <nlohmann/json.hpp>

namespace scarp::preview {
namespace {

using Message = nlohmann::json;

Message converted(const Value& value) {
  return std::visit(
      []<class Content>(const Content& content) {
        Message json;
        if constexpr (std::is_same_v<Content, Value::Table>) {
          json = Message::object();
          for (const auto& [key, child] : content) json[key] = converted(child);
        } else if constexpr (std::is_same_v<Content, Value::Array>) {
          json = Message::array();
          for (const Value& child : content) json.push_back(converted(child));
        } else {
          json = content;
        }
        return json;
      },
      value.data());
}

}  // namespace

std::string to_json(const Value& value) {
  return converted(value).dump(-1, ' ', false, Message::error_handler_t::replace);
}

State parse_state(const std::string& json) try {
  const Message given = Message::parse(json);
  State state{.links = given.at("links").get<std::vector<std::string>>(),
              .audits = given.at("audits").get<bool>()};
  for (const Message& pane : given.at("panes")) {
    state.panes.push_back({pane.at("source").get<std::size_t>()});
    for (const Message& edit : pane.at("edits")) {
      const Message& text = edit.at(1);
      state.panes.back().edits.push_back(
          {edit.at(0).get<std::string>(),
           text.is_boolean() ? std::nullopt : std::optional(text.get<std::string>())});
    }
  }
  return state;
} catch (const Message::exception& error) {
  refuse(std::string("that is not a preview's state: ") + error.what());
}

}  // namespace scarp::preview
