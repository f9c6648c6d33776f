// What the parts of the reader share. DragonBones' axes, angles and pixels are Pliant's own.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "character/limits.hpp"
#include "character/lookup.hpp"
#include "formats/dragonbones/pictures.hpp"
#include "formats/dragonbones/timeline.hpp"

namespace pliant::dragonbones {

// What all the armatures of one file have in common.
struct Project {
  const ImportFolder& folder;
  Pictures pictures;
  Losses losses;
  double frame_rate = 0;
  // The character of the armature that a display names.
  std::function<const Character&(JsonReader display, const std::string& name)> nested;

  // Of what a few words in the file can ask for any amount of.
  Tally offsets{limits::offsets};
  Tally copied_pixels{limits::pixels};
};

// A mesh display, as far as its FFD frames need to know it.
struct Deformable {
  std::string skin;
  std::string name;
  std::size_t geometry = 0;
  const Json* shape = nullptr;  // the display whose FFD moves it: itself, or the one that it shares
  // For each influence in turn, its vertex and the way from the file's space into its bone's.
  std::vector<std::pair<std::size_t, Affine>> influences;
};

struct Slot {
  JsonReader json;
  std::string name;
  std::string bone;
  int rest_display = 0;  // negative for none
  // By the index of a display, which is all that frames give, whatever the skin.
  std::map<int, std::string> variants;
  std::map<int, std::size_t> props;
  std::vector<Deformable> meshes;

  std::string variant(int display) const {
    const auto found = variants.find(display);
    return found != variants.end() ? found->second : "";
  }
};

// One armature, on its way to a character.
struct Reading {
  Project& project;
  JsonReader json;
  Character character;
  std::vector<Slot> slots;  // one for each part
  std::string default_skin;

  // The skin in the "skin" of a timeline or a display.
  std::string skin_named_by(JsonReader owner) const {
    const std::string name = name_or_default(owner, "skin");
    return name == "default" ? default_skin : name;
  }

  void lose(const std::string& loss, const std::string& owner) const {
    project.losses.add(loss, owner);
  }
};

Character read_armature(JsonReader json, Project& project);

// Its steps, in this order.
void read_bones(Reading& reading);
void read_slots(Reading& reading);
void read_ik(Reading& reading);
void read_skins(Reading& reading);
void read_animations(Reading& reading);
void match_inheritance(Reading& reading);

// Its bend for the file's "bendPositive".
float bend_of(JsonReader json, const Constraint& constraint, const Character& character);

}  // namespace pliant::dragonbones
