#include "character/json/reader.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "character/text.hpp"

namespace pliant {
namespace {

// In the order of the alternatives of Json::data.
constexpr auto type_names = std::to_array<std::string_view>(
    {"null", "true or false", "a number", "a number", "text", "a list", "an object"});
static_assert(type_names.size() == std::variant_size_v<decltype(Json::data)>);

// Halfway from the largest float to the next power of two; anything less rounds to a float.
constexpr double float_limit = 0x1.ffffffp127;

}  // namespace

Error JsonReader::error(const std::string& cause, const std::string& remedy) const {
  return Error(cause, remedy).about(value_ == root_ ? "top level" : json_path(*root_, *value_));
}

template <typename Type>
const Type& JsonReader::as(const char* wanted) const {
  const Type* value = std::get_if<Type>(&value_->data);
  if (value == nullptr) {
    throw error("is " + std::string(type_names[value_->data.index()]),
                std::string("make it ") + wanted);
  }
  return *value;
}

bool JsonReader::boolean() const { return as<bool>("true or false"); }

float JsonReader::number() const {
  const double value = as<double>("a number");
  if (std::abs(value) >= float_limit) {
    throw error("is too large", "use a smaller number");
  }
  return static_cast<float>(value);
}

int JsonReader::integer(int least, int most) const {
  const double value = as<double>("a whole number");
  if (value != std::floor(value) || value < least || value > most) {
    throw error("is " + number_text(number()),
                "use a whole number from " + std::to_string(least) + " to " + std::to_string(most));
  }
  return static_cast<int>(value);
}

const std::string& JsonReader::text() const { return as<std::string>("text in double quotes"); }

Vec2 JsonReader::point() const {
  as<JsonArray>("a point, [x, y]");
  const std::vector<JsonReader> pair = items(2);
  return {pair[0].number(), pair[1].number()};
}

std::size_t JsonReader::choice(std::span<const std::string_view> names) const {
  const auto found = std::ranges::find(names, text());
  if (found == names.end()) {
    throw error(in_quotes(text()) + " is not known", suggest_name(text(), names));
  }
  return found - names.begin();
}

std::vector<JsonReader> JsonReader::items() const {
  std::vector<JsonReader> result;
  for (const Json& item : as<JsonArray>("a list in square brackets")) {
    result.push_back({root_, item});
  }
  return result;
}

std::vector<JsonReader> JsonReader::items(std::size_t count) const {
  std::vector<JsonReader> result = items();
  if (result.size() != count) {
    throw error("is a list of " + std::to_string(result.size()),
                "give exactly " + std::to_string(count));
  }
  return result;
}

const JsonObject& JsonReader::object() const { return as<JsonObject>("an object in braces"); }

std::vector<JsonReader::Member> JsonReader::members() const {
  std::vector<Member> result;
  for (const JsonMember& member : object()) {
    result.push_back({member.key, {root_, member.value}});
  }
  return result;
}

void JsonReader::allow_keys(std::span<const std::string_view> keys) const {
  for (const JsonMember& member : object()) {
    if (std::ranges::find(keys, member.key) == keys.end()) {
      throw error("has the unknown key " + in_quotes(member.key), suggest_name(member.key, keys));
    }
  }
}

JsonReader JsonReader::at(std::string_view key) const {
  const std::optional<JsonReader> value = find(key);
  if (!value) {
    throw error("has no " + in_quotes(key), "add it");
  }
  return *value;
}

std::optional<JsonReader> JsonReader::find(std::string_view key) const {
  for (const JsonMember& member : object()) {
    if (member.key == key) {
      return JsonReader(root_, member.value);
    }
  }
  return std::nullopt;
}

}  // namespace pliant
