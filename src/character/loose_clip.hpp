// Clips that are made for a rig, and so name its bones by their names and not their ids.
#pragma once

#include <map>
#include <string>
#include <vector>

#include <pliant/character.hpp>
#include <pliant/rig.hpp>

namespace pliant {

// With their names in the rig for ids.
std::vector<Bone> bones_of(const Rig& rig);

// What each renamed bone is called now, by its id: the name that it was made with, and that clips
// outside the character may still use. None is also some bone's present name.
using Renamings = std::map<std::string, std::string, std::less<>>;
Renamings renamings_of(const Character& character);

// Gives a lender's bones the names that the borrower's have now.
void follow_renamings(Character& lender, const Renamings& renamings);

// In place of any of the same name. The clip may key bones, deforms, controls and the mix of
// constraints.
Rig with_loose_clip(const Rig& rig, const Clip& clip);

// Its name must be free.
void add_loose_clip(Character& character, const Rig& baked_from_it, Clip clip);

}  // namespace pliant
