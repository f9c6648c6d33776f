#include "edit/scene/hang.hpp"

#include "character/hanging.hpp"
#include "character/lookup.hpp"
#include "character/names.hpp"
#include "edit/bones/rest_pose.hpp"

namespace pliant::edit {
namespace {

// A scene that can't be shown has no places to keep, and must still be open to mending.
SceneItem rehung(const ShownScene& shown, const SceneItem& item, const Hanging& hanging) {
  SceneItem result = item;
  result.on = hanging.on;
  result.skin = hanging.skin && !hanging.on.empty();
  result.bone = hanging.skin || hanging.on.empty() ? "" : hanging.bone;
  if (result.skin) {
    result.place = {};
  } else if (!shown.preview.is_empty()) {
    result.place =
        transform_giving(world_of_item(shown, item), hook_of_item(shown, result), item.place);
  }
  return result;
}

void drop_aims_out_of_reach(Scene& scene, std::vector<std::string>& notes) {
  for (SceneItem& item : scene.items) {
    std::erase_if(item.aims, [&](const Aim& aim) {
      if (is_within_reach(scene, item, aim)) {
        return false;
      }
      notes.push_back(in_quotes(item.id) + " no longer aims at " + in_quotes(aimed_item(aim)));
      return true;
    });
  }
}

void note_unmatched_bones(const Character& skin, const Character& body,
                          std::vector<std::string>& notes) {
  const auto namesakes = namesakes_of(skin.bones, body.bones);
  std::string names;
  for (const Bone& bone : skin.bones) {
    if (!namesakes.contains(bone.id)) {
      names += (names.empty() ? "" : ", ") + in_quotes(name_of(bone));
    }
  }
  if (!names.empty()) {
    notes.push_back("these bones have no namesake, and go with their parents: " + names);
  }
}

void require_own_place(const SceneItem& item) {
  if (item.skin) {
    throw Error(in_quotes(item.id) + " is a skin, and stands where " + in_quotes(item.on) + " does",
                "move that");
  }
}

}  // namespace

std::vector<std::string> hang_item(Scene& scene, const ShownScene& shown, const std::string& id,
                                   const Hanging& hanging) {
  SceneItem& item = get_by_id(scene.items, id, "item");
  std::vector<std::string> notes;
  if (!hanging.on.empty()) {
    get_by_id(scene.items, hanging.on, "item");
  }
  const Character* skin = rig_of_item(scene, shown.staged, id);
  const Character* body = rig_of_item(scene, shown.staged, hanging.on);
  if (hanging.skin && skin != nullptr && body != nullptr) {
    note_unmatched_bones(*skin, *body, notes);
  }
  item = rehung(shown, item, hanging);
  drop_aims_out_of_reach(scene, notes);
  return notes;
}

std::vector<std::string> clear_item(Scene& scene, const ShownScene& shown, const std::string& id) {
  std::vector<std::string> notes;
  for (SceneItem& item : scene.items) {
    if (!item.on.empty() && item.on == id) {
      item = rehung(shown, item, {});
      notes.push_back(in_quotes(item.id) + " hung on it, and now stands by itself");
    }
  }
  return notes;
}

void flip_item(SceneItem& item, const ShownScene& shown, bool upright) {
  require_own_place(item);
  Transform mirrored = item.place;
  (upright ? mirrored.scale_y : mirrored.scale_x) *= -1;
  for (float* angle : {&mirrored.rotation, &mirrored.shear_x, &mirrored.shear_y}) {
    *angle = 0 - *angle;  // never -0
  }
  if (!item.on.empty()) {  // on a bone, which may be turned any way
    Affine world = world_of_item(shown, item);
    for (Vec2* axis : {&world.x_axis, &world.y_axis}) {
      (upright ? axis->y : axis->x) *= -1;
    }
    mirrored = transform_giving(world, hook_of_item(shown, item), mirrored);
  }
  item.place = mirrored;
}

void move_item(SceneItem& item, const ShownScene& shown, const Move& move) {
  require_own_place(item);
  item.place = moved_transform(item.place, hook_of_item(shown, item), move);
}

}  // namespace pliant::edit
