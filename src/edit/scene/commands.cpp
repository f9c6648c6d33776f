// The commands of the Scene mode.
#include "character/lookup.hpp"
#include "edit/arguments.hpp"
#include "edit/move.hpp"
#include "edit/scene/hang.hpp"
#include "edit/scene/items.hpp"

namespace pliant::edit {
namespace {

const std::string& id_in(const Edit& edit) { return edit.arguments.at("id").text(); }

SceneItem& item_in(Edit& edit) { return get_by_id(edit.scene->items, id_in(edit), "item"); }

ShownScene shown_in(const Edit& edit) { return {*edit.scene, edit.character, edit.preview}; }

const Character& item_rig_in(const Edit& edit) {
  const Character* rig = rig_of_item(*edit.scene, edit.character, id_in(edit));
  if (rig == nullptr) {
    throw Error("item " + in_quotes(id_in(edit)) + " can't be shown", "mend the scene first");
  }
  return *rig;
}

void run_add_item(Edit& edit) {
  edit.result = add_item(*edit.scene, edit.arguments.at("name").text(),
                         edit.arguments.at("source").text(), text_or(edit.arguments, "layer"));
}

void run_settle_item(Edit& edit) {
  if (const Character* rig = rig_of_item(*edit.scene, edit.character, id_in(edit))) {
    settle_item(*edit.scene, item_in(edit), *rig);
  }
}

// The staged character is still that of the old source, so the new one's names come as a parcel.
void run_change_source(Edit& edit) {
  item_in(edit).source = edit.arguments.at("source").text();
  Character staged = {.props = {{.id = id_in(edit)}}};
  staged.rigs.push_back(brought_character(edit));
  edit.notes = mend_scene(*edit.scene, staged);
}

void run_cover_canvas(Edit& edit) { cover_canvas(*edit.scene, edit.character); }

void run_move_item(Edit& edit) {
  move_item(item_in(edit), shown_in(edit), move_from_json(edit.arguments.at("move")));
}

void run_flip_item(Edit& edit) {
  flip_item(item_in(edit), shown_in(edit), flag_or(edit.arguments, "upright", false));
}

void run_hang_item(Edit& edit) {
  edit.notes = hang_item(*edit.scene, shown_in(edit), id_in(edit),
                         {text_or(edit.arguments, "on"), text_or(edit.arguments, "bone"),
                          flag_or(edit.arguments, "skin", false)});
}

void run_remove_item(Edit& edit) {
  edit.notes = clear_item(*edit.scene, shown_in(edit), id_in(edit));
  remove_item(*edit.scene, id_in(edit));
}

void run_anchor_item(Edit& edit) {
  anchor_item(item_in(edit), item_rig_in(edit), edit.arguments.at("anchor").point());
}

void run_duplicate_item(Edit& edit) { edit.result = duplicate_item(*edit.scene, id_in(edit)); }

template <void (*change)(Scene&, const std::string&)>
void run_on_id(Edit& edit) {
  change(*edit.scene, id_in(edit));
}

template <void (*change)(Scene&, const std::string&, const std::string&)>
void run_on_ids(Edit& edit) {
  change(*edit.scene, id_in(edit), edit.arguments.at("to").text());
}

void run_add_scene_layer(Edit& edit) {
  constexpr float room_for_items = 10;
  std::vector<SceneLayer>& layers = edit.scene->layers;
  float front = 0;
  for (const SceneLayer& layer : layers) {
    front = std::max(front, layer.z);
  }
  edit.result =
      layers.emplace_back(SceneLayer{free_id(layers, "layer"), front + room_for_items}).id;
}

void run_mend_scene(Edit& edit) { mend_scene(*edit.scene, edit.character); }

Json answer_item_order(Question& question) {
  JsonArray ids;
  if (question.scene != nullptr) {
    for (const SceneItem* item : items_in_order(*question.scene)) {
      ids.emplace_back(item->id);
    }
  }
  return ids;
}

Json answer_stale_names(Question& question) {
  if (question.scene == nullptr) {
    return JsonArray();
  }
  Scene trial = {.layers = question.scene->layers, .items = question.scene->items};
  const std::vector<std::string> lines = mend_scene(trial, question.character);
  return JsonArray(lines.begin(), lines.end());
}

}  // namespace

Commands scene_commands() {
  Commands commands = {
      {{"add_item", run_add_item},
       {"settle_item", run_settle_item},
       {"change_source", run_change_source},
       {"cover_canvas", run_cover_canvas},
       {"move_item", run_move_item},
       {"flip_item", run_flip_item},
       {"hang_item", run_hang_item},
       {"anchor_item", run_anchor_item},
       {"duplicate_item", run_duplicate_item},
       {"rename_item", run_on_ids<rename_item>},
       {"restack_item", run_on_ids<restack_item>},
       {"remove_item", run_remove_item},
       {"add_scene_layer", run_add_scene_layer},
       {"rename_scene_layer", run_on_ids<rename_scene_layer>},
       {"remove_scene_layer", run_on_id<remove_scene_layer>},
       {"mend_scene", run_mend_scene}},
      {{"item_order", answer_item_order, false}, {"stale_names", answer_stale_names, false}}};
  for (Operation& operation : commands.operations) {
    operation.needs = Needs::scene;
  }
  return commands;
}

}  // namespace pliant::edit
