// Builds a character in code: add bones, cover parts, weight them, then bake() and play.
// Every function throws Error for what it can't do, and then leaves the character as it was.
#pragma once

#include <string>
#include <vector>

#include <pliant/actor.hpp>
#include <pliant/bake.hpp>
#include <pliant/character.hpp>

namespace pliant {

// Adds a bone from `start` to `end` on the canvas. An empty `parent` makes a root.
void add_bone(Character& character, const std::string& id, const std::string& parent, Vec2 start,
              Vec2 end);

struct CoverOptions {
  float cell_size = 32;  // the longest edge wanted; smaller bends more smoothly and costs more
};

// Adds a part in front of the others, with the picture's top left corner at `origin`, and covers
// what is not transparent with triangles. The part, its art and its geometry all get the id. It
// follows the first bone until it is weighted.
void cover_part(Character& character, const std::string& id, Image picture, Vec2 origin,
                const CoverOptions& options = {});

// Weights each of the part's meshes smoothly to the bones that lie on it: among the given ones, or
// among all if none is given. A single bone carries the whole part.
void weight_part(Character& character, const std::string& part,
                 const std::vector<std::string>& bones = {});

// Makes the pose of an actor's bones the character's rest pose. The picture at rest stays as it
// is, and the bones stand in it anew.
void overwrite_rest(Character& character, const Actor& actor);

}  // namespace pliant
