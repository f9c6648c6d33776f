#include "edit/scene/items.hpp"

#include <algorithm>
#include <utility>

#include "character/lookup.hpp"
#include "edit/dress/starts.hpp"
#include "edit/scene/staged.hpp"
#include "geometry/rounding.hpp"
#include "pixels/rect.hpp"

namespace pliant::edit {
namespace {

float z_of_layer(const Scene& scene, const std::string& id) {
  const SceneLayer* layer = find_by_id(scene.layers, id);
  return layer == nullptr ? 0 : layer->z;
}

void require_free_name(const auto& things, const std::string& id, const std::string& new_id,
                       const std::string& noun) {
  if (new_id.empty()) {
    throw Error("the " + noun + " needs a name", "type one");
  }
  if (new_id != id && find_by_id(things, new_id) != nullptr) {
    throw Error("another " + noun + " is called " + in_quotes(new_id), "choose another name");
  }
}

void drop_stale_aims(const Scene& scene, const Character& staged, SceneItem& item,
                     std::vector<std::string>& dropped) {
  std::erase_if(item.aims, [&](const Aim& aim) {
    const Character* rig = rig_of_item(scene, staged, aim.prop);
    if (!aim.prop.empty() && find_by_id(scene.items, aim.prop) == nullptr) {
      dropped.push_back("item " + in_quotes(aim.prop));
    } else if (rig != nullptr && !aim.bone.empty() && !has_id(*rig, Kind::bone, aim.bone)) {
      dropped.push_back("bone " + in_quotes(aim.bone) + " of " + in_quotes(aim.prop));
    } else {
      return false;
    }
    return true;
  });
}

void drop_stale_host(const Scene& scene, const Character& staged, SceneItem& item,
                     std::vector<std::string>& dropped) {
  if (item.on.empty()) {
    return;
  }
  const Character* rig = rig_of_item(scene, staged, item.on);
  if (find_by_id(scene.items, item.on) == nullptr) {
    dropped.push_back("item " + in_quotes(std::exchange(item.on, {})));
    item.bone.clear();
    item.skin = false;
  } else if (rig != nullptr && !item.bone.empty() && !has_id(*rig, Kind::bone, item.bone)) {
    dropped.push_back("bone " + in_quotes(std::exchange(item.bone, {})) + " of " +
                      in_quotes(item.on));
  }
}

}  // namespace

std::string add_item(Scene& scene, const std::string& name, const std::string& source,
                     const std::string& layer) {
  const Vec2 middle = middle_of(scene.canvas);
  SceneItem item = {.id = free_id(scene.items, name),
                    .source = source,
                    .layer = layer,
                    .place = {middle.x, middle.y}};
  for (const SceneItem& other : scene.items) {
    item.z = other.layer == layer ? std::max(item.z, other.z) : item.z;
  }
  return scene.items.emplace_back(std::move(item)).id;
}

void settle_item(const Scene& scene, SceneItem& item, const Character& rig) {
  // A picture of the canvas's own size is one of its layers.
  if (size_of(rig.canvas) != size_of(scene.canvas)) {
    const Vec2 room = size_of(scene.canvas) * 0.8F;
    const Vec2 size = size_of(rig.canvas);
    item.place.scale_x = item.place.scale_y =
        rounded(std::min({1.0F, room.x / size.x, room.y / size.y}), 3);
  }
  if (item.clip.empty() && has_id(rig, Kind::clip, "idle")) {
    item.clip = "idle";
  }
}

void cover_canvas(Scene& scene, const Character& staged) {
  Background& background = scene.background;
  if (background.source.empty() || staged.rigs.empty()) {
    throw Error("the background has no picture", "choose one first");
  }
  const Vec2 size = size_of(staged.rigs.front().canvas);  // it is staged first
  const Vec2 room = size_of(scene.canvas);
  background.scale = std::max(room.x / size.x, room.y / size.y);
  background.origin = rounded(middle_of(scene.canvas) - size * (background.scale / 2), 2);
}

std::string duplicate_item(Scene& scene, const std::string& id) {
  SceneItem copy = get_by_id(scene.items, id, "item");
  copy.id = free_id(scene.items, id);
  const float aside = std::round(size_of(scene.canvas).x / 32);
  copy.place.x += aside;
  copy.place.y += aside;
  return scene.items.emplace_back(std::move(copy)).id;
}

void rename_item(Scene& scene, const std::string& id, const std::string& new_id) {
  require_free_name(scene.items, id, new_id, "item");
  get_by_id(scene.items, id, "item").id = new_id;
  for (SceneItem& item : scene.items) {
    item.on = !id.empty() && item.on == id ? new_id : item.on;
    for (Aim& aim : item.aims) {
      aim.prop = aim.prop == id ? new_id : aim.prop;
      // Without `at`, an aim names the bone that carries an item.
      aim.bone = aim.prop.empty() && aim.bone == id ? new_id : aim.bone;
    }
  }
}

void remove_item(Scene& scene, const std::string& id) {
  scene.items.erase(scene.items.begin() +
                    (&get_by_id(scene.items, id, "item") - scene.items.data()));
  for (SceneItem& item : scene.items) {
    std::erase_if(item.aims,
                  [&](const Aim& aim) { return (aim.prop.empty() ? aim.bone : aim.prop) == id; });
  }
}

void anchor_item(SceneItem& item, const Character& rig, Vec2 anchor) {
  const Vec2 size = size_of(rig.canvas);
  const Vec2 way = anchor - std::exchange(item.anchor, anchor);
  const Vec2 place = rounded(to_affine(item.place) * Vec2{way.x * size.x, way.y * size.y}, 3);
  item.place.x = place.x;
  item.place.y = place.y;
}

std::vector<const SceneItem*> items_in_order(const Scene& scene) {
  std::vector<const SceneItem*> items;
  items.reserve(scene.items.size());
  for (const SceneItem& item : scene.items) {
    items.push_back(&item);
  }
  std::ranges::stable_sort(
      items, {}, [&](const SceneItem* item) { return item->z + z_of_layer(scene, item->layer); });
  return items;
}

void restack_item(Scene& scene, const std::string& id, const std::string& onto) {
  const SceneItem& moved = get_by_id(scene.items, id, "item");
  const SceneItem& other = get_by_id(scene.items, onto, "item");
  if (&moved == &other) {
    return;
  }
  const std::vector<const SceneItem*> order = items_in_order(scene);
  const bool rises = std::ranges::find(order, &moved) < std::ranges::find(order, &other);
  SceneItem item = moved;
  item.layer = other.layer;
  item.z = other.z;
  // At one z, the list's order decides.
  scene.items.erase(scene.items.begin() + (&moved - scene.items.data()));
  scene.items.insert(std::ranges::find(scene.items, onto, &SceneItem::id) + (rises ? 1 : 0),
                     std::move(item));
}

void rename_scene_layer(Scene& scene, const std::string& id, const std::string& new_id) {
  require_free_name(scene.layers, id, new_id, "layer");
  get_by_id(scene.layers, id, "layer").id = new_id;
  for (SceneItem& item : scene.items) {
    item.layer = item.layer == id ? new_id : item.layer;
  }
}

void remove_scene_layer(Scene& scene, const std::string& id) {
  const float z = get_by_id(scene.layers, id, "layer").z;
  std::erase_if(scene.layers, [&](const SceneLayer& layer) { return layer.id == id; });
  for (SceneItem& item : scene.items) {
    if (item.layer == id) {
      item.layer.clear();
      item.z += z;
    }
  }
}

std::vector<std::string> mend_scene(Scene& scene, const Character& staged) {
  std::vector<std::string> lines;
  for (SceneItem& item : scene.items) {
    const Character* rig = rig_of_item(scene, staged, item.id);
    std::vector<std::string> dropped;
    if (rig != nullptr) {
      dropped = drop_stale_names(item, *rig);
    }
    drop_stale_aims(scene, staged, item, dropped);
    drop_stale_host(scene, staged, item, dropped);
    if (!item.layer.empty() && find_by_id(scene.layers, item.layer) == nullptr) {
      dropped.push_back("layer " + in_quotes(std::exchange(item.layer, {})));
    }
    for (const std::string& thing : dropped) {
      lines.push_back(in_quotes(item.id) + " names " + thing + ", which is gone");
    }
  }
  return lines;
}

}  // namespace pliant::edit
