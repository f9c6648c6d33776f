// Edits every z, z_delta and z_offset, until the files draw in the character's order.
#include <algorithm>
#include <set>

#include "formats/cutout/edits/editing.hpp"
#include "formats/cutout/edits/ladder.hpp"

namespace pliant::cutout {
namespace {

// Of ties: parts in the file's order, then overlays, then attachments in the file's order.
constexpr int overlay_tie = 1'000'000;

// Which heights give way first.
constexpr int edited_weight = 1;
constexpr int overlay_weight = 2;
constexpr int attachment_weight = 3;
constexpr int part_weight = 8;
constexpr int fixed_weight = 10'000;

int place_among(const Json& object, std::string_view key) {
  const auto& members = std::get<JsonObject>(object.data);
  return static_cast<int>(std::ranges::find(members, key, &JsonMember::key) - members.begin());
}

// Unlike a JsonReader, it also takes the floats that edits have put in.
float height_in(const Json* owner, std::string_view key, float usual = 0) {
  const Json* found = owner != nullptr ? member(*owner, key) : nullptr;
  if (found == nullptr || *found == Json()) {
    return usual;
  }
  const float* edited = std::get_if<float>(&found->data);
  return edited != nullptr ? *edited : JsonReader(*found).number();
}

// Of a part in rig.json or in a pose, either of which may lack it.
float z_in(const Json& owner, const std::string& part, float usual = 0) {
  const Json* parts = member(owner, "parts");
  return height_in(parts != nullptr ? member(*parts, part) : nullptr, "z", usual);
}

float offset_in(const Json* owner) { return height_in(owner, "z_offset"); }

Json& entry_of(const Level& level, const Editing& editing) {
  return slot(slot(editing.documents.overlays, level.outfit), level.part);
}

float rise_of(const Level& level, const Editing& editing) {
  const float usual = editing.now.covers.at(level).replaces ? 0 : 1;
  return height_in(&entry_of(level, editing), "z_delta", usual);
}

Rung rung_of(const Level& level, const Json& pose, const Editing& editing) {
  const Documents& documents = editing.documents;
  if (!level.prop.empty()) {
    const Json& rig = *editing.attached_rigs.at(level.prop);
    const float offset =
        offset_in(member(rig, "attachment")) + offset_in(member(documents.attachments, level.prop));
    return {.z = z_in(rig, level.part) + offset,
            .tie = overlay_tie + 1 + place_among(documents.attachments, level.prop),
            .weight = attachment_weight};
  }
  const float z = z_in(pose, level.part, z_in(documents.rig, level.part));
  if (!level.outfit.empty()) {
    const int weight = editing.before.covers.contains(level) ? overlay_weight : edited_weight;
    return {.z = z + rise_of(level, editing), .tie = overlay_tie, .weight = weight};
  }
  const int weight = editing.before.mountings.contains(level.part) ? part_weight : overlay_weight;
  return {
      .z = z, .tie = place_among(*member(documents.rig, "parts"), level.part), .weight = weight};
}

// The heights that the files give to levels.
struct Ladder {
  Levels levels;  // the first of each rung, since an attachment's parts move as one
  std::vector<Rung> rungs;
};

Ladder ladder_of(const Levels& order, const Json& pose, const Editing& editing) {
  Ladder ladder;
  for (const Level& level : order) {
    const Rung rung = rung_of(level, pose, editing);
    if (!level.prop.empty() && !ladder.levels.empty() && ladder.levels.back().prop == level.prop) {
      ladder.rungs.back().span = *rung.z - *ladder.rungs.back().z;
    } else {
      ladder.levels.push_back(level);
      ladder.rungs.push_back(rung);
    }
  }
  return ladder;
}

bool is_part_level(const Level& level) { return level.outfit.empty() && level.prop.empty(); }

// The parts trade the heights that they had, since poses and overlays count in those.
void trade_heights(Editing& editing) {
  const auto kept_parts = [&](Levels order) {
    std::erase_if(order, [&](const Level& level) {
      return !is_part_level(level) || !editing.before.mountings.contains(level.part) ||
             !editing.now.mountings.contains(level.part);
    });
    return order;
  };
  const Levels old_order = kept_parts(editing.before.order);
  const Levels order = kept_parts(editing.now.order);
  if (order == old_order) {
    return;
  }
  Json& rig = editing.documents.rig;
  std::vector<float> heights;
  for (const Level& level : old_order) {
    const float own = z_in(rig, level.part);
    heights.push_back(heights.empty() || own > heights.back() ? own : heights.back() + 1);
  }
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (heights[i] != z_in(rig, order[i].part)) {
      slot(slot(slot(rig, "parts"), order[i].part), "z") = heights[i];
    }
  }
}

// Parts come first, since their overlays count from them.
void write_rest_heights(const Ladder& ladder, Editing& editing) {
  const Json none;
  for (const bool parts_turn : {true, false}) {
    for (std::size_t i = 0; i < ladder.levels.size(); ++i) {
      const Level& level = ladder.levels[i];
      const float z = *ladder.rungs[i].z;
      const float change = z - *rung_of(level, none, editing).z;
      if (change == 0 || is_part_level(level) != parts_turn) {
        continue;
      }
      if (parts_turn) {
        slot(slot(slot(editing.documents.rig, "parts"), level.part), "z") = z;
      } else if (level.prop.empty()) {
        slot(entry_of(level, editing), "z_delta") = z - z_in(editing.documents.rig, level.part);
      } else {
        Json& binding = slot(editing.documents.attachments, level.prop);
        const float offset = offset_in(&binding) + change;
        slot(binding, "z_offset") = offset;
      }
    }
  }
}

// `places_parts` is for a first round, which gives new parts the z that new overlays count from.
void restack_rest(bool places_parts, Editing& editing) {
  Levels order = editing.now.order;
  std::erase_if(order, [&](const Level& level) {
    return places_parts && !level.outfit.empty() && !editing.before.covers.contains(level);
  });
  Ladder ladder = ladder_of(order, Json(), editing);
  for (std::size_t i = 0; i < ladder.levels.size(); ++i) {
    const Level& level = ladder.levels[i];
    if (places_parts && is_part_level(level) && !editing.before.mountings.contains(level.part)) {
      ladder.rungs[i].z.reset();
    }
    // An attachment that something passes through can't move one of its rungs alone.
    if (!level.prop.empty() && std::ranges::count(ladder.levels, level.prop, &Level::prop) > 1) {
      ladder.rungs[i].weight = fixed_weight;
    }
  }
  put_in_order(ladder.rungs);
  write_rest_heights(ladder, editing);
}

// The parts whose depth in the pose has been edited.
std::set<std::string> moved_parts(const NamedPose& pose, const Editing& editing) {
  const auto origin = editing.now.origins.find(pose.id);
  const NamedPose* old = find_by_id(editing.before.character.poses,
                                    origin == editing.now.origins.end() ? pose.id : origin->second);
  std::set<std::string> moved;
  for (const auto& [target, property] : changed_channels(
           old != nullptr ? settings_of(old->deltas) : Settings(), settings_of(pose.deltas))) {
    if (property == Property::depth) {
      moved.insert(target);
    }
  }
  return moved;
}

void set_pose_z(Json& pose, const std::string& part, float z, float at_rest) {
  if (z == z_in(pose, part, at_rest)) {
    return;
  }
  Json& parts = slot(pose, "parts");
  Json& own = slot(parts, part);
  slot(own, "z") = z;
  if (z == at_rest) {
    erase_member(own, "z");
  }
  if (own == JsonObject()) {
    erase_member(parts, part);
  }
}

// A pose has a z only for parts. Their overlays go with them, and attachments stay.
void restack_pose(const NamedPose& pose, Editing& editing) {
  Json& json = slot(editing.documents.poses, pose.id);
  const Json& rig = editing.documents.rig;
  const Levels& wanted = editing.now.order_in(pose.id);
  if (is_in_order(ladder_of(wanted, json, editing).rungs)) {
    return;
  }
  const std::set<std::string> moved = moved_parts(pose, editing);
  const Settings settings = settings_of(pose.deltas);
  for (const std::string& part : moved) {
    if (!settings.contains({part, Property::depth})) {
      set_pose_z(json, part, z_in(rig, part), z_in(rig, part));
    }
  }
  Levels order = wanted;
  std::erase_if(order,
                [&](const Level& it) { return !it.outfit.empty() && moved.contains(it.part); });
  Ladder ladder = ladder_of(order, json, editing);
  for (std::size_t i = 0; i < ladder.levels.size(); ++i) {
    if (!ladder.levels[i].prop.empty()) {
      ladder.rungs[i].weight = fixed_weight;
    } else if (moved.contains(ladder.levels[i].part)) {
      ladder.rungs[i].weight = edited_weight;
    }
  }
  put_in_order(ladder.rungs);
  for (std::size_t i = 0; i < ladder.levels.size(); ++i) {
    if (const Level& level = ladder.levels[i]; is_part_level(level)) {
      set_pose_z(json, level.part, *ladder.rungs[i].z, z_in(rig, level.part));
    }
  }
  if (!is_in_order(ladder_of(wanted, json, editing).rungs)) {
    editing.losses.add("in a pose, an overlay takes its z from its part, and a prop keeps its own",
                       pose.id);
  }
}

}  // namespace

bool edit_heights(Editing& editing) {
  const Terms& now = editing.now;
  const bool rest_stays =
      now.order == editing.before.order &&
      is_in_order(ladder_of(now.order, Json(), editing).rungs);  // an attachment has edits too
  if (!rest_stays) {
    trade_heights(editing);
    restack_rest(true, editing);
    restack_rest(false, editing);
  }
  for (const NamedPose& pose : now.character.poses) {
    if (!rest_stays || now.origins.contains(pose.id) ||
        now.order_in(pose.id) != editing.before.order_in(pose.id)) {
      restack_pose(pose, editing);
    }
  }
  return is_in_order(ladder_of(now.order, Json(), editing).rungs);
}

}  // namespace pliant::cutout
