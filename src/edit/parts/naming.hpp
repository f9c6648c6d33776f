// Naming, copying and removing parts and their variants.
#pragma once

#include <string>

#include <pliant/character.hpp>

#include "edit/bones/hierarchy.hpp"

namespace pliant::edit {

// One that a part, its art, its geometry and its bone can all have.
std::string free_part_id(const Character& character, const std::string& wanted);

// Its id stays. A bone of its own that had its name gets the new one too.
void rename_part(Character& character, const std::string& part, const std::string& name,
                 Notes& notes);

// Just in front of it and a little aside, with copies of its own bones. Gives the copy's id.
std::string duplicate_part(Character& character, const std::string& part);

// With its own bone, if nothing else needs that.
void remove_part_and_bone(Character& character, const std::string& part);

bool has_variant(const Character& character, const std::string& part, const std::string& variant);

// Keys, poses and expressions follow.
void rename_variant(Character& character, const std::string& part, const std::string& variant,
                    const std::string& name);

// What showed it shows the part's first other variant.
void remove_variant(Character& character, const std::string& part, const std::string& variant);

}  // namespace pliant::edit
