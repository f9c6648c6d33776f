#include "character/scene.hpp"

#include <algorithm>
#include <map>

#include <pliant/error.hpp>

#include "character/hanging.hpp"
#include "character/text.hpp"
#include "pixels/rect.hpp"

namespace pliant {
namespace {

// In brackets, so as not to take an id that an item would like.
constexpr std::string_view fill_id = "(fill)";
constexpr std::string_view picture_id = "(background)";
constexpr std::string_view behind_id = "(behind)";

void add_fill(Character& staged, Rgba color) {
  const std::string id(fill_id);
  const Vec2 corner = top_left(staged.canvas);
  const Vec2 across = {static_cast<float>(staged.canvas.width), 0};
  const Vec2 down = {0, static_cast<float>(staged.canvas.height)};
  staged.bones.push_back({.id = id});
  staged.parts.push_back({.id = id});
  staged.art.push_back({id, Image(2, 2, color)});
  staged.meshes.push_back(
      {.part = id, .geometry = id, .art = id, .uvs = {{0, 0}, {2, 0}, {2, 2}, {0, 2}}});
  staged.geometries.push_back({
      .id = id,
      .vertices = {corner, corner + across, corner + across + down, corner + down},
      .triangles = {{0, 1, 2}, {0, 2, 3}},
      .weights = std::vector<std::vector<Influence>>(4, {{id, 1}}),
  });
}

float z_of(const SceneItem& item, const Scene& scene) {
  const auto layer = std::ranges::find(scene.layers, item.layer, &SceneLayer::id);
  if (layer == scene.layers.end() && !item.layer.empty()) {
    std::vector<std::string_view> ids(scene.layers.size());
    std::ranges::transform(scene.layers, ids.begin(), &SceneLayer::id);
    throw Error("is on layer " + in_quotes(item.layer) + ", which does not exist",
                ids.empty() ? "add it to \"layers\"" : suggest_name(item.layer, ids))
        .about("item " + in_quotes(item.id));
  }
  return item.z + (layer == scene.layers.end() ? 0 : layer->z);
}

// Back to front, the background's picture first.
std::vector<SceneItem> sorted_items(const Scene& scene) {
  std::vector<SceneItem> items = scene.items;
  for (SceneItem& item : items) {
    if (item.source.empty()) {
      throw Error("its source is empty", "name a picture or a character")
          .about("item " + in_quotes(item.id));
    }
    item.z = z_of(item, scene);
  }
  std::ranges::stable_sort(items, {}, &SceneItem::z);
  const auto& [color, source, origin, scale] = scene.background;
  if (!source.empty()) {
    items.insert(items.begin(), {.id = std::string(picture_id),
                                 .source = source,
                                 .place = {origin.x, origin.y, 0, scale, scale},
                                 .anchor = {0, 0}});
  }
  return items;
}

Prop prop_of(const SceneItem& item, const Character& rig) {
  return {.id = item.id,
          .rig = rig.id,
          .attached = true,
          .clip = item.clip,
          .pose = item.pose,
          .outfits = item.outfits,
          .expressions = item.expressions,
          .props = item.props,
          .aims = item.aims};
}

void add_item(Character& staged, const SceneItem& item, const Character& rig) {
  const Vec2 anchor = anchor_of(item, rig);
  staged.bones.push_back({.id = item.id, .rest = item.place});
  staged.parts.push_back({.id = item.id, .variant = ""});
  Prop& prop = staged.props.emplace_back(prop_of(item, rig));
  prop.bone = item.id;
  prop.offset = {-anchor.x, -anchor.y};
  prop.over = item.id;
}

// It gets no bone of its own, since a bone without a length ends at its first child.
void add_hung_item(Character& host, const SceneItem& item, const Character& rig, bool is_behind) {
  if (std::ranges::count(host.props, item.id, &Prop::id) > 0) {
    throw Error("hangs on " + in_quotes(item.on) + ", which has a prop of that id",
                "give the item another")
        .about("item " + in_quotes(item.id));
  }
  Prop& prop = host.props.emplace_back(prop_of(item, rig));
  prop.skin = item.skin;
  if (!item.skin) {
    const Vec2 corner = to_affine(item.place) * -anchor_of(item, rig);
    prop.bone = item.bone;
    prop.offset = item.place;
    prop.offset.x = corner.x;
    prop.offset.y = corner.y;
  }
  for (Aim& aim : prop.aims) {
    aim.prop.clear();  // it names the host
  }
  if (is_behind) {
    prop.over = behind_id;
    if (std::ranges::count(host.parts, behind_id, &Part::id) == 0) {
      host.parts.insert(host.parts.begin(), {.id = prop.over, .variant = ""});
    }
  }
}

std::string free_rig_id(const Character& host, std::string id) {
  while (std::ranges::count(host.rigs, id, &Character::id) > 0) {
    id += '_';
  }
  return id;
}

// Adds the items that hang on `host` to its character, or those that hang on none to the stage.
void add_items(Character& holder, const SceneItem* host, const std::vector<SceneItem>& items,
               const std::function<Character(const std::string&)>& open) {
  std::map<std::string, std::size_t> shared_rigs;  // by source
  for (const SceneItem& item : items) {
    if (item.on != (host == nullptr ? "" : host->id)) {
      continue;
    }
    // What it carries becomes part of its rig, which it so can't share.
    const bool carries = !item.id.empty() && std::ranges::count(items, item.id, &SceneItem::on) > 0;
    const std::size_t next = holder.rigs.size();
    const std::size_t rig =
        carries ? next : shared_rigs.try_emplace(item.source, next).first->second;
    if (rig == next) {
      // A rig is named after the first item that shows it, since a source is a path.
      const std::string id = host == nullptr ? item.id : free_rig_id(holder, item.id);
      holder.rigs.emplace_back(open(item.source)).id = id;
    }
    if (carries) {
      add_items(holder.rigs[rig], &item, items, open);
    }
    if (host == nullptr) {
      add_item(holder, item, holder.rigs[rig]);
    } else {
      add_hung_item(holder, item, holder.rigs[rig], &item < host);
    }
  }
}

}  // namespace

Vec2 anchor_of(const SceneItem& item, const Character& rig) {
  return top_left(rig.canvas) + Vec2{item.anchor.x * static_cast<float>(rig.canvas.width),
                                     item.anchor.y * static_cast<float>(rig.canvas.height)};
}

Character stage(const Scene& scene, const std::function<Character(const std::string&)>& open) {
  require_sound_hanging(scene);
  Character staged = {.canvas = scene.canvas, .sounds = scene.sounds, .ambient = scene.ambient};
  if (scene.background.color.a > 0) {
    add_fill(staged, scene.background.color);
  }
  add_items(staged, nullptr, sorted_items(scene), open);
  return staged;
}

}  // namespace pliant
