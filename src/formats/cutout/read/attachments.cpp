// Reads attachments.json, and the rigs that it names, as props.
#include <algorithm>
#include <set>

#include "formats/cutout/read/reading.hpp"

namespace pliant::cutout {
namespace {

// The heights that a rig's sheets take, at rest or in any pose.
std::multiset<float> heights_of(const Reading& reading, float offset) {
  std::multiset<float> heights;
  for (const Sheet& sheet : reading.sheets) {
    heights.insert(sheet.z + offset);
    for (const auto& [name, stance] : reading.stances) {
      if (const auto z = stance.choices.z.find(sheet.base); z != stance.choices.z.end()) {
        heights.insert(z->second + sheet.rise + offset);
      }
    }
  }
  return heights;
}

// Where an attachment's parts lie among its host's.
struct Stack {
  std::vector<Sheet> sheets;  // by z, which is the host's
  std::multiset<float> heights;
  bool changes = false;  // in some pose
};

Stack stack_of(const Reading& inner, float offset) {
  Stack stack = {inner.sheets, heights_of(inner, offset)};
  for (Sheet& sheet : stack.sheets) {
    sheet.z += offset;
  }
  std::ranges::stable_sort(stack.sheets, {}, &Sheet::z);
  stack.changes = stack.heights.size() > stack.sheets.size();
  return stack;
}

// Gives the host an empty part for each run of the prop's parts that nothing can come between.
void place_parts(Prop& prop, const Stack& stack, const std::multiset<float>& others,
                 Reading& reading) {
  const auto is_crossed = [&](float low, float high) {
    return others.lower_bound(low) != others.upper_bound(high);
  };
  std::string over;
  int runs = 0;
  for (std::size_t i = 0; i < stack.sheets.size(); ++i) {
    const Sheet& sheet = stack.sheets[i];
    if (i == 0 || is_crossed(stack.sheets[i - 1].z, sheet.z)) {
      over = "(" + prop.id + " " + std::to_string(++runs) + ")";
      reading.sheets.push_back({.id = over, .z = sheet.z});
      reading.character.parts.push_back({.id = over, .variant = ""});
    }
    if (runs == 1) {
      prop.over = over;
    } else {
      prop.places.push_back({sheet.id, over});
    }
  }
  if (stack.changes && is_crossed(*stack.heights.begin(), *stack.heights.rbegin())) {
    reading.losses.add("the z in an attachment's poses can't take a part past one of the host's",
                       prop.id);
  }
}

// A prop has one bone. Where poses move it to other joints, constraints take that bone there.
std::string hang(const std::string& id, const std::string& joint, bool turns, Reading& reading) {
  Character& character = reading.character;
  std::set<std::string> other_joints;
  for (const auto& [name, stance] : reading.stances) {
    const auto state = stance.choices.attachments.find(id);
    if (state != stance.choices.attachments.end() && state->second.joint != joint &&
        find_by_id(character.bones, state->second.joint) != nullptr) {
      other_joints.insert(state->second.joint);
    }
  }
  if (turns && other_joints.empty()) {
    return joint;
  }
  const Inherit inherit = turns ? Inherit::all : Inherit::only_position;
  character.bones.push_back({.id = hook_bone(id), .parent = joint, .inherit = inherit});
  for (const std::string& other : other_joints) {
    const std::string target = hook_bone(id, other);
    character.bones.push_back({.id = target, .parent = other, .inherit = inherit});
    character.constraints.push_back({target, CopyTransform{}, {hook_bone(id)}, target, 0});
  }
  return hook_bone(id);
}

Stack read_binding(const std::string& id, JsonReader binding, Reading& reading) {
  const std::string path = text_or(binding, "path");
  const std::string prefix = find_rig(reading.folder, path, binding);
  const ImportFolder folder = subfolder(reading.folder, prefix);
  const Role role = {true, scale_or_one(binding), reading.role.once};
  const std::string text = folder.text("rig.json");
  Reading inner = within(prefix, [&] { return read_rig(text, folder, role, reading.losses); });

  static const Json defaults = JsonObject();
  const JsonReader config =
      given(JsonReader(inner.rig), "attachment").value_or(JsonReader(defaults));
  const auto first_given = [&](std::string_view own_key, std::string_view config_key) {
    const std::string own = text_or(binding, own_key);
    return own.empty() ? within(prefix, [&] { return text_or(config, config_key); }) : own;
  };
  std::string joint = first_given("default_joint", "default_attach_joint");
  if (find_by_id(reading.character.bones, joint) == nullptr) {
    reading.losses.add("an attachment whose joint does not exist hangs on the canvas", id);
    joint.clear();
  } else if (text_or(binding, "default_joint").empty()) {
    reading.losses.add(
        "renpy-rigging 0.4 doesn't draw an attachment whose binding has no default_joint; give it "
        "one",
        id);
  }
  const bool turns = within(prefix, [&] { return flag_or(config, "inherit_rotation", true); });
  const float height = within(prefix, [&] { return number_or(config, "z_offset"); });
  const float rotation = number_or(binding, "rot");
  const Vec2 corner =
      point_or(binding, "pos") - to_affine({.rotation = rotation}) * root_position(inner);
  reading.character.props.push_back({.id = id,
                                     .rig = id,
                                     .bone = hang(id, joint, turns, reading),
                                     .offset = {corner.x, corner.y, rotation},
                                     .group = first_given("slot", "slot")});

  if (inner.roots.size() > 1) {
    reading.losses.add("an attachment with several root joints is flipped as a whole", id);
  }
  Stack stack = stack_of(inner, height + number_or(binding, "z_offset"));
  inner.character.id = id;
  remember(inner.character, home_key, kept_inside(path) + "/");
  reading.character.rigs.push_back(std::move(inner.character));
  return stack;
}

}  // namespace

void read_attachments(JsonReader root, Reading& reading) {
  std::vector<Stack> stacks;
  for (const auto& [name, binding] : root.members()) {
    if (reading.role.attached) {
      reading.losses.add("an attachment's own attachments are left out", std::string(name));
    } else {
      stacks.push_back(read_binding(std::string(name), binding, reading));
    }
  }
  const std::multiset<float> own = heights_of(reading, 0);
  for (std::size_t i = 0; i < stacks.size(); ++i) {
    std::multiset<float> others = own;
    for (const Stack& other : stacks) {
      if (&other != &stacks[i]) {
        others.insert(other.heights.begin(), other.heights.end());
      }
    }
    place_parts(reading.character.props[i], stacks[i], others, reading);
  }
}

}  // namespace pliant::cutout
