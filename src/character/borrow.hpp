// Rig::with_clips_of() for documents, so that the clips stay editable.
#pragma once

#include <string>
#include <vector>

#include <pliant/character.hpp>

namespace pliant {

struct Borrowed {
  std::vector<std::string> replaced;  // the names of the character's own clips and blends that went
  std::vector<std::string> unmatched;  // what was left out: "wave: rotation of bone tail"
};

// Copies all of the lender's clips, in place of any of the same names, with the poses and sounds
// that they need. Those get a number if their id is another's. Throws Error if either is unsound.
Borrowed borrow_clips(Character& character, const Character& lender);

}  // namespace pliant
