// What the parts of the reader share. Spine has y up and turns anticlockwise, so every y and every
// angle changes sign on the way in.
#pragma once

#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "character/limits.hpp"
#include "formats/import.hpp"
#include "formats/json_values.hpp"
#include "formats/losses.hpp"
#include "formats/spine/pictures.hpp"

namespace pliant::spine {

enum class Version { v3_8, v4_0, v4_1, v4_2 };

inline constexpr std::string_view default_skin = "default";

// A picture that changes by itself, frame after frame.
struct Frames {
  int count = 0;
  int first = 0;  // shown until a key says otherwise
};

// An attachment of one skin in one slot.
struct Attachment {
  std::vector<Mesh> meshes;  // one for each of its frames, or just one
  Frames frames;
  // Its keys move these: its own geometry, and for frames the attachments linked to it too.
  std::size_t geometry = 0;
  std::vector<std::size_t> file_influences;  // for each of the geometry's, its place in the file
  const Attachment* keyed_as = nullptr;      // a linked mesh's parent
};

using AttachmentKey = std::tuple<std::string, std::string, std::string>;  // skin, slot, name

// One of the two springs, a turning and a sliding one, that may stand in for a physics constraint.
struct PhysicsSpring {
  std::string id;
  std::string physics;
  float mix = 1;
  float share = 1;  // its mix, where that of the physics is 1
  bool mix_is_global = false;
};

struct Reading {
  Version version = Version::v4_2;
  Pictures pictures;
  Character character;
  Losses losses;

  std::map<std::string, Affine, std::less<>> rest;  // of each bone
  std::map<std::string, std::string, std::less<>> bone_of_slot;
  std::map<std::string, Cue, std::less<>> events;
  std::map<AttachmentKey, Attachment> attachments;
  // The skins that a bone needs one of; none for most.
  std::map<std::string, std::set<std::string>, std::less<>> skins_of_bone;
  // Each kind of constraint has names of its own, which may clash.
  std::map<std::pair<std::string, std::string>, std::string> constraint_ids;
  std::vector<PhysicsSpring> springs;

  // Of what a few words in the file can ask for any amount of.
  Tally offsets{limits::offsets};
  Tally frame_keys{limits::keys};
};

std::size_t choice_or_first(JsonReader json, std::string_view key,
                            std::span<const std::string_view> names);

// From "rrggbb" or "rrggbbaa".
Color color_or(JsonReader json, std::string_view key, std::string_view usual = "ffffff");

Inherit read_inherit(JsonReader json, std::string_view key);

// The part's variant for one frame of an attachment.
std::string frame_variant(const std::string& name, int frame);

// In this order.
void read_bones_and_slots(JsonReader root, Reading& reading);
void read_skins(JsonReader root, Reading& reading);
void read_constraints(JsonReader root, Reading& reading);
void read_animations(JsonReader root, const ImportFolder& folder, Reading& reading);

// The mixes of a transform or path constraint, or of one of its keys.
Mixes read_mixes(JsonReader json, Version version);

}  // namespace pliant::spine
