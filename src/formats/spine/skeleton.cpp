// Bones, slots and constraints.
#include <algorithm>
#include <array>
#include <cmath>

#include "character/text.hpp"
#include "formats/spine/reading.hpp"
#include "runtime/bones/matrices.hpp"

namespace pliant::spine {
namespace {

const std::string& known_bone(JsonReader name, const Reading& reading) {
  if (!reading.rest.contains(name.text())) {
    throw name.error("names the bone " + in_quotes(name.text()) + ", which is not listed before it",
                     "export the skeleton again");
  }
  return name.text();
}

void read_bone(JsonReader json, Reading& reading) {
  if (json.at("name").text().empty()) {  // it would pass for the parent of every root
    throw json.at("name").error("is empty", "give the bone a name");
  }
  const std::optional<JsonReader> parent = given(json, "parent");
  const Bone bone = {
      .id = json.at("name").text(),
      .parent = parent ? known_bone(*parent, reading) : "",
      .rest = {number_or(json, "x"), -number_or(json, "y"), -number_or(json, "rotation"),
               number_or(json, "scaleX", 1), number_or(json, "scaleY", 1),
               -number_or(json, "shearX"), -number_or(json, "shearY")},
      .length = number_or(json, "length"),
      .inherit = read_inherit(json, reading.version == Version::v4_2 ? "inherit" : "transform")};
  reading.rest[bone.id] =
      bone_matrix(parent ? reading.rest[bone.parent] : Affine{}, bone.rest, bone.inherit);
  if (flag_or(json, "skin")) {
    reading.skins_of_bone[bone.id] = {};
  }
  reading.character.bones.push_back(bone);
}

void read_slot(JsonReader json, Reading& reading) {
  static constexpr auto blends =
      std::to_array<std::string_view>({"normal", "additive", "multiply", "screen"});
  const Color dark = color_or(json, "dark", "000000");
  const Part part = {.id = json.at("name").text(),
                     .color = color_or(json, "color"),
                     .variant = text_or(json, "attachment"),
                     .blend = static_cast<BlendMode>(choice_or_first(json, "blend", blends)),
                     .dark = {dark.red, dark.green, dark.blue}};
  reading.bone_of_slot[part.id] = known_bone(json.at("bone"), reading);
  reading.character.parts.push_back(part);
}

Rule ik_rule(JsonReader json) {
  return Ik{.bend = flag_or(json, "bendPositive", true) ? -1.0F : 1.0F,
            .softness = number_or(json, "softness"),
            .stretch = flag_or(json, "stretch"),
            .compress = flag_or(json, "compress"),
            .uniform = flag_or(json, "uniform"),
            .aligned = true};
}

Rule transform_rule(JsonReader json, Version version) {
  return CopyTransform{.mixes = read_mixes(json, version),
                       .offset = {number_or(json, "x"), -number_or(json, "y")},
                       .offset_rotation = -number_or(json, "rotation"),
                       .offset_scale = {number_or(json, "scaleX"), number_or(json, "scaleY")},
                       .offset_shear = -number_or(json, "shearY"),
                       .local = flag_or(json, "local"),
                       .relative = flag_or(json, "relative"),
                       .at_once = true};
}

// A path's attachment says whether it is closed, and how it is measured.
void read_path_attachment(JsonReader root, const std::string& slot, FollowPath& path) {
  for (const JsonReader skin : items_of(root, "skins")) {
    const std::optional<JsonReader> slots = given(skin, "attachments");
    for (const auto& [name, attachment] :
         slots ? members_of(*slots, slot) : std::vector<JsonReader::Member>()) {
      if (text_or(attachment, "type") != "path") {
        continue;
      }
      path.closed = flag_or(attachment, "closed");
      if (!flag_or(attachment, "constantSpeed", true)) {
        path.lengths = numbers_of(attachment, "lengths");
      }
      if (!path.closed && !path.lengths.empty()) {
        path.lengths.pop_back();  // that of the curve that would close it
      }
      return;
    }
  }
}

Rule path_rule(JsonReader json, JsonReader root, Version version) {
  static constexpr auto positions = std::to_array<std::string_view>({"percent", "fixed"});
  static constexpr auto spacings =
      std::to_array<std::string_view>({"length", "fixed", "percent", "proportional"});
  static constexpr auto turns = std::to_array<std::string_view>({"tangent", "chain", "chainScale"});
  const Mixes mixes = read_mixes(json, version);
  FollowPath path = {
      .position = number_or(json, "position"),
      .spacing = number_or(json, "spacing"),
      .spacing_mode = static_cast<Spacing>(choice_or_first(json, "spacingMode", spacings)),
      .turn = static_cast<PathTurn>(choice_or_first(json, "rotateMode", turns)),
      .offset_rotation = -number_or(json, "rotation"),
      .mixes = {mixes.rotation, mixes.x, mixes.y},
      .position_in_pixels = choice_or_first(json, "positionMode", positions) == 1,
      .rough = true};
  read_path_attachment(root, json.at("target").text(), path);
  return path;
}

// Spine's damping is the share of the speed that is left after a sixtieth of a second.
Spring spring_rule(JsonReader json) {
  constexpr float pixels_per_unit = 100;
  const float mass = std::max(number_or(json, "mass", 1), 1e-3F);
  const float kept = std::clamp(number_or(json, "damping", 1), 0.0F, 1.0F);
  return Spring{.stiffness = std::clamp(number_or(json, "strength", 100) / mass, 0.0F, 1e6F),
                .damping = 120 * (1 - kept) / (1 + kept),
                .gravity = number_or(json, "gravity") * pixels_per_unit / mass,
                .wind = {number_or(json, "wind") * pixels_per_unit / mass, 0}};
}

// Their mixes are shares of that of the physics.
std::vector<Constraint> read_physics(JsonReader json, Reading& reading) {
  const std::string name = json.at("name").text();
  const std::string bone = known_bone(json.at("bone"), reading);
  const float inertia = std::clamp(number_or(json, "inertia", 1), 0.0F, 1.0F);
  if (number_or(json, "scaleX") != 0) {
    reading.losses.add("physics that scales a bone is left out", name);
  }
  std::vector<Constraint> springs;
  if (const Vec2 slide = {number_or(json, "x"), number_or(json, "y")}; slide != Vec2{}) {
    Spring spring = spring_rule(json);
    spring.slide = slide;
    // Spine limits the speed that it feels, which comes to this at the spring's own pace.
    spring.limit =
        std::clamp(number_or(json, "limit", 5000) / std::sqrt(spring.stiffness + 1), 0.0F, 1e4F);
    springs.push_back({name, spring, {bone}, "", inertia});
  }
  if (const float turn = std::max(number_or(json, "rotate"), number_or(json, "shearX")); turn > 0) {
    springs.push_back({name, spring_rule(json), {bone}, "", std::min(turn * inertia, 1.0F)});
  }
  return springs;
}

Constraint read_constraint(JsonReader json, const std::string& kind, JsonReader root,
                           const Reading& reading) {
  Constraint constraint = {.id = json.at("name").text(), .target = json.at("target").text()};
  for (const JsonReader bone : json.at("bones").items()) {
    constraint.bones.push_back(known_bone(bone, reading));
  }
  if (kind == "ik") {
    constraint.rule = ik_rule(json);
    constraint.mix = std::clamp(number_or(json, "mix", 1), 0.0F, 1.0F);
  } else {
    constraint.rule = kind == "path" ? path_rule(json, root, reading.version)
                                     : transform_rule(json, reading.version);
  }
  return constraint;
}

// The skins in which a constraint runs: those that list it if it needs one, and that have the bone
// that it works from. None means all.
std::optional<std::set<std::string>> skins_running(JsonReader json, const std::string& kind,
                                                   const Constraint& constraint, JsonReader root,
                                                   const Reading& reading) {
  const auto slot = reading.bone_of_slot.find(constraint.target);
  const std::string& source = kind == "physics" ? constraint.bones[0]
                              : kind == "path" && slot != reading.bone_of_slot.end()
                                  ? slot->second
                                  : constraint.target;
  const auto with_source = reading.skins_of_bone.find(source);
  if (!flag_or(json, "skin")) {
    return with_source != reading.skins_of_bone.end() ? std::optional(with_source->second)
                                                      : std::nullopt;
  }
  std::set<std::string> skins;
  for (const JsonReader skin : items_of(root, "skins")) {
    const std::string& name = skin.at("name").text();
    const bool has_source =
        with_source == reading.skins_of_bone.end() || with_source->second.contains(name);
    if (has_source && name != default_skin &&
        std::ranges::count(items_of(skin, kind), json.at("name").text(), &JsonReader::text) > 0) {
      skins.insert(name);
    }
  }
  return skins;
}

void note_differences(const Constraint& constraint, Reading& reading) {
  const auto any_bone = [&](auto test) {
    return std::ranges::any_of(reading.character.bones, [&](const Bone& bone) {
      return test(bone) && std::ranges::count(constraint.bones, bone.id) > 0;
    });
  };
  const auto* copy = std::get_if<CopyTransform>(&constraint.rule);
  if (copy != nullptr && copy->local && !copy->relative &&
      (copy->mixes.scale_x != 0 || copy->mixes.scale_y != 0) &&
      any_bone([](const Bone& bone) { return bone.rest.scale_x != 1 || bone.rest.scale_y != 1; })) {
    reading.losses.add("a local constraint on a scaled bone mixes scale otherwise than in Spine",
                       constraint.id);
  }
  if (std::holds_alternative<Ik>(constraint.rule) && constraint.bones.size() == 2 &&
      any_bone([](const Bone& bone) { return bone.inherit != Inherit::all; })) {
    reading.losses.add(
        "IK through bones that don't inherit everything bends otherwise than in Spine",
        constraint.id);
  }
}

// Gives it an id of its own, and notes that for its keys.
void enter_constraint(JsonReader json, const std::string& kind, Constraint& constraint,
                      std::set<std::string>& ids, Reading& reading) {
  const std::string name = constraint.id;
  while (!ids.insert(constraint.id).second) {
    constraint.id += " (" + kind + ")";
  }
  reading.constraint_ids[{kind, name}] = constraint.id;
  if (kind == "physics") {
    const float share = constraint.mix;
    constraint.mix *= std::clamp(number_or(json, "mix", 1), 0.0F, 1.0F);
    reading.springs.push_back(
        {constraint.id, name, constraint.mix, share, flag_or(json, "mixGlobal")});
  }
}

}  // namespace

void read_bones_and_slots(JsonReader root, Reading& reading) {
  for (const JsonReader bone : items_of(root, "bones")) {
    read_bone(bone, reading);
  }
  for (const JsonReader slot : items_of(root, "slots")) {
    read_slot(slot, reading);
  }
}

void read_constraints(JsonReader root, Reading& reading) {
  std::multimap<float, Constraint> by_order;
  std::set<std::string> ids;
  for (const std::string kind : {"ik", "transform", "path", "physics"}) {
    for (const JsonReader json : items_of(root, kind)) {
      for (Constraint& constraint : kind == "physics"
                                        ? read_physics(json, reading)
                                        : std::vector{read_constraint(json, kind, root, reading)}) {
        const auto skins = skins_running(json, kind, constraint, root, reading);
        if (skins && skins->empty()) {
          reading.losses.add("a constraint that runs in no skin is left out", constraint.id);
          continue;
        }
        if (skins) {
          constraint.outfits = {skins->begin(), skins->end()};
        }
        enter_constraint(json, kind, constraint, ids, reading);
        note_differences(constraint, reading);
        by_order.emplace(number_or(json, "order"), std::move(constraint));
      }
    }
  }
  for (auto& [order, constraint] : by_order) {
    reading.character.constraints.push_back(std::move(constraint));
  }
}

}  // namespace pliant::spine
