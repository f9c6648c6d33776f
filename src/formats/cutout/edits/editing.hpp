// Puts a rig's edits into the documents that it was read from. Only what differs is written. An
// edit that they have no key for is passed over, and found when they are read back.
#pragma once

#include <functional>

#include "formats/cutout/edits/terms.hpp"
#include "formats/cutout/write/json_edits.hpp"

namespace pliant::cutout {

// An empty object stands for a file that the rig lacks.
struct Documents {
  Json rig;
  Json poses;
  Json animations;
  Json overlays;
  Json attachments;

  friend bool operator==(const Documents&, const Documents&) = default;
};

struct Editing {
  const Terms& before;
  const Terms& now;
  Documents& documents;
  std::map<std::string, Json*> attached_rigs;  // the rig.json of each prop, with its own edits
  bool is_attached = false;
  Losses& losses;

  // These add a file to one of the rig's folders, and give its name there.
  std::function<std::string(const std::string& folder, const std::string& id, const Image&)>
      add_picture;
  std::function<std::string(const std::string& folder, const Sound&)> add_sound;
};

// In this order.
void edit_rig(Editing& editing);
void edit_poses(Editing& editing);
void edit_overlays(Editing& editing);
void edit_attachments(Editing& editing);
void edit_animations(Editing& editing);
bool edit_heights(Editing& editing);  // false if no z gives the order at rest

// The clip's frames are in the animation already.
void edit_sounds(const Clip& before, const Clip& now, Json& animation, Editing& editing);

// That of a new sound's new file, or else the one that it was read from.
std::string path_of_sound(const std::string& id, Editing& editing);

// Sets or removes one name of a pose's or a frame's overlays or attachments.
void set_toggle(Json& owner, std::string_view key, const std::string& name, std::optional<bool> on);

// The frames of the first track, or null.
JsonArray* first_frames(Json& animation);

}  // namespace pliant::cutout
