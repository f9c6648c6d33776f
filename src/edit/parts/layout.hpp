// How each part lies at rest, and which bone is its own.
#pragma once

#include <map>
#include <set>
#include <string>

#include <pliant/character.hpp>

#include "edit/bones/rest_pose.hpp"

namespace pliant::edit {

struct PartLayout {
  const Mesh* mesh = nullptr;  // the one that stands for it
  Affine frame;                // from its art's pixels to the world, as nearly as a matrix can
  Bounds box;                  // in its art's pixels
  Vec2 centre;                 // of its area, in the world
  float area = 0;
  std::map<std::string, float> shares;  // of its area, by the bone that carries it
  std::string carrier;                  // the bone with the largest
  // The top one of the bones that carry more of it than of any other part. That bone moves with
  // it, and starts at its pivot. A detail on a larger part's bone has none.
  std::string own_bone;
  Vec2 pivot;

  // A mirrored part has a negative x.
  Vec2 scale() const;
  float rotation() const;
  // With its own bone, that bone's parent.
  const std::string& hangs_on(const RestPose& pose) const;
};

// By id, for each part that has a mesh. They point into the character.
using Layouts = std::map<std::string, PartLayout, std::less<>>;
Layouts layouts_of(const Character& character, const RestPose& pose);

// Throws Error for a part that has none.
const PartLayout& layout_of(const Layouts& layouts, std::string_view part);

// The part's own bone, and those below it that lead to no other part's.
std::set<std::string> bones_of_part(const Layouts& layouts, const RestPose& pose,
                                    std::string_view part);

std::set<std::string> geometries_of_part(const Character& character, std::string_view part);

}  // namespace pliant::edit
