// JSON values, and their text. Only parse.cpp sees the JSON library, which is slow to compile.
#pragma once

#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include <pliant/math.hpp>

namespace pliant {

struct Json;
struct JsonMember;
using JsonArray = std::vector<Json>;
using JsonObject = std::vector<JsonMember>;  // in the order of the text

struct Json {
  // Parsing gives doubles. A float is kept as one so that it prints with no needless digits.
  std::variant<std::nullptr_t, bool, float, double, std::string, JsonArray, JsonObject> data;

  // How many of an array's or object's members are printed on each line. With 0, they all stay on
  // the line that it starts on. A count, unlike a width, keeps a changed number to one line of a
  // diff.
  int per_line = 0;

  // Their bodies can't stand here, where JsonMember is still incomplete.
  Json();
  Json(bool value);
  Json(float value);
  Json(double value);
  template <std::integral Integer>
  Json(Integer value);
  Json(std::string text);
  Json(std::string_view text);
  Json(const char* text);
  Json(Vec2 point);  // as [x, y]
  Json(JsonArray items, int items_per_line = 0);
  Json(JsonObject members, int members_per_line = 0);

  bool operator==(const Json& other) const;
};

struct JsonMember {
  std::string key;
  Json value;

  bool operator==(const JsonMember& other) const = default;
};

template <std::integral Integer>
Json::Json(Integer value) : Json(static_cast<double>(value)) {}

// Accepts a byte-order mark and any line ends. Throws Error for bad syntax, with its line and
// column, and for a repeated key or a text that is past a limit.
Json parse_json(std::string_view text);

// Indented by two spaces, and ending in a new line. Throws Error for what JSON can't hold: a number
// that is not finite, or text that is not UTF-8.
std::string print_json(const Json& json);

// Where `value` lies within `root`, as in bones[3].x. Empty for the root itself.
std::string json_path(const Json& root, const Json& value);

}  // namespace pliant
