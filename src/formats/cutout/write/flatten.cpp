// Writes any character as the nearest cut-out rig, with its outfits and props.
#include <algorithm>
#include <cmath>

#include "character/color_text.hpp"
#include "character/file_namer.hpp"
#include "formats/canvas.hpp"
#include "formats/cutout/write/json_edits.hpp"
#include "formats/cutout/write/sampling.hpp"
#include "pixels/rect.hpp"

namespace pliant::cutout {
namespace {

// Attachments and scenes place a rig by its first root joint, and flips mirror about each. So the
// bones hang on one that stands still, unless the rig is on its own and has a single root.
constexpr const char* anchor_name = "(anchor)";

// What is to be written.
struct Order {
  const Character& character;
  std::string prefix;
  Affine stretch;   // of the whole character
  Json attachment;  // its "attachment" key, if it is one
};

struct Written {
  Vec2 root;  // on the character's own canvas
  int cards = 0;
};

Written flatten(const Order& order, Files& files, Losses& losses);

Json placed_on(const char* parent_key, Json parent, const Transform& place) {
  Json json = JsonObject{{parent_key, std::move(parent)}, {"pos", rounded(Vec2{place.x, place.y})}};
  if (rounded(place.rotation) != Json(0)) {
    slot(json, "rot") = rounded(place.rotation);
  }
  if (const Json scale = rounded(Vec2{place.scale_x, place.scale_y}); scale != JsonArray{1, 1}) {
    slot(json, "scale") = scale;
  }
  return json;
}

JsonObject joints_of(const Puppet& puppet, const PuppetState& rest, bool has_anchor) {
  JsonObject joints;
  if (has_anchor) {
    joints.push_back({anchor_name, placed_on("parent", {}, {puppet.anchor.x, puppet.anchor.y})});
  }
  const Json top = has_anchor ? Json(anchor_name) : Json();
  for (int i = 0; std::cmp_less(i, rest.joints.size()); ++i) {
    const int parent = puppet.skeleton.parents[i];
    const Json above = parent < 0 ? top : Json(puppet.rig.name(Kind::bone, parent));
    joints.push_back(
        {std::string(puppet.rig.name(Kind::bone, i)), placed_on("parent", above, rest.joints[i])});
  }
  return joints;
}

// The rig's parts, and its overlays.
struct Wardrobe {
  JsonObject parts;
  Json overlays = JsonObject();
};

// An overlay can only lie on a part. So an outfit's piece gets a blank part to replace, and a piece
// that the outfit replaces gets a blank picture.
Wardrobe write_pictures(const Puppet& puppet, const PuppetState& rest, int z_step,
                        const std::string& prefix, Files& files) {
  Wardrobe wardrobe;
  FileNamer namer({"blank.png"});
  const auto cover = [&](const std::string& outfit, const Card& card, const std::string& file,
                         const Image& picture) {
    const std::string name = overlay_name(outfit);
    slot(slot(wardrobe.overlays, name), card.name) = JsonObject{{"path", file}, {"replace", true}};
    files[prefix + "overlays/" + name + "/" + file] = picture;
  };
  for (const Outfit& outfit : puppet.character.outfits) {
    Json& overlay = slot(wardrobe.overlays, overlay_name(outfit.id)) = JsonObject();
    if (!outfit.group.empty()) {
      slot(overlay, "_slot") = outfit.group;
    }
  }
  const Image blank(1, 1);
  for (std::size_t i = 0; i < puppet.cards.size(); ++i) {
    const Card& card = puppet.cards[i];
    const Mesh& mesh = *card.mesh;
    const std::string file = namer.name(card.name, ".png");
    const std::string image = "parts/" + (mesh.outfit.empty() ? file : "blank.png");
    files[prefix + image] = mesh.outfit.empty() ? card.piece.picture : blank;
    if (!mesh.outfit.empty()) {
      cover(mesh.outfit, card, file, card.piece.picture);
    }
    for (const Mesh& other : puppet.character.meshes) {
      if (is_parts_own(mesh) && !other.outfit.empty() && !other.extra && other.part == mesh.part &&
          other.variant == mesh.variant) {
        cover(other.outfit, card, "blank.png", blank);
      }
    }
    Json part =
        placed_on("parent_joint", puppet.rig.name(Kind::bone, card.joint), rest.cards[i].place);
    slot(part, "image") = image;
    slot(part, "pivot") = rounded(card.pivot);
    slot(part, "z") = rest.cards[i].rank * z_step;
    if (!rest.cards[i].visible) {
      slot(part, "visible") = false;
    }
    wardrobe.parts.push_back({card.name, std::move(part)});
  }
  return wardrobe;
}

// The rank of the frontmost card that a prop is drawn over, or -1.
int rank_under(const Prop& prop, const Puppet& puppet, const PuppetState& rest) {
  const std::vector<Part>& parts = puppet.character.parts;
  const auto over = std::ranges::find(parts, prop.over, &Part::id) - parts.begin();
  int rank = -1;
  for (std::size_t i = 0; i < puppet.cards.size(); ++i) {
    if (puppet.cards[i].part + puppet.cards[i].mesh->depth <= over) {
      rank = std::max(rank, rest.cards[i].rank);
    }
  }
  return rank;
}

void note_prop(const Prop& prop, Losses& losses) {
  if (prop.attached) {
    losses.add("a prop that starts attached needs add_attachment() in the script", prop.id);
  }
  if (prop.skin || !prop.places.empty() || !prop.aims.empty()) {
    losses.add("a prop hangs on one joint and over one part, and aims at nothing", prop.id);
  }
  if (!prop.clip.empty() || !prop.pose.empty() || !prop.outfits.empty() ||
      !prop.expressions.empty() || !prop.props.empty()) {
    losses.add("a prop starts at rest, and wears nothing", prop.id);
  }
}

// A binding's scale would not move the attachment's joints, so all scale goes into its rig. Raises
// `z_step` to leave room for its parts.
Json write_prop(const Prop& prop, const Puppet& puppet, int& z_step, Files& files, Losses& losses) {
  const int bone = prop.bone.empty() ? -1 : puppet.skeleton.index_of.at(prop.bone);
  Affine hook = {.origin = -puppet.anchor};
  if (bone < 0) {
    hook = hook * puppet.placement;
  } else {
    const Affine world = resting_actor(puppet).bone_world(bone);
    const Vec2 size =
        prop.inherit_scale ? Vec2{length(world.x_axis), length(world.y_axis)} : Vec2{1, 1};
    const float hand = cross(world.x_axis, world.y_axis) < 0 ? -1 : 1;
    hook = prop.inherit_rotation ? Affine{{size.x, 0}, {0, size.y * hand}}
                                 : Affine{{size.x * hand, 0}, {0, size.y}};
  }
  const Affine on_joint = hook * to_affine(prop.offset);
  const float rotation = angle_of(on_joint.x_axis);
  const Affine stretch =
      to_affine({.rotation = -rotation}) * Affine{on_joint.x_axis, on_joint.y_axis};

  const Json joint = bone < 0 ? Json(anchor_name) : Json(puppet.rig.name(Kind::bone, bone));
  const std::string path = free_folder("attachments", prop.id, files);
  const Json config = JsonObject{{"is_attachment", true},
                                 {"default_attach_joint", joint},
                                 {"inherit_rotation", prop.inherit_rotation},
                                 {"z_offset", 0}};
  const Written written = flatten(
      {*find_by_id(puppet.character.rigs, prop.rig), path + "/", stretch, config}, files, losses);
  z_step = std::max(z_step, written.cards + 1);
  const Vec2 at = on_joint * written.root;
  Json binding = placed_on("default_joint", joint, {at.x, at.y, rotation});
  slot(binding, "path") = path;
  if (!prop.group.empty()) {
    slot(binding, "slot") = prop.group;
  }
  note_prop(prop, losses);
  return binding;
}

// Gives the step from one card's z to the next.
int write_props(const Puppet& puppet, const PuppetState& rest, const Order& order, Files& files,
                Losses& losses) {
  const std::vector<Prop>& props = puppet.character.props;
  if (order.attachment != Json()) {
    for (const Prop& prop : props) {
      losses.add("a prop's own props are left out", prop.id);
    }
    return 1;
  }
  int z_step = 10;
  JsonObject bindings;
  for (const Prop& prop : props) {
    bindings.push_back({prop.id, write_prop(prop, puppet, z_step, files, losses)});
  }
  for (std::size_t i = 0; i < props.size(); ++i) {
    slot(bindings[i].value, "z_offset") = rank_under(props[i], puppet, rest) * z_step + 1;
  }
  add_document(order.prefix, "attachments.json", std::move(bindings), puppet.character, files);
  return z_step;
}

void note_behaviour(const Character& character, Losses& losses) {
  for (const Constraint& constraint : character.constraints) {
    losses.add(constraint.outfits.empty()
                   ? "a constraint acts only as it was sampled into the poses"
                   : "an outfit's constraint is sampled only if the outfit starts worn",
               constraint.id);
  }
  for (const Blend& blend : character.blends) {
    losses.add("a blend of clips is left out", blend.name);
  }
  for (const Layer& layer : character.layers) {
    losses.add("layers and their state machines are left out", layer.id);
  }
  for (const Ambience& ambience : character.ambient) {
    losses.add("a character's ambient sound is left out", ambience.sound);
  }
  if (!character.controls.empty()) {
    losses.add("it doesn't blink, breathe or sway by itself");
  }
}

void add_dress_keys(const Character& character, Json& rig, Losses& losses) {
  if (character.outline.width > 0) {
    Rgba color = character.outline.color;
    color.a = 255;
    slot(rig, "border") = JsonObject{{"enabled", true},
                                     {"width", std::max(std::lround(character.outline.width), 1L)},
                                     {"color", color_text(color)}};
  }
  for (const Outfit& outfit : character.outfits) {
    if (outfit.worn) {
      as_array(slot(rig, "active_overlays")).emplace_back(overlay_name(outfit.id));
      losses.add("an outfit that starts worn needs add_overlay() in the script", outfit.id);
    }
  }
}

Written flatten(const Order& order, Files& files, Losses& losses) {
  const Character& character = order.character;
  Bounds bounds;
  for (const int x : {character.canvas.x, character.canvas.right()}) {
    for (const int y : {character.canvas.y, character.canvas.bottom()}) {
      bounds.include(order.stretch * Vec2{static_cast<float>(x), static_cast<float>(y)});
    }
  }
  const Rect canvas = canvas_around(bounds);
  const Affine placement = Affine{.origin = -top_left(canvas)} * order.stretch;
  const Vec2 foot =
      top_left(character.canvas) + Vec2{static_cast<float>(character.canvas.width) / 2,
                                        static_cast<float>(character.canvas.height)};
  const bool has_anchor = !order.prefix.empty() ||
                          std::ranges::count(character.bones, "", &Bone::parent) != 1 ||
                          std::ranges::count(character.props, "", &Prop::bone) > 0;
  const Puppet puppet =
      make_puppet(character, placement, has_anchor ? placement * foot : Vec2{}, losses);
  const PuppetState rest = state_of(puppet, resting_actor(puppet));

  const int z_step = write_props(puppet, rest, order, files, losses);
  Wardrobe wardrobe = write_pictures(puppet, rest, z_step, order.prefix, files);
  Json rig = JsonObject{{"canvas", JsonArray{canvas.width, canvas.height}},
                        {"joints", joints_of(puppet, rest, has_anchor)},
                        {"parts", std::move(wardrobe.parts)}};
  add_dress_keys(character, rig, losses);
  if (order.attachment != Json()) {
    slot(rig, "attachment") = order.attachment;
  }
  add_document(order.prefix, "rig.json", std::move(rig), character, files);
  add_document(order.prefix, "overlays.json", std::move(wardrobe.overlays), character, files);
  write_motion(puppet, z_step, order.prefix, files, losses);
  note_behaviour(character, losses);
  return {foot, static_cast<int>(puppet.cards.size())};
}

}  // namespace

Vec2 write_character(const Character& character, const std::string& prefix, Files& files,
                     Losses& losses, const IsVacant& is_vacant) {
  if (remembered(character, "rig.json")) {
    if (restore(character, prefix, files, losses, is_vacant)) {
      return root_joint(character);
    }
    losses.add(
        "a rig has edits that its files have no keys for, so they are made anew, without "
        "the unknown keys of frames",
        character.id);
  }
  return flatten({character, prefix}, files, losses).root;
}

}  // namespace pliant::cutout
