// Small, sound characters that use every field of the document. No field is at its default
// everywhere, and no two fields of one thing are equal in all of them.
#pragma once

#include <pliant/character.hpp>

namespace pliant {

// Bones, parts, meshes, a control and a clip.
Character full_character();

// That one with all the rest: constraints, the animator, sounds and dress. It is
// tests/character/full.json.
Character dressed_character();

}  // namespace pliant
