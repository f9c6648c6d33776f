// What the stages of the reader share.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "formats/cutout/folder.hpp"
#include "formats/cutout/stance.hpp"

namespace pliant::cutout {

// What a rig is read for.
struct Role {
  bool attached = false;     // to a character, which ignores its dress, sounds and frames' flips
  Vec2 part_scale = {1, 1};  // of each part about its pivot
  std::string once;          // an animation that doesn't loop
};

// One of the character's parts: one of the file's, the overlays at one height above that, or the
// place of an attachment.
struct Sheet {
  std::string id;
  std::string base;  // the file's part whose z, alpha and visibility it follows, if any
  float z = 0;       // at rest
  float rise = 0;    // above the base
};

// How a picture lies on a part.
struct Mount {
  std::string bone;  // empty if the part has no joint
  Vec2 pivot;
  Vec2 scale;
};

struct Reading {
  const ImportFolder& folder;
  Losses& losses;
  Role role;
  Json rig;

  Character character;
  std::vector<std::string> roots;  // joints, in the file's order
  std::vector<Sheet> sheets;       // of two with one z, the later is in front
  std::map<std::string, Mount> mounts;
  std::map<std::string, Stance> stances;
};

Reading read_rig(std::string_view text, const ImportFolder& folder, const Role& role,
                 Losses& losses);
Character read_scene(std::string_view text, const ImportFolder& folder, Losses& losses);

// The stages, in order. Each takes the root of its document.
void read_poses(JsonReader root, Reading& reading);
void read_joints_and_parts(JsonReader root, Reading& reading);
void read_overlays(JsonReader root, Reading& reading);
void read_attachments(JsonReader root, Reading& reading);
void finish_poses(Reading& reading);
void read_animations(JsonReader root, Reading& reading);

// Notices of what renpy-rigging draws otherwise than Pliant. The first two take the overlays or
// attachments of one pose or frame, and the last runs when all is read.
void note_evictions(const std::map<std::string, bool>& overlays, Reading& reading);
void note_shown_attachments(const std::map<std::string, bool>& attachments, Reading& reading);
void note_differences(Reading& reading);

// Where the first root joint is at rest.
Vec2 root_position(const Reading& reading);

// The ids of the sheets, back to front, with some of the file's parts at other heights.
std::vector<std::string> drawing_order(const Reading& reading,
                                       const std::map<std::string, float>& z);

// Passes over whatever the character lacks.
Pose deltas_of(const Stance& stance, const Reading& reading);

// {"name": true, ...}, or a list of the names that are on.
std::map<std::string, bool> toggles_of(JsonReader json, std::string_view key);

}  // namespace pliant::cutout
