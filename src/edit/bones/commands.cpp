// The commands of the Bones mode.
#include "character/check.hpp"
#include "character/json/sections.hpp"
#include "character/lookup.hpp"
#include "character/names.hpp"
#include "edit/arguments.hpp"
#include "edit/bones/hierarchy.hpp"
#include "edit/bones/idle_keys.hpp"
#include "edit/bones/mirror.hpp"
#include "edit/bones/shaping.hpp"

namespace pliant::edit {
namespace {

const std::string& bone_named_in(const Edit& edit) { return edit.arguments.at("bone").text(); }

Children children_in(const Edit& edit) {
  return flag_or(edit.arguments, "children", false) ? Children::follow : Children::stay;
}

void run_add_bone(Edit& edit) {
  const JsonReader arguments = edit.arguments;
  edit.result = draw_bone(edit.character, "bone", text_or(arguments, "parent"),
                          arguments.at("head").point(), arguments.at("tip").point());
}

void run_split_bone(Edit& edit) {
  edit.result = split_bone(edit.character, bone_named_in(edit), edit.arguments.at("at").point());
}

void run_move_bone(Edit& edit) {
  move_bone(edit.character, bone_named_in(edit), edit.arguments.at("by").point(),
            children_in(edit));
}

void run_move_tip(Edit& edit) {
  move_tip(edit.character, bone_named_in(edit), edit.arguments.at("to").point(), children_in(edit));
}

void run_move_head(Edit& edit) {
  move_head(edit.character, bone_named_in(edit), edit.arguments.at("to").point(),
            flag_or(edit.arguments, "detach", false));
}

void run_reshape_bone(Edit& edit) {
  const Bone bone = get_by_id(edit.character.bones, bone_named_in(edit), "bone");
  const JsonReader values = edit.arguments.at("values");
  values.allow_keys({"x", "y", "rotation", "scale_x", "scale_y", "shear_x", "shear_y", "length"});
  const Transform rest = {number_or(values, "x", bone.rest.x),
                          number_or(values, "y", bone.rest.y),
                          number_or(values, "rotation", bone.rest.rotation),
                          number_or(values, "scale_x", bone.rest.scale_x),
                          number_or(values, "scale_y", bone.rest.scale_y),
                          number_or(values, "shear_x", bone.rest.shear_x),
                          number_or(values, "shear_y", bone.rest.shear_y)};
  const std::optional<JsonReader> typed = values.find("length");
  reshape_bone(edit.character, bone.id, rest, typed ? typed->number() : bone.length,
               children_in(edit));
}

void run_set_inherit(Edit& edit) {
  set_inherit(edit.character, bone_named_in(edit),
              static_cast<Inherit>(edit.arguments.at("inherit").choice(inherit_names)));
}

void run_overwrite_rest(Edit& edit) {
  make_rest_pose(edit.character, pose_from_json(edit.arguments.at("pose")),
                 flag_or(edit.arguments, "only_bones", false));
}

void run_rename_bone(Edit& edit) {
  rename_bone(edit.character, bone_named_in(edit), edit.arguments.at("name").text(), edit.notes);
}

void run_reparent_bone(Edit& edit) {
  reparent_bone(edit.character, bone_named_in(edit), edit.arguments.at("parent").text(),
                edit.notes);
}

void run_remove_bone(Edit& edit) { remove_bone(edit.character, bone_named_in(edit), edit.notes); }

void run_mirror_bones(Edit& edit) {
  edit.result = mirror_bones(edit.character, bone_named_in(edit), edit.notes);
}

void run_rebind_skeleton(Edit& edit) {
  const Character other = brought_character(edit);
  require_sound({.canvas = {0, 0, 1, 1}, .bones = other.bones});
  rebind_skeleton(edit.character, other.bones, {flag_or(edit.arguments, "keep_joints", true)},
                  edit.notes);
}

void run_discard_idle_keys(Edit& edit) {
  discard_idle_keys(edit.character, edit.arguments.at("name").text());
}

Json answer_idle_keys(Question& question) {
  JsonArray list;
  for (const auto& [name, count] : idle_keys_of(question.character)) {
    list.emplace_back(JsonObject{{"name", name}, {"count", count}});
  }
  return list;
}

}  // namespace

Commands bone_commands() {
  return {{{"add_bone", run_add_bone},
           {"split_bone", run_split_bone},
           {"move_bone", run_move_bone},
           {"move_tip", run_move_tip},
           {"move_head", run_move_head},
           {"reshape_bone", run_reshape_bone},
           {"set_inherit", run_set_inherit},
           {"overwrite_rest", run_overwrite_rest},
           {"rename_bone", run_rename_bone},
           {"reparent_bone", run_reparent_bone},
           {"remove_bone", run_remove_bone},
           {"mirror_bones", run_mirror_bones},
           {"rebind_skeleton", run_rebind_skeleton},
           {"discard_idle_keys", run_discard_idle_keys}},
          {{"idle_keys", answer_idle_keys, false}}};
}

}  // namespace pliant::edit
