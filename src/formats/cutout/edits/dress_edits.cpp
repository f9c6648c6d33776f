// Edits overlays.json and attachments.json.
#include "formats/cutout/edits/editing.hpp"

namespace pliant::cutout {
namespace {

void set_text(Json& owner, std::string_view key, const std::string& text) {
  if (text.empty()) {
    erase_member(owner, key);
  } else {
    slot(owner, key) = text;
  }
}

void edit_cover(const Level& level, const Cover& cover, Editing& editing) {
  const auto old = editing.before.covers.find(level);
  const bool is_new = old == editing.before.covers.end();
  Json& entry = slot(slot(editing.documents.overlays, level.outfit), level.part);
  if (is_new || old->second.art != cover.art) {
    const Image& picture = editing.now.picture(cover.art);
    const std::string file =
        editing.add_picture("overlays/" + level.outfit + "/", level.part, picture);
    if (is_new && file == level.part + ".png") {
      entry = true;
    } else {
      slot(entry, "path") = file;
    }
  }
  if (cover.replaces != (!is_new && old->second.replaces)) {
    slot(entry, "replace") = cover.replaces;
  }
}

void edit_binding(const Prop& old, const Prop& prop, Json& binding, Json& rig) {
  if (prop.bone != old.bone) {
    slot(binding, "default_joint") = prop.bone;
  }
  if (prop.offset.x != old.offset.x || prop.offset.y != old.offset.y) {
    slot(binding, "pos") = Vec2{prop.offset.x, prop.offset.y};
  }
  if (prop.offset.rotation != old.offset.rotation) {
    slot(binding, "rot") = prop.offset.rotation;
  }
  if (prop.inherit_rotation != old.inherit_rotation) {
    slot(slot(rig, "attachment"), "inherit_rotation") = prop.inherit_rotation;
  }
  if (prop.group != old.group) {
    set_text(binding, "slot", prop.group);
    // A binding without a slot takes the attachment's own.
    if (Json* config = member(rig, "attachment"); config != nullptr && prop.group.empty()) {
      erase_member(*config, "slot");
    }
  }
}

}  // namespace

void edit_overlays(Editing& editing) {
  Json& overlays = editing.documents.overlays;
  const std::vector<Outfit>& old_outfits = editing.before.character.outfits;
  for (const auto& [level, cover] : editing.before.covers) {
    if (!editing.now.covers.contains(level)) {
      erase_member(slot(overlays, level.outfit), level.part);
    }
  }
  for (const Outfit& old : old_outfits) {
    if (find_by_id(editing.now.character.outfits, old.id) == nullptr) {
      erase_member(overlays, old.id);
    }
  }
  for (const Outfit& outfit : editing.now.character.outfits) {
    const Outfit* old = find_by_id(old_outfits, outfit.id);
    if (old == nullptr) {
      slot(overlays, outfit.id) = JsonObject();
    }
    if (outfit.group != (old != nullptr ? old->group : "")) {
      set_text(slot(overlays, outfit.id), "_slot", outfit.group);
    }
  }
  for (const auto& [level, cover] : editing.now.covers) {
    edit_cover(level, cover, editing);
  }
}

void edit_attachments(Editing& editing) {
  for (const Prop& prop : editing.now.character.props) {
    edit_binding(*find_by_id(editing.before.character.props, prop.id), prop,
                 slot(editing.documents.attachments, prop.id), *editing.attached_rigs.at(prop.id));
  }
}

void set_toggle(Json& owner, std::string_view key, const std::string& name,
                std::optional<bool> on) {
  Json& toggles = slot(owner, key);
  if (std::holds_alternative<JsonArray>(toggles.data)) {
    const Json listed = std::exchange(toggles, JsonObject());
    for (const JsonReader each : JsonReader(listed).items()) {
      slot(toggles, each.text()) = true;
    }
  }
  slot(toggles, name) = on.value_or(false);
  if (!on) {
    erase_member(toggles, name);
  }
  if (toggles == JsonObject()) {
    erase_member(owner, key);
  }
}

}  // namespace pliant::cutout
