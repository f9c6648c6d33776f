// Plausible edits by chance, for tests of what must hold under any of them.
#pragma once

#include <optional>
#include <random>
#include <string>
#include <vector>

#include <pliant/character.hpp>

#include "character/json/value.hpp"
#include "character/lookup.hpp"

namespace pliant::edit {

// The same numbers with any standard library.
class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  std::size_t below(std::size_t count) { return count == 0 ? 0 : engine_() % count; }
  bool flip() { return below(2) == 0; }
  float between(float least, float most) {
    return least + (most - least) * static_cast<float>(below(1001)) / 1000;
  }
  Vec2 point_in(Rect rect) {
    return {between(rect.x, rect.right()), between(rect.y, rect.bottom())};
  }
  std::string word() { return "w" + std::to_string(below(1000)); }

  // Empty if there is nothing to choose from, which the editor then refuses.
  std::string id_among(const auto& things) {
    return things.empty() ? "" : id_of(things[below(things.size())]);
  }

 private:
  std::mt19937 engine_;
};

struct RandomEdit {
  std::string operation;
  // They may be refused now and then, but not every time.
  JsonObject (*arguments)(const Character& character, Dice& dice);
  // For an operation that takes some.
  std::vector<std::byte> (*data)() = nullptr;
};

inline std::vector<RandomEdit>& random_edits() {
  static std::vector<RandomEdit> all;
  return all;
}

// Each folder has one: `const AddRandomEdits bone_edits = {{"add_bone", ...}, ...};`
struct AddRandomEdits {
  AddRandomEdits(std::initializer_list<RandomEdit> edits) {
    random_edits().insert(random_edits().end(), edits);
  }
};

}  // namespace pliant::edit
