// From the text of a .tscn or .tres file to its sections.
#include <algorithm>
#include <charconv>
#include <cstdint>
#include <limits>
#include <utility>

#include "character/limits.hpp"
#include "character/text.hpp"
#include "formats/godot/read/value.hpp"
#include "formats/utf8.hpp"

namespace pliant::godot {
namespace {

using Type = Value::Type;

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

constexpr bool is_in_word(char letter) {
  return is_digit(letter) || letter == '_' || (letter >= 'a' && letter <= 'z') ||
         (letter >= 'A' && letter <= 'Z');
}

// Godot 3 numbers its resources, and Godot 4 names them.
std::string id_text(const Value& id) {
  return id.type == Type::text ? id.text : number_text(id.as_numbers(1)[0]);
}

class Parser {
 public:
  Parser(std::string_view text, const Document& document) : rest_(text), document_(document) {
    if (rest_.starts_with("\xEF\xBB\xBF")) {
      rest_.remove_prefix(3);
    }
  }

  std::string_view skip_space() {
    for (bool in_comment = false; !rest_.empty(); take()) {
      const char next = rest_.front();
      in_comment = next == ';' || (in_comment && next != '\n');
      if (!in_comment && next != ' ' && next != '\t' && next != '\r' && next != '\n') {
        break;
      }
    }
    return rest_;
  }

  Section section() {
    expect('[');
    Section section = {word(), start(Type::dictionary), start(Type::dictionary)};
    while (!accept(']')) {
      const std::string key = word();
      expect('=');
      section.header.set(key, value(0));
    }
    while (!skip_space().empty() && rest_.front() != '[') {
      const std::string key = property_name();
      expect('=');
      section.properties.set(key, value(0));
    }
    return section;
  }

 private:
  Value start(Type type) const { return {.type = type, .document = &document_, .line = line_}; }

  Error expected(const std::string& what) const {
    if (rest_.empty()) {
      return start(Type::nothing).error("the file ends too early", "get a whole copy of it");
    }
    const std::string_view found = rest_.substr(0, rest_.find_first_of("\r\n")).substr(0, 20);
    return start(Type::nothing)
        .error("expected " + what + ", not " + in_quotes(found),
               "correct it, or save the scene from Godot again");
  }

  char peek() const { return rest_.empty() ? '\0' : rest_.front(); }

  char take() {
    if (rest_.empty()) {
      throw expected("more");
    }
    const char taken = rest_.front();
    line_ += taken == '\n' ? 1 : 0;
    rest_.remove_prefix(1);
    return taken;
  }

  bool accept(char wanted) { return skip_space().starts_with(wanted) && take() == wanted; }

  void expect(char wanted) {
    if (!accept(wanted)) {
      throw expected(in_quotes({&wanted, 1}));
    }
  }

  std::string word() {
    skip_space();
    std::string letters;
    while (is_in_word(peek())) {
      letters += take();
    }
    if (letters.empty()) {
      throw expected("a name or a value");
    }
    return letters;
  }

  std::string property_name() {
    if (peek() == '"') {
      return quoted();
    }
    std::string name;
    while (!rest_.empty() && peek() != '=' && peek() != '\n') {
      name += take();
    }
    if (peek() != '=') {
      throw start(Type::nothing)
          .error(in_quotes(name) + " has no value", "get a whole copy of the file");
    }
    return name.substr(0, name.find_last_not_of(" \t") + 1);
  }

  void append_escaped(std::string& text) {
    constexpr std::string_view letters = "btnfr";
    const char letter = take();
    if (letter != 'u' && letter != 'U') {
      const std::size_t control = letters.find(letter);
      text += control == std::string_view::npos ? letter : "\b\t\n\f\r"[control];
      return;
    }
    const std::string digits(rest_.substr(0, letter == 'u' ? 4 : 6));
    const char* end = digits.c_str() + digits.size();
    std::uint32_t code = 0;
    if (std::from_chars(digits.c_str(), end, code, 16).ptr != end) {
      throw expected("hexadecimal digits");
    }
    rest_.remove_prefix(digits.size());
    append_utf8(text, code);
  }

  std::string quoted() {
    expect('"');
    std::string text;
    for (char letter = take(); letter != '"'; letter = take()) {
      if (letter == '\\') {
        append_escaped(text);
      } else if (letter != '\r') {
        text += letter;
      }
    }
    return text;
  }

  float unsigned_number() {
    std::string text;
    const auto is_exponents_sign = [&] {
      return (peek() == '-' || peek() == '+') && (text.ends_with('e') || text.ends_with('E'));
    };
    while (is_digit(peek()) || peek() == '.' || peek() == 'e' || peek() == 'E' ||
           is_exponents_sign()) {
      text += take();
    }
    const std::optional<double> number = parse_number(text);
    if (!number) {
      throw expected("a number");
    }
    return static_cast<float>(std::min<double>(*number, std::numeric_limits<float>::max()));
  }

