#include "character/json/census.hpp"

#include <algorithm>
#include <vector>

#include "character/limits.hpp"

namespace pliant {
namespace {

class Census {
 public:
  void read(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
      switch (text[at]) {
        case '"':
          at = read_string(text, at + 1);
          break;
        case ':':
          take_key();
          break;
        case ',':
          key_ = {};
          ++open_.back().commas;
          values_.add(1);
          break;
        case '{':
        case '[':
          open(text[at] == '{');
          break;
        case '}':
        case ']':
          close();
          break;
        default:
          break;
      }
    }
  }

 private:
  struct Container {
    std::string_view key;
    std::uint64_t commas = 0;
    std::uint64_t objects = 0;
    bool is_flat = true;
  };

  // Returns the place of its closing quote.
  std::size_t read_string(std::string_view text, std::size_t first) {
    std::size_t end = first;
    while (end < text.size() && text[end] != '"') {
      end += text[end] == '\\' ? 2 : 1;
    }
    last_string_ = text.substr(first, end - first);
    return end;
  }

  void take_key() {
    key_ = last_string_;
    if (key_ == "time" || key_ == "duration") {
      keys_.add(1);
    } else if (key_ == "textureWidth") {
      coordinates_key_ = "vertices";  // Estella has no uvs
    }
  }

  void count_object_in(Container& list) {
    ++list.objects;
    if (list.key == "bones" || list.key == "bone" || list.key == "joints") {
      limits::bones.require(list.objects);
    } else if (list.key == "parts" || list.key == "slots" || list.key == "slot") {
      limits::parts.require(list.objects);
    } else if (list.key == "vertices") {
      vertices_.add(1);
    }
  }

  void open(bool is_object) {
    limits::brackets.require(open_.size());
    values_.add(1);
    open_.back().is_flat = false;
    if (is_object) {
      count_object_in(open_.back());
    }
    open_.push_back({key_});
    key_ = {};
  }

  void close() {
    const Container& list = open_.back();
    if (list.key == coordinates_key_ && list.is_flat) {
      vertices_.add((list.commas + 1) / 2);
    } else if (list.key == "offsets") {
      offsets_.add(list.commas + 1);
    }
    open_.resize(std::max<std::size_t>(open_.size() - 1, 1));
  }

  std::vector<Container> open_ = {{}};  // the text itself, and then from the outermost in
  std::string_view last_string_;
  std::string_view key_;                      // of the value that comes next
  std::string_view coordinates_key_ = "uvs";  // of a list that has two numbers for each vertex
  Tally values_{limits::json_values};
  Tally vertices_{limits::vertices};
  Tally offsets_{limits::offsets};
  Tally keys_{limits::keys};
};

}  // namespace

void require_json_within_limits(std::string_view text) {
  limits::text_bytes.require(text.size());
  Census().read(text);
}

}  // namespace pliant
