#include <algorithm>
#include <cstdint>
#include <nlohmann/json.hpp>

#include <pliant/error.hpp>

#include "character/json/census.hpp"
#include "character/json/value.hpp"

namespace pliant {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::string_view white_space = " \t\r\n";

// Columns count characters, as editors do.
std::string place_of(std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  const std::size_t last_break = before.rfind('\n');
  const std::string_view line =
      last_break == std::string_view::npos ? before : before.substr(last_break + 1);
  const auto column = std::ranges::count_if(line, [](char byte) { return (byte & 0xC0) != 0x80; });
  return "line " + std::to_string(std::ranges::count(before, '\n') + 1) + ", column " +
         std::to_string(column + 1);
}

// The library says "... while parsing value - invalid literal; last read: ...".
std::string plain_cause(std::string_view message) {
  const std::size_t dash = message.find(" - ");
  if (dash == std::string_view::npos) {
    return "bad syntax";
  }
  const std::string_view cause = message.substr(dash + 3);
  return std::string(cause.substr(0, cause.find(';')));
}

// Explains the usual slips of editing by hand. Parsing stopped at `offset`.
Error syntax_error(std::string_view text, std::size_t offset, std::string_view message) {
  if (offset >= text.size()) {
    return {"the text stops in the middle", "close its brackets, or get a whole copy of the file"};
  }
  const char found = text[offset];
  const std::size_t last = text.substr(0, offset).find_last_not_of(white_space);
  if ((found == ']' || found == '}') && last != std::string_view::npos && text[last] == ',') {
    return {"a comma stands before a closing bracket", "remove that comma"};
  }
  if (found == '/' || found == '#') {
    return {"JSON has no comments", "remove it"};
  }
  if (message.find("number overflow") != std::string_view::npos) {
    return {"the number is too large", "use a smaller one"};
  }
  if (message.find("UTF-8") != std::string_view::npos) {
    return {"the text is not UTF-8", "save the file as UTF-8"};
  }
  if (message.find("after backslash") != std::string_view::npos) {
    return {"a backslash starts no known escape", "double it, or use / in a path"};
  }
  return {"this is not JSON (" + plain_cause(message) + ")",
          "look for a missing or stray comma, quote or bracket here or just before"};
}

// Builds a Json from the library's parsing events.
class Builder {
 public:
  explicit Builder(std::string_view text) : text_(text) {}

  Json take() { return std::move(root_); }

  bool null() { return add({}); }
  bool boolean(bool value) { return add(value); }
  bool number_integer(std::int64_t value) { return add(value); }
  bool number_unsigned(std::uint64_t value) { return add(value); }
  bool number_float(double value, const std::string& /*text*/) { return add(value); }
  bool string(std::string& text) { return add(std::move(text)); }
  bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }  // text holds none

  bool start_array(std::size_t /*size*/) { return open(JsonArray{}); }
  bool start_object(std::size_t /*size*/) { return open(JsonObject{}); }

  bool key(std::string& key) {
    std::get<JsonObject>(open_.back()->data).push_back({std::move(key), {}});
    return true;
  }

  bool end_array() {
    open_.pop_back();
    return true;
  }

  bool end_object() {
    refuse_repeated_keys(std::get<JsonObject>(open_.back()->data));
    open_.pop_back();
    return true;
  }

  bool parse_error(std::size_t bytes_read, const std::string& /*token*/,
                   const std::exception& error) {
    const std::size_t offset = std::max<std::size_t>(bytes_read, 1) - 1;
    throw syntax_error(text_, offset, error.what()).about(place_of(text_, offset));
  }

 private:
  Json& next_slot() {
    if (open_.empty()) {
      return root_;
    }
    if (auto* items = std::get_if<JsonArray>(&open_.back()->data)) {
      return items->emplace_back();
    }
    return std::get<JsonObject>(open_.back()->data).back().value;
  }

  bool add(Json value) {
    next_slot() = std::move(value);
    return true;
  }

  bool open(Json container) {
    open_.push_back(&(next_slot() = std::move(container)));
    return true;
  }

  void refuse_repeated_keys(const JsonObject& members) {
    sorted_.clear();
    for (const JsonMember& member : members) {
      sorted_.push_back(&member);
    }
    std::ranges::sort(sorted_, {}, &JsonMember::key);
    const auto repeat = std::ranges::adjacent_find(sorted_, {}, &JsonMember::key);
    if (repeat != sorted_.end()) {
      throw Error("is given twice", "remove one of them").about(json_path(root_, (*repeat)->value));
    }
  }

  std::string_view text_;
  Json root_;
  std::vector<Json*> open_;  // outermost first; only the last one grows, so none of them moves
  std::vector<const JsonMember*> sorted_;
};

}  // namespace

Json parse_json(std::string_view text) {
  if (text.starts_with(byte_order_mark)) {
    text.remove_prefix(byte_order_mark.size());
  }
  if (text.find_first_not_of(white_space) == std::string_view::npos) {
    throw Error("the file is empty", "get a whole copy of it");
  }
  // The library would take a zero byte for the end of the text.
  if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {
    throw Error("a zero byte shows that this is damaged, or not UTF-8 text",
                "get a whole copy of the file, or save it as UTF-8")
        .about(place_of(text, zero));
  }
  require_json_within_limits(text);
  Builder builder(text);
  nlohmann::json::sax_parse(text, &builder);
  return builder.take();
}

}  // namespace pliant