  // Up to and with `close`. Colons part the arguments of an Object.
  void items(char close, int depth, const auto& add) {
    while (!accept(close)) {
      add(value(depth + 1));
      if (!accept(',') && !accept(':') && peek() != close) {
        throw expected("a comma or " + in_quotes({&close, 1}));
      }
    }
  }

  Value dictionary(int depth) {
    Value result = start(Type::dictionary);
    while (!accept('}')) {
      const Value key = value(depth + 1);
      expect(':');
      result.set(key.text, value(depth + 1));
      accept(',');
    }
    return result;
  }

  // Vector2(1, 2), NodePath("a"), Array[int]([1]) and the like, after the name.
  Value constructed(const std::string& name, int depth) {
    if (accept('[')) {
      items(']', depth, [](const Value&) {});
    }
    expect('(');
    Value result = start(Type::numbers);
    items(')', depth, [&](Value argument) {
      if (argument.numbers.size() == 1) {
        result.numbers.push_back(argument.numbers[0]);
      } else {
        result.type = Type::list;
        result.items.push_back(std::move(argument));
      }
    });
    const bool has_one = result.items.size() == 1;
    if (name == "SubResource" || name == "ExtResource") {
      Value reference = start(name == "SubResource" ? Type::internal : Type::external);
      reference.text = id_text(has_one ? result.items[0] : result);
      return reference;
    }
    const bool only_wraps =
        name == "NodePath" || name == "StringName" || name == "Array" || name == "Dictionary";
    return only_wraps && has_one ? result.items[0] : result;
  }

  Value named(int depth) {
    const std::string name = word();
    if (peek() == '(' || peek() == '[') {
      return constructed(name, depth);
    }
    Value result = start(Type::numbers);
    if (name == "true" || name == "false") {
      result.numbers = {name == "true" ? 1.0F : 0.0F};
    } else if (name == "inf" || name == "inf_neg" || name == "nan") {
      result.numbers = {std::numeric_limits<float>::infinity()};  // refused wherever it matters
    } else if (name == "null" || name == "nil" || depth > 0) {    // a type, in Array[int]
      result.type = Type::nothing;
    } else {
      throw result.error(in_quotes(name) + " is no value", "put text in quotes");
    }
    return result;
  }

  Value value(int depth) {
    skip_space();
    Value result = start(Type::numbers);
    if (std::cmp_greater(depth, limits::brackets.most)) {
      throw result.error(limits::brackets.cause(), std::string(limits::brackets.remedy));
    }
    if (accept('&') || accept('^') || accept('@') || peek() == '"') {
      result.type = Type::text;
      result.text = quoted();
    } else if (accept('[')) {
      result.type = Type::list;
      items(']', depth, [&](Value item) { result.items.push_back(std::move(item)); });
    } else if (accept('{')) {
      result = dictionary(depth);
    } else if (accept('-')) {
      result = value(depth + 1);
      std::ranges::transform(result.numbers, result.numbers.begin(), std::negate());
    } else if (is_digit(peek())) {
      result.numbers = {unsigned_number()};
    } else {
      result = named(depth);
    }
    return result;
  }

  std::string_view rest_;
  const Document& document_;
  int line_ = 1;
};

// How many numbers stand between each `marker` and the parenthesis that closes its array.
std::uint64_t numbers_after(std::string_view marker, std::string_view text) {
  std::uint64_t count = 0;
  for (std::size_t at = text.find(marker); at != text.npos; at = text.find(marker, at)) {
    const std::size_t end = text.find(')', at);
    count += 1 + std::ranges::count(text.substr(at, end - at), ',');
    at = end;
  }
  return count;
}

// Before parsing, which takes many times the text's memory.
void require_text_within_limits(std::string_view text) {
  Tally nodes(limits::nodes);
  for (std::size_t at = 0; (at = text.find("\n[node ", at)) != text.npos; ++at) {
    nodes.add(1);
  }
  limits::vertices.require(numbers_after("\npolygon = ", text) / 2);
  limits::keys.require(numbers_after("\"times\": ", text));
  limits::json_values.require(std::ranges::count(text, ','));
}

}  // namespace

std::string_view from_first_section(std::string_view text) {
  const Document none;
  return Parser(text, none).skip_space();
}

void parse_document(std::string_view text, Document& document) {
  require_text_within_limits(text);
  Parser parser(text, document);
  const Section first = parser.section();
  document.format = first.header.whole("format", 1);
  // Format 4 is 3 with a shorter spelling of bytes.
  if (document.format < 2 || document.format > 4) {
    throw first.header.error("this is Godot's format " + std::to_string(document.format),
                             "save it from Godot 3 or 4");
  }
  document.sections.push_back(first);
  while (!parser.skip_space().empty()) {
    const Section& section = document.sections.emplace_back(parser.section());
    if (section.tag == "sub_resource" || section.tag == "ext_resource") {
      const Type type = section.tag == "sub_resource" ? Type::internal : Type::external;
      document.resources[{type, id_text(section.header.at("id"))}] = document.sections.size() - 1;
    }
  }
}

}  // namespace pliant::godot
