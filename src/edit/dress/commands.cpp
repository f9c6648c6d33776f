// The commands of the Dress mode.
#include "character/lookup.hpp"
#include "edit/arguments.hpp"
#include "edit/bones/rest_pose.hpp"
#include "edit/dress/outfits.hpp"
#include "edit/dress/props.hpp"
#include "edit/posed.hpp"
#include "edit/references.hpp"
#include "edit/scene/staged.hpp"

namespace pliant::edit {
namespace {

Prop& prop_in(Edit& edit) {
  return get_by_id(edit.character.props, edit.arguments.at("id").text(), "prop");
}

auto& piece_in(auto& meshes, JsonReader arguments) {
  auto& mesh = meshes[index_of(arguments.at("mesh"), meshes.size())];
  if (mesh.outfit.empty()) {
    throw Error("this mesh belongs to no outfit", "edit it in Parts");
  }
  return mesh;
}

void run_add_piece(Edit& edit) {
  constexpr auto roles = std::to_array<std::string_view>({"replace", "over", "new_part"});
  Character still = brought_character(edit);
  if (still.art.size() != 1) {
    throw Error("this is not a single picture", "choose a picture, or add it as a prop");
  }
  const JsonReader arguments = edit.arguments;
  edit.result =
      add_piece(edit.character, {arguments.at("outfit").text(), arguments.at("part").text(),
                                 static_cast<PieceRole>(arguments.at("role").choice(roles)),
                                 arguments.at("name").text(), std::move(still.art.front().image)});
}

void run_move_piece(Edit& edit) {
  move_piece(edit.character, piece_in(edit.character.meshes, edit.arguments),
             move_from_json(edit.arguments.at("move")));
}

void run_remove_piece(Edit& edit) {
  remove_piece(edit.character, piece_in(edit.character.meshes, edit.arguments));
}

void run_add_prop(Edit& edit) {
  const std::string id = add_prop(edit.character, edit.arguments.at("name").text(),
                                  brought_character(edit), text_or(edit.arguments, "bone"));
  edit.character.props.back().skin = flag_or(edit.arguments, "skin", false);
  edit.result = id;
}

void run_take_prop(Edit& edit) {
  edit.result = take_prop(edit.character, brought_character(edit), edit.arguments.at("id").text());
}

void run_replace_rig(Edit& edit) {
  for (const std::string& loss :
       replace_rig(edit.character, prop_in(edit), brought_character(edit))) {
    edit.notes.push_back("the new one has no " + loss + ", so the prop does without");
  }
}

void run_move_prop(Edit& edit) {
  Prop& prop = prop_in(edit);
  prop.offset = moved_transform(prop.offset, hook_in_preview(edit.preview, prop),
                                move_from_json(edit.arguments.at("move")));
}

void run_rehang_prop(Edit& edit) {
  Prop& prop = prop_in(edit);
  Prop wanted = prop;
  wanted.bone = text_or(edit.arguments, "bone", prop.bone);
  wanted.inherit_rotation = flag_or(edit.arguments, "inherit_rotation", prop.inherit_rotation);
  wanted.inherit_scale = flag_or(edit.arguments, "inherit_scale", prop.inherit_scale);
  rehang_prop(edit.preview, prop, wanted);
}

void run_match_skin_bone(Edit& edit) {
  match_skin_bone(edit.character, prop_in(edit), edit.arguments.at("bone").text(),
                  edit.arguments.at("to").text());
}

// Its rivals no longer start on.
template <typename Thing>
void start_with(std::vector<Thing>& things, bool Thing::* is_on, JsonReader arguments) {
  Thing& chosen = get_by_id(things, arguments.at("id").text(), arguments.at("kind").text());
  const bool on = arguments.at("on").boolean();
  for (Thing& thing : things) {
    if (on && !chosen.group.empty() && thing.group == chosen.group) {
      thing.*is_on = false;
    }
  }
  chosen.*is_on = on;
}

void run_start_with(Edit& edit) {
  constexpr auto kinds = std::to_array<std::string_view>({"outfit", "prop"});
  if (edit.arguments.at("kind").choice(kinds) == 0) {
    start_with(edit.character.outfits, &Outfit::worn, edit.arguments);
  } else {
    start_with(edit.character.props, &Prop::attached, edit.arguments);
  }
}

void run_remove_ambience(Edit& edit) {
  std::vector<Ambience>& ambient =
      edit.scene != nullptr ? edit.scene->ambient : edit.character.ambient;
  std::vector<Sound>& sounds = edit.scene != nullptr ? edit.scene->sounds : edit.character.sounds;
  const std::size_t index = index_of(edit.arguments.at("index"), ambient.size());
  const std::string sound = ambient[index].sound;
  int mentions = 0;  // a staged scene has the scene's
  for_each_id(edit.character, Kind::sound,
              [&](const std::string& id) { mentions += id == sound ? 1 : 0; });
  ambient.erase(ambient.begin() + static_cast<std::ptrdiff_t>(index));
  if (mentions == 2) {  // its own id, and this
    std::erase_if(sounds, [&](const Sound& each) { return each.id == sound; });
  }
}

Json answer_prop_frame(Question& question) {
  const std::string& id = question.arguments.at("id").text();
  if (const Scene* scene = question.scene) {
    return handle_frame_json(frame_of_item({*scene, question.character, question.preview},
                                           get_by_id(scene->items, id, "item")));
  }
  const Prop& prop = get_by_id(question.character.props, id, "prop");
  return handle_frame_json(frame_of_prop(question.character, question.preview, prop));
}

Json answer_piece_frame(Question& question) {
  const Character& character = question.character;
  const Geometry& geometry = geometry_of(character, piece_in(character.meshes, question.arguments));
  return handle_frame_json(frame_around(posed_vertices(character, question.preview, geometry)));
}

Json answer_piece_at(Question& question) {
  const Mesh* mesh =
      piece_at(question.character, question.preview, question.arguments.at("outfit").text(),
               question.arguments.at("at").point());
  return mesh == nullptr ? Json() : Json(mesh - question.character.meshes.data());
}

Json answer_skin_bones(Question& question) {
  const Character& host = question.character;
  const Prop& prop = get_by_id(host.props, question.arguments.at("id").text(), "prop");
  const Character& rig = get_by_id(host.rigs, prop.rig, "rig");
  auto namesakes = namesakes_of(rig.bones, host.bones);
  JsonArray ids;
  for (const Bone& bone : rig.bones) {
    ids.emplace_back(namesakes[bone.id]);
  }
  return ids;
}

}  // namespace

Commands dress_commands() {
  return {{{"add_piece", run_add_piece},
           {"move_piece", run_move_piece},
           {"remove_piece", run_remove_piece},
           {"add_prop", run_add_prop},
           {"take_prop", run_take_prop},
           {"replace_rig", run_replace_rig},
           {"move_prop", run_move_prop},
           {"rehang_prop", run_rehang_prop},
           {"match_skin_bone", run_match_skin_bone},
           {"start_with", run_start_with},
           {"remove_ambience", run_remove_ambience, Needs::nothing}},
          {{"prop_frame", answer_prop_frame},
           {"piece_frame", answer_piece_frame},
           {"piece_at", answer_piece_at},
           {"skin_bones", answer_skin_bones}}};
}

}  // namespace pliant::edit
