#include "character/scene.hpp"

#include <algorithm>
#include <map>

#include <pliant/error.hpp>

#include "character/text.hpp"
#include "pixels/rect.hpp"

namespace pliant {
namespace {

// In brackets, so as not to take an id that an item would like.
constexpr std::string_view fill_id = "(fill)";
constexpr std::string_view picture_id = "(background)";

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

void add_item(Character& staged, const SceneItem& item, const Character& rig) {
  const Rect canvas = rig.canvas;
  const Vec2 anchor = top_left(canvas) + Vec2{item.anchor.x * static_cast<float>(canvas.width),
                                              item.anchor.y * static_cast<float>(canvas.height)};
  staged.bones.push_back({.id = item.id, .rest = item.place});
  staged.parts.push_back({.id = item.id, .variant = ""});
  staged.props.push_back({.id = item.id,
                          .rig = rig.id,
                          .bone = item.id,
                          .offset = {-anchor.x, -anchor.y},
                          .attached = true,
                          .over = item.id,
                          .clip = item.clip,
                          .pose = item.pose,
                          .outfits = item.outfits,
                          .expressions = item.expressions,
                          .props = item.props,
                          .aims = item.aims});
}

}  // namespace

Character stage(const Scene& scene, const std::function<Character(const std::string&)>& open) {
  Character staged = {.canvas = scene.canvas, .sounds = scene.sounds, .ambient = scene.ambient};
  if (scene.background.color.a > 0) {
    add_fill(staged, scene.background.color);
  }
  // A rig is named after the first item that shows it, since a source is a path.
  std::map<std::string, std::size_t> rig_of_source;
  for (const SceneItem& item : sorted_items(scene)) {
    const auto [rig, is_new] = rig_of_source.try_emplace(item.source, staged.rigs.size());
    if (is_new) {
      staged.rigs.push_back(open(item.source));
      staged.rigs.back().id = item.id;
    }
    add_item(staged, item, staged.rigs[rig->second]);
  }
  return staged;
}

}  // namespace pliant
