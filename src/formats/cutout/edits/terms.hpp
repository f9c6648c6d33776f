// A rig in the terms of its files. The reader gives a character bones and parts that the files
// don't name, and an editor adds things in shapes of its own. In these terms the two can be
// compared.
#pragma once

#include <compare>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/cutout/folder.hpp"
#include "formats/cutout/settings.hpp"

namespace pliant::cutout {

// Something with a z: a part, an overlay's picture for a part, or a part of an attachment.
struct Level {
  std::string part;
  std::string outfit;
  std::string prop;

  friend auto operator<=>(const Level&, const Level&) = default;
};

using Levels = std::vector<Level>;  // back to front

// A part's picture.
struct Mounting {
  std::string art;
  Vec2 pivot;
};

// An overlay's picture for a part.
struct Cover {
  std::string art;
  bool replaces = false;
  Vec2 offset;  // in the part's pixels
};

struct Terms {
  // With no rigs, meshes or geometries. It has a bone for each joint and part, and a part for each
  // of the file's. A prop's offset is its binding's. A clip has a step for each frame, whose
  // changes are the frame's overrides, and a cue for every sound that it plays.
  Character character;

  std::map<std::string, Mounting> mountings;  // by part
  std::map<Level, Cover> covers;
  Levels order;                               // at rest
  std::map<std::string, Levels> pose_orders;  // of the poses that change it

  // For each pose that was made for a step with changes, the one that the step named.
  std::map<std::string, std::string> origins;

  const Levels& order_in(const std::string& pose) const {
    const auto found = pose_orders.find(pose);
    return found == pose_orders.end() ? order : found->second;
  }

  const Image& picture(const std::string& art) const {
    return find_by_id(character.art, art)->image;
  }
};

// Both give none for a character that the format has no terms for.
std::optional<Terms> terms_as_read(const Character& read);
std::optional<Terms> terms_after_edits(const Character& now, const Character& read,
                                       const Terms& before, Losses& losses);

// In all but the drawing order, sounds and overrides, which the files can hold in several ways.
bool is_same_rig(const Terms& one, const Terms& other);

// A rig on its way to those terms. The rest of this file is for the stages of that.
struct Translation {
  const Character& whole;
  const Character& read;          // what its files read as
  const Terms* before = nullptr;  // of that; null if it is that
  Losses& losses;
  Terms terms;
};

// The stages, in order. False is for what the format can't say.
void take_new_names(Translation& translation);
bool make_frames(Translation& translation);
bool hang_on_joints(Translation& translation);
bool mount_pictures(Translation& translation);
void drop_helper_bones(Translation& translation);

// The part that a bone is the bone or the pivot of, if any.
std::optional<std::string> part_carried_by(const std::string& bone, const Translation& translation);

// Takes the linear part of `inner` into a part's bone, so that it draws its picture as it did
// through that. False if its poses would not move it as they did.
bool fold_into_part(const std::string& part, const Affine& inner, Character& character);

// Gives a part the bones of another, with all that poses do to them.
void copy_part_bones(const std::string& from, const std::string& to, Character& character);

// `of_meshes` has the levels that each of the character's meshes stands for.
void find_orders(const std::vector<Levels>& of_meshes, Translation& translation);

// How long the format plays a clip of these terms, in seconds.
double played_length(const Clip& clip);
bool is_playing(const Sequence& sequence);

}  // namespace pliant::cutout
