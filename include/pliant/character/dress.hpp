// What a character can put on: outfits, expressions and props.
#pragma once

#include <string>
#include <vector>

#include <pliant/character/motion.hpp>
#include <pliant/math.hpp>

namespace pliant {

// Meshes and constraints name the outfits that they belong to. Where two replace the same mesh, the
// one put on last wins.
struct Outfit {
  std::string id;
  std::string group;  // putting it on takes off any other of the group, unless that is empty
  bool worn = false;  // at first
};

// Variants and control values that take the place of the rest ones. So clips, life and the host
// still blink and speak on top of it, and eyes that it shuts stay shut.
struct Expression {
  std::string id;
  std::string group;  // one of each group shows at a time, the empty one included
  Pose values;        // of variants and controls only, and not relative to rest
  // Parts whose variant here holds even against clips: shut eyes, where blinks swap variants.
  std::vector<std::string> locks;
};

// Draws one of a prop's parts somewhere else than the rest.
struct PartPlace {
  std::string part;  // of the prop
  std::string over;  // of the host
};

// Gives one of a prop's constraints a target outside the prop.
struct Aim {
  std::string constraint;  // of the prop
  std::string prop;        // the other prop that has the bone; empty for the host
  std::string bone;
};

// A whole character on a bone of another.
struct Prop {
  std::string id;
  std::string rig;  // one of the host's `rigs`
  std::string bone;
  Transform offset;  // of the prop's canvas, in the bone's space
  bool inherit_rotation = true;
  bool inherit_scale = true;
  bool skin = false;  // in place of all that, its bones follow the host's of the same names

  std::string group;      // as an outfit's
  bool attached = false;  // at first

  // It is drawn just in front of this part, and tinted as that is; if empty, in front of all.
  std::string over;
  std::vector<PartPlace> places;

  // How it starts, in the ids of its own rig.
  std::string clip;
  std::string pose;
  std::vector<std::string> outfits;
  std::vector<std::string> expressions;
  std::vector<std::string> props;
  std::vector<Aim> aims;
};

}  // namespace pliant
