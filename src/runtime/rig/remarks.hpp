// Loading rigs and lending clips, with what there is to say in plain characters. The C interface
// uses these directly, so that the web player carries no std::string.
#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>

#include "runtime/rig_data.hpp"

namespace pliant {

// Lines, with a line break between each two.
struct Remarks {
  Buffer<char> characters;

  void add_line(std::initializer_list<std::string_view> pieces) {
    if (!characters.empty()) {
      characters.push_back('\n');
    }
    for (const std::string_view piece : pieces) {
      characters.append(piece);
    }
  }

  std::string_view text() const { return {characters.data(), characters.size()}; }
};

// Rig::with_clips_of(), with a line for each thing that is left out.
Rig borrow_clips(const Rig& rig, const Rig& lender, Remarks& unmatched);

}  // namespace pliant
