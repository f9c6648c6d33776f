// Reads typed values out of parsed JSON, with errors that say where: "bones[3].x: is text, ...".
#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <pliant/error.hpp>
#include <pliant/math.hpp>

#include "character/json/value.hpp"

namespace pliant {

// A cheap view of one value in a document, which must outlive it. Asking for what the value is not
// throws Error.
class JsonReader {
 public:
  explicit JsonReader(const Json& document) : root_(&document), value_(&document) {}
  explicit JsonReader(const Json&& document) = delete;

  const Json& json() const { return *value_; }

  // An error about this value, to throw.
  Error error(const std::string& cause, const std::string& remedy) const;

  bool boolean() const;
  float number() const;
  int integer(int least, int most) const;
  const std::string& text() const;
  Vec2 point() const;  // from [x, y]

  // The index of this text among `names`.
  std::size_t choice(std::span<const std::string_view> names) const;

  std::vector<JsonReader> items() const;
  std::vector<JsonReader> items(std::size_t count) const;  // exactly that many

  // The rest are for objects.

  struct Member;
  std::vector<Member> members() const;

  // Refuses any other key, suggesting the nearest, so that no typo is passed over. Call it first: a
  // misspelt key explains a missing one.
  void allow_keys(std::span<const std::string_view> keys) const;
  void allow_keys(std::initializer_list<std::string_view> keys) const {
    allow_keys(std::span(keys));
  }

  JsonReader at(std::string_view key) const;
  std::optional<JsonReader> find(std::string_view key) const;

 private:
  JsonReader(const Json* root, const Json& value) : root_(root), value_(&value) {}

  template <typename Type>
  const Type& as(const char* wanted) const;
  const JsonObject& object() const;

  const Json* root_;
  const Json* value_;
};

struct JsonReader::Member {
  std::string_view key;
  JsonReader value;
};

}  // namespace pliant
