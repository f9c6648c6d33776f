// The order in which the runtime draws a character's levels.
#include <algorithm>
#include <limits>
#include <tuple>

#include "formats/cutout/edits/terms.hpp"
#include "runtime/draw/depth.hpp"

namespace pliant::cutout {
namespace {

// A mesh, or one part of a prop.
struct Drawn {
  std::string over;  // its part; empty for in front of all
  int depth = 0;
  int layer = 0;  // on that part: its own mesh, an extra one, or a prop
  Levels levels;
};

void add_prop_parts(const Prop& prop, const Character& rig, std::vector<Drawn>& drawn) {
  for (const Part& part : rig.parts) {
    const auto is_own = [&](const Mesh& mesh) {
      return mesh.part == part.id && mesh.outfit.empty();
    };
    const auto place = std::ranges::find(prop.places, part.id, &PartPlace::part);
    if (std::ranges::any_of(rig.meshes, is_own)) {
      drawn.push_back(
          {place == prop.places.end() ? prop.over : place->over, 0, 2, {{part.id, "", prop.id}}});
    }
  }
}

Levels order_with(const Settings& pose, const std::vector<Drawn>& drawn,
                  const std::map<std::string, int>& places) {
  std::vector<std::tuple<int, int, int, std::size_t>> keys;
  for (std::size_t i = 0; i < drawn.size(); ++i) {
    if (drawn[i].over.empty()) {
      keys.emplace_back(std::numeric_limits<int>::max(), 0, 0, i);
      continue;
    }
    const auto delta = pose.find({drawn[i].over, Property::depth});
    const int moved = (delta == pose.end() ? 0 : whole_depth(delta->second.value)) + drawn[i].depth;
    const int place = places.at(drawn[i].over);
    keys.emplace_back(place_in_order(place, moved), place, drawn[i].layer, i);
  }
  std::ranges::sort(keys);
  Levels order;
  for (const auto& key : keys) {
    const Levels& levels = drawn[std::get<3>(key)].levels;
    order.insert(order.end(), levels.begin(), levels.end());
  }
  return order;
}

}  // namespace

void find_orders(const std::vector<Levels>& of_meshes, Translation& translation) {
  Terms& terms = translation.terms;
  const Character& character = terms.character;
  std::vector<Drawn> drawn;
  for (std::size_t i = 0; i < of_meshes.size(); ++i) {
    const Mesh& mesh = character.meshes[i];
    drawn.push_back({mesh.part, mesh.depth, mesh.extra ? 1 : 0, of_meshes[i]});
  }
  for (const Prop& prop : character.props) {
    add_prop_parts(prop, *find_by_id(translation.whole.rigs, prop.rig), drawn);
  }
  std::map<std::string, int> places;
  for (const Part& part : character.parts) {
    places.emplace(part.id, static_cast<int>(places.size()));
  }
  terms.order = order_with({}, drawn, places);
  for (const NamedPose& pose : character.poses) {
    const auto restacks = [](const Delta& it) { return it.channel.property == Property::depth; };
    if (std::ranges::any_of(pose.deltas, restacks)) {
      terms.pose_orders[pose.id] = order_with(settings_of(pose.deltas), drawn, places);
    }
  }
}

}  // namespace pliant::cutout
