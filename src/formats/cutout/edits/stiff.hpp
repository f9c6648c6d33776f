// Tells whether a mesh is only a picture on a bone, which is all that the format draws.
#pragma once

#include <optional>
#include <string>

#include "character/skeleton.hpp"

namespace pliant::cutout {

struct Stiff {
  std::string bone;
  Affine frame;  // from the picture's pixels to the bone's space
};

// None if it has no art, bends, is warped, or hides some of its picture.
std::optional<Stiff> as_stiff(const Mesh& mesh, const Character& character,
                              const Skeleton& skeleton);

// Whether the matrix neither turns nor scales the picture enough to see.
bool only_shifts(const Affine& matrix, const Image& picture);

}  // namespace pliant::cutout
