#include "character/json/value.hpp"

#include <algorithm>
#include <optional>

#include "character/text.hpp"

namespace pliant {
namespace {

std::string step_to(const std::string& key) {
  const bool is_word =
      !key.empty() && key.size() < 40 &&
      std::ranges::all_of(
          key, [](char c) { return c == '_' || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9'); });
  return is_word ? "." + key : "[" + in_quotes(key) + "]";
}

std::optional<std::string> search(const Json& from, const Json& value) {
  if (&from == &value) {
    return "";
  }
  if (const auto* items = std::get_if<JsonArray>(&from.data)) {
    for (std::size_t i = 0; i < items->size(); ++i) {
      if (const auto rest = search((*items)[i], value)) {
        return "[" + std::to_string(i) + "]" + *rest;
      }
    }
  }
  if (const auto* members = std::get_if<JsonObject>(&from.data)) {
    for (const JsonMember& member : *members) {
      if (const auto rest = search(member.value, value)) {
        return step_to(member.key) + *rest;
      }
    }
  }
  return std::nullopt;
}

}  // namespace

Json::Json() = default;
Json::Json(bool value) : data(value) {}
Json::Json(float value) : data(value) {}
Json::Json(double value) : data(value) {}
Json::Json(std::string text) : data(std::move(text)) {}
Json::Json(std::string_view text) : data(std::string(text)) {}
Json::Json(const char* text) : data(std::string(text)) {}
Json::Json(Vec2 point) : data(JsonArray{point.x, point.y}) {}

Json::Json(JsonArray items, int items_per_line)
    : data(std::move(items)), per_line(items_per_line) {}

Json::Json(JsonObject members, int members_per_line)
    : data(std::move(members)), per_line(members_per_line) {}

bool Json::operator==(const Json& other) const { return data == other.data; }

// Only errors need a path, so it is searched for and nothing has to carry one.
std::string json_path(const Json& root, const Json& value) {
  const std::string path = search(root, value).value_or("");
  return path.starts_with('.') ? path.substr(1) : path;
}

}  // namespace pliant
