#include "character/hanging.hpp"

#include <algorithm>

#include <pliant/error.hpp>

#include "character/text.hpp"
#include "runtime/rig_data.hpp"

namespace pliant {
namespace {

const SceneItem* item_called(const Scene& scene, const std::string& id) {
  const auto found = std::ranges::find(scene.items, id, &SceneItem::id);
  return id.empty() || found == scene.items.end() ? nullptr : &*found;
}

std::string suggest_host(const Scene& scene, const SceneItem& item) {
  std::vector<std::string_view> ids;
  for (const SceneItem& other : scene.items) {
    if (&other != &item) {
      ids.emplace_back(other.id);
    }
  }
  return ids.empty() ? "add it to \"items\"" : suggest_name(item.on, ids);
}

void require_sound_host(const Scene& scene, const SceneItem& item) {
  if (item_called(scene, item.on) == nullptr) {
    throw Error("hangs on " + in_quotes(item.on) + ", which does not exist",
                suggest_host(scene, item));
  }
  for (const std::string& id : {item.id, item.on}) {
    if (std::ranges::count(scene.items, id, &SceneItem::id) > 1) {
      throw Error("several items are called " + in_quotes(id), "give each an id of its own");
    }
  }
  const std::vector<const SceneItem*> hosts = hosts_of(scene, item);
  if (hosts.empty() || (!item.id.empty() && hosts.back()->on == item.id)) {
    throw Error("hangs on itself, or on what hangs on it", "choose another item, or none");
  }
  if (hosts.size() >= RigData::max_depth) {
    throw Error(
        "hangs on a chain of " + std::to_string(hosts.size()) + " others, which is too long",
        "hang it on one further out");
  }
}

void require_sound_item(const Scene& scene, const SceneItem& item) {
  if (!item.on.empty()) {
    require_sound_host(scene, item);
  } else if (!item.bone.empty() || item.skin) {
    throw Error(item.skin ? "is a skin of no item" : "names a bone, but no item that has it",
                "name that item in \"on\"");
  }
  for (const Aim& aim : item.aims) {
    if (is_within_reach(scene, item, aim)) {
      continue;
    }
    if (item.on.empty()) {
      throw Error("aims at " + in_quotes(aimed_item(aim)) + ", which hangs on another",
                  "aim at the bone that it hangs on");
    }
    throw Error("hangs on " + in_quotes(item.on) + ", and so can aim only at a bone of that",
                "name one, or remove the aim");
  }
}

}  // namespace

std::vector<const SceneItem*> hosts_of(const Scene& scene, const SceneItem& item) {
  std::vector<const SceneItem*> hosts;
  const SceneItem* host = item_called(scene, item.on);
  while (host != nullptr && host != &item && std::ranges::count(hosts, host) == 0) {
    hosts.push_back(host);
    host = item_called(scene, host->on);
  }
  return hosts;
}

// Without `at`, an aim names the bone that carries an item.
const std::string& aimed_item(const Aim& aim) { return aim.prop.empty() ? aim.bone : aim.prop; }

bool is_within_reach(const Scene& scene, const SceneItem& item, const Aim& aim) {
  if (!item.on.empty()) {
    return aim.prop == item.on && !aim.bone.empty();
  }
  const SceneItem* other = item_called(scene, aimed_item(aim));
  return other == nullptr || other->on.empty();
}

void require_sound_hanging(const Scene& scene) {
  for (const SceneItem& item : scene.items) {
    try {
      require_sound_item(scene, item);
    } catch (const Error& error) {
      throw error.about("item " + in_quotes(item.id));
    }
  }
}

}  // namespace pliant
