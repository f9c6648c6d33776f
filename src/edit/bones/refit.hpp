// After bones have been stood somewhere else, brings along all that counts in their spaces.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include <pliant/character.hpp>

#include "edit/bones/rest_pose.hpp"

namespace pliant::edit {

struct Refit {
  RestPose before;
  // For each bone that is gone, the one that gets its vertices and props.
  std::map<std::string, std::string> heirs;
  // The bones that took their props and keys along as they moved.
  std::set<std::string> carriers;
  // How the share of a geometry that a bone holds is to move in the world. Without it, none does.
  std::function<Affine(const Geometry& geometry, const std::string& bone)> motion;

  const std::string& heir_of(const std::string& bone) const {
    const auto found = heirs.find(bone);
    return found == heirs.end() ? bone : found->second;
  }
};

// What a prop's offset counts in, with its bone there.
Affine prop_axes(const Prop& prop, const Affine& bone);

// Meshes, props and skins stay where they were at rest, keys move their bones the same way in the
// world, and constraints ask the same of the picture.
void refit(Character& character, const Refit& change);

// Its stage for meshes.
void refit_geometries(Character& character, const Refit& change, const RestPose& after);

}  // namespace pliant::edit
