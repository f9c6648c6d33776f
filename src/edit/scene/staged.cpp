#include "edit/scene/staged.hpp"

#include "character/hanging.hpp"
#include "character/lookup.hpp"
#include "character/skeleton.hpp"
#include "pixels/rect.hpp"
#include "runtime/actor_state.hpp"

namespace pliant::edit {
namespace {

// The props that lead to an item, from the scene's own inwards.
std::vector<std::string> path_to_item(const Scene& scene, const Character& staged,
                                      const std::string& id) {
  std::vector<std::string> path = {id};
  const SceneItem* item = find_by_id(scene.items, id);
  if (item != nullptr && find_by_id(staged.props, id) == nullptr) {
    for (const SceneItem* host : hosts_of(scene, *item)) {
      path.insert(path.begin(), host->id);
    }
  }
  return path;
}

struct ShownItem {
  const Character& rig;
  const ActorState& actor;
};

ShownItem shown_item(const ShownScene& shown, const std::string& id) {
  const Character* rig = rig_of_item(shown.scene, shown.staged, id);
  if (rig == nullptr || shown.preview.is_empty()) {
    throw Error("item " + in_quotes(id) + " can't be shown", "mend the scene first");
  }
  const ActorState* actor = &ActorState::of(shown.preview.actor());
  for (const std::string& prop : path_to_item(shown.scene, shown.staged, id)) {
    actor = &actor->prop(actor->data().find(Kind::prop, prop));
  }
  return {*rig, *actor};
}

const ActorState* actor_of_visible_part(const Preview& preview, int index) {
  return ActorState::of(preview.actor()).output->buffers.drawn(index).actor;
}

bool lies_within(const ActorState* actor, const ActorState& outer) {
  while (actor != nullptr && actor != &outer) {
    actor = actor->host;
  }
  return actor != nullptr;
}

}  // namespace

const Character* rig_of_item(const Scene& scene, const Character& staged, const std::string& item) {
  const Character* rig = &staged;
  for (const std::string& id : path_to_item(scene, staged, item)) {
    const Prop* prop = rig == nullptr ? nullptr : find_by_id(rig->props, id);
    rig = prop == nullptr ? nullptr : find_by_id(rig->rigs, prop->rig);
  }
  return rig;
}

Affine hook_of_item(const ShownScene& shown, const SceneItem& item) {
  if (item.on.empty()) {
    return {};
  }
  const auto [rig, actor] = shown_item(shown, item.on);
  if (item.skin || item.bone.empty()) {
    return actor.to_world;
  }
  const Bone& bone = get_by_id(rig.bones, item.bone, "bone");
  return actor.bone_world(make_skeleton(rig.bones).index_of.at(bone.id));
}

Affine world_of_item(const ShownScene& shown, const SceneItem& item) {
  const Affine place = item.skin ? Affine{.origin = anchor_of(item, shown_item(shown, item.id).rig)}
                                 : to_affine(item.place);
  return hook_of_item(shown, item) * place;
}

HandleFrame frame_of_item(const ShownScene& shown, const SceneItem& item) {
  const auto [rig, actor] = shown_item(shown, item.id);
  const Affine world = world_of_item(shown, item);
  const Affine space = world * Affine{.origin = -anchor_of(item, rig)};
  std::vector<Vec2> points;
  for (int i = 0; i < shown.preview.actor().visible_part_count(); ++i) {
    if (lies_within(actor_of_visible_part(shown.preview, i), actor)) {
      const std::span<const Vec2> vertices = shown.preview.actor().visible_part(i).vertices;
      points.insert(points.end(), vertices.begin(), vertices.end());
    }
  }
  if (points.empty()) {
    points = {space * top_left(rig.canvas), space * (top_left(rig.canvas) + size_of(rig.canvas))};
  }
  return {frame_around(points, space).corners, world.origin};
}

std::string item_of_visible_part(const ShownScene& shown, int index) {
  const ActorState* actor = actor_of_visible_part(shown.preview, index);
  for (; actor != nullptr; actor = actor->host) {
    for (const SceneItem& item : shown.scene.items) {
      if (&shown_item(shown, item.id).actor == actor) {
        return item.id;
      }
    }
  }
  return {};
}

}  // namespace pliant::edit
